"""How the document is being looked at. None of this is saved or undone."""

from dataclasses import dataclass, field

from olsgui.document.design import Design
from olsgui.document.fit import Fit
from olsgui.document.prediction import Case
from olsgui.document.terms import Variable


@dataclass(frozen=True)
class View:
    plot_x: int | None = None  # the column along the plot, where there are several
    case: Case = field(default_factory=dict)  # what the Predict box holds
    locked: bool = False  # the plot selects, and does not edit
    residuals: bool = False
    confidence_band: bool = False
    prediction_band: bool = False
    least_absolute: bool = False
    huber: bool = False
    pinned: Fit | None = None
    my_line: tuple[float, float] | None = None  # the student's own intercept and slope
    best_hidden: bool = False  # while the student fits that line by eye
    practising: bool = False

    @property
    def conceals(self) -> bool:
        """Whether all that would give the answer away must stay hidden."""
        return self.best_hidden or self.practising

    def x_variable(self, design: Design) -> Variable | None:
        """The chosen one, or else the first that is not a category."""
        return min(
            design.variables, key=lambda v: (v.column != self.plot_x, v.is_category), default=None
        )
