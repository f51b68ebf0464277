"""The loss of any straight line on the points, and the contours of that loss."""

from dataclasses import dataclass
from decimal import Context, Decimal
from enum import Enum
from math import hypot, sqrt

import numpy as np

from olsgui.model.types import Floats, Ints

Line = tuple[float, float]  # intercept and slope
Outline = tuple[Floats, Floats]  # the slopes and heights of a polygon's corners

_ARC_POINTS = 48
_FINE_SLOPES, _COARSE_SLOPES = 128, 48
_SMOOTH_ABOVE_ROWS = 200  # with more, corners are too slight to see
_BLOCK_CELLS = 32_768
_LARGEST = 1e120
_WIDE = Context(prec=40)
_TOUCHING = 1e-7  # of the mean absolute error


class LossKind(Enum):
    SUM = "sum"
    ABSOLUTE = "absolute"
    SQUARED = "squared"


@dataclass(frozen=True)
class ErrorTotals:
    above: float  # the sum of the positive errors
    below: float  # and of the negative ones
    squared: float

    def by(self, measure: LossKind) -> float:
        if measure is LossKind.SQUARED:
            return self.squared
        return self.above + (self.below if measure is LossKind.SUM else -self.below)


def height(line: Line, x: float) -> float:
    """The line's value at x, in decimal arithmetic since its two parts may nearly cancel."""
    intercept, slope = (Decimal(repr(float(value))) for value in line)
    return float(_WIDE.fma(slope, Decimal(x), intercept))


class Losses:
    """Scores lines on centred data, so that a large x such as a time stamp loses no digits."""

    def __init__(self, x: Floats, y: Floats) -> None:
        self.x, self.y, self.rows = x, y, len(x)
        count = max(self.rows, 1)
        with np.errstate(all="ignore"):
            self.mean_x, self.mean_y = float(x.sum()) / count, float(y.sum()) / count
            self._dx, self._dy = x - self.mean_x, y - self.mean_y
            self.sd_x, self.sd_y = (sqrt(d @ d / count) for d in (self._dx, self._dy))
        self._noise = 1e-10 * self.sd_y + 1e-15 * abs(self.mean_y)

    def can_score(self, line: Line) -> bool:
        """Whether the points and the line are small enough that no square overflows."""
        across = abs(self.mean_x) + self.sd_x or 1.0
        up = abs(self.mean_y) + self.sd_y + abs(line[0]) + abs(line[1]) * across
        return across < _LARGEST and up < _LARGEST

    def errors(self, line: Line, rows: slice | Ints = slice(None)) -> Floats:
        errors = self._dx[rows] * -line[1]
        errors += self._dy[rows]
        errors -= height(line, self.mean_x) - self.mean_y
        return errors

    def totals(self, line: Line) -> ErrorTotals:
        """Totals no larger than rounding error are given as 0."""
        errors, noise = self.errors(line), self._noise * self.rows
        net, squared = float(errors.sum()), float(errors @ errors)
        size = float(np.abs(errors, out=errors).sum())
        if size <= noise:
            return ErrorTotals(0.0, 0.0, 0.0)
        net = net if abs(net) > noise else 0.0
        return ErrorTotals((net + size) / 2, (net - size) / 2, squared)

    def through_centre(self, slope: float) -> Line:
        """Every such line has errors that sum to 0."""
        return height((self.mean_y, -slope), self.mean_x), slope

    def gap(self, one: Line, other: Line) -> float:
        """The root mean square of the distance between two lines, at the points."""
        apart = height(one, self.mean_x) - height(other, self.mean_x)
        return hypot(apart, (one[1] - other[1]) * self.sd_x)

    def has_ties(self, least_absolute: Line) -> bool:
        """Whether other lines do as well. A unique best line passes through two points."""
        sizes = np.abs(self.errors(least_absolute))
        touched = self.x[sizes <= _TOUCHING * sizes.mean() + self._noise]
        return not len(touched) or bool(touched.min() == touched.max())

    def contours(
        self,
        measure: LossKind,
        best: Line,
        levels: Floats,
        slopes: tuple[float, float],
        pivot: float,
    ) -> list[Outline]:
        """For each level, the lines within these slopes that score it; heights are at `pivot`.

        `best` minimises the measure. The plain sum has no minimum, and its contours are straight.
        """
        if measure is LossKind.SUM:
            found = [(np.array(slopes), np.full(2, -level / self.rows)) for level in levels]
        elif measure is LossKind.SQUARED:
            spare = np.maximum(levels - self.totals(best).squared, 0)
            found = [self._ellipse(best[1], r, slopes) for r in np.sqrt(spare / self.rows)]
        else:
            found = self._polygons(best[1], levels, slopes)
        return [(m, lift + self.mean_y + m * (pivot - self.mean_x)) for m, lift in found]

    def _ellipse(self, best_slope: float, radius: float, slopes: tuple[float, float]) -> Outline:
        reach = radius / self.sd_x
        if not (reach and slopes[0] < best_slope + reach and best_slope - reach < slopes[1]):
            return np.zeros(0), np.zeros(0)
        ends = np.arcsin(np.clip((np.array(slopes) - best_slope) / reach, -1, 1))
        angles = np.linspace(ends[0], ends[1], _ARC_POINTS)
        across, up = best_slope + reach * np.sin(angles), radius * np.cos(angles)
        return np.append(across, across[::-1]), np.append(up, -up[::-1])

    def _polygons(
        self, best_slope: float, levels: Floats, slopes: tuple[float, float]
    ) -> list[Outline]:
        count = _COARSE_SLOPES if self.rows > _SMOOTH_ABOVE_ROWS else _FINE_SLOPES
        across = np.union1d(np.linspace(*slopes, count), [best_slope])
        blocks = np.array_split(across, min(len(across), count * self.rows // _BLOCK_CELLS + 1))
        cuts = np.vstack([self._cross_sections(block, levels) for block in blocks])
        floor, median = cuts[:, 0], cuts[:, 1]
        lows, highs = np.split(cuts[:, 2:].T, 2)

        def tip(inner: int, outer: int, level: float) -> list[Floats]:
            """Where the contour closes, between a slope that it reaches and one that it misses."""
            if not 0 <= outer < len(across):
                return []
            share = (level - floor[inner]) / (floor[outer] - floor[inner])
            return [middles[inner] + share * (middles[outer] - middles[inner])]

        middles, outlines = np.column_stack([across, median]), []
        for level, low, high in zip(levels, lows, highs, strict=True):
            inside = np.flatnonzero(floor <= level)
            corners = [np.column_stack([across, high])[inside]]
            if len(inside):
                first, last = inside[0], inside[-1]
                corners += tip(last, last + 1, level)
                corners += [np.column_stack([across, low])[inside[::-1]]]
                corners += tip(first, first - 1, level)
            outline = np.vstack(corners)
            outlines.append((outline[:, 0], outline[:, 1]))
        return outlines

    def _cross_sections(self, slopes: Floats, levels: Floats) -> Floats:
        """For each slope: the least Σ|e|, its lift, and the two lifts that reach each level.

        A lift is the line's height above the points' centre. Σ|e| is piecewise linear in it.
        """
        rows = self.rows
        lifts = self._dy - slopes[:, None] * self._dx
        lifts.sort()
        sums = lifts.cumsum(axis=1)
        losses = lifts * np.arange(2.0 - rows, rows + 1, 2) - 2 * sums + sums[:, -1:]
        lower, upper = (rows - 1) // 2, rows // 2
        sides = []
        for half, way in ((slice(lower, None, -1), -1), (slice(upper, None), 1)):
            loss, lift = losses[:, half], lifts[:, half]
            among = [np.interp(levels, *pair) for pair in zip(loss, lift, strict=True)]
            sides.append(among + way * np.maximum(levels - loss[:, -1:], 0) / rows)
        return np.column_stack([losses[:, upper], (lifts[:, lower] + lifts[:, upper]) / 2, *sides])
