import os
import shutil
import signal
import subprocess
import sys
import textwrap

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from olsgui.document.cells import PLAIN
from olsgui.ui.shell.application import open_windows
from olsgui.ui.shell.errors import ErrorHandler
from olsgui.workspace.recovery import abandoned_stores
from tests.samples import exercise
from tests.user import User, wait_until

TYPIST = """
    import sys
    from PySide6.QtWidgets import QApplication
    from tests.user import User, wait_until

    app = QApplication([])
    user = User()
    user.press("Ctrl+N")
    user.type(sys.argv[1])
    wait_until(lambda: (user.window.recovery.store.folder / "origin.json").exists())
    user.window.recovery.keep_now()
    print("typed", flush=True)
    app.exec()
"""


@pytest.fixture
def running_copy(pytestconfig):
    started = []

    def start(keys):
        command = [sys.executable, "-c", textwrap.dedent(TYPIST), keys]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath))
        assert started[-1].stdout.readline().strip() == b"typed"
        return started[-1]

    yield start
    for process in started:
        kill(process)


def kill(process):
    process.kill()
    process.wait()
    process.stdout.close()


def test_each_killed_window_is_recovered_and_a_living_one_is_left_alone(running_copy, home):
    first, second = running_copy("1\t2\n"), running_copy("3\t4\n")
    assert abandoned_stores() == []
    kill(first)
    kill(second)
    users = [User(window=window) for window in open_windows(None, PLAIN)]
    assert sorted(user.rows for user in users) == [[["1", "2"]], [["3", "4"]]]
    assert abandoned_stores() == []
    for user in users:
        assert user.workspace.is_modified
        assert user.window.banner.text.text().startswith("Recovered your unsaved work")
        assert user.window.recovery.store.project.exists()
        user.leave()
    assert list((home / "recovery").iterdir()) == []


def test_work_is_recovered_though_its_process_number_has_been_given_out_again(running_copy, home):
    kill(running_copy("1\t2\n"))
    (lock,) = (home / "recovery").glob("*.lock")
    lock.write_bytes(b"%d\n" % os.getpid() + lock.read_bytes().partition(b"\n")[2])
    (store,) = abandoned_stores()
    assert len(store.read()[0].table) == 1
    store.clear()


def test_the_copy_comes_with_a_change_and_goes_with_a_save(user, tmp_path):
    user.open(exercise())
    user.click_plot(3, 6)
    store = user.window.recovery.store
    wait_until(store.project.exists)
    assert len(store.read()[0].table) == 4
    user.window.files.save_to(tmp_path / "a.olslab")
    wait_until(lambda: not store.folder.exists())
    user.press("Ctrl+Z")
    wait_until((store.folder / "origin.json").exists)
    assert store.read()[1].path == tmp_path / "a.olslab"


def test_a_copy_that_cannot_be_read_is_kept_and_named(home):
    (home / "recovery" / "old").mkdir(parents=True)
    (home / "recovery" / "old" / "work.olslab").write_bytes(b"damaged")
    user = User(window=open_windows(None, PLAIN)[0])
    assert "unread-old.olslab" in user.window.banner.text.text()
    assert (home / "unread-old.olslab").read_bytes() == b"damaged"
    user.leave()


def test_an_unexpected_error_keeps_the_work_and_says_where(user):
    user.open(exercise())
    user.click_plot(3, 6)
    handler = ErrorHandler(lambda: [user.window])
    handler.handle(KeyError, KeyError("surprise"), None)
    store, said = user.window.recovery.store, user.window.banner.text.text()
    assert str(handler.log) in said
    assert str(store.project) in said
    assert "KeyError: 'surprise'" in handler.log.read_text()
    assert len(store.read()[0].table) == 4


def test_opening_a_project_after_a_crash_shows_its_unsaved_state(user, tmp_path):
    path = tmp_path / "a.olslab"
    user.open(exercise())
    user.window.files.save_to(path)
    user.click_plot(3, 6)
    user.window.recovery.keep_now()
    folder = user.window.recovery.store.folder
    shutil.copytree(folder, folder.with_name("crashed"))
    [window] = open_windows(path, PLAIN)
    recovered = User(window=window)
    assert (len(recovered.rows), window.files.save()) == (4, True)
    recovered.leave()


def kept(user, holds):
    """Waits until the recovery copy's document satisfies `holds`."""
    store = user.window.recovery.store
    wait_until(lambda: store.project.exists() and holds(store.read()[0]), seconds=10)


def test_a_cell_that_is_still_being_typed_is_kept_until_it_is_given_up(user):
    user.open(exercise())
    user.click_cell(3, 0)
    user.type("42")
    kept(user, lambda document: document.table.columns[0].values.tolist() == [2, 4, 6, 42])
    assert len(user.rows) == 3
    user.press("Esc")
    wait_until(lambda: not user.window.recovery.store.folder.exists())


def test_notes_that_are_still_being_typed_are_kept(user):
    def type_and_cancel(dialog):
        try:
            QTest.keyClicks(dialog.findChild(QPlainTextEdit), "Half a thought")
            kept(user, lambda document: document.notes == "Half a thought")
        finally:
            dialog.reject()

    user.open(exercise())
    user.answering(type_and_cancel).window.notes.edit()
    assert not user.workspace.document.notes
    wait_until(lambda: not user.window.recovery.store.folder.exists())


STOPPED = """
    import os, signal, sys
    from olsgui.ui.shell.application import Application
    from olsgui.ui.shell.errors import ErrorHandler
    from tests.samples import exercise
    from tests.user import User

    app, user = Application(), User()
    ErrorHandler(lambda: [user.window]).install()
    user.open(exercise())
    user.click_cell(0, 1)
    user.window.table.view.edit(user.window.table.view.currentIndex())
    user.window.focusWidget().insert("9")
    os.kill(os.getpid(), signal.SIGTERM)
    app.exec()
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without a signal")
def test_being_told_to_stop_keeps_the_very_last_key(pytestconfig):
    command = [sys.executable, "-c", textwrap.dedent(STOPPED)]
    ended = subprocess.run(command, cwd=pytestconfig.rootpath, timeout=60, check=False)
    assert ended.returncode == -signal.SIGTERM
    (store,) = abandoned_stores()
    assert store.read()[0].table.columns[1].values.tolist() == [9, 5, 7]
    store.clear()


def test_undo_takes_back_an_entry_that_was_recovered_half_typed(running_copy):
    kill(running_copy("1\t2\n3\t4\n5\t99"))
    (window,) = open_windows(None, PLAIN)
    user = User(window=window)
    assert user.workspace.document.table.columns[1].values.tolist() == [2, 4, 99]
    user.press("Ctrl+Z")
    assert user.workspace.fit.design.y.tolist() == [2, 4]
    assert user.workspace.is_modified
    user.leave()
