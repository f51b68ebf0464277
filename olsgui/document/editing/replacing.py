"""Finding and replacing. A word matches by any part of it, and a number or date by its value."""

import re
from dataclasses import dataclass, replace

import numpy as np

from olsgui.document.cells import PLAIN, Cell, Locale
from olsgui.document.column import Column, Kind
from olsgui.document.document import Document
from olsgui.document.editing.edits import Batch, Edit, InsertRows, SetCells, holds_dates_after
from olsgui.document.editing.groups import rename_groups
from olsgui.document.table import Table
from olsgui.model.types import Bools, Ints

_MOST_GROUPS_RENAMED = 20
_TEXTS_TRIED = 1000
_LETTER = re.compile(r"[^\W\d_eE]")


@dataclass(frozen=True)
class Search:
    """Letter case is ignored."""

    text: str
    whole_cell: bool = False
    locale: Locale = PLAIN

    def matches(self, column: Column) -> Bools:
        found = np.zeros(len(column), bool)
        if not self.text:
            return found
        if column.codes is not None:
            key = self.text.lower()
            lowered = map(str.lower, column.texts)
            hits = [key == t for t in lowered] if self.whole_cell else [key in t for t in lowered]
            found = np.append(np.array(hits, bool), False)[column.codes] & column.has_word
        cell = column.parse(self.text, self.locale)
        if cell.has_value and cell.is_date == column.is_date:
            found |= column.values == cell.value
        return found

    def replacement(self, document: Document, column: Column, rows: Ints, new: str) -> Edit:
        """The edit that replaces the text in these rows, all of which match."""
        codes = np.full(len(rows), -1)
        if column.codes is not None:
            codes = np.where(column.has_word[rows], column.codes[rows], -1)
        used, places = np.unique(codes, return_inverse=True)
        pattern, literal = re.compile(re.escape(self.text), re.I), new.replace("\\", r"\\")
        olds = [column.texts[code] if code >= 0 else self.text for code in used.tolist()]
        texts = [pattern.sub(literal, old).strip() for old in olds]
        are_groups = column.kind is Kind.TEXT and used[0] >= 0 and len(used) <= _MOST_GROUPS_RENAMED
        if are_groups and all(texts) and np.count_nonzero(self.matches(column)) == len(rows):
            return rename_groups(
                document, column.id, dict(zip(olds, texts, strict=True)), self.locale
            )
        cells = self._cells(column, texts, holds_dates_after(column, rows))
        return SetCells(column.id, rows, cells.take(places))

    def _cells(self, column: Column, texts: list[str], is_date: bool | None) -> Column:
        """Parsing is slow, so where the first are all words, so is any other with a letter."""
        cells = [column.parse(text, self.locale) for text in texts[:_TEXTS_TRIED]]
        are_words = not any(cell.has_value for cell in cells)
        if len(texts) > len(cells) and are_words and all(map(_LETTER.search, texts)):
            codes = np.arange(len(texts), dtype=np.int32)
            blank = Column.blank("", len(texts))
            return replace(blank, codes=codes, texts=tuple(texts), is_date=column.is_date)
        cells += [
            Cell(text=text)
            if are_words and _LETTER.search(text)
            else column.parse(text, self.locale)
            for text in texts[_TEXTS_TRIED:]
        ]
        return Column.of("", cells, is_date)


def fill(table: Table, column: Column, source: int, rows: Ints) -> Edit:
    """Copies one row's cell into the others, the last of which may be a new row."""
    writing = SetCells(column.id, rows, column.take(np.full(len(rows), source)))
    return Batch([InsertRows(rows[-1:]), writing]) if rows[-1] == len(table) else writing
