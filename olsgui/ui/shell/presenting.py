"""Presenting to a class: the full screen, large text, and a clicker's two buttons."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from olsgui.document.opening import Tab
from olsgui.i18n import _
from olsgui.ui.shell.layout.panes import Panes
from olsgui.ui.shell.panels import Panels
from olsgui.ui.theme import set_text_size
from olsgui.workspace.workspace import Workspace

_LINES_ON_A_PROJECTOR = 40


class Presenter:
    def __init__(self, workspace: Workspace, window: QWidget, panels: Panels, panes: Panes) -> None:
        self._workspace, self._window, self._panes = workspace, window, panes
        self._tabs, self._steps = panels["tabs"].widget, panels["steps"].widget
        self._state_before: Qt.WindowState | None = None

    def set_presenting(self, presenting: bool) -> None:
        app, window, before = QApplication.instance(), self._window, self._state_before
        assert isinstance(app, QApplication)
        if presenting == (before is not None):
            return
        self._state_before = window.windowState() if presenting else None
        if before is None:
            screen = window.screen().size()
            set_text_size(app, max(round(screen.height() / _LINES_ON_A_PROJECTOR), 16))
            window.showFullScreen()
            self._workspace.message_posted.emit(_("Page Down goes on. Esc leaves."))
        else:
            set_text_size(app)
            window.setWindowState(before)

    def advance(self, forward: bool) -> None:
        """Moves on or back in the current tab's own lesson, or else in the steps."""
        view, tab = self._workspace.view, self._tabs.spec
        if view.best_hidden:
            self._workspace.set_view(best_hidden=not forward)
        elif tab.clicker and not (tab.reveals_answer and view.conceals):
            tab.clicker(self._tabs.panel, forward)
        elif not self._steps.isVisible():
            self._workspace.set_view(tab=Tab.FIT)
            self._panes.reveal("practice" if view.practising else "steps")
        elif forward:
            self._steps.reveal_next()
        else:
            self._steps.reveal_previous()
