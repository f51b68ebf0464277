import numpy as np
import pytest

from olsgui.document.cells import Cell
from olsgui.document.editing.edits import add_point, move_points
from olsgui.document.fit import fit_in_floats
from olsgui.document.fit.refit import refit_row
from tests.samples import shaped, typed


def cloud(rows, **choice):
    random = np.random.default_rng(rows)
    x = random.uniform(1000, 1100, rows).round(2)
    y = (3 * x + random.normal(scale=20, size=rows)).round(2).tolist()
    return typed({"x": x, "y": [*y[:5], "", *y[6:]]}, **choice)


def figures(fit):
    statistics = fit.statistics
    return [
        *statistics.estimates,
        *statistics.standard_errors,
        statistics.sse,
        statistics.r_squared,
    ]


@pytest.mark.parametrize(
    ("document", "steps"),
    [
        (cloud(400), 10_000),
        (cloud(400, intercept=False, log_y=True), 300),
        (shaped(cloud(400), "x", knot=1050.0), 300),
    ],
)
def test_a_fit_updated_through_many_drags_equals_a_fresh_one(document, steps):
    random, fit, updates = np.random.default_rng(0), fit_in_floats(document), 0
    x, y = (column.id for column in document.table.columns)
    for step in range(steps):
        table = fit.document.table
        cells = {x: Cell(random.uniform(1000, 1100)), y: Cell(random.uniform(2500, 4000))}
        row = np.array([random.integers(6, len(table))])
        edit = move_points(table, row, {column: [cell] for column, cell in cells.items()})
        if step % 50 == 0:
            edit = add_point(table, cells)
        changed, _ = edit.apply(fit.document)
        updated = refit_row(fit, changed, edit.row)
        updates += updated is not None
        fit = updated or fit_in_floats(changed)
        if step % 97 == 0 or step == steps - 1:
            fresh = fit_in_floats(changed)
            assert figures(fit) == pytest.approx(figures(fresh), rel=1e-12)
            assert fit.residuals == pytest.approx(fresh.residuals, abs=1e-9)
    assert updates > 0.95 * steps


def test_bringing_a_wild_point_back_is_solved_afresh():
    document = typed({"x": range(50), "y": [1e12, *(x + x % 3 for x in range(1, 50))]})
    edit = move_points(document.table, np.array([0]), {document.choice.y: [Cell(0.0)]})
    assert refit_row(fit_in_floats(document), edit.apply(document)[0], 0) is None


def test_moving_the_first_date_is_solved_afresh_since_dates_count_from_it():
    days = [f"2020-01-{day}" for day in range(10, 30)]
    document = typed({"day": days, "y": [x + x % 3 for x in range(20)]})
    day = document.table.columns[0]
    earlier = Cell(day.values[0] - 1, is_date=True)
    edit = move_points(document.table, np.array([0]), {day.id: [earlier]})
    assert refit_row(fit_in_floats(document), edit.apply(document)[0], 0) is None
