"""Whether what is assumed of a case could be so, given its other values."""

from collections.abc import Collection

import numpy as np

from olsgui.document.fit import Fit
from olsgui.document.fit.terms import Inputs
from olsgui.model.caching import cached_weakly
from olsgui.model.stepwise.selection import ridged
from olsgui.model.thinning import thinned
from olsgui.model.types import Floats

_OVERLAPPING = 10  # a variance inflation factor
_FAR = 4.0  # standard deviations of what the other numbers leave open
_FEWEST_ROWS = 3  # for each number; with fewer, any of them follows from the rest


def is_contradicted(fit: Fit, case: Inputs, assumed: Collection[int]) -> bool:
    """Whether the other numbers all but determine an assumed one, and to another value.

    The medians of a whole and of its parts need not add up. Leverage can miss that, since one
    odd row sets its bar.
    """
    columns = [v.column for v in fit.design.variables if not v.is_category]
    if len(columns) < 2 or not assumed or len(fit.design.rows) < _FEWEST_ROWS * len(columns):
        return False
    with np.errstate(all="ignore"):
        mean, sd, inverse = _spread(fit)
        scores = (np.array([case[column][0] for column in columns]) - mean) / sd
        inflation = inverse.diagonal()
        is_far = (inflation > _OVERLAPPING) & ((inverse @ scores) ** 2 > _FAR**2 * inflation)
    return any(far and column in assumed for column, far in zip(columns, is_far, strict=True))


@cached_weakly
def _spread(fit: Fit) -> tuple[Floats, Floats, Floats]:
    """The numbers' means and standard deviations, and the inverse of their correlations."""
    design = fit.design
    values = np.array(
        [thinned(design.inputs[v.column], 5000) for v in design.variables if not v.is_category]
    )
    mean, sd = values.mean(axis=1), values.std(axis=1)
    sd[sd == 0] = np.inf
    scores = (values - mean[:, None]) / sd[:, None]
    products = scores @ scores.T
    return mean, sd, np.linalg.inv(ridged(products, products.diagonal()))
