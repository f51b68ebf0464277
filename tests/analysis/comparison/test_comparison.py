from dataclasses import replace

import numpy as np

from olsgui.analysis.comparison import Obstacle, compare
from olsgui.document.cells import parse_cell
from olsgui.document.editing.edits import SetIncluded, write_cells
from olsgui.document.fit import fit_document
from olsgui.explain.comparison import verdicts
from tests.samples import five_houses, shaped, typed

HOUSES = five_houses()
AREA, PRICE = (column.id for column in HOUSES.table.columns)


def results(document):
    """For R², adjusted R², AIC and leave-one-out RMSE, against the five houses' line."""
    return [contest.result for contest in compare(fit_document(HOUSES), fit_document(document))]


def chosen(**changes):
    return replace(HOUSES, choice=replace(HOUSES.choice, **changes))


def edited(column, text):
    return write_cells(HOUSES.table, np.array([2]), {column: [parse_cell(text)]}).apply(HOUSES)[0]


def test_plain_r_squared_is_no_win_for_the_larger_model():
    assert results(shaped(HOUSES, "area (m²)", degree=2))[:3] == [Obstacle.LARGER_MODEL, 1, 1]


def test_models_of_one_size_compete_on_everything():
    assert results(shaped(HOUSES, "area (m²)", log=True)) == [0] * 4
    assert results(edited(AREA, "103")) == [1] * 4
    assert results(HOUSES) == [Obstacle.TIE] * 4


def test_only_the_error_in_ys_units_crosses_scales():
    assert results(chosen(log_y=True)) == [Obstacle.OTHER_SCALE] * 3 + [0]


def test_uncentred_r_squared_is_no_win():
    assert results(chosen(intercept=False)) == [Obstacle.INTERCEPT] * 2 + [0, 0]


def test_other_data_has_no_winner():
    fewer, _ = SetIncluded(np.array([0]), False).apply(HOUSES)
    assert results(fewer) == [Obstacle.OTHER_ROWS] * 4
    assert results(edited(PRICE, "195")) == [Obstacle.EDITED_Y] * 4
    assert results(replace(HOUSES, choice=HOUSES.choice.with_y(AREA))) == [Obstacle.OTHER_Y] * 4


def test_a_gap_too_small_to_mean_anything_is_about_the_same():
    contests = compare(fit_document(HOUSES), fit_document(edited(AREA, "100.2")))
    pinned, current = contests[2].values
    assert 0.3 < pinned - current < 0.7
    assert verdicts(contests) == [
        "The fits are about the same on R², adjusted R², AIC and leave-one-out RMSE."
    ]


def test_with_many_rows_only_aic_sees_a_tiny_gain():
    x, z, noise = np.random.default_rng(0).normal(size=(3, 5000)).round(3)
    both = typed({"x": x, "z": z, "y": x + 0.07 * z + noise})
    one = replace(both, choice=both.choice.without(both.table.columns[1].id))
    results = [contest.result for contest in compare(fit_document(one), fit_document(both))]
    assert results == [Obstacle.TIE, Obstacle.TIE, 1, Obstacle.TIE]
