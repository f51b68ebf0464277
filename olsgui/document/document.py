"""Everything that is saved, as one immutable value."""

from dataclasses import dataclass

from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.table import Table


@dataclass(frozen=True, eq=False)
class Document:
    table: Table
    choice: ModelChoice


def empty_document() -> Document:
    x, y = Column.blank("x", 0), Column.blank("y", 0)
    return Document(Table.of([x, y]), ModelChoice(y.id, (Predictor(x.id),)))
