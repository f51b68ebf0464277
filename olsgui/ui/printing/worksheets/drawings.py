"""What is ruled on a worksheet: the grid to plot on, and room to write."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from olsgui.analysis.practice_problems import LARGEST_X, LARGEST_Y
from olsgui.document.fit import Fit
from olsgui.explain.steps.letters import LETTERS
from olsgui.i18n import _
from olsgui.ui.theme import LIGHT, MATH_FAMILY, scaled

_RULING = "#b9c0c9"  # the theme's is too faint to survive a photocopier
_AXIS_ROOM = 24
_CENTRED = Qt.AlignmentFlag.AlignCenter


def draw_grid(painter: QPainter, area: QRectF, answer: Fit | None = None) -> None:
    """Draws the grid that all versions share. An `answer` adds its points, line and residuals."""
    frame = area.adjusted(_AXIS_ROOM, _AXIS_ROOM * 0.8, -_AXIS_ROOM * 0.8, -_AXIS_ROOM)

    def at(x: float, y: float) -> QPointF:
        across, up = x / LARGEST_X * frame.width(), y / LARGEST_Y * frame.height()
        return frame.bottomLeft() + QPointF(across, -up)

    def write(point: QPointF, dx: float, dy: float, text: str) -> None:
        painter.drawText(QRectF(point.x() + dx - 15, point.y() + dy - 10, 30, 20), _CENTRED, text)

    painter.setPen(QPen(QColor(_RULING), 0.5))
    painter.drawLines([QLineF(at(x, 0), at(x, LARGEST_Y)) for x in range(LARGEST_X + 1)])
    painter.drawLines([QLineF(at(0, y), at(LARGEST_X, y)) for y in range(LARGEST_Y + 1)])
    painter.setPen(QPen(QColor(LIGHT.text), 1))
    painter.drawPolyline([frame.topLeft(), frame.bottomLeft(), frame.bottomRight()])
    font = painter.font()
    painter.setFont(scaled(font, 0.8))
    for x in range(LARGEST_X + 1):
        write(at(x, 0), 0, 11, str(x))
    for y in range(0, LARGEST_Y + 1, 2):
        write(at(0, y), -12, 0, str(y))
    italic = scaled(font, 1.2, MATH_FAMILY)
    italic.setItalic(True)
    painter.setFont(italic)
    write(frame.bottomRight(), 12, -2, LETTERS.x)
    write(frame.topLeft(), 0, -14, LETTERS.y)
    painter.setFont(font)
    if answer is None:
        return

    intercept, slope = map(float, answer.statistics.solution.beta)
    points = [at(x, y) for x, y in zip(answer.design.columns[0], answer.design.y, strict=True)]
    painter.save()
    painter.setPen(QPen(QColor(LIGHT.residual), 1.4))
    for point, fitted in zip(points, answer.fitted, strict=True):
        painter.drawLine(point, QPointF(point.x(), at(0, fitted).y()))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(LIGHT.y))
    for point in points:
        painter.drawEllipse(point, 3.2, 3.2)
    painter.setClipRect(frame)
    painter.setPen(QPen(QColor(LIGHT.fitted), 1.6))
    painter.drawLine(at(0, intercept), at(LARGEST_X, intercept + slope * LARGEST_X))
    painter.restore()


def draw_name_line(painter: QPainter, area: QRectF) -> None:
    for word, start, end in ((_("Name"), 0, 0.62), (_("Date"), 0.66, 1)):
        left, bottom = area.width() * start, area.bottom() - 4
        painter.setPen(QColor(LIGHT.text))
        painter.drawText(QPointF(left, bottom), word)
        left += painter.fontMetrics().horizontalAdvance(f"{word}  ")
        painter.setPen(QPen(QColor(LIGHT.muted), 0.6))
        painter.drawLine(QLineF(left, bottom, area.width() * end, bottom))


def draw_working_space(painter: QPainter, area: QRectF) -> None:
    painter.setPen(QColor(LIGHT.muted))
    painter.setFont(scaled(painter.font(), 0.85))
    painter.drawText(area.adjusted(8, 5, 0, 0), _("Working"))
    painter.setPen(QPen(QColor(_RULING), 0.6))
    painter.drawRoundedRect(area, 4, 4)
