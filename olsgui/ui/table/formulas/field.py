"""The field in which a formula is typed, with completions and its mistake beneath it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from olsgui.document.formula.completion import Completion, call_help, completions
from olsgui.document.formula.tree import MAX_LENGTH, Formula, FormulaError
from olsgui.explain.names import one_line
from olsgui.i18n import _
from olsgui.ui.theme import colors, translucent
from olsgui.ui.widgets.basic import column, label, restyle, row
from olsgui.workspace.workspace import Workspace

_Key = Qt.Key
LISTED_LINES = 5


class MarkedLineEdit(QLineEdit):
    """Underlines a span of its text. Positions count Python's characters, not Qt's UTF-16."""

    span: tuple[int, int] | None = None

    @property
    def position(self) -> int:
        units = self.text().encode("utf-16-le")[: 2 * self.cursorPosition()]
        return len(units.decode("utf-16-le", "ignore"))

    def select(self, start: int, end: int) -> None:
        first, last = (len(self.text()[:at].encode("utf-16-le")) // 2 for at in (start, end))
        self.setCursorPosition(first)
        self.setSelection(first, last - first)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.span:
            cursor, advance = self.cursorRect(), self.fontMetrics().horizontalAdvance
            origin = cursor.center().x() + 1 - advance(self.text()[: self.position])
            left, right = (origin + advance(self.text()[:at]) for at in self.span)
            width = max(right - left, advance("0"))
            with QPainter(self) as painter:
                tint = translucent(colors().error, 0.14)
                painter.fillRect(left, cursor.top(), width, cursor.height(), tint)
                painter.fillRect(left, cursor.bottom(), width, 2, QColor(colors().error))


class FormulaField(QWidget):
    """`read` turns the text into a formula, or raises FormulaError.

    Tab takes a completion. Enter accepts the formula, or points at its mistake.
    """

    changed = Signal()  # see `formula`, which is None while there is a mistake
    accepted = Signal()
    rejected = Signal()

    def __init__(self, workspace: Workspace, read: Callable[[str], Formula]) -> None:
        super().__init__()
        self._workspace, self._read = workspace, read
        self.formula: Formula | None = None
        self._error: FormulaError | None = None
        self._offers: list[Completion] = []
        self._is_picking = False  # the arrow keys have chosen a completion
        self.line = MarkedLineEdit(maxLength=2 * MAX_LENGTH)
        self.line.setAccessibleName(_("Formula"))
        self.message = label(tone="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.list = QListWidget()
        self.list.setAccessibleName(_("Completions"))
        self.list.setProperty("offers", True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFixedHeight(LISTED_LINES * (self.fontMetrics().height() + 4) + 4)
        policy = self.list.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that nothing moves while one types
        self.list.setSizePolicy(policy)
        self.beside_list = row(self.list, spacing=10)
        self.setLayout(column(self.line, self.message, self.beside_list, spacing=4))
        self.setFocusProxy(self.line)
        self.line.installEventFilter(self)
        self.line.textChanged.connect(self.check)
        self.line.cursorPositionChanged.connect(self._offer)
        self.list.clicked.connect(self._complete)
        self._offer()

    def check(self) -> None:
        """Reads the text again, as is needed when the table has changed."""
        try:
            self.formula, self._error = self._read(self.line.text()), None
        except FormulaError as error:
            self.formula, self._error = None, error
        self._offer()
        self.changed.emit()

    def submit(self) -> None:
        self.check()
        if self._error:
            self.line.select(self._error.end, self._error.end)
            self.line.setFocus()
            self._explain(insist=True)
        else:
            self.accepted.emit()

    def say(self, text: str, tone: str = "muted") -> None:
        self.message.setText(text)
        restyle(self.message, "tone", tone)
        self.line.setAccessibleDescription(text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        key = event.key()
        if event.type() == QEvent.Type.ShortcutOverride and key == _Key.Key_Escape:
            event.accept()
            return True
        if event.type() != QEvent.Type.KeyPress:
            return False
        if key in (_Key.Key_Up, _Key.Key_Down):
            if self._offers:
                step = 1 if key == _Key.Key_Down else -1
                self.list.setCurrentRow(max(self.list.currentRow() + step, 0) % len(self._offers))
                self._is_picking = True
                self._explain()
        elif key == _Key.Key_Tab and self._can_complete:
            self._complete()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            if self._is_picking or (self._error and self._can_complete):
                self._complete()
            else:
                self.submit()
        elif key == _Key.Key_Escape:
            self.rejected.emit()
        else:
            return False
        return True

    @property
    def _chosen(self) -> Completion | None:
        return self._offers[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    @property
    def _can_complete(self) -> bool:
        chosen = self._chosen
        return bool(chosen and self.line.text()[chosen.start : chosen.end] != chosen.text)

    def _offer(self) -> None:
        text, workspace = self.line.text(), self._workspace
        columns = workspace.document.table.columns
        self._offers = completions(text, self.line.position, columns, workspace.locale)
        self._is_picking = False
        self.list.clear()
        self.list.setVisible(bool(self._offers))
        self.list.addItems([one_line(offer.label) for offer in self._offers])
        if self._offers and self._offers[0].start < self._offers[0].end:
            self.list.setCurrentRow(0)
        self._explain()

    def _complete(self) -> None:
        if chosen := self._chosen:
            self.line.select(chosen.start, chosen.end)
            self.line.insert(chosen.text)
            self.line.setFocus()

    def _explain(self, insist: bool = False) -> None:
        """What is merely unfinished is no mistake until Enter is pressed."""
        text, error, chosen = self.line.text(), self._error, self._chosen
        position, workspace = self.line.position, self._workspace
        is_unfinished = error and (
            error.end >= len(text[:position].rstrip())
            or text[error.start : error.end] == "("
            or self._can_complete
        )
        shown = error if insist or not is_unfinished else None
        self.line.span = (shown.start, shown.end) if shown else None
        self.line.update()
        if shown:
            self.say(str(shown), "error")
        elif chosen and chosen.help:
            self.say(chosen.help)
        elif self._can_complete:
            self.say(_("Tab completes the name."))
        else:
            self.say(call_help(text, position, workspace.document.table.columns, workspace.locale))
