from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from olsgui.analysis.suggestion import Exclusion, candidates
from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.fit import fit_document
from tests.samples import typed


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(0)
    area, age, lot = random.integers(40, 200, (3, 90))
    district, style = random.choice(list("abcd"), (2, 90))
    price = (200 + 2 * area - age / 2 + 30 * (style == "a") + random.normal(0, 9, 90)).round(1)
    return pd.DataFrame(
        {
            "row": np.arange(1, 91),
            "area": area,
            "district": district,
            "age": age,
            "lot": np.where(district == "b", np.nan, lot),  # its blanks empty a whole group
            "style": np.where(np.arange(90) % 9, style, None),
            "twice": 2 * area,
            "each": (price / area).round(3),
            "price": price,
        }
    )


def listed(frame, predictors, **choice):
    document = typed({name: frame[name].astype(object).fillna("") for name in frame})
    ids = {column.name: column.id for column in document.table.columns}
    choice = ModelChoice(ids["price"], tuple(Predictor(ids[name]) for name in predictors), **choice)
    found = candidates(fit_document(replace(document, choice=choice)))
    return {document.table.column(each.predictor.column).name: each for each in found}


@pytest.mark.parametrize(
    ("formula", "predictors", "choice"),
    [
        ("price ~ 1", [], {}),
        ("price ~ area + district", ["area", "district"], {}),
        ("np.log(price) ~ area", ["area"], {"log_y": True}),
        ("price ~ 0 + area", ["area"], {"intercept": False}),
    ],
)
@pytest.mark.parametrize("name", ["age", "lot", "style"])
def test_cuts_are_those_of_refitting_on_the_same_rows(frame, formula, predictors, choice, name):
    rows = frame.dropna(subset=name)
    before, after = (smf.ols(f, rows).fit().scale for f in (formula, f"{formula} + {name}"))
    candidate = listed(frame, predictors, **choice)[name]
    assert candidate.cut == pytest.approx(1 - (after / before) ** 0.5, abs=1e-7)
    assert candidate.rows_lost == len(frame) - len(rows)


def test_columns_that_should_not_or_cannot_join_are_marked(frame):
    found = listed(frame, ["area"])
    assert list(found) == ["row", "district", "age", "lot", "style", "twice", "each"]
    marked = {name: each.exclusion for name, each in found.items() if each.exclusion}
    assert marked == {"row": Exclusion.ID, "each": Exclusion.DERIVED}
    assert [name for name, each in found.items() if each.cut is None] == ["twice"]


@pytest.mark.parametrize("rows", [0, 1, 2, 3])
def test_too_few_rows_give_no_cut(frame, rows):
    assert all(each.cut is None for each in listed(frame[:rows], ["area"]).values())
