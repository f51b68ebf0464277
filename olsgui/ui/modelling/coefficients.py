"""The table of coefficients, in which a term of several columns folds to one line."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from olsgui.explain.modelling.table import TermLines
from olsgui.explain.statistics import Figure
from olsgui.i18n import _
from olsgui.ui.theme import colors, translucent
from olsgui.ui.widgets.painted_table import PaintedCell, PaintedTable

_FEW_LINES = 9  # beyond these, curves start folded as categories do, and lines are set closer
_INDENT = "\u2800" * 2  # blank, but kept where white space is tidied away


class CoefficientTable(PaintedTable):
    """Up and Down go from one folding line to the next, and Space or Enter folds it."""

    name_lines = 9
    cursor_moved = Signal(int)  # to this height

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Coefficients"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.opened: dict[tuple[int, ...], bool] = {}  # as the user left them
        self._header: Sequence[Figure] = ()
        self._terms: Sequence[TermLines] = ()
        self._headings: dict[int, TermLines] = {}  # by line
        self._opens_curves = True
        self._current = 0  # among the headings

    def present(self, header: Sequence[Figure], terms: Sequence[TermLines]) -> None:
        self._header, self._terms, self._headings = header, terms, {}
        curves = (term.lines for term in terms if term.heading and not term.is_category)
        self._opens_curves = len(terms) + sum(map(len, curves)) <= _FEW_LINES
        self._gap = 0.7 if self._is_long else 1.6
        scheme, rows = colors(), list[list[PaintedCell]]()
        for term in terms:
            is_open = self._is_open(term)
            if term.heading:
                self._headings[len(rows) + 1] = term
                name, size, *tests = term.heading
                text = f"{'▾' if is_open else '▸'} {name.text}"
                first = PaintedCell(text, name.tip), PaintedCell(size.text, size.tip, scheme.muted)
                rows.append([*first, *(PaintedCell(each.text, each.tip) for each in tests)])
            for name, estimate, *rest in term.lines if is_open else ():
                first = (
                    PaintedCell(_INDENT * bool(term.heading) + name.text, name.tip),
                    PaintedCell(estimate.text, estimate.tip, scheme.fitted),
                )
                rows.append([*first, *(PaintedCell(each.text, each.tip) for each in rest)])
        self.set_rows([PaintedCell(each.text, each.tip) for each in header], rows)

    def line_box(self, line: int) -> QRect:
        """The header is line 0."""
        return QRect(0, line * self._row_height, self.width(), self._row_height)

    @property
    def _row_height(self) -> int:
        return round(self.fontMetrics().height() * (1.15 if self._is_long else 1.3))

    @property
    def _is_long(self) -> bool:
        return len(self._terms) > _FEW_LINES

    def _is_open(self, term: TermLines) -> bool:
        return not term.heading or self.opened.get(
            term.key, self._opens_curves and not term.is_category
        )

    def _toggle(self, line: int) -> None:
        term, self._current = self._headings[line], list(self._headings).index(line)
        self.opened[term.key] = not self._is_open(term)
        self.present(self._header, self._terms)

    def _line_at(self, event: QMouseEvent) -> int:
        return int(event.position().y() // self._row_height)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shape = Qt.CursorShape
        folds = self._line_at(event) in self._headings
        self.setCursor(shape.PointingHandCursor if folds else shape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._line_at(event) in self._headings:
            self._toggle(self._line_at(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, lines = Qt.Key(event.key()), list(self._headings)
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(key, 0)
        if lines and key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._toggle(lines[min(self._current, len(lines) - 1)])
        elif step and 0 <= self._current + step < len(lines):
            self._current += step
            self.cursor_moved.emit(self.line_box(lines[self._current]).center().y())
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, lines = colors(), list(self._headings)
        with QPainter(self) as painter:
            for line in range(2, len(self.rows), 2):
                painter.fillRect(self.line_box(line), translucent(scheme.grid, 0.55))
            if lines and self.hasFocus():
                line = lines[min(self._current, len(lines) - 1)]
                painter.fillRect(self.line_box(line), QColor(scheme.selection))
        super().paintEvent(event)
