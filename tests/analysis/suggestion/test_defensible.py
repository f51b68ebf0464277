"""A suggested model's effects can be read one at a time."""

from dataclasses import replace

import numpy as np
import pytest

from olsgui.analysis.suggestion import suggest
from olsgui.analysis.valuation import Valuation
from olsgui.document.choice import ModelChoice
from olsgui.document.document import Document
from olsgui.document.fit import fit_in_floats
from olsgui.formats.reading import read_table
from tests.samples import typed


def suggested_fit(table, y):
    document = Document(table, ModelChoice())
    y = next(column.id for column in table.columns if column.name == y)
    return fit_in_floats(replace(document, choice=suggest(document, y).choice))


def fit_of(**columns):
    return suggested_fit(typed({n: np.round(v, 3) for n, v in columns.items()}).table, "y")


def names(fit):
    return {variable.name for variable in fit.design.variables}


def share_lowered(fit, name, by=0):
    """Of the rows, those whose estimate falls anywhere as only this input crosses its bulk."""
    inputs = fit.design.inputs
    column = next(v.column for v in fit.design.variables if v.name == name)
    places = np.quantile(inputs[column], np.linspace(0.01, 0.99, 25))
    estimates = [fit.predict(inputs | {column: np.full(len(fit.design.rows), p)}) for p in places]
    return (np.diff(estimates, axis=0) < -by).any(axis=0).mean()


@pytest.mark.parametrize(
    ("file", "y", "area"),
    [
        ("AmesHousing.csv", "SalePrice", "Gr Liv Area"),
        ("SaratogaHouses.csv", "price", "livingArea"),
        ("kc_house_data.csv", "price", "sqft_living"),
    ],
)
def test_a_larger_house_is_worth_more(file, y, area, reference_data):
    fit = suggested_fit(read_table(reference_data / "real" / file).table, y)
    assert share_lowered(fit, area) == 0 and len(fit.design.variables) <= 20
    typical = Valuation(fit, {})
    prices = fit.design.inputs[fit.design.y_variable.column]
    assert typical.typical == pytest.approx(np.median(prices), rel=0.1)
    assert not typical.prediction.novelty.unusual_mix


@pytest.mark.parametrize("rows", [300, 3000])
@pytest.mark.parametrize("seed", range(10))
def test_a_whole_is_not_taken_with_all_its_parts(seed, rows):
    random = np.random.default_rng(seed)
    first = random.lognormal(7, 0.3, rows).round()
    second = (first * random.uniform(0.4, 1, rows) * (random.random(rows) < 0.45)).round()
    attic = random.integers(100, 500, rows) * (random.random(rows) < 0.05)
    parts, area = {"first": first, "second": second, "attic": attic}, first + second + attic
    price = 300 * (first + 0.8 * second + 0.3 * attic) ** 0.85 * random.lognormal(0, 0.12, rows)
    price[np.argsort(area)[-3:]] /= 3  # sold unfinished
    fit = fit_of(**parts, area=area, y=price)
    assert not names(fit) >= {"area", "first", "second"}
    assert names(fit) and all(
        share_lowered(fit, name) == 0 for name in names(fit) & {"area", "first"}
    )


@pytest.mark.parametrize("seed", range(5))
def test_no_curve_is_fitted_to_a_few_extreme_rows(seed):
    random = np.random.default_rng(seed)
    a, b = random.normal(size=(2, 1000))
    y = a + 0.25 * b + random.normal(size=1000)
    y[np.argsort(b)[-8:]] -= 4
    fit = fit_of(a=a, b=b, y=y)
    assert names(fit) == {"a"} or share_lowered(fit, "b", by=0.01) == 0


def test_overlap_that_the_data_insist_on_is_taken():
    random = np.random.default_rng(0)
    income, margin, noise = random.normal(size=(3, 300))
    costs = income + 0.2 * margin
    y = 1.5 * income - costs + 0.05 * noise
    assert names(fit_of(income=income + 9, costs=costs + 9, y=y)) == {"income", "costs"}


def test_at_most_twenty_inputs_are_taken():
    x = np.random.default_rng(0).normal(size=(31, 2000))
    assert len(names(fit_of(**{f"v{i}": v for i, v in enumerate(x[1:])}, y=x.sum(axis=0)))) == 20


def test_an_ames_house_with_four_inputs_is_valued_like_similar_sales(reference_data):
    fit = suggested_fit(read_table(reference_data / "real" / "AmesHousing.csv").table, "SalePrice")
    ids = {variable.name: variable.column for variable in fit.design.variables}
    house = {"Overall Qual": 7.0, "Gr Liv Area": 2000.0, "Year Built": 2003.0}
    case = {ids[name]: value for name, value in (house | {"Neighborhood": "CollgCr"}).items()}
    # The median of the 19 sales there of that quality and 1850 to 2150 square feet.
    assert Valuation(fit, case).prediction.value == pytest.approx(219_500, rel=0.1)


def test_a_rare_grade_does_not_count_as_the_commonest():
    random = np.random.default_rng(0)
    grades = np.append(random.choice(3, 298, p=[0.5, 0.3, 0.2]), [3, 3])
    heating = np.array(["excellent", "good", "fair", "poor"])[grades]
    columns = {"heating": heating, "area": random.uniform(50, 200, 300).round()}
    y = (columns["area"] - 20 * grades + random.normal(99, 20, 300)).round(1)
    fit = suggested_fit(typed(columns | {"y": y}).table, "y")
    assert "heating" in names(fit) and not any(v.pooled for v in fit.design.variables)
