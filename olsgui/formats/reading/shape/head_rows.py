"""Judges which of the first rows are titles, names, units and data."""

import re
from collections import Counter

from olsgui.formats.reading.forms import KNOWN_UNIT, VALUES, Form, form_of
from olsgui.formats.reading.types import Rows

RUN = 5  # so many lines of one kind in a row are no accident
COLUMNS_JUDGED = 60
YEAR = re.compile(r"(?:19|20)\d\d")
_BRACKETED = re.compile(r"[(\[（](.+)[)\]）]")
_COMMENT = re.compile(r"(?:#|//) (?!of )")
_TYPE = re.compile(r"(?i)\{.*\}|<\w+>|(?:u?int|float)\d*|double|numeric|number|string|continuous")
_NO_UNIT = ("", "-", "–", "—", "1")


def used_width(row: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


def unit_in(cell: str) -> str:
    inner = _BRACKETED.fullmatch(cell)
    return "" if cell in _NO_UNIT else inner[1] if inner else cell


class HeadRows:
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
            if len(self._kinds) == COLUMNS_JUDGED:
                break

    def _tally(self, index: int) -> tuple[int, int]:
        """In the columns of values: how many of this row's cells fit, and how many are names."""
        row = self._rows[index]
        if len(row) == self.width - 1 and all(form_of(cell) is Form.WORD for cell in row):
            return 0, len(self._kinds)  # R writes no name above its row names
        forms = [(form_of(row[c]), kind) for c, kind in self._kinds.items() if c < len(row)]
        fitting = sum(form is kind for form, kind in forms)
        return fitting, sum(
            form not in (Form.BLANK, Form.MISSING) for form, _kind in forms
        ) - fitting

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
            mixed = (i for i in candidates if i <= first_data and self._has_numbers_as_names(i))
            return self._past_partial_names(next(mixed, -1)) + 1
        best = named[0]
        for index in named[1:]:
            is_below = all(other in named for other in range(best, index))
            if is_below and self._heads_groups(best, index):
                best = index
            elif is_below and self._continues(best, index):
                continue
            elif self._fullness(index) >= self._fullness(best):
                best = index
        if (
            first_data < len(self._rows)
            and first_data > best
            and (
                self._distinct(first_data) > self._distinct(best)
                and self._has_numbers_as_names(first_data)
            )
        ):
            best = self._past_partial_names(first_data)
        return best + 1

    def _past_partial_names(self, index: int) -> int:
        """Long names may start on a line of their own, over some of the columns only."""
        is_partial = 0 <= index < len(self._rows) - 1 and len(self._rows[index]) < self.width - 1
        return index + (is_partial and self._has_numbers_as_names(index + 1))

    def end_of_header(self, line: int) -> int:
        """Past the units, questions or types under the names on this line."""
        end = line
        while end < min(line + RUN, len(self._rows)) and (
            self.holds_units(end)
            or self._is_remark(end)
            or (self._is_names(end) and not self._is_stray(end))
        ):
            end += 1
        return end if end < line + RUN else line + self.holds_units(line)

    def _is_remark(self, index: int) -> bool:
        """A sentence alone, or a few labels such as the choices of a survey's question."""
        row = self._rows[index]
        cells = [cell for cell in row if cell]
        if len(self._kinds) < 3 or not cells or self._tally(index)[0]:
            return False
        is_sparse = len(cells) == 1 or not row[0]
        return is_sparse and (self._is_names(index) or cells[0].count(" ") > 5)

    def _fullness(self, index: int) -> tuple[bool, int]:
        """A sentence split at its spaces has many words, but seldom one for each column."""
        return used_width(self._rows[index]) <= self.width + 1, self._distinct(index)

    def _is_stray(self, index: int) -> bool:
        """A lone word, or one word over and over, is likelier a row of data with no values."""
        row = self._rows[index]
        words = {row[c] for c in self._kinds if c < len(row) and form_of(row[c]) is Form.WORD}
        return len(words) < 2 and not any(map(_TYPE.fullmatch, words))

    def _heads_groups(self, upper: int, index: int) -> bool:
        """As ", Trial 1, Trial 2" does above "Length, Period, Period"."""
        lower = self._rows[index]
        is_names = all(lower) and not (self.holds_units(index) or self._is_stray(index))
        return is_names and not self._rows[upper][0] and not any(map(_TYPE.fullmatch, lower))

    def _continues(self, names: int, index: int) -> bool:
        """Whether this row, below the names, belongs to them."""
        upper, lower = self._rows[names], self._rows[index]
        if self.holds_units(index):
            return True
        if self._fullness(index) > self._fullness(names):
            return False
        is_described = not any(" " in cell for cell in upper) and any(" " in c for c in lower)
        is_wide = self.width > 2 and len(upper) == len(lower)
        return is_wide or is_described or self._is_stray(index) or all(map(_TYPE.fullmatch, lower))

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
        """The corner above a column of labels or dates often has no name."""
        row = self._rows[index][: self.width]
        return len(set(row) - {""}) + (len(row) > 1 and not row[0] and all(row[1:]))

    def _has_numbers_as_names(self, index: int) -> bool:
        """As in "region, 2019, 2020" or pandas' ", 0, 1"."""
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
        if len(numbers) < 2 or sorted(set(numbers)) not in (numbers, numbers[::-1]):
            return False
        under = [other[c] for other in below for c in cells if c < len(other)]
        if numbers == list(range(len(numbers))):
            return not row[0] or not any(cell.isdigit() for cell in under)
        is_series = len(numbers) > 2 or abs(numbers[1] - numbers[0]) <= 10
        are_years = all(map(YEAR.fullmatch, cells.values()))
        return (
            is_series and are_years and 2 * sum(map(bool, map(YEAR.fullmatch, under))) < len(under)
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
