"""The card in which a column is chosen by part of its name."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget

from olsgui.document.formula.names import folded, nearest
from olsgui.explain.names import one_line
from olsgui.i18n import _
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.view import TableView
from olsgui.ui.widgets.basic import column, mark_invalid
from olsgui.ui.widgets.floating import FloatingCard


class ColumnPicker(FloatingCard):
    def __init__(self, view: TableView, model: TableModel) -> None:
        super().__init__(view.window())
        self._view = view
        self._names = [model.column_at(section).name for section in range(model.columnCount())]
        self._sections: list[int] = []
        self.line, self.list = QLineEdit(placeholderText=_("Go to column")), QListWidget()
        self.line.setAccessibleName(_("Go to column"))
        self.list.setAccessibleName(_("Columns"))
        self.list.setProperty("offers", True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.line, self.list, margin=8))
        self.line.textChanged.connect(self._list)
        self.line.returnPressed.connect(self._go)
        self.line.installEventFilter(self)
        self.list.clicked.connect(self._go)
        self.escaped.connect(view.setFocus)
        self._list("")
        self.show_at(view.viewport().mapTo(view.window(), QPoint(0, 2)))
        self.line.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        elif isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            if event.type() == QEvent.Type.KeyPress:
                self.list.keyPressEvent(event)
            return True
        return False

    def _list(self, typed: str) -> None:
        """Those that have every typed word, shortest of those that start with it first."""
        key, names = folded(typed), list(map(folded, self._names))
        found = [s for s, name in enumerate(names) if all(word in name for word in key.split())]
        if key:
            found.sort(key=lambda s: len(names[s]) if names[s].startswith(key) else float("inf"))
        if not found and (meant := nearest(typed, self._names)):
            found = [self._names.index(meant)]
        self._sections = found
        self.list.clear()
        self.list.addItems([one_line(self._names[section]) for section in found])
        self.list.setCurrentRow(0)
        mark_invalid(self.line, not found)

    def _go(self) -> None:
        if self._sections:
            self._view.show_column(self._sections[self.list.currentRow()])
            self._view.setFocus()
