"""The blanks of the Matrices route, and the slips that are common in each."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from olsgui.explain.practice.blanks import (
    Blank,
    Rule,
    Slip,
    Values,
    added,
    short_sums,
    sum_of,
    times,
)
from olsgui.explain.steps.nodes import Place

_DET = Place("det", 0, 0)
_NO_DET = "The 1/det is missing: divide by the determinant."


def matrix_blanks(rows: int, size: int, intercept: bool) -> list[Blank]:
    span = range(size)
    return [
        *(_xtx(i, j, rows, intercept) for i, j in product(span, span)),
        _determinant(size, intercept),
        *(_inverse(i, j, size) for i, j in product(span, span)),
        *(_xty(i, rows, intercept) for i in span),
        *(_beta(i, size) for i in span),
    ]


def _column(name: str, column: int, rows: int) -> list[Place]:
    return [Place(name, k, column) for k in range(rows)]


def _dot(place: Place, hint: str, left: list[Place], right: list[Place], ones: int) -> Blank:
    """`ones` of the two columns are the intercept's."""
    assert place.row is not None and place.column is not None
    terms = list(map(times, left, right))
    slips: list[Slip] = []
    if ones == 2:
        words = "n is left out: every row of the data adds its own 1·1."
        slips += [(words, lambda _: Fraction(1)), (words, lambda _: Fraction(0))]
    elif ones == 1:
        words = "That is the mean. Nothing here is divided by n."
        slips.append((words, lambda v: sum_of(terms)(v) / len(terms)))
    else:
        words = "That is the square of the sum. Square each number first, then add."
        if left != right:
            words = "That is the product of the sums. Multiply each pair first, then add."
        slips.append((words, lambda v: added(map(v, left)) * added(map(v, right))))
        words = "That is the sum of one column alone. Multiply each pair first, then add."
        slips.append((words, lambda v: added(map(v, right))))
    name = f"{place.name}, row {place.row + 1}"
    name += f", column {place.column + 1}" if place.name == "XᵀX" else ""
    return Blank(place, name, hint, sum_of(terms), [*slips, *short_sums(terms)])


def _xtx(i: int, j: int, rows: int, intercept: bool) -> Blank:
    other = "itself" if i == j else f"column {j + 1}"
    hint = f"Multiply column {i + 1} of X by {other}, row by row, and add up the products."
    ones = (i, j).count(0) * intercept
    return _dot(Place("XᵀX", i, j), hint, _column("X", i, rows), _column("X", j, rows), ones)


def _xty(i: int, rows: int, intercept: bool) -> Blank:
    hint = f"Multiply column {i + 1} of X by y, row by row, and add up the products."
    ones = int(intercept and i == 0)
    return _dot(Place("Xᵀy", i, 0), hint, _column("X", i, rows), _column("y", 0, rows), ones)


def _minor(v: Values, rows: Sequence[int], columns: Sequence[int], sign: int = -1) -> Fraction:
    """The determinant of this part of XᵀX; with `sign` 1, as if its signs were all plus."""
    if not rows:
        return Fraction(1)
    return added(
        sign**k * v(Place("XᵀX", rows[0], j)) * _minor(v, rows[1:], _without(columns, j), sign)
        for k, j in enumerate(columns)
    )


def _without(indices: Sequence[int], index: int) -> list[int]:
    return [other for other in indices if other != index]


def _adjugate(v: Values, i: int, j: int, size: int) -> Fraction:
    return (-1) ** (i + j) * _minor(v, _without(range(size), j), _without(range(size), i))


def _determinant(size: int, intercept: bool) -> Blank:
    span = range(size)
    a, b, c, d = (Place("XᵀX", i, j) for i, j in product((0, 1), repeat=2))
    hint = {
        1: "A matrix with one entry has that entry as its determinant.",
        2: "For a matrix with rows a, b and c, d, the determinant is ad − bc.",
    }.get(size, "Multiply each entry of the top row by its minor, and add with the signs + − +.")
    slips: list[Slip] = []
    if size > 1:
        words = "A product is added where it should be subtracted."
        slips.append((words, lambda v: _minor(v, span, span, 1)))
    if size == 2:
        first = "n" if intercept else "The top left entry"
        slips += [
            ("That is bc − ad. The main diagonal comes first.", lambda v: -_minor(v, span, span)),
            (
                f"{first} is left out: it multiplies the bottom right entry.",
                lambda v: v(d) - v(b) * v(c),
            ),
            ("The product of the other diagonal is still to be subtracted.", times(a, d)),
        ]
    return Blank(_DET, "det XᵀX", hint, lambda v: _minor(v, span, span), slips)


def _inverse(i: int, j: int, size: int) -> Blank:
    own = Place("XᵀX", i, j)

    def top(v: Values) -> Fraction:
        return _adjugate(v, i, j, size)

    hint = f"Strike out row {j + 1} and column {i + 1} of XᵀX, take the determinant of the rest"
    hint += " and change its sign" * ((i + j) % 2)
    sign = "the signs alternate, starting with + at the top left."
    if size == 2:
        hint = "Take the entry at the other end of the diagonal of XᵀX"
        hint = hint if i == j else "Take the same entry of XᵀX and change its sign"
        sign = "the entries off the diagonal change sign, and those on it do not."
    hint = f"{hint if size > 1 else 'Start from one'}, then divide by det XᵀX."
    slips: list[Slip] = [
        (f"A sign in the adjugate is wrong: {sign}", lambda v: -top(v) / v(_DET)),
        (_NO_DET, top),
        ("Divide by the determinant; do not multiply by it.", lambda v: top(v) * v(_DET)),
    ]
    if size == 2 and i == j:
        slips.append(
            ("The entries on the diagonal must change places.", lambda v: v(own) / v(_DET))
        )
    slips += [
        (
            "That is the entry of XᵀX itself: take the adjugate, and remember the 1/det.",
            lambda v: v(own),
        ),
        ("A matrix is not inverted by turning each entry upside down.", lambda v: 1 / v(own)),
    ]
    name = f"(XᵀX)⁻¹, row {i + 1}, column {j + 1}"
    return Blank(Place("inverse", i, j), name, hint, lambda v: top(v) / v(_DET), slips)


def _beta(i: int, size: int) -> Blank:
    def terms(matrix: str, row: int) -> list[Rule]:
        return [times(Place(matrix, row, k), Place("Xᵀy", k, 0)) for k in range(size)]

    def undivided(v: Values) -> Fraction:
        return added(_adjugate(v, i, k, size) * v(Place("Xᵀy", k, 0)) for k in range(size))

    own = terms("inverse", i)
    elsewhere = "That belongs in another row of β, whose rows follow the columns of X."
    slips: list[Slip] = [
        (_NO_DET, undivided),
        ("That uses XᵀX, where it needs the inverse.", sum_of(terms("XᵀX", i))),
        *((elsewhere, sum_of(terms("inverse", row))) for row in _without(range(size), i)),
        *(("That is only one of the products. Add them all.", term) for term in own),
        ("A minus sign in the inverse has been dropped.", lambda v: added(abs(t(v)) for t in own)),
    ]
    hint = f"Multiply row {i + 1} of the inverse by Xᵀy, entry by entry, and add up the products."
    return Blank(
        Place("β", i, 0),
        f"β, row {i + 1}",
        hint,
        sum_of(own),
        slips,
        lambda v: undivided(v) / v(_DET),
    )
