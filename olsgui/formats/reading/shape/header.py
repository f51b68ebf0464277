"""A sheet's header: its names and units, and the titles above them."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, islice

from olsgui.formats.reading.forms import VALUES, form_of, unguarded
from olsgui.formats.reading.grid import tidied
from olsgui.formats.reading.shape.head_rows import (
    COLUMNS_JUDGED,
    RUN,
    HeadRows,
    unit_in,
    used_width,
)
from olsgui.formats.reading.types import ReadError, Rows
from olsgui.i18n import _

HEAD_ROWS = 150
LONGEST_PREAMBLE = 5000
_LINES_ABOVE_DATA = 20


@dataclass(frozen=True)
class Header:
    """`line` counts from 1, and is 0 where there are no names. The data follows `lines_above`."""

    line: int = 0
    lines_above: int = 0
    names: list[str] = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)  # the lines above that are left out
    rows: Rows = field(default_factory=list)  # the last lines above the data, which may recur
    notes: list[str] = field(default_factory=list)
    width: int = 0  # of the usual row, where there are no names
    is_plain: bool = False  # written by a program: quoted names, then nothing but data


def find_header(rows: Rows, line: int | None, is_plain: bool = False) -> Header:
    """`is_plain` says that line 1 is known to hold the names, and line 2 data."""
    if line is not None and not 0 <= line <= len(rows):
        raise ReadError(_("There is no line {line} to take the names from.").format(line=line))
    if is_plain and line in (None, 1):
        names = [tidied(cell) for cell in rows[0]]
        return Header(1, 1, list(map(unguarded, names)), rows=[names], is_plain=True)
    skipped = max(line - _LINES_ABOVE_DATA, 0) if line else _preamble(rows)
    rows = [[tidied(cell) for cell in row] for row in rows[: skipped + HEAD_ROWS]]
    head = HeadRows([[]] * skipped + rows[skipped:])
    if line is None:
        line = head.line_of_names()
    if line == 0:
        start = head.lines_of_titles()
        return Header(0, start, titles=as_lines(rows[:start]), width=head.width)
    names, above = _uncommented(rows[line - 1], head.width), rows[: line - 1]
    if above and (grouped := _with_groups(names, above[-1])):
        names, above = grouped, above[:-1]
    start = head.end_of_header(line)
    line_of_units = next(filter(head.holds_units, range(line, start)), None)
    if line_of_units and len(rows[line_of_units]) < used_width(names):
        line_of_units = None  # split at spaces, it does not show which columns have none
    units = [] if line_of_units is None else [unit_in(cell) for cell in rows[line_of_units]]
    titles = as_lines(above + [rows[n] for n in range(line, start) if n != line_of_units])
    recurring = [row for row in rows[:start] if any(row)][-RUN:]
    return Header(line, start, list(map(unguarded, names)), units, titles, recurring)


def has_reached_data(rows: Rows) -> bool:
    """Whether these first rows go far enough past any preamble to show what the columns hold."""
    last = [row for row in rows[-HEAD_ROWS // 3 :] if any(row)]
    return 2 * sum(_count_values(row) > 0 and sum(map(bool, row)) > 1 for row in last) > len(last)


def _count_values(row: list[str]) -> int:
    return sum(form_of(cell) in VALUES for cell in row[:COLUMNS_JUDGED])


def _preamble(rows: Rows) -> int:
    """How many lines lie too far above the data to be its names."""
    filled = [index for index, row in enumerate(rows) if any(row)]
    if len(filled) <= _LINES_ABOVE_DATA:
        return filled[0] if filled else 0
    counts = [_count_values(rows[index]) for index in filled[-HEAD_ROWS // 3 :]]
    usual = max(sorted(counts)[3 * len(counts) // 4], min(counts[-3:]))
    is_data = (2 * _count_values(rows[index]) > usual for index in filled)
    first = 0
    for holds_data, run in groupby(is_data):
        length = len(list(islice(run, RUN if holds_data else None)))
        if holds_data and (length == RUN or first + length == len(filled)):
            break
        first += length
    if not _LINES_ABOVE_DATA < first < len(filled):
        return filled[0]
    # Without a line of names just above the data, these may be rows that only lack some values.
    above, width = [rows[index] for index in filled[:first]], used_width(rows[filled[first]])
    is_names = [used_width(row) >= width and not _count_values(row) for row in above]
    if any(is_names[-RUN:]) and 2 * sum(is_names) < first:
        return filled[first - RUN]
    is_prose = 2 * sum(len(row) == len(rows[filled[first]]) for row in above) < first
    return filled[first - RUN] if is_prose and used_width(above[0]) != width else filled[0]


def as_lines(rows: Rows) -> list[str]:
    return [" ".join(filter(None, row)) for row in rows if any(row)]


def _uncommented(names: list[str], width: int) -> list[str]:
    """NumPy and gnuplot put the names in a comment: "# x y"."""
    if names[:1] == ["#"] and len(names) == width + 1:
        return names[1:]
    return names


def _with_groups(names: list[str], above: list[str]) -> list[str] | None:
    """The names, completed from a row of group names where they are blank or repeated."""
    counts = Counter(names)
    if len(set(above) - {""}) < 2 or len(above) != len(names):
        return None
    group, completed = "", []
    for name, cell in zip(names, above, strict=True):
        group = cell or group
        completed.append(
            cell if not name else f"{group} {name}".strip() if counts[name] > 1 else name
        )
    return completed if completed != names else None
