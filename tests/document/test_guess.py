import pytest

from olsgui.document.guess import guess_choice
from tests.samples import typed

A, B, C = [3, 1, 4, 9], [2, 7, 1, 8], [6, 2, 8.5, 18]


@pytest.mark.parametrize(
    ("columns", "y", "xs"),
    [
        ({"price": A, "area": B}, "area", ["price"]),
        ({"x": [1, 2, 3, 4], "y": A, "unused": [""] * 4}, "y", ["x"]),
        ({"": [1, 2, 3, 4], "a": B, "b": A}, "b", ["a"]),
        ({"price": C, "age": B, "area": A, "parcel id": C}, "price", ["area"]),
        ({"y": C, "x1": [1, 2, 3, 4], "x2": B}, "y", ["x1", "x2"]),
        ({"one": [1] * 4, "a": A, "b": B}, "b", ["one", "a"]),
        ({"address": list("abcd"), "area": A, "price": B}, "price", ["area"]),
        ({"kind": list("abab"), "price": B}, "price", ["kind"]),
        ({"id": [5, 6, 8, 9], "kind": list("abab"), "price": B}, "price", ["kind"]),
    ],
)
def test_the_first_guess(columns, y, xs):
    table = typed(columns).table
    choice = guess_choice(table)
    assert table.column(choice.y).name == y
    assert [table.column(p.column).name for p in choice.predictors] == xs
