"""Everything that is saved, as one immutable value."""

from dataclasses import dataclass, field

from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.doubt import Doubt
from olsgui.document.opening import Opening
from olsgui.document.table import Table


@dataclass(frozen=True, eq=False)
class Document:
    table: Table
    choice: ModelChoice
    notes: str = ""
    opening: Opening = field(default_factory=Opening)
    doubts: tuple[Doubt, ...] = ()  # from reading a table; they quote the file, so are not saved

    @property
    def standing_doubts(self) -> tuple[Doubt, ...]:
        """The doubts whose columns still exist, with the ones that affect the fit first."""
        used = {self.choice.y, *(predictor.column for predictor in self.choice.predictors)}
        left = [
            d for d in self.doubts if not d.columns or any(map(self.table.has_column, d.columns))
        ]
        return tuple(sorted(left, key=lambda d: bool(d.columns) and used.isdisjoint(d.columns)))


def empty_document() -> Document:
    x, y = Column.blank("x", 0), Column.blank("y", 0)
    return Document(Table.of([x, y]), ModelChoice(y.id, (Predictor(x.id),), is_open=True))
