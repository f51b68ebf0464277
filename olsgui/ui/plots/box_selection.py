"""Selecting rows by dragging a box around their points."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from olsgui.model.types import Ints
from olsgui.ui.theme import colors, translucent
from olsgui.workspace.workspace import Workspace

_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_MOST_ROWS_LIVE = 5000  # more are selected at the release, so that the box keeps up with the mouse


def is_adding(modifiers: Qt.KeyboardModifier) -> bool:
    """Whether a click or a box keeps what is already selected."""
    return bool(modifiers & _ADDING)


class BoxSelection:
    """One drag. `rows_in` gives the ids of the rows within an area of pixels, in any parts."""

    def __init__(
        self,
        workspace: Workspace,
        rows_in: Callable[[QRectF], Iterable[Ints]],
        start: QPointF,
        adds: bool,
    ) -> None:
        self._workspace, self._rows_in, self._start = workspace, rows_in, start
        self._before = workspace.selection
        self._kept = self._before if adds else self._before[:0]
        self._area = QRectF(start, start)

    def stretch(self, to: QPointF) -> None:
        self._area = QRectF(self._start, to).normalized()
        if len(self._workspace.document.table) <= _MOST_ROWS_LIVE:
            self.finish()

    def finish(self) -> None:
        self._workspace.select(_union([self._kept, *self._rows_in(self._area)]))

    def cancel(self) -> None:
        self._workspace.select(self._before)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(colors().fitted), 1))
        painter.setBrush(translucent(colors().fitted, 0.1))
        painter.drawRect(self._area.translated(0.5, 0.5))


def _union(parts: list[Ints]) -> Ints:
    """Row ids are small whole numbers, so this needs no sort."""
    is_present = np.zeros(max(part.max(initial=-1) for part in parts) + 1, bool)
    for part in parts:
        is_present[part] = True
    return np.flatnonzero(is_present)
