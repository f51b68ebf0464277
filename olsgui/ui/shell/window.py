"""The main window: lays the panels out, and takes what concerns them all."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow, QMessageBox, QWidget

from olsgui import APP_NAME, __version__
from olsgui.document.opening import Tab
from olsgui.formats.project import ProjectError
from olsgui.ui.panels.model import ModelPanel
from olsgui.ui.panels.predict import PredictPanel
from olsgui.ui.panels.result import ResultPanel
from olsgui.ui.shell.doubts import DoubtList
from olsgui.ui.shell.exports import Exports
from olsgui.ui.shell.files import Files
from olsgui.ui.shell.menus import Menus
from olsgui.ui.shell.notice import Banner, NotesStrip, ReadingLine
from olsgui.ui.shell.panes import Panes
from olsgui.ui.shell.tabs import Tabs
from olsgui.ui.steps.panel import StepsPanel
from olsgui.ui.table.panel import TablePanel
from olsgui.ui.theme import set_text_size
from olsgui.ui.widgets.basic import Toast, column, holding, lay_out_now, rule, scrolling
from olsgui.ui.widgets.lazy_panel import LazyPanel
from olsgui.ui.widgets.waiting import wait_for
from olsgui.ui.widgets.wheel import WheelGuard
from olsgui.workspace.home import settings
from olsgui.workspace.recovery import Recovery, Store
from olsgui.workspace.warm_up import warm_up
from olsgui.workspace.workspace import Change, Workspace

_ROOMY = QSize(1440, 880)
_WARM_UP_MILLISECONDS = 400
_LINES_ON_A_PROJECTOR = 40


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace, store: Store | None = None) -> None:
        """`store` holds work to recover, which this window then takes over."""
        super().__init__()
        self.workspace = workspace
        self.files, self.recovery = Files(workspace, self), Recovery(workspace, store)
        self.banner, self.reading_line = Banner(), ReadingLine()
        self.notes, self.doubts = NotesStrip(workspace), DoubtList(workspace)
        self.table, self.model = TablePanel(workspace), ModelPanel(workspace)
        self.tabs = Tabs(workspace)
        self.fit_panel = self.tabs.fit
        self.result, self.predict = ResultPanel(workspace), PredictPanel(workspace)
        self.steps = StepsPanel(workspace)
        self.practice = LazyPanel(workspace, self._practice, reveals_answer=False)

        data = column(self.reading_line, self.doubts, self.table, rule(), self.model, spacing=0)
        data.setStretchFactor(self.table, 1)
        summary = column(scrolling(self.result), self.predict, spacing=0)
        summary.setStretch(0, 1)
        results = holding(summary)
        self._results = LazyPanel(workspace, lambda: results)
        self._working = LazyPanel(workspace, lambda: self.steps, shows_steps=True)
        self.panes = Panes(
            holding(data), self.tabs, self._results, holding(column(self._working, self.practice))
        )
        layout = column(self.banner, self.notes, self.panes, spacing=0)
        layout.setStretchFactor(self.panes, 1)
        layout.setContentsMargins(6, 2, 6, 6)
        self.setCentralWidget(holding(layout))
        self.toast = Toast(self)
        self.exports = Exports(self)
        self.menus = Menus(self)
        self.setAcceptDrops(True)
        WheelGuard(self)
        self._state_before_presenting: Qt.WindowState | None = None

        workspace.wait_for = partial(wait_for, self, None)
        workspace.changed.connect(self._on_change)
        workspace.message_posted.connect(self.toast.say)
        self.files.changed.connect(self._show_file)
        self.files.failed.connect(self.banner.say)
        self.files.succeeded.connect(self.banner.hide)
        self.recovery.failed.connect(self.banner.say)
        self.reading_line.change_wanted.connect(self.files.read_differently)
        self.doubts.overruled.connect(lambda: self.table.setFocus())  # the link is about to go
        self.doubts.overruled.connect(self.files.overrule)
        self.table.model.doubted.connect(self.files.imports.remember_block)
        self.table.view.outgrown.connect(self.panes.widen_data)
        self.table.view.needed.connect(self._show_table)
        self.tabs.document_made.connect(self.files.open_made)
        self._on_change(Change.VIEW | Change.HISTORY)
        QTimer.singleShot(_WARM_UP_MILLISECONDS, self, warm_up)
        if store:
            self._recover(store)

    def new_table(self) -> None:
        if self.files.new():
            self.panes.show_data()
            self.table.setFocus()
            self.table.view.go_to(0, 0)

    def copy(self) -> None:
        focused = self.focusWidget()
        if isinstance(focused, QLabel) and focused.hasSelectedText():
            QApplication.clipboard().setText(focused.selectedText())
        else:
            self.table.commands.copy()

    def paste(self) -> None:
        from olsgui.ui.table.pasting import utf_8_of

        with self.files.reporting():
            self._paste(utf_8_of(QApplication.clipboard().mimeData(), self))

    def type_ranges(self) -> None:
        self.workspace.set_view(tab=Tab.FIT)
        self.fit_panel.type_ranges()

    def go_on(self, forward: bool) -> None:
        """A clicker's two buttons: they work whichever lesson is showing."""
        tab, view = self.tabs.panel, self.workspace.view
        if view.tab == Tab.SQUARES or view.best_hidden:
            self.workspace.set_view(best_hidden=not forward, steps_pending=False)
        elif view.tab == Tab.SAMPLES and not view.conceals:
            getattr(tab, "draw_one" if forward else "start_again")()
        elif not self.steps.isVisible():
            self.workspace.set_view(tab=Tab.FIT)
        elif forward:
            self.steps.reveal_next()
        else:
            self.steps.reveal_previous()

    def focus_next_panel(self) -> None:
        stops = [
            self.table,
            self.model.control("y"),
            self.tabs.currentWidget(),
            self.result.equation,
            *list(self.predict.fields.values())[:1],
            self._working,
            self.practice,
        ]
        stops = [stop for stop in stops if stop.isVisible()]
        here = next((i for i, s in enumerate(stops) if s.isAncestorOf(self.focusWidget())), -1)
        stops[(here + 1) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)

    def show_about(self) -> None:
        QMessageBox.about(
            self,
            f"About {APP_NAME}",
            f"<h3>{APP_NAME} {__version__}</h3>"
            "<p>Ordinary least squares that you can see, touch and check by hand.</p>"
            "<p>Set in Inter and STIX, under the SIL Open Font License.</p>",
        )

    def restore_layout(self) -> None:
        saved = settings().value("geometry")
        if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
            screen = self.screen().availableGeometry()
            self.resize(screen.size().boundedTo(_ROOMY))
            self.move(screen.center() - self.rect().center())
            if screen.width() <= _ROOMY.width() or screen.height() <= _ROOMY.height():
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.panes.restore()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard():
            event.ignore()
            return
        if not self.workspace.view.presenting:
            settings().setValue("geometry", self.saveGeometry())
            self.panes.save()
        self.workspace.set_view(presenting=False)
        self.recovery.close()
        self.workspace.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()) or not event.mimeData().hasUrls():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        path, text = _dropped_file(event.mimeData()), event.mimeData().text().encode()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, so that the program dragged from is not held up by a question here.
        QTimer.singleShot(0, self, lambda: self.files.open(path) if path else self._paste(text))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.workspace.set_view(presenting=False)

    def _show_table(self) -> None:
        if not self.table.isVisible():
            self.panes.show_data()
            lay_out_now()
            self.table.setFocus()

    def _practice(self) -> QWidget:
        from olsgui.ui.practice.panel import PracticePanel

        panel = PracticePanel(self.workspace)
        panel.document_made.connect(self.files.open_made)
        return panel

    def _recover(self, store: Store) -> None:
        try:
            document, origin = store.read()
        except ProjectError as error:
            self.banner.say(
                f"Unsaved work could not be recovered. {error} It is kept as {store.set_aside()}."
            )
        else:
            self.files.open_recovered(document, origin)
            self.banner.say(f"Recovered your unsaved work on “{origin.name}”. Save it to keep it.")

    def _present(self, presenting: bool) -> None:
        app, before = QApplication.instance(), self._state_before_presenting
        assert isinstance(app, QApplication)
        if presenting == (before is not None):
            return
        self._state_before_presenting = self.windowState() if presenting else None
        self.menus.toolbar.setVisible(not presenting)
        if before is None:
            screen = self.screen().size()
            set_text_size(app, max(round(screen.height() / _LINES_ON_A_PROJECTOR), 16))
            self.panes.present(screen)
            self.showFullScreen()
            self.toast.say("Page Down goes on. Ctrl+D shows the table. Esc leaves.")
        else:
            set_text_size(app)
            self.panes.stop_presenting()
            self.setWindowState(before)

    def _paste(self, given: bytes) -> None:
        from olsgui.ui.table.pasting import Pasting

        Pasting(self.table.view, self.table.model, self.files).paste(given)

    def _on_change(self, change: Change) -> None:
        if change & Change.OPENED:
            self.banner.hide()
            self.tabs.currentWidget().setFocus()
        if change & Change.VIEW:
            view = self.workspace.view
            self._working.setVisible(not view.practising)
            self.practice.setVisible(view.practising)
            # A tab that is a lesson of its own takes the room of what it does not use.
            is_alone = view.tab in (Tab.SQUARES, Tab.SAMPLES) or (
                view.presenting and view.tab != Tab.FIT
            )
            self.panes.show_panes(not is_alone, working=view.practising or not is_alone)
            self._present(view.presenting)
        if change & Change.HISTORY and not self.workspace.in_gesture:
            self._show_file()
        if change & Change.VIEW or (change & Change.FIT and not self.workspace.in_gesture):
            lay_out_now()

    def _show_file(self) -> None:
        self.setWindowTitle(f"{self.files.name.replace('[*]', '[*][*]')}[*] – {APP_NAME}")
        self.setWindowModified(self.workspace.is_modified)
        self.reading_line.show_reading(self.files.reading)
        self.recovery.origin = self.files.origin


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
