"""The Derivation route: why the formula is what it is, with the current numbers."""

from fractions import Fraction

from olsgui.explain.numbers import count_text
from olsgui.explain.steps.figures import Figures
from olsgui.explain.steps.matrices import (
    BETA,
    SSE,
    XTX,
    XTY,
    Y,
    beta_line,
    determinant_line,
    problem_prose,
    xtx_matrix,
    xty_vector,
)
from olsgui.explain.steps.nodes import Chain, Detail, Grid, Link, Num, Prose, Step, Symbol, Tone
from olsgui.explain.steps.writing import LESS, chain, is_rounded, row, subscript

_ZERO = Num(Fraction(0))
_ERRORS = row(Y, LESS, Symbol("X"), BETA)


_LEAST_SQUARES = Step(
    "Make SSE least",
    (
        (
            chain(SSE, row(Symbol("‖"), _ERRORS, Symbol("‖²"))),
            chain(row(Symbol("∇"), SSE), row(Symbol("−2Xᵀ("), _ERRORS, Symbol(")"))),
            Prose("At the lowest point the gradient is 0:"),
            chain(row(Symbol("Xᵀ("), _ERRORS, Symbol(")")), _ZERO),
            Prose("The residuals are at right angles to every column of X."),
        ),
    ),
)
_LIKELIHOOD = Step(
    "Also the likeliest fit",
    (
        (
            Chain(Symbol("L"), (Link("∝", row(Symbol("exp(−"), SSE, Symbol(" / 2σ²)"))),)),
            Prose(
                "If the errors are independent and normal, with one variance σ², the likelihood L "
                "is greatest where SSE is least: this β is the maximum-likelihood fit."
            ),
        ),
    ),
    is_core=False,
)


def derivation_steps(f: Figures) -> list[Step]:
    steps = [_LEAST_SQUARES, _normal_equations(f)]
    if not f.has_fit:
        why = Prose("Without full column rank, many β share the least SSE.")
        lines = determinant_line(f), problem_prose(f), why
        return [*steps, Step("X lacks full rank", (lines,), gives_answer=True)]
    determinant = determinant_line(f)
    nonzero = Chain(determinant.left, (determinant.links[-1], Link("≠", _ZERO)))
    rank = Prose(
        f"No column of X is a combination of the others (rank {count_text(f.size)}), so XᵀX has "
        "an inverse and one β is best."
    )
    solution = beta_line(f, formula=Detail.RESULT)
    return [
        *steps,
        Step("X has full rank", ((nonzero, rank),)),
        Step("Multiply both sides by the inverse", ((solution,),), gives_answer=True),
        _LIKELIHOOD,
    ]


def _normal_equations(f: Figures) -> Step:
    start = int(not f.design.intercept)
    unknowns = Grid(
        tuple(
            (
                Symbol("⋮", Tone.MUTED)
                if j is None
                else Symbol(f"β{subscript(j + start)}", BETA.tone),
            )
            for j in f.square
        )
    )
    left, right = row(xtx_matrix(f), unknowns), xty_vector(f)
    relation = "≈" if is_rounded(left) or is_rounded(right) else "="
    lines = (chain(row(XTX, BETA), XTY), Chain(left, (Link(relation, right),)))
    return Step("Expand: the normal equations", (lines,))
