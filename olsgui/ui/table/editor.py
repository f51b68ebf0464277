"""The field in which a cell or a column's name is typed."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from olsgui.i18n import _
from olsgui.ui.table.slips.marks import is_start_of
from olsgui.ui.theme import colors

_Key = Qt.Key
_LONGEST_ABBREVIATION, _SHORTEST_CATEGORY = 2, 4


class CellEditor(QLineEdit):
    """Leaves the pasting of several cells to the table."""

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.matches(QKeySequence.StandardKey.Paste)
        ):
            text = QApplication.clipboard().text().strip()
            if "\n" in text or "\t" in text:
                event.ignore()
                return True
        return super().event(event)


class CompletingEditor(CellEditor):
    """Shows the rest of the one category that starts with what is typed. → takes it.

    Enter and Tab take it too after a mere abbreviation, where it is shown as selected. Anything
    longer may be a new value, such as Oak beside Oakwood, and stays as it was typed.
    """

    assumed = Signal(str)  # a sentence, for those who type without looking

    def __init__(self, parent: QWidget, counts: Mapping[str, int]) -> None:
        super().__init__(parent)
        self._counts = counts
        self.completion = ""
        self._is_assumed = self._is_deleting = False
        self.textEdited.connect(self._complete)

    def handle_completion(self, key: int, is_leaving: bool) -> bool:
        """To be called before each key is handled. Says whether that key is used up."""
        self._is_deleting = key in (_Key.Key_Backspace, _Key.Key_Delete)
        word, is_assumed = self.completion, self._is_assumed
        if not word or self.cursorPosition() < len(self.text()):
            return False
        if is_leaving and is_assumed:
            message = _("“{text}” was completed to “{word}”. Delete drops a completion.")
            self.assumed.emit(message.format(text=self.text(), word=word))
            self.setText(word)
        elif key in (_Key.Key_Right, _Key.Key_End):
            self.setText(word)
        elif not self._is_deleting:
            return False
        self.completion = ""
        self.update()
        return is_assumed and self._is_deleting

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.completion and self.cursorPosition() >= len(self.text()):
            rest, box = self.completion[len(self.text()) :], self.cursorRect()
            box.setLeft(box.center().x() + 2)
            box.setWidth(self.fontMetrics().horizontalAdvance(rest) + 1)
            with QPainter(self) as painter:
                if self._is_assumed:
                    painter.fillRect(box, QColor(colors().selection))
                painter.setPen(QColor(colors().text if self._is_assumed else colors().muted))
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, rest)

    def _complete(self, typed: str) -> None:
        counts, self.completion = self._counts, ""
        if self._is_deleting or not typed[:1].isalpha():
            return
        words = [word for word in counts if is_start_of(typed, f"{word} ")]
        shortest = min(words, key=len, default="")
        if len(shortest) > len(typed) and all(is_start_of(shortest, f"{w} ") for w in words):
            self.completion = shortest
            self._is_assumed = (
                len(typed) <= _LONGEST_ABBREVIATION
                and min(map(len, counts)) >= _SHORTEST_CATEGORY
                and typed.isalpha()
                and shortest[len(typed)].isalpha()
                and sum(counts.values()) >= 1.25 * len(counts)  # categories repeat; names do not
            )
