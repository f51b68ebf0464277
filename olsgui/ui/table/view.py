"""The grid of cells, and how the keyboard moves through it."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QTableView, QWidget

from olsgui.document.cells import cell_text
from olsgui.document.column import Column
from olsgui.document.editing.naming import is_first_case
from olsgui.i18n import _
from olsgui.model.types import Bools, Ints
from olsgui.ui.table.cells import PADDING, CellDelegate
from olsgui.ui.table.headers import ColumnHeader, RowHeader
from olsgui.ui.table.model import Index, TableModel

_Key = Qt.Key
_Select = QItemSelectionModel.SelectionFlag
_MOST_RANGES = 2000  # Qt's selections slow down with the square of this
_ROWS_MEASURED = 12
_MOST_SQUEEZE = 0.8


class TableView(QTableView):
    delete_pressed = Signal()
    width_needed = Signal(int)  # the pixels that the columns lack; negative if they fit
    formula_requested = Signal(int, str, str)  # the section, the formula so far, and a name
    next_name_requested = Signal()  # by Tab past the last name
    next_column_requested = Signal()  # by Tab past the end of a new table's first row
    typing_finished = Signal()
    show_requested = Signal()  # by a command that works at the cursor

    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self._model = model
        self.column_header, self.row_header = ColumnHeader(model), RowHeader(model)
        self.setHorizontalHeader(self.column_header)
        self.setVerticalHeader(self.row_header)
        self.setModel(model)
        self._delegate = CellDelegate(model, self.viewport())
        self._delegate.finished_with_key.connect(self.keyPressEvent)
        self._delegate.columns_named.connect(self._go_to_first_blank)
        self.setItemDelegate(self._delegate)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setAccessibleName(_("Data table"))
        self.setTabKeyNavigation(False)  # see _tab
        self._tabbed_from: int | None = None
        self._scattered: Ints | None = None  # the selected lines, if in over _MOST_RANGES runs
        self._widths: list[int] = []
        self._cell_widths: list[int] = []

    def selected_lines(self) -> Ints:
        if self._scattered is not None:
            return self._scattered
        parts = self.selectionModel().selection().toList()
        if len(parts) == 1:
            return np.arange(parts[0].top(), parts[0].bottom() + 1, dtype=np.int32)
        chosen = np.zeros(self._model.rowCount(), bool)
        for part in parts:
            chosen[part.top() : part.bottom() + 1] = True
        return np.flatnonzero(chosen)

    @property
    def current_section(self) -> int:
        return max(self.currentIndex().column(), 0)

    def selected_columns(self) -> list[int]:
        parts = self.selectionModel().selection().toList()
        if parts and self._selects_whole_rows:
            return list(range(self._model.columnCount()))
        return sorted({index for part in parts for index in range(part.left(), part.right() + 1)})

    def selected_cells(self) -> dict[int, Ints]:
        """The lines selected in each column, without the empty last row."""
        if self._selects_whole_rows:
            rows = self.selected_lines()
            rows = rows[rows < len(self._model.table)]
            return dict.fromkeys(self.selected_columns(), rows) if len(rows) else {}
        chosen: dict[int, Bools] = {}
        for part in self.selectionModel().selection().toList():
            for index in range(part.left(), part.right() + 1):
                lines = chosen.setdefault(index, np.zeros(len(self._model.table), bool))
                lines[part.top() : part.bottom() + 1] = True
        return {index: np.flatnonzero(lines) for index, lines in chosen.items() if lines.any()}

    @property
    def _selects_whole_rows(self) -> bool:
        """While the table is hidden, the user sees selected points, which are whole rows."""
        return not self.isVisible() or self._scattered is not None

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self._scattered = None
        super().selectionChanged(selected, deselected)

    def finish_typing(self) -> None:
        """Commits the open editor. Call it before a command that may move the edited row."""
        self.typing_finished.emit()
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, CellDelegate.EndEditHint.NoHint)
        elif self.isAncestorOf(self.window().focusWidget()):
            self.setFocus()  # which commits a column name being typed

    def select_lines(self, lines: Ints) -> None:
        model, selection = self._model, QItemSelection()
        runs = np.split(lines, np.flatnonzero(np.diff(lines) != 1)[:_MOST_RANGES] + 1)
        for run in runs[:_MOST_RANGES] if len(lines) else ():
            selection.select(model.index(run[0], 0), model.index(run[-1], model.columnCount() - 1))
        if len(lines):
            current = model.index(lines[0], max(self.currentIndex().column(), 0))
            across = self.horizontalScrollBar().value()
            self.selectionModel().setCurrentIndex(current, _Select.NoUpdate)
            self.scrollTo(current)
            self.horizontalScrollBar().setValue(across)
        self.selectionModel().select(selection, _Select.ClearAndSelect)
        self._scattered = lines if len(runs) > _MOST_RANGES else None

    def go_to(self, line: int, column: int) -> None:
        model = self._model
        index = model.index(min(max(line, 0), model.rowCount() - 1), column)
        self.selectionModel().setCurrentIndex(index, _Select.ClearAndSelect)

    def bring_into_view(self, index: int) -> None:
        """Scrolls only for a column that is far out of sight."""
        start = self.column_header.sectionPosition(index)
        self.updateGeometries()
        self.horizontalScrollBar().setValue(start if start > self.width() else 0)

    def show_column(self, section: int) -> None:
        self.show_requested.emit()
        self.go_to(self.currentIndex().row(), section)
        self.scrollTo(self.currentIndex())

    def refuse_typing(self, section: int) -> None:
        text = _("“{name}” is worked out by a formula. Type = to change the formula.")
        name = self._model.column_at(section).name
        self._model.workspace.message_posted.emit(text.format(name=name))

    def mention_formulas(self, columns: Iterable[Column]) -> None:
        """After cells were written, of which a formula column takes none."""
        for column in columns:
            if column.formula:
                self.refuse_typing(self._model.table.index_of(column.id))

    def repaint_selected(self) -> None:
        box = self.visualRegionForSelection(self.selectionModel().selection()).boundingRect()
        for part in (self, self.row_header):
            part.viewport().update(0, box.top(), self.width(), box.height())

    def repaint_all(self) -> None:
        for part in (self, self.column_header, self.row_header):
            part.viewport().update()

    def measure_columns(self, afresh: bool) -> None:
        """Wide enough for the name and for cells at both ends of the table."""
        table, metrics = self._model.table, self.fontMetrics()
        self.row_header.setDefaultSectionSize(round(metrics.height() * 1.5))
        rows = {*range(min(len(table), _ROWS_MEASURED)), *range(len(table))[-3:]}
        digit, widths = metrics.horizontalAdvance("0") + 0.4, []
        self._cell_widths = []
        for column in table.columns:
            texts = [cell_text(column[row]) for row in rows]
            longest = max((len(t) * (1 if t.isascii() else 1.6) for t in texts), default=0)
            if column.id == self._model.choice.y:
                longest = max(longest, self._model.longest_prediction())
            cells = min(longest, 24) * digit + 2 * PADDING + 2
            self._cell_widths.append(round(cells))
            widths.append(round(max(min(self.column_header.width_for(column), 24 * digit), cells)))
        if afresh or widths != self._widths:
            self._widths, leftmost = widths, self.columnAt(0)
            self._fill_width()
            if not afresh and leftmost > 0 and self.columnAt(0) != leftmost:
                self.updateGeometries()
                self.horizontalScrollBar().setValue(self.column_header.sectionPosition(leftmost))
            if self.isVisible():
                self.width_needed.emit(sum(widths) - self.viewport().width())

    def _fill_width(self) -> None:
        """Shares out spare width. If the columns nearly fit, shortens names but not cells."""
        room, wanted, least = self.viewport().width(), sum(self._widths), sum(self._cell_widths)
        spare = max(room - wanted, 0) // max(len(self._widths), 1)
        is_near = max(least, _MOST_SQUEEZE * wanted) <= room < wanted
        kept = (room - least) / (wanted - least) if is_near else 1
        for index, (width, cells) in enumerate(zip(self._widths, self._cell_widths, strict=True)):
            self.setColumnWidth(index, int(cells + kept * (width - cells)) + spare)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fill_width()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:  # the numbers at the edges are fitted to what shows of their cells
            self.viewport().update()

    def currentChanged(self, current: Index, previous: Index) -> None:
        if current.row() != previous.row():
            self._tabbed_from = None
        super().currentChanged(current, previous)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            kind, key = event.type(), event.key()
            if kind == QEvent.Type.KeyPress and key in (_Key.Key_Tab, _Key.Key_Backtab):
                self.keyPressEvent(event)
                return True
            pages = key in (_Key.Key_PageUp, _Key.Key_PageDown)
            if kind == QEvent.Type.ShortcutOverride and pages:
                # Here they scroll, unless a clicker is revealing the steps.
                event.setAccepted(not self._model.workspace.view.presenting)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, key = self.currentIndex(), event.key()
        line, column = max(current.row(), 0), max(current.column(), 0)
        if key in (_Key.Key_Return, _Key.Key_Enter):
            step = -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self.go_to(line + step, column if self._tabbed_from is None else self._tabbed_from)
        elif key in (_Key.Key_Tab, _Key.Key_Backtab):
            self._tab(line, column, forward=key == _Key.Key_Tab)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace):
            self.delete_pressed.emit()
        elif key == _Key.Key_Escape:
            event.setAccepted(self.selectionModel().hasSelection())
            self.clearSelection()
        else:
            self._delegate.started_by_typing = key != _Key.Key_F2
            super().keyPressEvent(event)
            if self.state() != QTableView.State.EditingState:
                self._delegate.started_by_typing = False

    def keyboardSearch(self, search: str) -> None:
        """Disabled: Qt would search every row after a key such as Ctrl+Space."""

    def closeEditor(self, editor: QWidget, hint: CellDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        self._delegate.started_by_typing = False

    def _go_to_first_blank(self, by_tab: bool) -> None:
        model, sections = self._model, self._model.table_sections()
        blanks = (section for section in sections if model.cell(model.index(0, section)).is_blank)
        self._tabbed_from = None
        is_last = self.current_section == sections[-1]
        self.go_to(0, next(blanks, sections[0]))
        if by_tab and is_last:
            self.next_name_requested.emit()

    def _tab(self, line: int, column: int, forward: bool) -> None:
        """To the next cell that can be typed in; past either end, out of the table."""
        table, tabbed_from = self._model.table, self._tabbed_from
        if forward and (line, column + 1) == (0, len(table.columns)) and is_first_case(table):
            self.next_column_requested.emit()
            self._tabbed_from = tabbed_from
        typed = {column, *self._model.editable_sections()}
        stops = [section for section in self._model.shown_sections() if section in typed]
        place = line * len(stops) + stops.index(column) + (1 if forward else -1)
        to_line, to_place = divmod(place, len(stops))
        if 0 <= to_line < self._model.rowCount():
            if self._tabbed_from is None and forward:
                self._tabbed_from = column
            self.go_to(to_line, stops[to_place])
        else:
            self.focusNextPrevChild(forward)
