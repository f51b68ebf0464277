import numpy as np
import pytest

from olsgui.document.editing.edits import DeleteRows
from olsgui.workspace import cost
from tests.samples import five_houses
from tests.workspace.edits import first_y, first_y_set


def test_a_drag_is_one_step_and_is_not_saved_until_it_ends(workspace):
    for value in (8, 9):
        workspace.preview(first_y_set(workspace.document, value))
    assert (first_y(workspace.document), first_y(workspace.snapshot())) == (9, 3)
    workspace.commit_gesture("Move point")
    assert workspace.is_modified
    workspace.undo()
    assert (first_y(workspace.document), workspace.is_modified) == (3, False)


def test_deleted_rows_leave_the_selection(workspace):
    ids = workspace.document.table.row_ids
    workspace.select(ids[:2])
    workspace.apply("Delete", DeleteRows(np.array([0])))
    assert workspace.selection.tolist() == [ids[1]]


def test_only_work_in_the_view_counts_as_unsaved(workspace):
    workspace.set_view(residuals=True)
    assert not workspace.unsaved
    workspace.set_view(pinned=workspace.fit)
    assert workspace.unsaved == {"pinned"}


def test_a_slow_fit_is_out_of_date_until_it_arrives(workspace, monkeypatch, qtbot):
    monkeypatch.setattr(cost, "_MOST_QUICK", 0)
    workspace.apply("Type", first_y_set(workspace.document, 7))
    assert workspace.fit
    assert workspace.current_fit is None
    qtbot.waitUntil(lambda: workspace.is_settled)
    assert workspace.current_fit.statistics.estimates[1] == pytest.approx(0)


def test_opening_drops_the_fit_that_was_under_way(workspace, monkeypatch):
    monkeypatch.setattr(cost, "_MOST_QUICK", 0)
    workspace.apply("Type", first_y_set(workspace.document, 7))
    workspace.open(five_houses())
    assert workspace.is_settled
    assert workspace.history.undo_label is None
