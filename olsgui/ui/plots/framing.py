"""Keeps an editable plot's axes on its data, until the user takes them over."""

import numpy as np
from PySide6.QtCore import QObject, QTimer

from olsgui.model.types import Floats
from olsgui.ui.plots.editing import EditablePlot
from olsgui.ui.plots.plot import Range, padded

_MARGIN = 0.12  # leaves room to click beyond the data
_TYPING_MILLISECONDS = 600
_LEAST_SHARE = 0.4  # of an axis that typed data should fill


class Framing(QObject):
    def __init__(self, plot: EditablePlot) -> None:
        super().__init__(plot)
        self._plot = plot
        self.landmarks: list[tuple[float, float]] = []  # kept in sight, as the points are
        self._axes_shown: object = None
        self._typed_shown: object = None
        self._follows_data = True
        # On the way to 90, a field holds 9: the axes wait for the typing to end.
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._pause.timeout.connect(self._follow_data)
        plot.moved_by_user.connect(self.hold)

    def hold(self) -> None:
        self._follows_data = False

    def zoom_to_fit(self) -> None:
        self._follows_data = True
        self._plot.set_ranges(*self._data_ranges())

    def update(self, axes: object, typed: object, opened: bool) -> None:
        """`axes` stands for what the axes measure, and `typed` for what places the landmarks."""
        if self._plot.is_editing or self._plot.workspace.in_gesture:
            return
        if opened or axes != self._axes_shown:
            self.zoom_to_fit()
        elif typed != self._typed_shown:
            self._pause.start()
        else:
            self._follow_data()
        self._axes_shown, self._typed_shown = axes, typed

    def _follow_data(self) -> None:
        if self._follows_data and not self._plot.workspace.in_gesture and self._is_ill_framed():
            self.zoom_to_fit()

    def _extents(self) -> tuple[Floats, Floats]:
        """The least and greatest x and y of each cloud, and the landmarks."""
        corners = [corner for cloud in self._plot.clouds for corner in cloud.corners]
        x, y = np.array(corners + self.landmarks, float).reshape(-1, 2).T
        return x, y

    def _data_ranges(self) -> tuple[Range, Range]:
        x, y = self._extents()
        projection = self._plot.projection
        if projection and projection.x.levels:
            return (-0.6, len(projection.x.levels) - 0.4), padded(y, _MARGIN)
        margin = _MARGIN if projection and len(projection.design.rows) <= 100 else _MARGIN / 3
        return padded(x, margin), padded(y, margin)

    def _is_ill_framed(self) -> bool:
        """Whether some data is out of sight, or typed data fills too little of the plot."""
        x, y = self._extents()
        frame = self._plot.frame
        if not frame.shows(x, y).all():
            return True
        if not len(x) or self._plot.workspace.document.table.marks.any():
            return False
        pairs = ((x, frame.x_range), (y, frame.y_range))
        return any(
            0 < np.ptp(values) < _LEAST_SHARE * (high - low) for values, (low, high) in pairs
        )
