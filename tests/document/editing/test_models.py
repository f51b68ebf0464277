"""Named models and held-out rows through edits, undo and saving."""

import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from olsgui.cli import main
from olsgui.document.cells import parse_cell
from olsgui.document.editing.edits import (
    DeleteColumn,
    DeleteRows,
    InsertRows,
    add_point,
    write_cells,
)
from olsgui.document.editing.formulas import with_new_table
from olsgui.document.editing.groups import rename_groups
from olsgui.document.editing.models import add_model, delete_model, drawn_rows, rename_model
from olsgui.document.filters import ConditionFilter
from olsgui.document.fit import fit_document
from olsgui.document.formula.parser import parse_condition
from olsgui.explain.notes import notes
from olsgui.explain.problems import problem_text
from olsgui.formats.project import load_project, save_project
from tests.samples import shaped, typed


def sales(rows=20):
    x = np.arange(rows)
    return typed({"x": x, "secret": ["north", "south"] * (rows // 2), "y": x**2 % 17})


def after(document, edit):
    """Also checks that the edit can be undone."""
    changed, inverse = edit.apply(document)
    undone = inverse.apply(changed)[0]
    assert (undone.named_choices, held(undone)) == (document.named_choices, held(document))
    return changed


def held(document):
    mask = document.held_out
    return None if mask is None else document.table.columns[0].values[mask].tolist()


def where(document, text):
    condition = parse_condition(text, document.table.columns)
    return replace(document, holdout=ConditionFilter(condition))


def test_models_are_added_renamed_and_deleted():
    document = sales()
    line = document.choice
    document = shaped(after(document, add_model(document)), "x", degree=2)
    document = after(document, add_model(document))
    document = after(document, rename_model(document, 2, "A"))
    assert [name for name, _ in document.named_choices] == ["A", "B", "A 2"]
    document = after(document, delete_model(document, 1))
    assert (document.model_index, document.choice.predictors[0].degree) == (1, 2)
    assert after(document, delete_model(document, 1)).named_choices == [("A", line)]


def test_every_model_and_the_holdout_follow_a_group_and_a_deleted_column(tmp_path):
    document = where(shaped(sales(), "secret", baseline="south"), 'secret = "south" and x > 12')
    document, secret = after(document, add_model(document)), document.table.columns[1].id
    document = after(document, rename_groups(document, secret, {"south": "coast"}))
    assert [c.predictor(secret).baseline for _, c in document.named_choices] == ["coast"] * 2
    assert held(document) == [13, 15, 17, 19]
    document = after(document, DeleteColumn(secret))
    assert [len(c.predictors) for _, c in document.named_choices] == [1, 1]
    save_project(document, path := tmp_path / "p.olslab")
    assert b"coast" not in path.read_bytes()
    assert load_project(path).holdout is None


def test_drawn_rows_stay_through_edits_and_saving(tmp_path):
    document = sales()
    document = replace(document, holdout=drawn_rows(document, 0.25, 1))
    rows, (x, _secret, y) = held(document), document.table.columns
    assert len(rows) == 5
    assert set(rows) < set(held(replace(document, holdout=drawn_rows(document, 0.5, 1))))
    assert rows != held(replace(document, holdout=drawn_rows(document, 0.25, 2)))
    # The last row is now a held-out one, and the new point takes its id.
    document = after(document, DeleteRows(np.arange(int(rows[-1]), 20)))
    document = after(document, add_point(document.table, {x.id: parse_cell("99")}))
    document = after(document, InsertRows(np.array([0])))
    document = after(
        document, write_cells(document.table, np.array([3]), {y.id: [parse_cell("7")]})
    )
    document = after(document, add_model(document))
    save_project(document, path := tmp_path / "p.olslab")
    loaded = load_project(path)
    assert held(document) == held(loaded) == rows[:-1]
    assert (loaded.model_index, loaded.holdout.seed, len(loaded.models)) == (1, 1, 2)
    with zipfile.ZipFile(path) as archive:
        assert json.loads(archive.read("project.json"))["holdout"] == {"share": 0.25, "seed": 1}


def test_a_pasted_table_keeps_the_models_and_the_share():
    document = sales()
    document = replace(after(document, add_model(document)), holdout=drawn_rows(document, 0.25, 1))
    table = typed({"x": range(40), "y": range(40)}).table
    moved = with_new_table(document, table)
    assert [p.column for p in moved.models[0].choice.predictors] == [table.columns[0].id]
    assert len(held(moved)) == 10


def test_reports_state_the_held_out_rows(tmp_path, capsys):
    document = where(typed({"x": [1, 2, 3, 4, 5], "y": [2, 4, 6, 11, 14]}), "x > 3")
    assert notes(fit_document(document)) == [
        "Held out of the fit: 2 of 5 rows, where x > 3.",
        "Training RMSE 0; test RMSE 3.536 on 2 rows.",
    ]
    assert "4 rows are held out" in problem_text(fit_document(where(document, "x > 1")))
    save_project(document, path := tmp_path / "p.olslab")
    main(["fit", str(path)])
    assert "Held out of the fit: 2 of 5 rows" in capsys.readouterr().out
    main(["fit", str(path), "--format", "json"])
    stated = json.loads(capsys.readouterr().out)["held_out"]
    assert (stated["condition"], stated["test_rmse"]) == ("x > 3", pytest.approx(12.5**0.5))
