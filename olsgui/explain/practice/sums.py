"""The blanks of the Sums route, and the slips that are common in each."""

from olsgui.explain.practice.blanks import Blank, Rule, Slip, added, short_sums, sum_of, times
from olsgui.explain.steps.nodes import Place

_MEANS = (Place("mean 0", 0, 0), Place("mean 1", 0, 0))
_BARS = ("x̄", "ȳ")


def sums_blanks(rows: int, intercept: bool) -> list[Blank]:
    """The table is filled a column at a time, which is one kind of sum at a time."""
    span = range(rows)
    if not intercept:
        squares, products = _products(span, 2, "x²", "xy", "Σx²", "Σxy")
        return [*squares, *products, _slope(0, squares[-1], products[-1])]
    squares, products = _products(span, 4, "(x − x̄)²", "(x − x̄)(y − ȳ)", "Sxx", "Sxy")
    return [
        *(_mean(column, span) for column in (0, 1)),
        *(_deviation(i, column) for column in (0, 1) for i in span),
        *squares,
        *products,
        _slope(1, squares[-1], products[-1]),
        _intercept(),
    ]


def _mean(column: int, span: range) -> Blank:
    cells = [Place("table", i, column) for i in span]
    slips: list[Slip] = [
        ("n is left out: divide the total by the number of rows.", lambda v: added(map(v, cells))),
        ("A mean divides by n, not by n − 1.", lambda v: added(map(v, cells)) / (len(cells) - 1)),
    ]
    hint = f"Add up the {'xy'[column]} column, and divide by the number of rows."
    return Blank(
        _MEANS[column], _BARS[column], hint, lambda v: added(map(v, cells)) / len(cells), slips
    )


def _deviation(i: int, column: int) -> Blank:
    cell, mean, other = Place("table", i, column), _MEANS[column], _MEANS[1 - column]
    letter, bar = "xy"[column], _BARS[column]
    slips: list[Slip] = [
        (
            "The sign is wrong: subtract the mean from the value, not the other way round.",
            lambda v: v(mean) - v(cell),
        ),
        (
            f"That subtracts {_BARS[1 - column]}, where it needs {bar}.",
            lambda v: v(cell) - v(other),
        ),
    ]
    return Blank(
        Place("table", i, column + 2),
        f"{letter} − {bar}, row {i + 1}",
        f"Take this row’s {letter}, and subtract {bar}.",
        lambda v: v(cell) - v(mean),
        slips,
    )


def _products(
    span: range, column: int, square: str, product: str, sxx: str, sxy: str
) -> tuple[list[Blank], list[Blank]]:
    """The column of squares and that of products, each with its total last."""
    u, w = ("x", "y") if column == 2 else ("x − x̄", "y − ȳ")

    def cells(i: int) -> tuple[Blank, Blank]:
        left, right = Place("table", i, column - 2), Place("table", i, column - 1)
        square_slips: list[Slip] = [
            ("A square is never negative.", lambda v: -(v(left) ** 2)),
            ("That is doubled. To square a number, multiply it by itself.", lambda v: 2 * v(left)),
        ]
        product_slips: list[Slip] = [
            (
                "The sign is wrong: like signs give plus, and unlike signs minus.",
                lambda v: -v(left) * v(right),
            ),
            (
                "That is the sum of the two, where it needs their product.",
                lambda v: v(left) + v(right),
            ),
        ]
        return (
            Blank(
                Place("table", i, column),
                f"{square}, row {i + 1}",
                f"Multiply this row’s {u} by itself.",
                times(left, left),
                square_slips,
            ),
            Blank(
                Place("table", i, column + 1),
                f"{product}, row {i + 1}",
                f"Multiply this row’s {u} by its {w}.",
                times(left, right),
                product_slips,
            ),
        )

    squares, products = zip(*map(cells, span), strict=True)
    return (
        [*squares, _total(column, sxx, square, span)],
        [*products, _total(column + 1, sxy, product, span)],
    )


def _total(column: int, name: str, head: str, span: range) -> Blank:
    def cell(i: int) -> Rule:
        return lambda v: v(Place("table", i, column))

    terms = [cell(i) for i in span]
    total = sum_of(terms)
    undivided = "This is a plain total: it is not divided by n or by n − 1."
    slips: list[Slip] = [
        ("A minus sign in the column has been dropped.", lambda v: added(abs(t(v)) for t in terms)),
        (undivided, lambda v: total(v) / len(span)),
        (undivided, lambda v: total(v) / (len(span) - 1)),
        *short_sums(terms),
    ]
    return Blank(Place(f"total {column}", 0, 0), name, f"Add up the {head} column.", total, slips)


def _slope(index: int, sxx: Blank, sxy: Blank) -> Blank:
    top, bottom = sxy.place, sxx.place
    upside_down = f"The fraction is upside down: {sxy.name} goes on top."
    return Blank(
        Place("β", index, 0),
        "w",
        f"Divide {sxy.name} by {sxx.name}.",
        lambda v: v(top) / v(bottom),
        [(upside_down, lambda v: v(bottom) / v(top))],
    )


def _intercept() -> Blank:
    (x, y), w = _MEANS, Place("β", 1, 0)
    slips: list[Slip] = [
        (
            "w·x̄ is added where it should be subtracted. Mind the sign of w.",
            lambda v: v(y) + v(w) * v(x),
        ),
        ("x̄ and ȳ have changed places.", lambda v: v(x) - v(w) * v(y)),
        ("Multiply w by x̄ first, and only then subtract.", lambda v: (v(y) - v(w)) * v(x)),
        ("x̄ is left out: it multiplies w.", lambda v: v(y) - v(w)),
    ]
    hint = "The line passes through the means, so subtract the slope times x̄ from ȳ."
    return Blank(Place("β", 0, 0), "b", hint, lambda v: v(y) - v(w) * v(x), slips)
