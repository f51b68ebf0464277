"""A field for the intercept or the slope."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from olsgui.document.cells import Locale, parse_number
from olsgui.explain.numbers import full_text
from olsgui.i18n import N_, _
from olsgui.ui.widgets.basic import mark_invalid


class FieldWords(NamedTuple):
    name: str
    too_large: str
    no_number: str


INTERCEPT_WORDS = FieldWords(
    N_("Intercept of my line"),
    N_("The intercept must be smaller: that line is too far off to measure."),
    N_("The intercept must be a number, such as {decimal} or {fraction}."),
)
SLOPE_WORDS = FieldWords(
    N_("Slope of my line"),
    N_("The slope must be smaller: that line is too far off to measure."),
    N_("The slope must be a number, such as {decimal} or {fraction}."),
)


class NumberField(QLineEdit):
    """Emits `typed` at each keystroke. Other text is ignored, and reverts on losing focus."""

    typed = Signal(float)
    judged = Signal()  # `problem` may have changed

    def __init__(self, words: FieldWords, locale: Locale) -> None:
        super().__init__()
        self.problem = ""
        self._words, self._locale, self._value = words, locale, 0.0
        self.setAccessibleName(_(words.name))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.textEdited.connect(self._read)

    def show_value(self, value: float) -> None:
        if value != self._value or not (self.text() or self.hasFocus()):
            self._value = value
            self._rewrite()

    def refuse(self, kept: float) -> None:
        """Rejects the value that `typed` has just sent."""
        self._value = kept
        self._complain(_(self._words.too_large))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.problem or not self.text().strip():
            self._rewrite()
            self.judged.emit()

    def _rewrite(self) -> None:
        self.setText(full_text(self._value, self._locale))
        self.setCursorPosition(0)
        self._complain("")

    def _complain(self, problem: str) -> None:
        self.problem = problem
        mark_invalid(self, bool(problem))

    def _read(self, text: str) -> None:
        cell = parse_number(text, self._locale)
        if cell is None:
            example = full_text(-1.5, self._locale)
            self._complain(_(self._words.no_number).format(decimal=example, fraction="3/4"))
        else:
            self._complain("")
            self._value = cell.value
            self.typed.emit(cell.value)
        self.judged.emit()
