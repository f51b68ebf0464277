from olsgui.workspace.recovery import Recovery, abandoned_stores
from tests.workspace.edits import first_y, first_y_set


def test_work_is_on_disk_only_while_it_is_unsaved(workspace, qtbot):
    recovery = Recovery(workspace)
    assert not recovery.keep_now()
    workspace.apply("Type", first_y_set(workspace.document, 8))
    qtbot.waitUntil(recovery.store.project.exists)
    assert first_y(recovery.store.read()[0]) == 8
    assert not abandoned_stores()
    workspace.undo()
    qtbot.waitUntil(lambda: not recovery.store.folder.exists())


def test_a_draft_is_kept_with_the_value_that_it_would_replace(workspace):
    recovery = Recovery(workspace)
    store, edit = recovery.store, first_y_set(workspace.document, 999)
    workspace.set_draft(lambda: edit)
    assert recovery.keep_now()
    document = store.read()[0]
    assert (first_y(document), first_y(store.without_draft(document))) == (999, 3)
    workspace.apply("Type", edit)
    assert recovery.keep_now()
    assert store.without_draft(store.read()[0]) is None
    recovery.close()
    assert not store.folder.exists()


def test_a_folder_that_cannot_be_written_is_reported(workspace, home, qtbot):
    (home / "recovery").touch()
    recovery = Recovery(workspace)
    workspace.apply("Type", first_y_set(workspace.document, 8))
    with qtbot.waitSignal(recovery.failed):
        assert not recovery.keep_now()
    recovery.close()
