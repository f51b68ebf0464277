"""Which rows move the fit most, and which of those deserve a second look."""

from dataclasses import dataclass

import numpy as np

from olsgui.document.fit import Fit
from olsgui.document.prediction import indispensable
from olsgui.model import diagnostics
from olsgui.model.assumptions import two_sided_p
from olsgui.model.types import Floats, Ints

ALARM = 0.01  # the chance that one check may take of a false alarm
ENOUGH_DF = 10  # with fewer residual degrees of freedom, finding nothing means little
_LISTED = 5
_NOTICEABLE_SHIFT = 0.5  # of the row's fitted value, in standard errors
_LARGE_COOK = 1.0
_ROUNDING = 1e-14


@dataclass(frozen=True, eq=False)
class Influence:
    """A value for each row used, NaN at leverage 1. Indices count the rows used."""

    standardised: Floats
    studentised: Floats
    cooks: Floats
    leading: Ints  # by falling Cook's distance
    flagged: Ints  # those of them that stand out


def is_perfect(fit: Fit) -> bool:
    """Whether the residuals are nothing but rounding."""
    sd = fit.statistics.residual_sd
    return not sd or (sd < _ROUNDING * np.abs(fit.design.y).max() and not _is_exact(fit))


def _is_exact(fit: Fit) -> bool:
    """Whole numbers such as 10¹⁵ + 1 carry no rounding."""
    y = fit.design.y
    return bool(fit.exact and fit.design.is_rational and (y == np.rint(y)).all())


def influence(fit: Fit) -> Influence | None:
    """None for a perfect fit."""
    sd, df = fit.statistics.residual_sd, fit.statistics.residual_df
    if sd is None or is_perfect(fit):
        return None
    leverage = np.where(indispensable(fit), np.nan, fit.leverage)
    standardised = diagnostics.standardised_residuals(fit.residuals, leverage, sd)
    studentised = diagnostics.studentised_residuals(standardised, df)
    cooks = diagnostics.cooks_distances(standardised, leverage, fit.design.size)
    leading = np.argpartition(-cooks, min(_LISTED, len(cooks)) - 1)[:_LISTED]
    leading = leading[np.lexsort((leading, -cooks[leading]))]
    leading = leading[~np.isnan(cooks[leading])]

    def stands_out(index: int) -> bool:
        t, h = float(studentised[index]), float(leverage[index])
        p = two_sided_p(t, df - 1) if df > 1 else 1.0
        if p * len(cooks) < ALARM and abs(t) * (h / (1 - h)) ** 0.5 >= _NOTICEABLE_SHIFT:
            return True
        return df >= ENOUGH_DF and p < ALARM and cooks[index] >= _LARGE_COOK

    flagged = np.array([index for index in leading.tolist() if stands_out(index)], int)
    return Influence(standardised, studentised, cooks, leading, flagged)
