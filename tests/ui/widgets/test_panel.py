from threading import Event

from olsgui.ui.widgets.panel import Panel
from olsgui.workspace.workspace import Change
from tests.samples import exercise, five_houses


class Watching(Panel):
    interests = Change.FIT | Change.VIEW

    def refresh(self, change):
        pass


def test_a_new_fit_cancels_a_panels_task_and_another_change_does_not(qtbot, workspace):
    workspace.open(five_houses())
    panel, may_end, results = Watching(workspace), Event(), []
    qtbot.addWidget(panel)
    panel.show()
    stale = panel.tasks.start(lambda progress: may_end.wait(10) and "stale", results.append)
    workspace.set_view(residuals=not workspace.view.residuals)
    assert panel.tasks.is_busy
    workspace.open(exercise())
    assert not panel.tasks.is_busy
    may_end.set()
    qtbot.waitUntil(stale.done)
    qtbot.wait(20)
    assert results == []
