"""The table panel: keeps the grid, its selection and the workspace in step."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QPoint, Qt
from PySide6.QtWidgets import QAbstractItemView, QMenu

from olsgui.document.column import Kind
from olsgui.document.guess.choice import new_predictor
from olsgui.i18n import _
from olsgui.ui.table.commands import TableCommands
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.typing_commands import TypingCommands
from olsgui.ui.table.view import TableView
from olsgui.ui.widgets.basic import STRETCH, add_item, column, menu, row, tool_button
from olsgui.ui.widgets.panel import Panel
from olsgui.workspace.workspace import Change, Workspace


class TablePanel(Panel):
    interests = Change.DOCUMENT | Change.SELECTION | Change.FIT | Change.VIEW

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.model = TableModel(workspace)
        self.view = TableView(self.model)
        self.commands = TableCommands(self.view, self.model)
        self.add_button = tool_button("+", _("Add a column"), self.commands.add_column)
        self.add_button.setAccessibleName(_("Add a column"))
        self.add_button.setStyleSheet("padding: 3px 1px; font-weight: 600")
        plus = column(self.add_button, STRETCH)
        plus.setContentsMargins(0, 5, 0, 0)
        above = column(spacing=0)
        self.typing = TypingCommands(self.view, self.model, self.commands, above)
        self.setLayout(column(above, row(self.view, plus, spacing=0), spacing=0))
        self.setFocusProxy(self.view)
        self.row_menu = menu(parent=self)
        self._is_syncing = self._concealed = False
        self._measured_ids: list[int] = []

        for part in (self.view, self.view.row_header):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            part.customContextMenuRequested.connect(partial(self._show_row_menu, part))
        self.view.column_header.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.view.selectionModel().selectionChanged.connect(self._share_selection)
        self.view.delete_pressed.connect(self.commands.delete)
        self.view.row_header.ticked.connect(self._tick)
        self.view.column_header.sectionDoubleClicked.connect(self._edit_head)
        self.view.column_header.menu_requested.connect(self._show_column_menu)
        self.view.column_header.popup_requested.connect(self.show_column_popup)

    def set_roomy(self, is_roomy: bool) -> None:
        self.view.column_header.set_roomy(is_roomy)

    def refresh(self, change: Change) -> None:
        view, workspace, model = self.view, self.workspace, self.model
        if change & Change.DOCUMENT:
            column_ids = [column.id for column in model.table.columns]
            reshaped = bool(change & Change.OPENED) or column_ids != self._measured_ids
            self._measured_ids = column_ids
            if reshaped or not workspace.in_gesture:
                view.measure_columns(afresh=reshaped)
            if change & Change.OPENED and model.choice.predictors:
                view.bring_into_view(model.table.index_of(model.choice.predictors[0].column))
        if workspace.in_gesture and not model.has_predictions:
            view.repaint_selected()  # which is the dragged row
        elif change & (Change.DOCUMENT | Change.FIT) or workspace.view.conceals != self._concealed:
            self._concealed = workspace.view.conceals  # predictions are hidden with the answer
            view.repaint_all()

    def follow(self, change: Change) -> None:
        was_syncing, self._is_syncing = self._is_syncing, True
        try:
            if change & Change.DOCUMENT:
                self._follow_document(opened=bool(change & Change.OPENED))
            if change & Change.DOCUMENT or (change & Change.SELECTION and not was_syncing):
                self._follow_selection()
        finally:
            self._is_syncing = was_syncing

    def _follow_document(self, opened: bool) -> None:
        view, model, rows_before = self.view, self.model, len(self.model.table)
        before = model.index(0, 0) if opened else view.currentIndex()
        line, index = before.row(), before.column()
        if model.sync_with_document(opened):
            current = model.index(min(line, len(model.table)), min(index, model.columnCount() - 1))
            view.selectionModel().setCurrentIndex(
                current, QItemSelectionModel.SelectionFlag.NoUpdate
            )
        elif len(model.table) == rows_before + 1 and model.table.marks[-1]:
            view.scrollToBottom()

    def _follow_selection(self) -> None:
        rows = self.workspace.selected_rows()
        may_differ = len(rows) or self.view.selectionModel().hasSelection()
        if may_differ and not np.array_equal(rows, np.sort(self.commands.rows())):
            self.view.select_lines(self.model.lines_of(rows))

    def _share_selection(self) -> None:
        if not self._is_syncing:
            self._is_syncing = True
            try:
                self.workspace.select(self.model.table.row_ids[self.commands.rows()])
            finally:
                self._is_syncing = False

    def _edit_head(self, section: int) -> None:
        if not self.typing.formulas.edit_head(section):
            self.commands.rename_column(section)

    def _tick(self, line: int) -> None:
        """Ticking one of several selected rows ticks them all."""
        self.view.finish_typing()
        clicked, selected = self.model.row_at(line), self.workspace.selected_rows()
        self.commands.toggle_included(selected if clicked in selected else np.array([clicked]))

    def _show_row_menu(self, part: QAbstractItemView, at: QPoint) -> None:
        line = self.view.rowAt(at.y())
        if line >= 0 and line not in self.view.selected_lines():
            self.view.selectRow(line)
        self.row_menu.popup(part.viewport().mapToGlobal(at))

    def show_column_popup(self, index: int | None = None) -> None:
        """For the column of the cursor, unless one is given."""
        from olsgui.ui.table.head.popup import ColumnPopup

        view = self.view
        if index is None:
            view.show_requested.emit()
            view.scrollTo(view.currentIndex())
            index = max(view.currentIndex().column(), 0)
        commands = self._column_menu(index)
        popup = ColumnPopup(self.workspace, self.model.table.columns[index], self, commands)
        popup.open_at(view.column_header.beneath(index))

    def _show_column_menu(self, index: int, at: QPoint) -> None:
        items = self._column_menu(index)
        items.aboutToHide.connect(items.deleteLater)
        items.popup(at)

    def _column_menu(self, index: int) -> QMenu:
        self.view.finish_typing()
        workspace, commands = self.workspace, self.commands
        target, choice = self.model.table.columns[index], workspace.document.choice
        if index not in self.view.selected_columns() or len(self.view.selected_columns()) > 1:
            self.view.go_to(max(self.view.rowAt(0), 0), index)
        is_text, is_x = target.kind is Kind.TEXT, choice.predictor(target.id) is not None
        as_x = choice.without(target.id)
        if not is_x:
            as_x = as_x.with_predictor(new_predictor(target))
        items = menu(parent=self)
        as_y = partial(workspace.choose, choice.with_y(target.id))
        add_item(items, _("Use as y"), as_y, target.id == choice.y, "use_as_y").setEnabled(
            not is_text
        )
        add_item(items, _("Use as x"), partial(workspace.choose, as_x), is_x, "use_as_x")
        items.addSeparator()
        add_item(
            items,
            _("Sort ascending"),
            partial(commands.sort, descending=False),
            id="sort_ascending",
        )
        add_item(
            items,
            _("Sort descending"),
            partial(commands.sort, descending=True),
            id="sort_descending",
        )
        add_item(items, _("Entry order"), commands.unsort).setEnabled(bool(self.model.sorted_by))
        items.addSeparator()
        add_item(items, _("Rename"), partial(commands.rename_column, index))
        self.typing.formulas.add_items(items, index)
        add_item(items, _("Insert column before"), partial(commands.insert_column, index))
        add_item(items, _("Delete column"), commands.delete_columns)
        return items
