from concurrent.futures import CancelledError
from threading import Event, current_thread, main_thread

import pytest
import shiboken6
from PySide6.QtCore import QObject

from olsgui.workspace.tasks import TaskRunner

SLOW = float("inf")


@pytest.fixture
def runner(qapp):
    owner = QObject()
    yield TaskRunner(owner)


def on_main_thread(progress=None):
    return current_thread() is main_thread()


def test_a_task_runs_on_a_worker_and_its_result_arrives_on_the_main_thread(runner):
    seen = []
    runner.start(on_main_thread, lambda result: seen.extend([result, on_main_thread()]))
    assert runner.is_busy
    runner.wait()
    assert (seen, runner.is_busy) == ([False, True], False)


@pytest.mark.parametrize(("cost", "expected"), [(1, [True]), (SLOW, ["waiting", False])])
def test_the_cost_decides_between_now_and_a_worker(runner, cost, expected):
    seen = []
    runner.run(cost, on_main_thread, seen.append, lambda: seen.append("waiting"))
    assert seen == expected[:1]
    runner.wait()
    assert seen == expected


@pytest.mark.parametrize("cost", [1, SLOW])
def test_a_replaced_result_never_arrives_even_if_it_was_ready(runner, cost):
    seen = []
    runner.start(lambda progress: "old", seen.append).result()
    runner.run(cost, lambda progress: "new", seen.append)
    runner.wait()
    runner.start(lambda progress: None)
    runner.wait()
    assert seen == ["new"]


def test_the_end_of_a_replaced_task_does_not_end_the_next(runner):
    go_on = Event()
    runner.start(lambda progress: None).result()
    runner.start(lambda progress: go_on.wait(3))
    runner.wait(50)
    assert runner.is_busy
    go_on.set()
    runner.wait()


def test_deleting_the_owner_cancels_its_task(qapp):
    owner, go_on, seen = QObject(), Event(), []
    future = TaskRunner(owner).start(lambda progress: progress(go_on.wait(10)), seen.append)
    shiboken6.delete(owner)
    go_on.set()
    with pytest.raises(CancelledError):
        future.result()
    qapp.processEvents()
    assert not seen


def test_cancelling_stops_a_task_at_its_next_report(runner, qtbot):
    go_on, seen = Event(), []

    def task(progress):
        progress(0.5)
        go_on.wait(10)
        progress(0.9)

    with qtbot.waitSignal(runner.progressed, check_params_cb=lambda share: share == 0.5):
        future = runner.start(task, seen.append, seen.append)
    runner.wait(1)
    assert runner.is_busy
    runner.cancel()
    go_on.set()
    with pytest.raises(CancelledError):
        future.result()
    assert not seen


def test_an_error_goes_to_its_handler_or_else_is_raised_on_the_main_thread(runner, qtbot):
    errors = []
    runner.start(lambda progress: 1 / 0, failed=errors.append)
    runner.wait()
    with qtbot.captureExceptions() as raised:
        runner.start(lambda progress: 1 / 0)
        runner.wait()
    assert [type(errors[0]), raised[0][0]] == [ZeroDivisionError] * 2


def test_of_tasks_to_be_run_soon_only_the_last_runs(runner):
    seen = []
    runner.run_soon(1, lambda progress: 1, seen.append)
    runner.run_soon(1, lambda progress: 2, seen.append)
    assert not seen
    runner.wait()
    assert seen == [2]
