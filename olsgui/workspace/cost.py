"""Estimates of what work costs, which decide whether it is done now or on a worker thread.

The unit is the time that a fit spends on one cell of X: a few nanoseconds.
"""

from olsgui.document.document import Document
from olsgui.document.fit import Fit

_MOST_QUICK = 3_000_000  # about one frame

# The cost of one cell, for each kind of work.
COPY = 1
PROJECT = 1.5  # placing a point on the plot, adjusted for the other predictors
DECODE = 3  # one byte of the clipboard
ANALYSE = 15  # one pass of diagnostics, or of counting points into pixels
SORT = 30
TEXT = 300  # formatting or parsing
EXACT = 5000  # solving in fractions

_CATEGORY_WIDTH = 30  # a guess at the number of levels


def is_quick(cost: float) -> bool:
    return cost <= _MOST_QUICK


def fit_cost(document: Document) -> int:
    """From a rough size for X, found without building it."""
    table, choice = document.table, document.choice
    widths = {
        p.column: _CATEGORY_WIDTH
        if p.as_category or table.column(p.column).texts[_CATEGORY_WIDTH:]
        else p.degree
        for p in choice.predictors
    }
    width = sum(widths.values()) + sum(widths[a] * widths[b] for a, b in choice.interactions)
    return _solving_cost(len(table), width)


def analysis_cost(*fits: Fit) -> int:
    """Of one pass over each fit's rows, as for leverages."""
    return ANALYSE * sum(_solving_cost(len(fit.design.rows), fit.design.size) for fit in fits)


def _solving_cost(rows: int, columns: int) -> int:
    return rows * (columns + 1) * (1 + columns // 50)
