"""Round numbers, for ticks, bins and values placed by mouse."""

from math import floor, isfinite, log10, nan

from olsgui.document.cells import as_typed


def round_step(least: float) -> float:
    """The smallest of …, 0.5, 1, 2, 5, 10, … that is at least this."""
    power = floor(log10(least))
    return next(step for m in (1, 2, 5, 10) if (step := float(f"{m}e{power}")) >= least)


def snapped(value: float, step: float) -> float:
    """The nearest multiple of the step, as it would be typed. NaN where there is none."""
    if not isfinite(value):
        return nan
    return float(round(as_typed(value) / as_typed(step)) * as_typed(step))
