"""The popup that starts a filter: find a column by its name, or go on to type a condition."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QListWidget, QWidget

from olsgui.document.column import Column
from olsgui.document.formula.names import folded
from olsgui.explain.names import one_line
from olsgui.i18n import _
from olsgui.ui.table.head.anchored import AnchoredPopup
from olsgui.ui.table.head.condition import ConditionPopup
from olsgui.ui.table.head.popup import ColumnPopup
from olsgui.ui.table.head.search import SearchField
from olsgui.ui.widgets.basic import STRETCH, column, label, link_button, row, rule
from olsgui.workspace.workspace import Change, Workspace

_MOST_IN_VIEW = 12


class FilterPicker(AnchoredPopup):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, parent)
        self._owner = parent.window()
        self._found: list[Column] = []
        self.list = QListWidget()
        self.list.setAccessibleName(_("Columns"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setProperty("plain", True)
        self.search = SearchField(_("Find a column"), self.list)
        self.condition = link_button(_("Type a condition…"), clicked=self._type_condition)
        heading = label(_("Filter by"), "heading")
        parts = (heading, self.search, self.list, rule(), row(self.condition, STRETCH))
        self.setLayout(column(*parts, margin=10))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._open_column)
        self.list.clicked.connect(self._open_column)
        self.list.activated.connect(self._open_column)

    def refresh(self, change: Change) -> None:
        self._list()
        lines = min(len(self.workspace.document.table.columns), _MOST_IN_VIEW)
        self.list.setFixedHeight(lines * self.list.sizeHintForRow(0) + 2)

    def _list(self) -> None:
        wanted = folded(self.search.text())
        found = [c for c in self.workspace.document.table.columns if wanted in folded(c.name)]
        self._found = sorted(
            found, key=lambda c: (folded(c.symbol) != wanted, not folded(c.name).startswith(wanted))
        )
        self.list.clear()
        self.list.addItems([one_line(each.name) for each in self._found])
        self.list.setCurrentRow(0 if wanted else -1)

    def _open_column(self) -> None:
        """What names no column is taken for the start of a condition."""
        if not self._found:
            self._type_condition()
        elif self.isVisible():
            source = self._found[max(self.list.currentRow(), 0)]
            ColumnPopup(self.workspace, source, self._owner).open_at(self._give_way())

    def _type_condition(self) -> None:
        popup = ConditionPopup(self.workspace, self._owner)
        popup.field.line.setText(self.search.text())
        popup.open_at(self._give_way())

    def _give_way(self) -> QPoint:
        self.close()
        return self.anchor
