"""Drawing in three dimensions with QPainter, and labels that keep out of each other's way."""

from dataclasses import dataclass
from math import atan2, cos, radians, sin

import numpy as np
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from olsgui.model.types import Floats
from olsgui.ui.plots.batches import draw_lines, polygon
from olsgui.ui.plots.canvas import Canvas, Frame
from olsgui.ui.theme import colors, translucent
from olsgui.ui.typeset.boxes import Box, paint

_TURNS = np.radians([0, *(side * turn for turn in range(20, 181, 20) for side in (1, -1))])
_GAPS = np.array([5, 13, 24, 40, 62])  # from a label to what it names, in units
_PLACES = np.reshape(np.meshgrid(_TURNS, _GAPS), (2, -1))
_INK_STEP = 6  # units between the spots that stand for a line when labels avoid it


@dataclass(frozen=True)
class Angle:
    """Where the eye is, in degrees: round the vertical axis, and above the floor."""

    azimuth: float
    elevation: float

    @property
    def matrix(self) -> Floats:
        """From space to across and down the screen, without perspective."""
        turn, tilt = radians(self.azimuth), radians(self.elevation)
        down = [-sin(turn) * sin(tilt), -cos(turn) * sin(tilt), -cos(tilt)]
        return np.array([[cos(turn), -sin(turn), 0], down]).T


class Sketch:
    """Draws one frame, and records where it drew so that labels can avoid those places."""

    def __init__(self, painter: QPainter, size: Floats, matrix: Floats, offset: Floats) -> None:
        self.painter, self._size, self._matrix, self._offset = painter, size, matrix, offset
        width, height = size.tolist()
        self.canvas = Canvas(painter, Frame((0, width), (-height, 0), width, height))
        self.unit = self.canvas.unit
        self._ink = [np.zeros((0, 2))]
        self.label_areas = np.zeros((0, 4))  # left, top, right, bottom

    def pixels(self, points: Floats) -> Floats:
        return points @ self._matrix + self._offset

    def fill(self, corners: Floats, color: QColor, edge: QPen | None = None) -> None:
        self.painter.setPen(edge or Qt.PenStyle.NoPen)
        self.painter.setBrush(color)
        self.painter.drawPolygon(polygon(self.pixels(corners)))

    def segments(self, starts: Floats, ends: Floats, pen: QPen) -> None:
        """Draws background lines, which labels may cover."""
        lines = np.hstack([self.pixels(starts), self.pixels(ends)])
        self.painter.setPen(pen)
        draw_lines(self.painter, lines)

    def line(self, start: Floats, end: Floats, pen: QPen) -> None:
        self.segments(start[None], end[None], pen)
        self.keep_clear(start, end)

    def arrow(self, start: Floats, end: Floats, color: str, width: float) -> None:
        tail, tip = self.pixels(start), self.pixels(end)
        length = float(np.hypot(*(tip - tail)))
        if length < 1:
            return
        head = (tip - tail) / length * min((5 + 3 * width) * self.unit, 0.6 * length)
        wing = 0.36 * head[::-1] * [1, -1]
        self.painter.setPen(self.canvas.pen(color, width))
        self.painter.drawLine(QLineF(*tail, *(tip - 0.75 * head)))
        corners = (tip, tip - head + wing, tip - 0.8 * head, tip - head - wing)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(color))
        self.painter.drawPolygon(polygon(np.array(corners)))
        self.keep_clear(start, end)

    def keep_clear(self, start: Floats, end: Floats, faint: bool = False) -> None:
        ends, step = self.pixels(np.array([start, end])), _INK_STEP * self.unit * (1 + 2 * faint)
        spots = min(int(np.hypot(*(ends[1] - ends[0])) / step), 400)
        self._ink.append(np.linspace(ends[0], ends[1], spots + 2))

    def write(self, box: Box, left: float, top: float) -> None:
        paint(self.painter, box, left, top + box.up, colors())
        area = [left, top, left + box.width, top + box.height]
        self.label_areas = np.concatenate([self.label_areas, [area]])

    def label(self, box: Box, point: Floats, away_from: Floats) -> None:
        """Beside the point, on the far side from another if there is room there."""
        anchor, (turns, gaps) = self.pixels(point), _PLACES
        across, down = anchor - self.pixels(away_from)
        half = np.array([box.width, box.height]) / 2
        centres = self._beside(anchor, atan2(down, across) + turns, gaps, half)
        low, high = (centres + side * (half + 2 * self.unit) for side in (-1, 1))
        taken, ink = self.label_areas, np.concatenate(self._ink)
        cost = 1000 * _overlaps(low, high, taken[:, :2], taken[:, 2:]) + 7 * np.abs(turns)
        best = int((cost + 20 * _overlaps(low, high, ink, ink) + 1.5 * gaps).argmin())
        if gaps[best] > _GAPS[1]:
            self.painter.setPen(self.canvas.pen(translucent(colors().muted, 0.6), 0.8))
            self.painter.drawLine(QLineF(*anchor, *np.clip(anchor, low[best], high[best])))
        self.write(box, *(centres[best] - half))

    def ticks(self, boxes: list[Box], points: Floats, outwards: Floats) -> None:
        """Labels in a row, each left out rather than moved where there is no room."""
        across, down = outwards @ self._matrix
        halves = np.array([(box.width, box.height) for box in boxes]).reshape(-1, 2) / 2
        centres = self._beside(
            self.pixels(points), np.array([atan2(down, across)]), _GAPS[:1], halves
        )
        margin = 2 * self.unit
        for box, (left, top) in zip(boxes, (centres - halves).tolist(), strict=True):
            right, bottom = left + box.width + margin, top + box.height + margin
            if not any(
                left - margin < x2 and right > x1 and top - margin < y2 and bottom > y1
                for x1, y1, x2, y2 in self.label_areas.tolist()
            ):
                self.write(box, left, top)

    def _beside(self, anchors: Floats, headings: Floats, gaps: Floats, halves: Floats) -> Floats:
        """The centres of labels of these half sizes, kept within the picture."""
        ways = np.array([np.cos(headings), np.sin(headings)]).T
        centres = anchors + ways * gaps[:, None] * self.unit + (1.6 * ways).clip(-1, 1) * halves
        return centres.clip(halves + 2, np.maximum(self._size - halves - 2, halves + 2))


def _overlaps(low: Floats, high: Floats, other_low: Floats, other_high: Floats) -> Floats:
    """How many of the other rectangles each rectangle meets."""
    meets = [
        (low[:, i] < other_high[:, i, None]) & (high[:, i] > other_low[:, i, None]) for i in (0, 1)
    ]
    return (meets[0] & meets[1]).sum(axis=0)
