"""What the standardised coefficients say."""

from olsgui.document.breakdown import Standardised
from olsgui.document.cells import PLAIN, Locale
from olsgui.document.design import Design
from olsgui.explain.names import term_name
from olsgui.explain.numbers import fixed_text


def importance_text(design: Design, ranked: list[Standardised], locale: Locale = PLAIN) -> str:
    """`ranked` has the largest first."""
    if not ranked:
        cause = "y does not vary" if design.terms else "there is no predictor"
        return f"Standardised coefficients are undefined: {cause}."
    top, y = ranked[0], design.y_variable.symbol
    y = f"ln({y})" if design.log_y else y
    if any(
        len(t.factors) > 1 or t.factors[0].power > 1 or t.factors[0].knot is not None
        for t in design.terms
    ):
        return (
            f"In SDs of {y} for one SD more of each term. Powers, bends and × terms change "
            "together with their predictor, so do not rank by them."
        )
    name = term_name(top.term, design, locale)
    if all(entry.interval and entry.interval[0] <= 0 <= entry.interval[1] for entry in ranked):
        return f"No term clearly matters: every interval includes 0. The scale is SDs of {y}."
    lead = f"{name} has the largest effect: one SD more" if ranked[1:] else f"One SD more {name}"
    size = fixed_text(abs(top.estimate), 2, locale)
    return f"{lead} goes with {size} SD {'more' if top.estimate > 0 else 'less'} {y}."


def standardised_text(entry: Standardised, locale: Locale = PLAIN) -> str:
    text = fixed_text(entry.estimate, 3, locale)
    if entry.interval is None:
        return f"{text}; its interval needs another point"
    low, high = (fixed_text(end, 3, locale) for end in entry.interval)
    return f"{text}, 95% interval {low} to {high}"
