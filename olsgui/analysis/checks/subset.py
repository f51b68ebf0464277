"""The same model on fewer rows, to see whether a finding depends on those left out."""

from dataclasses import replace

import numpy as np

from olsgui.document.fit import Fit
from olsgui.document.fit.design import Design
from olsgui.model.solve import DependentColumnsError, OutOfRangeError, solve
from olsgui.model.types import Ints


def fit_without(fit: Fit, indices: Ints) -> Fit | None:
    """Indices count the rows used. None where the others cannot be fitted with a row to spare."""
    if not len(indices):
        return fit
    design = fit.design
    inputs = {column: np.delete(values, indices) for column, values in design.inputs.items()}
    return fit_design(replace(design, rows=np.delete(design.rows, indices), inputs=inputs))


def fit_design(design: Design) -> Fit | None:
    if len(design.rows) <= design.size:
        return None
    try:
        return Fit(design, solve(design.columns, design.y, design.intercept))
    except (DependentColumnsError, OutOfRangeError):
        return None
