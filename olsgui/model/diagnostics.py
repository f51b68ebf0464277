"""How much each row, and each group of columns, counts in a fit. NaN means undefined."""

from collections.abc import Sequence
from math import log

import numpy as np

from olsgui.model.solve import Solution
from olsgui.model.types import Floats, Ints

_ROUNDING = 1e-12


def standardised_residuals(residuals: Floats, leverage: Floats, sd: float) -> Floats:
    """As R's rstandard(): each residual over its own standard error."""
    return residuals / (sd * np.sqrt(1 - leverage))


def studentised_residuals(standardised: Floats, residual_df: int) -> Floats:
    """As R's rstudent(). Infinite for a row without which the fit would be perfect."""
    if residual_df < 2:
        return np.full(len(standardised), np.nan)
    share_left = 1 - standardised**2 / residual_df
    share_left[share_left < _ROUNDING] = 0.0
    with np.errstate(divide="ignore"):
        return standardised * np.sqrt((1 - 1 / residual_df) / share_left)


def cooks_distances(standardised: Floats, leverage: Floats, coefficients: int) -> Floats:
    return standardised**2 * leverage / ((1 - leverage) * coefficients)


def sequential_squares(solution: Solution) -> Floats:
    """What each column of X takes off SSE, after those before it. The intercept's is left out."""
    effects = np.linalg.solve(solution.root_inverse, solution.shifted_beta)
    squares = effects[int(solution.intercept) :] ** 2
    return np.where(squares > _ROUNDING**2 * solution.sst, squares, 0.0)


def marginal_squares(solution: Solution, slopes: Ints) -> Floats:
    """What SSE gains as each of these slopes is dropped in turn, with all the others kept."""
    places = slopes + int(solution.intercept)
    root = np.linalg.qr(solution.root_inverse[places].T).R
    return np.asarray(np.linalg.solve(root.T, solution.shifted_beta[places]) ** 2)


def variance_inflation(solution: Solution, groups: Sequence[slice]) -> list[float]:
    """Fox and Monette's generalised VIF of each group of slopes, to the power 1/(its size).

    That puts every group on the scale of the plain VIF. The fit must have an intercept.
    """
    inverse = solution.root_inverse[1:, 1:]
    root = np.linalg.inv(inverse)

    def mean_log(factor: Floats) -> float:
        if factor.shape[1] == 1:
            return log(np.linalg.norm(factor))
        return float(np.log(np.abs(np.diagonal(np.linalg.qr(factor, mode="r")))).mean())

    return [float(np.exp(2 * (mean_log(root[:, g]) + mean_log(inverse[g].T)))) for g in groups]
