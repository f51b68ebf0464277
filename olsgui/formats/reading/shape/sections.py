"""What interrupts the data: comments, a header that repeats, or the start of another table."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from olsgui.document.doubt import Doubt, Interpretation
from olsgui.formats.reading.forms import VALUES, Form, form_of
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.shape.footer import holds_values
from olsgui.formats.reading.shape.header import Header
from olsgui.formats.reading.types import quoted
from olsgui.i18n import _, ngettext
from olsgui.model.types import Bools, Ints

_DOUBT = "second-table"
_COLUMNS_JUDGED = 8
_MOST_WORDS = 20_000
_MOST_BREAKS = 2000
_MOST_TITLES = 6
_NUMBER_STARTS = frozenset("0123456789-+.$")
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]?$)|//|%(?: |$)")  # but not #N/A or #DIV/0!
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True, eq=False)
class Sections:
    rows: Ints  # those that are kept
    end: int  # how many of them belong to the first table
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


@dataclass(frozen=True)
class _Break:
    places: range  # of its titles and names, among the rows
    is_likely: bool


def find_sections(
    columns: Sequence[RawColumn], rows: Ints, header: Header, overruled: Collection[str]
) -> Sections:
    """`rows` are those that hold anything."""
    valued = [column for column in columns[:100] if holds_values(column, rows)][:_COLUMNS_JUDGED]
    if not valued:
        return Sections(rows, len(rows))
    worded = [_rows_with_words(column) for column in valued]
    comments = _comments(columns[0], valued, worded[0])
    repeats = _joined([_rows_equal_to(columns, line) for line in header.rows])
    if not (len(comments) or len(repeats) or any(map(len, worded))):
        return Sections(rows, len(rows))
    body = _Body(columns, valued, rows, worded, comments, repeats)
    breaks = body.breaks()
    is_kept, end, doubts = ~(body.is_comment | body.is_repeat), len(rows), []
    if breaks:
        first = next((each for each in breaks if each.is_likely), breaks[0])
        start = first.places.start
        doubts = [_doubt(first, int(rows[start]) + header.lines_above + 1, overruled)]
        is_cut = first.is_likely != (_DOUBT in overruled)
        end = start if is_cut else end
        for each in breaks:
            if each.is_likely:
                is_kept[each.places] = False
        is_kept[end:] = True
    notes = []
    if count := int(np.count_nonzero(body.is_comment[:end])):
        text = ngettext(
            "Left out {count} comment within the table: {first}.",
            "Left out {count} comments within the table, from {first} on.",
            count,
        )
        notes.append(text.format(count=count, first=quoted(body.text(np.argmax(body.is_comment)))))
    if count := int(np.count_nonzero(body.is_repeat[:end])):
        text = ngettext(
            "Left out {count} line that repeats the header.",
            "Left out {count} lines that repeat the header.",
            count,
        )
        notes.append(text.format(count=count))
    return Sections(rows[is_kept], int(np.count_nonzero(is_kept[:end])), notes, doubts)


def _doubt(first: _Break, line: int, overruled: Collection[str]) -> Doubt:
    two = Interpretation(
        _("Another table starts on line {line}, so it is left out of the fit.").format(line=line),
        _("Use the first table only"),
    )
    one = Interpretation(
        _("Another table may start on line {line}, but its rows are used too.").format(line=line),
        _("Use all rows"),
    )
    return Doubt.between(_DOUBT, *((two, one) if first.is_likely else (one, two)), overruled)


class _Body:
    """A place is a position among the rows that hold anything."""

    def __init__(
        self,
        columns: Sequence[RawColumn],
        valued: list[RawColumn],
        rows: Ints,
        worded: list[Ints],
        comments: Ints,
        repeats: Ints,
    ) -> None:
        self._columns, self._valued, self._rows = columns, valued, rows
        self.is_repeat = np.isin(rows, repeats, kind="table")
        self.is_comment = np.isin(rows, comments, kind="table") & ~self.is_repeat
        self._words = np.bincount(np.concatenate(worded), minlength=rows[-1] + 1)[rows]
        # In a double-spaced file, one empty line sets nothing apart.
        steps = np.diff(rows, prepend=-1)
        self._is_apart = steps > np.median(steps)

    def text(self, place: int | np.integer) -> str:
        return " ".join(filter(None, (c.text_at(self._rows[place]) for c in self._columns)))

    def breaks(self) -> list[_Break]:
        is_new = (self._words > 1) | (self._is_apart & (self._words > 0))
        is_new[1:] |= (self._words[1:] > 0) & (self._words[:-1] > 0)
        found = []
        for place in np.flatnonzero(is_new | self.is_repeat)[:_MOST_BREAKS].tolist():
            is_last = self._is_heading(place) and not self._is_heading(place + 1)
            if is_last and place + 1 < len(self._rows) and (each := self._break_ending_at(place)):
                found.append(each)
        return found

    def _break_ending_at(self, last: int) -> _Break | None:
        start = last
        while start > max(last - _MOST_TITLES, 0) and self._is_heading(start - 1):
            start -= 1
        places = range(start, last + 1)
        new = [p for p in places if not (self.is_repeat[p] or self.is_comment[p])]
        has_repeat = self.is_repeat[places].any()
        if start and has_repeat and self._is_numbered_title(start - 1):
            return _Break(range(start - 1, last + 1), True)
        is_apart = self._is_apart[start : last + 1].any()
        if not start or not new:
            is_titled = start and is_apart and self.is_comment[places].any()
            return _Break(places, False) if is_titled else None
        words = [column.text_at(self._rows[last]) for column in self._valued]
        has_names = self._words[last] > 1 and len(set(words) - {""}) >= self._words[last]
        if has_repeat or (has_names and is_apart):
            return _Break(places, True)
        if is_apart and (len(places) > 1 or self._size(last) == 1 or self._words[last] > 1):
            return _Break(places, not self._is_heading(0))  # or else each group has a subheading
        if has_names and self._words[last] == len(self._valued):
            return _Break(places, len(places) > 1 and self._size(start) == 1)
        return None

    def _is_heading(self, place: int) -> bool:
        if place >= len(self._rows):
            return False
        if self.is_repeat[place] or self.is_comment[place]:
            return True
        values = self._values(place)
        if values:  # a sentence that was split at its spaces or commas may hold a number
            return bool(self._words[place] > values + 1)
        return bool(self._words[place]) or (self._size(place) == 1 and self._is_apart[place])

    def _is_numbered_title(self, place: int) -> bool:
        """As "Trial 2" is, once split at its space."""
        return bool(
            place and self._is_apart[place] and self._words[place] and self._size(place) < 4
        )

    def _values(self, place: int) -> int:
        return sum(form_of(c.text_at(self._rows[place])) in VALUES for c in self._valued)

    def _size(self, place: int) -> int:
        return sum(bool(column.text_at(self._rows[place])) for column in self._columns)


def _rows_with_words(column: RawColumn) -> Ints:
    texts = column.texts
    codes = [code for code, text in enumerate(texts) if text[:1] not in _NUMBER_STARTS]
    if len(codes) > _MOST_WORDS:  # each value starts with a currency or a month
        codes = [code for code in codes if not any(map(str.isdigit, texts[code]))][:_MOST_WORDS]
    words = [
        code
        for code in codes
        if _COMMENT.match(texts[code])
        or (_LETTER.search(texts[code]) and form_of(texts[code]) is Form.WORD)
    ]
    return _rows_holding(column, words)


def _comments(first: RawColumn, valued: list[RawColumn], worded: Ints) -> Ints:
    """Among labels, a # starts a comment only where the row has no values."""
    if first is valued[0]:
        codes = np.unique(first.codes[worded]).tolist()
        rows = _rows_holding(first, [code for code in codes if _COMMENT.match(first.texts[code])])
        return rows if 2 * len(rows) < first.filled_count else rows[:0]
    rows = _rows_holding(first, [code for code, text in enumerate(first.texts) if text[:1] == "#"])
    return rows[~np.any([column.filled(rows) for column in valued], axis=0)]


def _rows_equal_to(columns: Sequence[RawColumn], cells: list[str]) -> Ints:
    lead = next((i for i, cell in enumerate(cells) if form_of(cell) is Form.WORD), len(columns))
    if lead >= len(columns) or cells[lead] not in columns[lead].texts:
        return _joined([])
    rows = _rows_holding(columns[lead], [columns[lead].texts.index(cells[lead])])
    for column, cell in zip(columns, cells + [""] * len(columns), strict=False):
        if len(rows):
            rows = rows[_equals(column, rows, cell)]
    return rows


def _equals(column: RawColumn, rows: Ints, cell: str) -> Bools:
    if not cell:
        return ~column.filled(rows)
    code = column.texts.index(cell) if cell in column.texts else -2
    year = float(cell) if cell.isdecimal() else np.nan  # which a workbook holds as a number
    return (column.codes[rows] == code) | (column.numbers[rows] == year)


def _rows_holding(column: RawColumn, codes: list[int]) -> Ints:
    return np.flatnonzero(np.isin(column.codes, codes)) if codes else _joined([])


def _joined(rows: list[Ints]) -> Ints:
    return np.concatenate([np.zeros(0, np.intp), *rows])
