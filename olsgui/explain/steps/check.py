"""The last two steps of a route: the fitted equation, and the check on it."""

from dataclasses import replace
from fractions import Fraction

from olsgui.explain.equation import Equation
from olsgui.explain.names import Notation, term_formula
from olsgui.explain.steps.figures import Figures
from olsgui.explain.steps.matrices import ONE, Y
from olsgui.explain.steps.nodes import (
    Detail,
    Grid,
    Line,
    Link,
    Name,
    Node,
    Num,
    Origin,
    Place,
    Prose,
    Quotient,
    Row,
    Step,
    Symbol,
    Tone,
)
from olsgui.explain.steps.writing import (
    DOTS,
    LESS,
    PLUS,
    TIMES,
    cells,
    chain,
    decimal,
    equals,
    factor,
    is_fraction,
    negated,
    origin,
    row,
    scalar,
    squared,
    times,
    total,
    vector,
)

_Y_HAT, _E = Symbol("ŷ", Tone.FITTED), Symbol("e", Tone.RESIDUAL)
_SSE = Symbol("SSE", Tone.RESIDUAL)


def equation_step(f: Figures) -> Step:
    stages = [equals(_right_side(f, f.beta))]
    if any(map(is_fraction, f.beta.values())):
        decimals = {j: decimal(b.value, Tone.FITTED, f.digits) for j, b in f.beta.items()}
        stages.append(equals(_right_side(f, decimals), may_fold=True))
    left = _named(Equation.of(f.fit).response, Tone.FITTED)
    return Step("The equation", ((chain(left, *stages),),), is_core=False)


def _named(text: str, tone: Tone = Tone.PLAIN) -> Node:
    """A name of one letter is set as a symbol."""
    return Symbol(text, tone) if text in ("x", "ŷ") else Name(text, tone)


def _right_side(f: Figures, beta: dict[int, Num]) -> Row:
    """One item a summand, so that a long equation can be broken between them."""
    notation, design = Notation(f.digits, f.locale), f.design
    summands: list[Node] = []
    for j in f.columns:
        if j is None:
            summands.append(row(PLUS, DOTS))
        elif (number := beta[j]).value:
            items: list[Node] = [negated(number) if number.value < 0 else number]
            if j >= design.intercept:
                name = _named(term_formula(design.terms[j - design.intercept], design, notation))
                is_one = abs(number.value) == 1 and not number.is_rounded
                items = [name] if is_one else [*items, TIMES, name]
            if number.value < 0:
                items.insert(0, LESS if summands else Symbol("−", Tone.FITTED))
            elif summands:
                items.insert(0, PLUS)
            summands.append(row(*items))
    return row(*summands or [beta[0]])


def check_step(f: Figures) -> Step:
    rows, errors = list(f.residuals), list(f.residuals.values())
    fitted = f.write((f.y[i].value - e for i, e in f.residuals.items()), Tone.FITTED)
    residuals = f.write(errors, Tone.RESIDUAL)
    if any(map(is_fraction, residuals)) and len(rows) > 3:
        # Stacked fractions would double the table's height; pointing at one still gives it.
        fitted = [decimal(number.value, Tone.FITTED) for number in fitted]
        residuals = [decimal(number.value, Tone.RESIDUAL) for number in residuals]
    y_hat, e = dict(zip(rows, fitted, strict=True)), dict(zip(rows, residuals, strict=True))

    def explain(i: int, column: int) -> Origin:
        if column == 0:
            return origin(f.y[i], Name(f"the value in row {f.design.rows[i] + 1}"), Place("y", i))
        exact = f.number(y_hat[i].value, Tone.FITTED)
        if column == 1:
            arithmetic = total(f.columns, lambda j: times(f.x[i, j], f.beta[j]))
            return origin(exact, arithmetic, Place("X", i), Place("β"))
        sources = Place("check", i, 0), Place("check", i, 1)
        return origin(
            f.number(e[i].value, Tone.RESIDUAL), row(f.y[i], LESS, factor(exact)), *sources
        )

    columns = (f.y, y_hat, e)
    body = cells("check", f.rows, range(3), lambda i, j: columns[j][i], explain)
    fitted_head, residual_head = (
        row(symbol, Symbol(" ≈")) if any(n.is_rounded for n in numbers) else symbol
        for symbol, numbers in ((_Y_HAT, fitted), (row(_E, Symbol(" = "), Y, LESS, _Y_HAT), ()))
    )
    table = Grid(body, (Y, fitted_head, residual_head), f.table_rows(f.rows), brackets=False)
    exact_e = dict(zip(rows, f.write(errors, Tone.RESIDUAL), strict=True))
    return Step(
        "Check the fit",
        ((chain(table),), (_balance(f, exact_e),), _measures(f, exact_e)),
        is_core=False,
    )


def _balance(f: Figures, e: dict[int, Num]) -> Line:
    """Xᵀe = Xᵀy − XᵀXβ, which floats bring to 0 only within their rounding."""
    zero = f.number(f.known(Fraction(0) if f.fit.exact else 0.0))

    def explain(j: int) -> Origin:
        arithmetic = total(f.terms, lambda i: times(f.x[i, j], e[i]))
        return origin(zero, arithmetic, Place("X", None, j), Place("check", None, 2))

    return chain(row(Symbol("Xᵀ"), _E), vector("Xᵀe", f.square, lambda _: zero, explain))


def _measures(f: Figures, e: dict[int, Num]) -> tuple[Line, ...]:
    statistics = f.fit.statistics
    sse, sst = f.number(f.known(statistics.sse), Tone.RESIDUAL), f.number(f.known(statistics.sst))
    sse_entry = scalar(
        "SSE", sse, lambda: total(f.terms, lambda i: squared(e[i])), Place("check", None, 2)
    )
    about = "(y − ȳ)²" if f.design.intercept else "y²"
    lines: list[Line] = [
        chain(_SSE, row(Symbol("Σ"), Symbol("e²", Tone.RESIDUAL)), sse_entry, *also_decimal(sse)),
        chain(Symbol("SST"), Symbol(f"Σ{about}"), sst, *also_decimal(sst)),
    ]
    if statistics.r_squared is None:
        return (*lines, Prose("R² is undefined: y does not vary."))
    value = f.known(statistics.r_squared)
    # Enough digits that an imperfect fit is not rounded up to 1.
    digits = next((d for d in range(6, 16) if 1 - value > 10.0**-d), 6)
    r_squared = replace(f.number(value), digits=digits, is_rounded=True)
    if not (exact := f.number(value)).is_rounded:
        r_squared = exact
    entry = scalar("R²", r_squared, lambda: row(ONE, LESS, Quotient(sse, sst)), Place("SSE"))
    formula = row(ONE, LESS, Quotient(_SSE, Symbol("SST")))
    lines.append(chain(Symbol("R²"), formula, entry, *also_decimal(r_squared, digits)))
    if not f.design.intercept:
        lines.append(Prose("With no intercept, R² is uncentred."))
    return tuple(lines)


def also_decimal(number: Num, digits: int = 6) -> list[Link]:
    """The decimal that follows a fraction."""
    if not is_fraction(number):
        return []
    return [equals(decimal(number.value, number.tone, digits), Detail.WORKING)]
