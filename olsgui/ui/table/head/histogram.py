"""The popup's histogram, across which a range can be dragged."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from olsgui.analysis.column_summary import Bins
from olsgui.i18n import _
from olsgui.ui.table.head.charts import paint_bars
from olsgui.ui.theme import colors, scaled, translucent
from olsgui.ui.widgets.basic import tooltip

_Align = Qt.AlignmentFlag


class RangeHistogram(QWidget):
    dragged = Signal(object, object)  # the ends; None where the drag reached the edge

    def __init__(self, can_drag: bool) -> None:
        super().__init__()
        self.setFixedHeight(round(5.5 * self.fontMetrics().height()))
        self.setAccessibleName(_("Histogram"))
        self.setCursor(Qt.CursorShape.CrossCursor if can_drag else Qt.CursorShape.ArrowCursor)
        self._can_drag = can_drag
        self._bins: Bins | None = None
        self._end_labels = ("", "")
        self._range: tuple[float | None, float | None] = None, None
        self._drag: tuple[int, int] | None = None  # the bars pressed and reached

    def show_bins(self, bins: Bins | None, end_labels: tuple[str, str]) -> None:
        self._bins, self._end_labels, self._drag = bins, end_labels, None
        self.setVisible(bins is not None)
        self.update()

    def show_range(self, low: float | None, high: float | None) -> None:
        self._range = low, high
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (bins := self._bins):
            return
        painter, scheme = QPainter(self), colors()
        box = QRectF(self.rect().adjusted(0, 2, 0, -self.fontMetrics().height() - 1))
        low, high = self._dragged_range() if self._drag else self._range
        fills = [
            translucent(scheme.fitted, 0.8)
            if (low is None or right > low) and (high is None or _holds(left, high, bins))
            else QColor(scheme.border)
            for left, right in zip(bins.edges, bins.edges[1:], strict=False)
        ]
        paint_bars(painter, box, bins.counts.tolist(), fills)
        painter.fillRect(QRectF(0, box.bottom(), box.width(), 1), QColor(scheme.border))
        painter.setFont(scaled(self.font(), 0.85))
        painter.setPen(QColor(scheme.muted))
        for text, side in zip(self._end_labels, (_Align.AlignLeft, _Align.AlignRight), strict=True):
            painter.drawText(self.rect(), side | _Align.AlignBottom, text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._can_drag:
            QToolTip.showText(event.globalPos(), tooltip(_("Drag across the bars to keep.")), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._can_drag and event.button() == Qt.MouseButton.LeftButton:
            self._drag = (self._bar_at(event),) * 2
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = self._drag[0], self._bar_at(event)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            ends, self._drag = self._dragged_range(), None
            self.dragged.emit(*ends)

    def _bar_at(self, event: QMouseEvent) -> int:
        assert self._bins
        bars = len(self._bins.counts)
        return min(max(int(event.position().x() / self.width() * bars), 0), bars - 1)

    def _dragged_range(self) -> tuple[float | None, float | None]:
        assert self._bins and self._drag
        (first, last), edges = sorted(self._drag), self._bins.edges.tolist()
        high = edges[last + 1] - self._bins.is_whole
        return edges[first] if first else None, high if last + 2 < len(edges) else None


def _holds(left: float, high: float, bins: Bins) -> bool:
    return left <= high if bins.is_whole else left < high
