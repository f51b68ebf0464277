"""Highlights behind the mathematics, and the callout that shows an entry's arithmetic."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from olsgui.ui.theme import colors, translucent
from olsgui.ui.typeset.boxes import Box, paint


def paint_highlight(painter: QPainter, areas: list[QRectF], color: str, em: int) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(color))
    for area in areas:
        painter.drawRoundedRect(area.adjusted(1, 0, -1, 0), em / 4, em / 4)


def paint_callout(
    painter: QPainter, box: Box, spot: QRectF, avoid: list[QRectF], view: QRectF, em: int
) -> None:
    theme = colors()
    size = QSizeF(round(box.width + 1.2 * em), round(box.height + 0.7 * em))
    rect = _placed(size, spot, avoid, view.adjusted(2, 2, -2, -3), em / 3).translated(0.5, 0.5)
    pen = QPen(QColor(theme.warning), max(1, em // 14))
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(spot.toRect()).translated(0.5, 0.5), em / 4, em / 4)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(translucent("black", 0.05))
    for spread in (1, 2, 3):
        shadow = rect.adjusted(-spread, 2 - spread, spread, 1 + spread)
        painter.drawRoundedRect(shadow, em / 2, em / 2)
    painter.setPen(pen)
    painter.setBrush(QColor(theme.surface))
    painter.drawRoundedRect(rect, em / 3, em / 3)
    paint(
        painter, box, round(rect.left() + 0.6 * em), round(rect.top() + 0.35 * em + box.up), theme
    )


def _placed(size: QSizeF, spot: QRectF, avoid: list[QRectF], view: QRectF, gap: float) -> QRectF:
    """Where the callout goes: near the entry, in view, and covering the least of `avoid`."""
    width, height = size.width(), size.height()
    xs, ys = [spot.center().x() - width / 2], [spot.center().y() - height / 2]
    for area in (spot, *avoid):
        xs += [area.right() + 2 * gap, area.left() - 2 * gap - width]
        ys += [area.bottom() + gap, area.top() - gap - height]

    def within(x: float, y: float) -> QRectF:
        x = max(min(x, view.right() - width), view.left())
        return QRectF(
            round(x), round(max(min(y, view.bottom() - height), view.top())), width, height
        )

    def cost(rect: QRectF) -> float:
        overlaps = [rect.intersected(area) for area in (spot, spot, spot, *avoid)]
        offset = rect.center() - spot.center()
        return sum(o.width() * o.height() for o in overlaps) + abs(offset.x()) + 2 * abs(offset.y())

    return min((within(x, y) for x in xs for y in ys), key=cost)
