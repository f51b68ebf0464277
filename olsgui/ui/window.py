"""The main window: lays the panels out, and takes what concerns them all."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QMainWindow,
    QMessageBox,
    QSplitter,
    QTabWidget,
    QWidget,
)

from olsgui import APP_NAME, __version__
from olsgui.document.fit import Fit, made_exact
from olsgui.explain.equation import Equation
from olsgui.explain.names import Notation
from olsgui.ui.checks.panel import ResidualsPanel
from olsgui.ui.files import Files
from olsgui.ui.menus import Menus
from olsgui.ui.notice import Banner, ReadingLine
from olsgui.ui.panels.model import ModelPanel
from olsgui.ui.panels.predict import PredictPanel
from olsgui.ui.panels.result import ResultPanel
from olsgui.ui.plots.fit_panel import FitPanel
from olsgui.ui.steps.panel import StepsPanel
from olsgui.ui.table.panel import TablePanel
from olsgui.ui.widgets import Toast, card, column, holding, rule, scrolling
from olsgui.workspace.workspace import Change, Workspace

_WIDEST_TABLE = 0.26  # of the window, unless the user drags it wider


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.files = Files(workspace, self)
        self.banner, self.reading_line = Banner(), ReadingLine()
        self.table, self.model = TablePanel(workspace), ModelPanel(workspace)
        self.fit_panel, self.residuals = FitPanel(workspace), ResidualsPanel(workspace)
        self.result, self.predict = ResultPanel(workspace), PredictPanel(workspace)
        self.steps = StepsPanel(workspace)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.fit_panel, "Fit")
        self.tabs.addTab(self.residuals, "Residuals")
        self._lay_out()
        self.toast = Toast(self)
        self.menus = Menus(self)
        self.setAcceptDrops(True)

        workspace.changed.connect(self._hear)
        workspace.told.connect(self.toast.say)
        self.files.changed.connect(self._show_file)
        self.files.failed.connect(self.banner.say)
        self.reading_line.change_wanted.connect(self.files.read_differently)
        self.table.view.outgrown.connect(self._widen_table)
        self._show_file()

    def new_table(self) -> None:
        if self.files.new():
            self.table.setFocus()
            self.table.view.go_to(0, 0)

    def copy(self) -> None:
        focused = self.focusWidget()
        if isinstance(focused, QLabel) and focused.hasSelectedText():
            QApplication.clipboard().setText(focused.selectedText())
        else:
            self.table.commands.copy()

    def paste(self) -> None:
        self._paste(QApplication.clipboard().text())

    def copy_equation(self) -> None:
        self.files.finish_typing()
        workspace = self.workspace
        outcome = workspace.outcome if workspace.is_settled else made_exact(workspace.outcome)
        if isinstance(outcome, Fit) and not workspace.is_refitting:
            text = Equation.of(outcome).text(Notation(None, workspace.locale))
            QApplication.clipboard().setText(text)
            workspace.told.emit("Copied the equation at full precision.")

    def type_ranges(self) -> None:
        self.tabs.setCurrentWidget(self.fit_panel)
        self.fit_panel.type_ranges()

    def focus_next_panel(self) -> None:
        stops = [
            self.table,
            self.model.control("y"),
            self.tabs.currentWidget(),
            self.result.equation,
            *list(self.predict.fields.values())[:1],
            self.steps,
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
        if not self.restoreGeometry(_saved("geometry")):
            self.setGeometry(self.screen().availableGeometry())
            if self.width() > 1500:
                self.resize(self.size().boundedTo(QSize(1440, 880)))
                self.move(self.screen().availableGeometry().center() - self.rect().center())
            else:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        for splitter in self._splitters:
            splitter.restoreState(_saved(splitter.objectName()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard():
            event.ignore()
            return
        settings = QSettings()
        settings.setValue("geometry", self.saveGeometry())
        for splitter in self._splitters:
            settings.setValue(splitter.objectName(), splitter.saveState())
        self.workspace.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()) or not event.mimeData().hasUrls():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        path, text = _dropped_file(event.mimeData()), event.mimeData().text()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, so that the program dragged from is not held up by a question here.
        QTimer.singleShot(0, self, lambda: self.files.open(path) if path else self._paste(text))

    def _lay_out(self) -> None:
        data = column(self.reading_line, self.table, rule(), self.model, spacing=0)
        data.setStretchFactor(self.table, 1)
        results = column(scrolling(self.result), self.predict, spacing=0)
        across = _splitter(
            "across", Qt.Orientation.Horizontal, holding(data), self.tabs, holding(results)
        )
        across.setSizes([290, 720, 330])
        down = _splitter("down", Qt.Orientation.Vertical, self.steps)
        down.insertWidget(0, across)
        down.setCollapsible(0, False)
        down.setSizes([450, 230])
        for splitter, stretches in ((across, (1, 6, 1)), (down, (5, 2))):
            for index, stretch in enumerate(stretches):
                splitter.setStretchFactor(index, stretch)
        across.setChildrenCollapsible(False)
        self._splitters = (across, down)
        layout = column(self.banner, down, spacing=0)
        layout.setStretch(1, 1)
        layout.setContentsMargins(6, 2, 6, 6)
        self.setCentralWidget(holding(layout))

    def _widen_table(self, wanted: int) -> None:
        across = self._splitters[0]
        data, plot, result = across.sizes()
        extra = min(wanted, round(_WIDEST_TABLE * across.width()) - data)
        if extra > 0:
            across.setSizes([data + extra, plot - extra, result])

    def _paste(self, text: str) -> None:
        if not text.strip():
            return
        is_untouched_example = self.files.is_example and not self.workspace.is_modified
        if self.table.commands.would_replace_table(text, is_untouched_example):
            self.files.paste_table(text)
        else:
            self.table.commands.paste(text)

    def _hear(self, change: Change) -> None:
        if change & Change.OPENED:
            self.banner.hide()
        if change & Change.HISTORY and not self.workspace.in_gesture:
            self._show_file()

    def _show_file(self) -> None:
        self.setWindowTitle(f"{self.files.name.replace('[*]', '[*][*]')}[*] – {APP_NAME}")
        self.setWindowModified(self.workspace.is_modified)
        self.reading_line.show_reading(self.files.reading)


def _splitter(name: str, orientation: Qt.Orientation, *contents: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, handleWidth=6)
    splitter.setObjectName(name)
    for content in contents:
        splitter.addWidget(card(content))
    return splitter


def _saved(key: str) -> QByteArray:
    value = QSettings().value(key)
    return value if isinstance(value, QByteArray) else QByteArray()


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
