"""What painted widgets share: text in boxes, kept pixmaps and small marks."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from olsgui.ui.theme import colors


def clear_pixmap(pixels: QSize, ratio: float) -> QPixmap:
    pixmap = QPixmap(pixels)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def paint_tick(painter: QPainter, box: QRect, is_ticked: bool, is_strong: bool = False) -> None:
    """A tick box at the left of a line. A strong one is filled, as a check box is."""
    scheme, unit = colors(), painter.fontMetrics().height() / 16
    middle = box.top() + box.height() / 2
    tick = QRectF(box.left() + 5.5 * unit, middle - 6.5 * unit, 12 * unit, 12 * unit)
    is_filled = is_ticked and is_strong
    edge = scheme.fitted if is_filled else scheme.border if is_ticked else scheme.muted
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge), unit))
    painter.setBrush(QColor(scheme.fitted) if is_filled else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(tick, 3 * unit, 3 * unit)
    if is_ticked:
        color = QColor(scheme.surface if is_filled else scheme.muted)
        painter.setPen(QPen(color, 1.5 * unit, c=Qt.PenCapStyle.RoundCap))
        corners = (QPointF(3, 6.3), QPointF(5.2, 8.5), QPointF(9, 3.8))
        painter.drawPolyline([tick.topLeft() + corner * unit for corner in corners])
    painter.restore()


def paint_funnel(painter: QPainter, centre: QPointF, color: QColor) -> None:
    """The sign of a filter."""
    unit = painter.fontMetrics().height() / 14
    corners = ((-5, -4), (5, -4), (1.2, 0.5), (1.2, 4.5), (-1.2, 3.3), (-1.2, 0.5))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawPolygon([centre + QPointF(*corner) * unit for corner in corners])
    painter.restore()
