import numpy as np
import pytest
from scipy.stats import rankdata

from olsgui.analysis.suggestion import Exclusion
from olsgui.analysis.suggestion.screening import exclusions
from tests.document.formula.formulas import id_of, with_formulas
from tests.samples import typed


def sales(rows):
    random = np.random.default_rng(rows)
    area, lot = random.integers(600, 3000, rows), random.integers(2000, 9000, rows)
    land, rooms = random.integers(200, 900, rows) * 100, random.integers(2, 9, rows)
    price = ((90 * area + land + 30_000) * random.lognormal(0, 0.12, rows)).round(-2)
    assessed = (price * random.lognormal(0, 0.06, rows)).round(-2)
    return {"area": area, "lot": lot, "land": land, "rooms": rooms, "assessed": assessed}, price


def excluded(columns, y):
    document = typed({**columns, "price": y})
    found = exclusions(document, document.choice.y, np.arange(len(y)))
    return {document.table.column(column).name: reason for column, reason in found.items()}


def typed_over(values):
    return np.where(np.arange(len(values)) % 40 == 20, 999, values)


FORMULAS = {
    "ratio": lambda y, c: y / c["area"],
    "ratio to the cent": lambda y, c: (y / c["area"]).round(2),
    "whole ratio": lambda y, c: (y / c["area"]).round(),
    "ratio typed over": lambda y, c: typed_over((y / c["area"]).round(2)),
    "ratio in other units": lambda y, c: (y * 0.92 / (c["area"] * 0.0929)).round(),
    "ratio to a count": lambda y, c: (y / c["rooms"]).round(),
    "inverse ratio": lambda y, c: (c["land"] / y).round(3),
    "logged ratio": lambda y, c: np.log(y / c["area"]).round(4),
    "percent over": lambda y, c: (100 * (y / c["assessed"] - 1)).round(1),
    "product": lambda y, c: y * c["rooms"],
    "sum": lambda y, c: y + c["land"],
    "difference": lambda y, c: y - c["land"],
    "signed difference": lambda y, c: y - c["assessed"],
    "two differences": lambda y, c: y - c["land"] - c["lot"],
    "ratio to a sum": lambda y, c: (y / (c["area"] + c["lot"])).round(2),
    "ratio to a product": lambda y, c: (y / c["area"] / c["rooms"]).round(2),
    "log": lambda y, c: np.log10(y).round(3),
    "root": lambda y, c: np.sqrt(y).round(1),
    "thousands": lambda y, c: (y / 1000).round(),
    "currency": lambda y, c: (y * 7.13).round(-2),
    "fee": lambda y, c: (500 + 0.025 * y).round(2),
    "z-score": lambda y, c: (y - y.mean()) / y.std(),
    "percentile": lambda y, c: (rankdata(y) / len(y)).round(3),
    "quartile": lambda y, c: np.searchsorted(np.quantile(y, [0.25, 0.5, 0.75]), y),
    "band": lambda y, c: np.array(["low", "mid", "high"])[np.searchsorted([2e5, 3e5], y)],
    "flag": lambda y, c: np.where(y > np.median(y), "yes", "no"),
    "with blanks": lambda y, c: [v if i % 4 else "" for i, v in enumerate(y / c["area"])],
}


@pytest.mark.parametrize("rows", [15, 80, 1000])
@pytest.mark.parametrize("formula", FORMULAS)
@pytest.mark.parametrize("is_first", [False, True])
def test_a_column_worked_out_from_y_is_found_whatever_its_name(formula, rows, is_first):
    columns, y = sales(rows)
    leak = {"q": FORMULAS[formula](y, columns)}
    found = excluded(leak | columns if is_first else columns | leak, y)
    if is_first and formula in ("product", "sum", "difference", "two differences"):
        # Nothing in the values tells which side of a sum was worked out: one of them goes.
        assert list(found.values()) == [Exclusion.DERIVED]
    else:
        assert found == {"q": Exclusion.DERIVED}


@pytest.mark.parametrize("rows", [8, 15, 80, 1000])
def test_good_predictors_are_not_mistaken_for_leaks(rows):
    assert excluded(*sales(rows)) == {}
    random = np.random.default_rng(rows)
    a, b = random.integers(1, 500, (2, rows))
    dose, noise = np.arange(rows) % 4 * 10, random.normal(size=rows)
    assert excluded({"a": a, "b": b}, 2 * a + 3 * b) == {}
    assert excluded({"a": a, "b": b}, a * b * (1 + noise / 50)) == {}
    assert excluded({"dose": dose, "b": b}, dose + noise / 5) == {}
    assert excluded({"year": 1900 + np.arange(rows), "b": b}, 1.01 ** np.arange(rows)) == {}


@pytest.mark.parametrize("rows", [5, 15, 300])
@pytest.mark.parametrize("order", [1, -1])
def test_a_ratio_is_found_after_its_parts_were_rounded(rows, order):
    area, rate = np.random.default_rng(rows).uniform([[50], [30_000]], [[200], [90_000]], (2, rows))
    columns = dict([("p", area.round()), ("q", rate.round())][::order])
    assert excluded(columns, (area * rate / 10_000).round()) == {"q": Exclusion.DERIVED}


@pytest.mark.parametrize(
    ("y", "skipped"),
    [
        ("price", {"mixed", "twice", "rate", "logged"}),
        ("rate", {"price", "mixed", "twice", "logged"}),
        ("logged", {"price", "mixed", "twice", "rate"}),
    ],
)
def test_formula_columns_that_read_y_are_skipped(y, skipped):
    columns, price = sales(15)
    document = with_formulas(
        typed(columns | {"price": price}),
        mixed="if(rooms > 4, price / lot, ln(price) * rooms)",
        twice="mixed + rooms",
        rate="price / area",
        logged="ln(rate)",
        roomy="area / rooms",
    )
    found = exclusions(document, id_of(document, y), np.arange(15))
    assert found == {id_of(document, name): Exclusion.DERIVED for name in skipped}


def test_ids_and_constants_are_found():
    columns, y = sales(60)
    order = np.random.default_rng(0).permutation(60)
    ids = {
        "parcel id": order * 977 + 5000,
        "address": [f"{number} Elm St" for number in order],
        "padded": [f"{number * 7:05}" for number in order],
        "number": 5_260_000_000 + order * 313,
    }
    found = excluded(columns | ids | {"state": ["IA"] * 60, "school id": order % 4}, y)
    assert found == dict.fromkeys(ids, Exclusion.ID) | {"state": Exclusion.CONSTANT}
