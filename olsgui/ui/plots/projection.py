"""A fit of any number of predictors, seen along one of them.

Each point is moved to where it would be if its other predictors were the Predict box's, so that
its height above the curve is still its residual. A category with few levels is not adjusted away
but gets a curve a group.
"""

from dataclasses import dataclass

import numpy as np

from olsgui.document.design import Design
from olsgui.document.fit import Fit
from olsgui.document.prediction import Case, case_inputs, row_inputs
from olsgui.document.terms import Inputs, Variable
from olsgui.model.caching import cached_property
from olsgui.model.memory import cached_parts
from olsgui.model.types import Floats, Ints

MOST_GROUPS = 8
_CURVE_POINTS = 160
_HALF_BAR = 0.32


@dataclass(frozen=True)
class Projection:
    design: Design
    fit: Fit | None
    x: Variable
    case: Case

    @cached_property
    def group(self) -> Variable | None:
        if self.x.is_category:
            return None
        few = (v for v in self.design.variables if v.levels and len(v.levels) <= MOST_GROUPS)
        return next(few, None)

    @cached_property
    def held(self) -> list[Variable]:
        """The predictors that the points are adjusted for."""
        if self.fit is None:
            return []
        return [v for v in self.design.variables if v not in (self.x, self.group)]

    @cached_property
    def reference(self) -> Inputs:
        return case_inputs(self.design, self.case)

    @property
    def is_log(self) -> bool:
        """Only on a log axis is the gap to an adjusted point the residual of ln y."""
        return self.design.log_y and bool(self.held)

    def height(self, y: Floats) -> Floats:
        """From y's own units to the plot's."""
        with np.errstate(all="ignore"):
            return np.log(y) if self.is_log else y

    def y_at(self, height: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return np.exp(height) if self.is_log else height

    def adjustment(self, inputs: Inputs) -> Floats:
        """What is added to the height of rows with these predictors."""
        rows = len(inputs[self.x.column])
        if not (self.fit and self.held):
            return np.zeros(rows)
        held = {v.column: self.reference[v.column] for v in self.held}
        total = np.zeros(rows)
        slopes = self.fit.solution.beta[self.design.intercept :]
        pairs = zip(self.design.terms, slopes, strict=True)
        terms = [(term, slope) for term, slope in pairs if held.keys() & term.columns]
        with np.errstate(all="ignore"):
            for part in cached_parts(rows):
                given = {column: values[part] for column, values in inputs.items()}
                for term, slope in terms:
                    change = term.evaluate(given | held) - term.evaluate(given)
                    total[part] += np.multiply(change, slope, out=change)
        return total

    @cached_property
    def points(self) -> tuple[Floats, Floats]:
        """Of the rows used."""
        inputs = self.design.inputs
        heights = self.height(inputs[self.design.y_variable.column])
        return inputs[self.x.column], heights + self.adjustment(inputs) if self.held else heights

    @cached_property
    def fitted_heights(self) -> Floats:
        """The curve's height at each of `points`."""
        assert self.fit
        if self.held:
            return self.points[1] - self.fit.residuals
        return self.fit.in_y_units(self.fit.fitted)

    def points_of(self, rows: Ints) -> tuple[Floats, Floats, Ints]:
        """Of any rows of the table that can be placed, with their ids."""
        design = self.design
        if not len(rows):
            return np.zeros(0), np.zeros(0), np.zeros(0, int)
        inputs, complete = row_inputs(design, rows)
        y = design.document.table.column(design.y_variable.column).values[rows]
        heights = self.height(y) + self.adjustment(inputs)
        shown = complete & np.isfinite(heights)
        return (
            inputs[self.x.column][shown],
            heights[shown],
            design.document.table.row_ids[rows[shown]],
        )

    def grid(self, low: float, high: float, is_straight: bool = False) -> Floats:
        """The x at which curves are drawn: a bar a category, or a sweep through each knot."""
        if self.x.levels is not None:
            return (
                np.arange(len(self.x.levels))[:, None] + [-_HALF_BAR, _HALF_BAR, np.nan]
            ).ravel()
        if is_straight and not self.is_log:
            return np.array([low, high])
        knots = [f.knot for t in self.design.terms for f in t.factors if f.knot is not None]
        inside = [knot for knot in knots if low < knot < high]
        return np.sort(np.append(np.linspace(low, high, _CURVE_POINTS), inside))

    def along(self, design: Design, grid: Floats, level: str | None) -> Inputs:
        """Inputs for a curve of this or another model of the same table."""
        if design.variables == (self.x,) and not self.x.is_category:
            return {self.x.column: grid}
        case = dict(self.case)
        case |= {v.column: _as_given(v, self.reference[v.column][0]) for v in self.held}
        if self.group and level is not None:
            case[self.group.column] = level
        inputs = {c: np.repeat(v, len(grid)) for c, v in case_inputs(design, case).items()}
        theirs = next((v for v in design.variables if v.column == self.x.column), None)
        if theirs and theirs.levels is not None and self.x.levels is not None:
            levels = [theirs.levels.index(n) if n in theirs.levels else -1 for n in self.x.levels]
            inputs[theirs.column] = np.repeat(np.array(levels, float), 3)
        elif theirs and not (theirs.is_category or self.x.is_category):
            inputs[theirs.column] = grid
        return inputs or {self.x.column: grid}


def _as_given(variable: Variable, value: float) -> float | str:
    return float(value) if variable.levels is None else variable.levels[int(value)]
