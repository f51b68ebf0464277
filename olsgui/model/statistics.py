"""Every summary statistic, derived in one place from either solver's solution.

None means undefined. Sums of squares and their ratios stay fractions where the solution is exact.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import inf, log, pi, sqrt
from types import ModuleType

from olsgui.model.caching import cached_property
from olsgui.model.exact import ExactSolution
from olsgui.model.solve import Solution
from olsgui.model.types import Number

CONFIDENCE = 0.95
_FLOAT_NOISE = 1e-29  # an SSE below this share of SST is the rounding of a perfect fit


def special() -> ModuleType:
    """scipy.special, loaded on first use because it would double the time to start."""
    import scipy.special

    return scipy.special


@dataclass(frozen=True, eq=False)
class Statistics:
    solution: Solution | ExactSolution
    rounding: float = 0.0  # the SSE that the rounding of the data could leave in a perfect fit

    @property
    def residual_df(self) -> int:
        return self.solution.rows - len(self.solution.beta)

    @property
    def model_df(self) -> int:
        return len(self.solution.beta) - self.solution.intercept

    @cached_property
    def estimates(self) -> list[float]:
        return [float(value) for value in self.solution.beta]

    @cached_property
    def sse(self) -> Number:
        sse = self.solution.sse
        if isinstance(sse, Fraction):
            return Fraction(0) if sse <= self.rounding else sse
        return 0.0 if sse <= max(self.rounding, _FLOAT_NOISE * self.sst) else sse

    @property
    def is_perfect(self) -> bool:
        """Whether the residuals are nothing but rounding. Then there is nothing to test."""
        return not self.sse

    @property
    def sst(self) -> Number:
        return self.solution.sst

    @property
    def r_squared(self) -> Number | None:
        """Uncentred where there is no intercept, as in R."""
        return 1 - self.sse / self.sst if self.sst else None

    @property
    def adjusted_r_squared(self) -> Number | None:
        if not (self.sst and self.residual_df):
            return None
        return 1 - self.sse / self.sst * (self.residual_df + self.model_df) / self.residual_df

    @property
    def correlation(self) -> float | None:
        """Pearson's r, for a line with an intercept."""
        if self.r_squared is None or self.model_df != 1 or not self.solution.intercept:
            return None
        return sqrt(self.r_squared) * (-1 if self.estimates[1] < 0 else 1)

    @cached_property
    def residual_sd(self) -> float | None:
        return sqrt(self.sse / self.residual_df) if self.residual_df else None

    @cached_property
    def standard_errors(self) -> list[float | None]:
        sd = self.residual_sd
        return [
            None if sd is None else sd * sqrt(row[i]) for i, row in enumerate(self.solution.inverse)
        ]

    @cached_property
    def t_values(self) -> list[float | None]:
        pairs = zip(self.estimates, self.standard_errors, strict=True)
        return [estimate / error if error else None for estimate, error in pairs]

    @cached_property
    def p_values(self) -> list[float | None]:
        return [
            None if t is None else float(2 * special().stdtr(self.residual_df, -abs(t)))
            for t in self.t_values
        ]

    @cached_property
    def critical_t(self) -> float | None:
        """The half-width of a 95% interval, in standard errors."""
        if not self.residual_df:
            return None
        return float(special().stdtrit(self.residual_df, (1 + CONFIDENCE) / 2))

    @cached_property
    def intervals(self) -> list[tuple[float, float] | None]:
        """The 95% confidence intervals. A perfect fit has none."""
        reach = None if self.is_perfect else self.critical_t
        return [
            None if error is None or reach is None else (b - reach * error, b + reach * error)
            for b, error in zip(self.estimates, self.standard_errors, strict=True)
        ]

    @cached_property
    def f(self) -> float | None:
        return self.f_for(self.sst - self.sse, self.model_df)

    @property
    def f_p_value(self) -> float | None:
        return self.p_for(self.f, self.model_df)

    def f_for(self, sum_of_squares: Number, df: int) -> float | None:
        """The F ratio of a sum of squares to this fit's residual mean square."""
        if not (df and self.residual_df and float(self.sse)):
            return None
        f = float(sum_of_squares) / df / float(self.sse) * self.residual_df
        return f if f < inf else None

    def p_for(self, f: float | None, df: int) -> float | None:
        return None if f is None else float(special().fdtrc(df, self.residual_df, f))

    @property
    def aic(self) -> float | None:
        """As R's AIC(): the error variance counts as a parameter."""
        rows = self.solution.rows
        if not float(self.sse):
            return None
        return rows * (log(2 * pi * float(self.sse) / rows) + 1) + 2 * (len(self.estimates) + 1)
