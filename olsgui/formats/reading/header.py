"""Which of the first rows are titles, names, units and data."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from olsgui.formats.reading.forms import KNOWN_UNIT, VALUES, Form, form_of, unguarded
from olsgui.formats.reading.grid import tidied
from olsgui.formats.reading.types import ReadError, Rows, quoted

HEAD_ROWS = 150
_COLUMNS_JUDGED = 60
_BRACKETED = re.compile(r"[(\[（](.+)[)\]）]")
_COMMENT = re.compile(r"(?:#|//) ")
_NO_UNIT = ("", "-", "–", "—", "1")


@dataclass(frozen=True)
class Header:
    """`line` counts from 1, and is 0 where there are no names. The data follows `lines_above`."""

    line: int = 0
    lines_above: int = 0
    names: list[str] = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    width: int = 0  # of the usual row, where there are no names
    is_plain: bool = False  # written by a program: quoted names, then nothing but data


def find_header(rows: Rows, line: int | None, is_plain: bool = False) -> Header:
    """`is_plain` says that line 1 is known to hold the names, and line 2 data."""
    rows = [[tidied(cell) for cell in row] for row in rows[: HEAD_ROWS + (line or 0)]]
    if line is not None and not 0 <= line <= len(rows):
        raise ReadError(f"There is no line {line} to take the names from.")
    if is_plain and line in (None, 1):
        return Header(1, 1, [unguarded(name) for name in rows[0]], is_plain=True)
    head = _Head(rows)
    if line is None:
        line = head.line_of_names()
    if line == 0:
        start = head.lines_of_titles()
        return Header(0, start, notes=_titles_note(rows[:start]), width=head.width)
    names, start, units = _uncommented(rows[line - 1], head.width), line, []
    if start < len(rows) and head.holds_units(start):
        units = [_unit(cell) for cell in rows[start]]
        start += 1
    above = rows[: line - 1]
    if above and (grouped := _with_groups(names, above[-1])):
        names, above = grouped, above[:-1]
    return Header(line, start, [unguarded(name) for name in names], units, _titles_note(above))


class _Head:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._filled = [index for index, row in enumerate(rows) if any(row)]
        # The later rows show what the columns hold.
        body = [rows[index] for index in self._filled[len(self._filled) // 4 :]]
        valued = [row for row in body if any(form_of(cell) in VALUES for cell in row)] or body
        sizes = sorted(sum(map(bool, row)) for row in valued)
        self._size = sizes[len(sizes) // 2] if sizes else 0
        self.width = Counter(map(len, valued)).most_common(1)[0][0] if valued else 0
        self._kinds: dict[int, Form] = {}
        for column in range(self.width):
            forms = Counter(form_of(row[column]) for row in valued if column < len(row))
            kind = max(VALUES, key=forms.__getitem__)
            if forms[kind] and forms[kind] >= forms[Form.WORD]:
                self._kinds[column] = kind
            if len(self._kinds) == _COLUMNS_JUDGED:
                break

    def _tally(self, index: int) -> tuple[int, int]:
        """In the columns of values: how many of this row's cells fit, and how many are names."""
        row = self._rows[index]
        if len(row) == self.width - 1 and all(form_of(cell) is Form.WORD for cell in row):
            return 0, len(self._kinds)  # R writes no name above its row names
        forms = [(form_of(row[c]), kind) for c, kind in self._kinds.items() if c < len(row)]
        fitting = sum(form is kind for form, kind in forms)
        return fitting, sum(form not in (Form.BLANK, Form.MISSING) for form, _ in forms) - fitting

    def _is_title(self, index: int) -> bool:
        cells = [cell for cell in self._rows[index] if cell]
        if cells[0].endswith((":", "：")):
            return True
        if _COMMENT.match(cells[0]) and len(cells) < max(self._size, 3):
            return True
        if self._size > 1 and len(cells) == 1:
            return form_of(cells[0]) is not Form.NUMBER and self._rows[index][0] != ""
        return False

    def _is_data(self, index: int) -> bool:
        fitting, names = self._tally(index)
        is_full = 2 * sum(map(bool, self._rows[index])) > self._size
        return fitting > names and is_full and not self._is_title(index)

    def lines_of_titles(self) -> int:
        return next((index for index in self._filled if not self._is_title(index)), 0)

    def line_of_names(self) -> int:
        candidates = [index for index in self._filled if not self._is_title(index)]
        if not candidates:
            return 0
        if not self._kinds:
            return max(candidates[:5], key=self._distinct) + 1
        first_data = next((index for index in candidates if self._is_data(index)), len(self._rows))
        named = [i for i in candidates if self._is_names(i) and self._may_follow(i, first_data)]
        if not named:
            for index in candidates:
                if index <= first_data and self._has_numbers_as_names(index):
                    return index + 1
            return 0
        best = named[0]
        for index in named[1:]:
            gain = self._distinct(index) - self._distinct(best)
            if index == best + 1 and self.holds_units(index):
                continue
            # A lone word under a full row of names is more likely a stray in the first data row.
            is_stray = index == best + 1 and gain == 0 and self._tally(index)[1] < 2
            if gain >= 0 and not is_stray:
                best = index
        if (
            first_data < len(self._rows)
            and first_data > best
            and (
                self._distinct(first_data) > self._distinct(best)
                and self._has_numbers_as_names(first_data)
            )
        ):
            return first_data + 1
        return best + 1

    def _may_follow(self, index: int, first_data: int) -> bool:
        """Names come before the data, though a few details of an export may look like data."""
        if index < first_data:
            return True
        before = sum(self._is_data(other) for other in self._filled if other < index)
        after = sum(other > index for other in self._filled)
        is_apart = not any(self._rows[index - 1])
        has_labels = all(form_of(self._rows[i][0]) is Form.WORD for i in self._filled if i < index)
        is_new = self._rows[index] not in self._rows[:index]
        return is_apart and has_labels and is_new and before <= min(after, 10)

    def _is_names(self, index: int) -> bool:
        fitting, names = self._tally(index)
        return names > 0 and fitting == 0

    def _distinct(self, index: int) -> int:
        return len(set(self._rows[index][: self.width]) - {""})

    def _has_numbers_as_names(self, index: int) -> bool:
        """As in "region, 2019, 2020", "dose, 10, 20" or pandas' ", 0, 1"."""
        row = self._rows[index]
        below = [self._rows[other] for other in self._filled if other > index]
        cells = {c: row[c] for c in self._kinds if c < len(row) and row[c]}
        if not below or not cells:
            return False
        if any(form_of(cell) is Form.WORD and cell[0].isalpha() for cell in cells.values()):
            return True
        if not all(cell.isascii() and cell.isdigit() and len(cell) < 5 for cell in cells.values()):
            return False
        numbers = [int(cell) for cell in cells.values()]
        if len(numbers) < 2 or numbers != sorted(set(numbers)):
            return False
        under = [other[c] for other in below for c in cells if c < len(other)]
        if numbers == list(range(len(numbers))):
            return not row[0] or not any(cell.isdigit() for cell in under)
        is_year = re.compile(r"(19|20)\d\d").fullmatch
        is_even = len({b - a for a, b in pairwise(numbers)}) == 1 and numbers[1] - numbers[0] <= 10
        return (
            is_even
            and all(map(is_year, cells.values()))
            and 2 * sum(bool(is_year(c)) for c in under) < len(under)
        )

    def holds_units(self, index: int) -> bool:
        cells = [cell for cell in self._rows[index] if cell not in _NO_UNIT[:-1]]
        if not cells or self._tally(index)[0]:
            return False
        units = [
            cell
            for cell in cells
            if _BRACKETED.fullmatch(cell)
            or any(KNOWN_UNIT.fullmatch(part) for part in re.split(r"[ /·]", cell))
        ]
        return 2 * len(units) >= len(cells) and self._tally(index)[1] > 0


def _uncommented(names: list[str], width: int) -> list[str]:
    """NumPy and gnuplot put the names in a comment: "# x y"."""
    if names[:1] == ["#"] and len(names) == width + 1:
        return names[1:]
    return names


def _unit(cell: str) -> str:
    inner = _BRACKETED.fullmatch(cell)
    return "" if cell in _NO_UNIT else inner[1] if inner else cell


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


def _titles_note(rows: Rows) -> list[str]:
    return set_aside_note([" ".join(row) for row in rows if any(row)], "above")


def set_aside_note(lines: list[str], where: str) -> list[str]:
    if not lines:
        return []
    if len(lines) == 1:
        return [f"Left out a line {where} the table: {quoted(lines[0])}."]
    return [f"Left out {len(lines)} lines {where} the table, from {quoted(lines[0])} on."]
