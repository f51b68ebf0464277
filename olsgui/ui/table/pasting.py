"""Pasted text: whether it is a new table or a block of cells, and the edit that it makes."""

from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QByteArray, QMimeData
from PySide6.QtWidgets import QMessageBox, QWidget

from olsgui import APP_NAME
from olsgui.document.cells import parse_cell
from olsgui.document.column import Column
from olsgui.document.edits import Batch, Edit
from olsgui.document.paste import PasteTooLargeError, paste_block
from olsgui.formats.reading import ReadError, commas_may_separate, read_cells
from olsgui.model.types import Ints
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.view import TableView
from olsgui.ui.waiting import wait_unless_quick

_SAMPLE_BYTES, _PIECE_BYTES = 20_000, 1 << 21
_TEXTS = ("text/plain;charset=utf-8", "text/plain")


def utf_8_of(data: QMimeData | None, window: QWidget) -> bytes:
    """Raises CancelledError. Asked for a string, Qt would convert a large text in one long go."""
    text = next((data.data(kind) for kind in _TEXTS if data and data.hasFormat(kind)), QByteArray())
    pieces = (text.mid(start, _PIECE_BYTES).data() for start in range(0, text.size(), _PIECE_BYTES))
    return wait_unless_quick(window, "Pasting…", text.size() // 100, lambda _: b"".join(pieces))


def start_of(text: bytes) -> str:
    return text.lstrip()[:_SAMPLE_BYTES].decode(errors="ignore").strip()


@dataclass(frozen=True)
class Pasting:
    view: TableView
    model: TableModel

    def unambiguous(self, text: bytes) -> bytes | None:
        """With tabs for commas that part two columns, asking if need be. None to give up."""
        parted = commas_may_separate(start_of(text), self.model.workspace.locale)
        if parted is None:
            sample = start_of(text).splitlines()[1].strip()
            question = f"Is “{sample}” one number or two?"
            box = QMessageBox(QMessageBox.Icon.NoIcon, APP_NAME, question, parent=self.view)
            two = box.addButton("&Two columns", QMessageBox.ButtonRole.YesRole)
            one = box.addButton("&One column", QMessageBox.ButtonRole.NoRole)
            box.addButton(QMessageBox.StandardButton.Cancel)
            box.exec()
            box.deleteLater()
            if box.clickedButton() not in (one, two):
                return None
            parted = box.clickedButton() is two
        return text.replace(b",", b"\t") if parted else text

    def would_replace_table(self, text: bytes, is_dispensable: bool) -> bool:
        """Whether to read this as a file is read: over a new table, or over the whole of one.

        A dispensable table, such as an example, gives way unless a place in it was picked.
        """
        table, view, locale = self.model.table, self.view, self.model.workspace.locale
        first, *rest = start_of(text)[:1000].splitlines()[:20] or [""]
        if not rest:
            return False
        lines, at_left = view.selected_lines(), view.currentIndex().column() <= 0
        if not table.filled.any():
            is_new = [column.name for column in table.columns] == ["x", "y"]
            is_one_column = all(
                "\t" not in line and parse_cell(line, locale).has_value
                for line in rest[:-1] or rest
            )
            return is_new and at_left and not is_one_column
        if len(lines) > len(table) and len(view.selected_columns()) == len(table.columns):
            return True
        is_headed = "\t" in first and not any(
            parse_cell(c, locale).has_value for c in first.split("\t")
        )
        return is_dispensable and (not len(lines) or (is_headed and at_left and lines[0] == 0))

    def paste(self, text: bytes) -> None:
        view, workspace = self.view, self.model.workspace
        if not (view.isVisible() and (view.hasFocus() or len(view.selected_lines()))):
            view.go_to(len(self.model.table), 0)  # no cursor is seen, so overwrite nothing
        try:
            edit = self._edit(text)
        except (CancelledError, ReadError, PasteTooLargeError) as error:
            workspace.told.emit(f"Nothing was pasted. {error}")
        else:
            if edit:
                self.model.enter("Paste", edit)

    def _edit(self, text: bytes) -> Edit | None:
        view, model = self.view, self.model
        table, locale, current = model.table, model.workspace.locale, view.currentIndex()
        top = int(next(iter(view.selected_lines()), max(current.row(), 0)))
        left = next(iter(view.selected_columns()), max(current.column(), 0))
        targets = table.columns[left:]
        block = wait_unless_quick(
            view.window(), "Pasting…", len(text) // 2, partial(read_cells, text, locale, targets)
        ).columns
        if not block or not len(block[0]):
            return None
        chosen = view.selected_cells()
        if len(block) == len(block[0]) == 1 and sum(map(len, chosen.values())) > 1:
            return Batch([self._filling(block[0], i, lines) for i, lines in chosen.items()])
        return paste_block(table, block, left, lambda n: model.rows_at(np.arange(top, top + n)))

    def _filling(self, cell: Column, index: int, lines: Ints) -> Edit:
        rows, cells = self.model.rows_at(lines), cell.take(np.zeros(len(lines), int))
        return paste_block(self.model.table, [cells], index, lambda count: rows[:count])
