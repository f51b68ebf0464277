"""The Sums route: the same line from means and deviations, with no matrices."""

from fractions import Fraction

from olsgui.explain.steps.figures import Figures
from olsgui.explain.steps.matrices import problem_prose
from olsgui.explain.steps.nodes import (
    Chain,
    Detail,
    Entry,
    Grid,
    Line,
    Node,
    Num,
    Origin,
    Place,
    Prose,
    Quotient,
    Step,
    Symbol,
    Tone,
)
from olsgui.explain.steps.writing import (
    LESS,
    also_decimal,
    cells,
    chain,
    datum,
    equals,
    factor,
    is_fraction,
    marked_head,
    origin,
    row,
    scalar,
    squared,
    times,
    total,
)
from olsgui.model.types import Number

_W, _B = Symbol("w", Tone.FITTED), Symbol("b", Tone.FITTED)
_X_BAR, _Y_BAR, _Y = Symbol("x̄"), Symbol("ȳ", Tone.Y), Symbol("y", Tone.Y)
_SXX, _SXY = Symbol("S", subscript="xx"), Symbol("S", subscript="xy")


_SUM_XX, _SUM_XY = Symbol("Σx²"), Symbol("Σxy")


def sums_steps(f: Figures) -> list[Step]:
    """For a model with one term."""
    x = {i: f.x[i, f.size - 1] for i in f.y}
    if not f.design.intercept:
        sxx, sxy = f.xtx[0, 0], f.xty[0]
        table = _table(f, [x, f.y], [Symbol("x"), _Y], [Symbol("x²"), Symbol("xy")], sxx, sxy)
        slope = _slope_step(f, Quotient(_SUM_XY, _SUM_XX), sxx, sxy, 2)
        return [Step(_title(f, "Squares and products"), ((chain(table),),)), slope]

    count = Num(Fraction(f.count))
    sum_x, sum_y = datum(f.xtx[0, 1].value), datum(f.xty[0].value, Tone.Y)
    mean_x, mean_y = datum(sum_x.value / f.count), datum(sum_y.value / f.count, Tone.Y)
    if not f.fractions:
        mean_x, mean_y = f.number(mean_x.value), f.number(mean_y.value, Tone.Y)

    def mean(symbol: Symbol, column: int, values: dict[int, Num], added: Num, result: Num) -> Chain:
        def arithmetic() -> Node:
            return Quotient(total(f.terms, lambda i: factor(values[i])), count)

        entry = scalar(f"mean {column}", result, arithmetic, Place("table", None, column))
        formula = Quotient(Symbol("Σ" + "xy"[column]), Symbol("n"))
        is_lowest = is_fraction(result) and Fraction(result.value).numerator == added.value
        working = [] if is_lowest else [Quotient(added, count)]
        return chain(symbol, equals(formula, Detail.WORKING), *working, entry)

    means = (mean(_X_BAR, 0, x, sum_x, mean_x), mean(_Y_BAR, 1, f.y, sum_y, mean_y))
    dx = _column(f, {i: n.value - mean_x.value for i, n in x.items()})
    dy = _column(f, {i: n.value - mean_y.value for i, n in f.y.items()})
    sxx, sxy = f.write(_spreads(f))
    heads = [Symbol("x"), _Y, Symbol("x − x̄"), Symbol("y − ȳ")]
    products = [Symbol("(x − x̄)²"), Symbol("(x − x̄)(y − ȳ)")]
    table = _table(f, [x, f.y, dx, dy], heads, products, sxx, sxy, (mean_x, mean_y))
    steps = [
        Step("The means", (means,)),
        Step(_title(f, "Deviations from the means"), ((chain(table),),)),
        _slope_step(f, Quotient(_SXY, _SXX), sxx, sxy, 4),
    ]
    if f.has_fit:
        arithmetic = row(mean_y, LESS, times(f.beta[1], mean_x))
        sources = Place("mean 0"), Place("mean 1"), Place("β", 1)
        result = Entry(f.beta[0], Place("β", 0, 0), lambda: origin(f.beta[0], arithmetic, *sources))
        line = chain(
            _B,
            row(_Y_BAR, LESS, _W, Symbol("·"), _X_BAR),
            equals(arithmetic, Detail.WORKING, may_fold=True),
            equals(result, may_fold=True),
            *also_decimal(f.beta[0], f.digits),
        )
        steps.append(Step("The intercept", ((line,),)))
    return steps


def _title(f: Figures, title: str) -> str:
    name = f.column_name(f.size - 1)
    return title if name == "x" else f"{title}, with x for {name}"


def _spreads(f: Figures) -> tuple[Number, Number]:
    """Sxx and Sxy. In floats they come from the solver, since Σx² − n·x̄² can lose every digit."""
    if not f.has_fit:
        return Fraction(0), Fraction(0)
    solution = f.fit.statistics.solution
    sxx = 1 / solution.inverse[1][1]
    return f.known(sxx), f.known(sxx * solution.beta[1])


def _column(f: Figures, values: dict[int, Number]) -> dict[int, Num]:
    """Decimals that end are kept as decimals, which makes for a shorter table."""
    numbers = [datum(value) for value in values.values()]
    if any(n.is_rounded or is_fraction(n) for n in numbers):
        numbers = f.write(values.values())
    return dict(zip(values, numbers, strict=True))


def _table(
    f: Figures,
    columns: list[dict[int, Num]],
    heads: list[Symbol],
    product_heads: list[Symbol],
    sxx: Num,
    sxy: Num,
    means: tuple[Num, ...] = (),
) -> Grid:
    """The columns given, then the square of the last but one and the product of the last two."""
    first = len(columns)
    u, v = columns[-2:]
    columns = [
        *columns,
        _column(f, {i: u[i].value ** 2 for i in u}),
        _column(f, {i: u[i].value * v[i].value for i in u}),
    ]

    def explain(i: int, j: int) -> Origin:
        number, left, right = (
            columns[j][i],
            Place("table", i, first - 2),
            Place("table", i, first - 1),
        )
        if j < 2:
            return f.cell_origin(number, "xy"[j], i)
        if j < first:
            arithmetic = row(columns[j - 2][i], LESS, factor(means[j - 2]))
            return origin(number, arithmetic, Place("table", i, j - 2), Place(f"mean {j - 2}"))
        if j == first:
            return origin(number, squared(u[i]), left)
        return origin(number, times(u[i], v[i]), left, right)

    def added(j: int, name: Symbol, number: Num) -> Node:
        def arithmetic() -> Node:
            return total(f.terms, lambda i: factor(columns[j][i]))

        entry = scalar(f"total {j}", number, arithmetic, Place("table", None, j))
        return row(name, Symbol(f" {equals(entry).relation} "), entry)

    body = cells("table", f.rows, range(len(columns)), lambda i, j: columns[j][i], explain)
    names = (_SXX, _SXY) if means else (_SUM_XX, _SUM_XY)
    blanks: list[Node] = [Symbol("")] * first
    totals = (*blanks, added(first, names[0], sxx), added(first + 1, names[1], sxy))
    marked = tuple(
        marked_head(head, column.values())
        for head, column in zip([*heads, *product_heads], columns, strict=True)
    )
    return Grid((*body, totals), marked, f.table_rows(f.rows), brackets=False, has_totals=True)


def _slope_step(f: Figures, formula: Quotient, sxx: Num, sxy: Num, column: int) -> Step:
    if not f.has_fit:
        zero = Num(Fraction(0), tone=Tone.WARNING)
        why = Prose("The slope divides by this sum, and nothing can be divided by 0.")
        lines: tuple[Line, ...] = (chain(formula.bottom, zero), problem_prose(f), why)
        return Step("There is no slope", (lines,), gives_answer=True)
    index = f.size - 1
    slope, quotient = f.beta[index], Quotient(sxy, sxx)
    sources = Place(f"total {column}"), Place(f"total {column + 1}")
    entry = Entry(slope, Place("β", index, 0), lambda: origin(slope, quotient, *sources))
    line = chain(
        _W, formula, quotient, equals(entry, may_fold=True), *also_decimal(slope, f.digits)
    )
    return Step("The slope", ((line,),))
