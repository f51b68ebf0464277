"""Moving and hiding columns, which changes neither their cells nor the fit."""

from dataclasses import dataclass, replace

from olsgui.document.document import Document
from olsgui.document.editing.edits import Edit


@dataclass(frozen=True)
class OrderColumns:
    ids: tuple[int, ...]

    def apply(self, document: Document) -> tuple[Document, Edit]:
        old = document.table
        table = replace(old, columns=tuple(map(old.column, self.ids)))
        return replace(document, table=table), OrderColumns(tuple(c.id for c in old.columns))


@dataclass(frozen=True)
class SetHidden:
    ids: frozenset[int]

    def apply(self, document: Document) -> tuple[Document, Edit]:
        opening = replace(document.opening, hidden=self.ids)
        return replace(document, opening=opening), SetHidden(document.opening.hidden)
