"""A small painted table of figures, cheap enough to follow a drag."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from olsgui.explain.names import one_line
from olsgui.ui.theme import colors, scaled
from olsgui.ui.widgets import tooltip


@dataclass(frozen=True)
class Entry:
    text: str
    tip: str = ""
    color: str | None = None
    bold: bool = False


class Grid(QWidget):
    """The first column is left-aligned and gives way; the others are right-aligned."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[Entry]] = []
        self._has_header = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_rows(
        self, header: Sequence[str | Entry], rows: Sequence[Sequence[str | Entry]]
    ) -> None:
        """An empty header takes no room."""
        self._has_header = bool(header)
        self.rows = [
            [cell if isinstance(cell, Entry) else Entry(cell) for cell in row]
            for row in ([header, *rows] if header else rows)
        ]
        self.setFixedHeight(len(self.rows) * self._row_height + 2)
        self.setAccessibleDescription("; ".join(", ".join(e.text for e in r) for r in self.rows))
        self.update()

    @property
    def _row_height(self) -> int:
        return round(self.fontMetrics().height() * 1.3)

    def _font(self, bold: bool) -> QFont:
        font = scaled(self.font(), 1, bold=bold)
        font.setFeature(QFont.Tag("tnum"), 1)
        return font

    def _edges(self) -> list[int]:
        """Where each column starts, and where the last ends."""
        metrics = {bold: QFontMetrics(self._font(bold)) for bold in (False, True)}
        gap = self.fontMetrics().height() * 3 // 4
        edges = [self.width()]
        for index in reversed(range(1, max(map(len, self.rows), default=0))):
            cells = (row[index] for row in self.rows if index < len(row))
            widest = max(metrics[cell.bold].horizontalAdvance(cell.text) for cell in cells)
            edges.append(edges[-1] - widest - gap)
        return [0, *reversed(edges)]

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, edges, height = colors(), self._edges(), self._row_height
        with QPainter(self) as painter:
            if self._has_header:
                painter.setPen(QColor(scheme.border))
                painter.drawLine(0, height - 1, self.width(), height - 1)
            first = event.rect().top() // height
            for index, row in enumerate(
                self.rows[first : event.rect().bottom() // height + 1], first
            ):
                plain = scheme.muted if self._has_header and index == 0 else scheme.text
                for place, (entry, left, right) in enumerate(
                    zip(row, edges, edges[1:], strict=False)
                ):
                    painter.setFont(self._font(entry.bold))
                    painter.setPen(QColor(entry.color or plain))
                    side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
                    text = painter.fontMetrics().elidedText(
                        one_line(entry.text), Qt.TextElideMode.ElideMiddle, right - left
                    )
                    box = QRect(left, index * height, right - left, height)
                    painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter, text)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        index = event.pos().y() // self._row_height
        place = sum(edge <= event.pos().x() for edge in self._edges()[1:])
        if index < len(self.rows) and place < len(row := self.rows[index]):
            text = row[place].tip or row[0].tip or row[place].text
            QToolTip.showText(event.globalPos(), tooltip(text), self)
        return True
