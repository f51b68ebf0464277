"""What helps with typing in the table: new columns by Tab, fill down, find, formulas and mends."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QBoxLayout

from olsgui.document.editing.edits import Batch
from olsgui.i18n import _
from olsgui.ui.table.commands import TableCommands
from olsgui.ui.table.formulas.commands import FormulaCommands
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.name_editor import ColumnNameEditor
from olsgui.ui.table.slips.note import SlipNote
from olsgui.ui.table.view import TableView

if TYPE_CHECKING:
    from olsgui.ui.table.finding.bar import FindBar


class TypingCommands(QObject):
    def __init__(
        self, view: TableView, model: TableModel, commands: TableCommands, above: QBoxLayout
    ) -> None:
        """The find bar goes into `above` when it is first wanted."""
        super().__init__(view)
        self._view, self._model, self._commands, self._above = view, model, commands, above
        self.formulas, self.note = FormulaCommands(view, model), SlipNote(view, model)
        self.find_bar: FindBar | None = None
        view.next_name_requested.connect(self._name_next_column)
        view.next_column_requested.connect(self._widen_first_row)

    def find(self, replacing: bool = False) -> None:
        from olsgui.ui.table.finding.bar import FindBar

        self._view.show_requested.emit()
        if not self.find_bar:
            self.find_bar = FindBar(self._view, self._model)
            self._above.addWidget(self.find_bar)
        self.find_bar.start(replacing)

    def go_to_column(self) -> None:
        from olsgui.ui.table.finding.column_picker import ColumnPicker

        self._view.show_requested.emit()
        ColumnPicker(self._view, self._model)

    def fill_down(self) -> None:
        """From the first selected cell of each column; or, into one cell, from the one above."""
        from olsgui.document.editing.replacing import fill

        view, model = self._view, self._model
        if not view.isVisible():
            view.show_requested.emit()
            return
        chosen = view.selected_cells() or {
            view.current_section: np.array([view.currentIndex().row()])
        }
        edits = []
        for section, lines in chosen.items():
            lines = lines if len(lines) > 1 else np.append(lines - 1, lines)
            if section not in model.editable_sections():
                view.refuse_typing(section)
            elif lines[0] >= 0:
                rows = model.rows_at(lines)
                edits.append(fill(model.table, model.column_at(section), int(rows[0]), rows[1:]))
        if edits:
            model.workspace.apply(_("Fill down"), Batch(edits))

    def _name_next_column(self) -> None:
        index = len(self._model.table.columns)
        if self._commands.insert_blank_column(index):
            ColumnNameEditor(self._view, self._model, index, is_tentative=True)

    def _widen_first_row(self) -> None:
        self._commands.insert_blank_column(len(self._model.table.columns))
