"""How the document is being looked at. None of this is undone, or counts as unsaved work."""

from dataclasses import dataclass, field
from typing import Any

from olsgui.document.design import Design
from olsgui.document.document import Document, Opening
from olsgui.document.fit import Fit
from olsgui.document.prediction import Case
from olsgui.document.terms import Variable

LOCKED_ABOVE_ROWS = 100
_SAVED_SWITCHES = (
    "residuals",
    "confidence_band",
    "prediction_band",
    "least_absolute",
    "huber",
    "surface",
    "best_hidden",
    "practising",
)


@dataclass(frozen=True)
class View:
    tab: str = "Fit"
    plot_x: int | None = None  # the column along the plot, where there are several
    case: Case = field(default_factory=dict)  # what the Predict box holds
    locked: bool = False  # the plot selects, and does not edit
    residuals: bool = False
    confidence_band: bool = False
    prediction_band: bool = False
    least_absolute: bool = False
    huber: bool = False
    surface: bool = False  # Geometry shows the data in 3-D, where it can, and not the vectors
    pinned: Fit | None = None
    my_line: tuple[float, float] | None = None  # the student's own intercept and slope
    best_hidden: bool = False  # while the student fits that line by eye
    practising: bool = False
    presenting: bool = False

    @property
    def opening(self) -> Opening:
        """The part that is saved with a project."""
        names = tuple(name for name in _SAVED_SWITCHES if getattr(self, name))
        return Opening(self.tab, names, self.my_line)

    def on_opening(self, document: Document) -> "View":
        opening = document.opening
        switches: dict[str, Any] = {name: name in opening.switched_on for name in _SAVED_SWITCHES}
        return View(
            tab=opening.tab,
            locked=len(document.table) > LOCKED_ABOVE_ROWS,
            my_line=opening.my_line,
            presenting=self.presenting,
            **switches,
        )

    @property
    def conceals(self) -> bool:
        """Whether all that would give the answer away must stay hidden."""
        return self.best_hidden or self.practising

    def x_variable(self, design: Design) -> Variable | None:
        """The chosen one, or else the first that is not a category."""
        return min(
            design.variables, key=lambda v: (v.column != self.plot_x, v.is_category), default=None
        )
