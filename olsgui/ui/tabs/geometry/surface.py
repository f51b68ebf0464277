"""The data of two predictors in a box, with the fitted surface and each residual."""

from itertools import product
from math import ceil, floor

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from olsgui.analysis.rounding import round_step
from olsgui.document.fit import Fit
from olsgui.document.table import among
from olsgui.explain.names import value_text
from olsgui.i18n import _
from olsgui.model.thinning import thinned
from olsgui.model.types import Floats, Ints
from olsgui.ui.plots.box_selection import BoxSelection, is_adding
from olsgui.ui.plots.plot import padded
from olsgui.ui.plots.points import Cloud, Marker, data_marker
from olsgui.ui.tabs.geometry.rotatable_view import RotatableView
from olsgui.ui.tabs.geometry.sketch import Angle, Sketch
from olsgui.ui.theme import colors, translucent
from olsgui.workspace.workspace import Workspace

_MOST_POINTS, _MESH, _TICKS = 2000, 9, 6
_BOX = np.array([1.0, 1.0, 0.8])
_SQUARE = np.array([[0.0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]])
_OPEN = 0.25  # on screen, a surface of less area than this is seen too nearly edge on
_REACH = 11  # pixels from a point within which a click is on it


def has_surface(fit: Fit) -> bool:
    variables = fit.design.variables
    return len(variables) == 2 and not any(variable.is_category for variable in variables)


class SurfaceView(RotatableView):
    first_angle = Angle(-32, 20)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._selecting: BoxSelection | None = None
        self._adds = False  # whether Shift or Ctrl was down at the press
        self.setAccessibleName(_("The data and the fit in three dimensions"))

    def present(self, fit: Fit, afresh: bool) -> None:
        """The box keeps its size during a drag. `afresh` also finds a good angle."""
        design, workspace = fit.design, self._workspace
        self._design, self._variables = design, (*design.variables, design.y_variable)
        ids = design.document.table.row_ids[design.rows]
        chosen = np.flatnonzero(among(ids, workspace.selection))
        chosen = thinned(chosen, _MOST_POINTS)
        rows = np.union1d(np.arange(0, len(ids), ceil(len(ids) / _MOST_POINTS)), chosen)
        self.row_ids, self._chosen = ids[rows], np.isin(rows, chosen)
        points = np.column_stack([design.inputs[v.column][rows] for v in self._variables])
        feet = np.column_stack([points[:, :2], fit.in_y_units(fit.fitted[rows])])
        sweeps = (np.linspace(values.min(), values.max(), _MESH) for values in points.T[:2])
        grid = np.array(list(product(*sweeps)))
        heights = fit.predict(dict(zip((v.column for v in design.variables), grid.T, strict=True)))
        mesh = np.column_stack([grid, np.minimum(fit.in_y_units(heights), 1e150)])
        if afresh or not workspace.in_gesture:
            self._low, self._high = np.array([padded(v) for v in np.vstack([points, mesh]).T]).T
        self.points, self._feet = self._placed(points), self._placed(feet)
        self._mesh = self._placed(mesh).reshape(_MESH, _MESH, 3)
        self._ticks = [self._ticks_along(axis) for axis in range(3)]
        self.margins = (1 + 0.45 * max(map(len, self._ticks[2][0]), default=0), 1.6, 1.4, 2.2)
        if afresh:
            angles = (Angle(SurfaceView.first_angle.azimuth + 90 * i, 20) for i in range(4))
            self.angle = self.first_angle = max(angles, key=lambda a: min(self._facing(a), _OPEN))
        self.update()

    def extent(self) -> Floats:
        return np.vstack([_SQUARE, _SQUARE + _BOX * [0, 0, 1]])

    def clicked(self, pixel: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        matrix, offset = self.camera()
        distances = np.hypot(*(self.points @ matrix + offset - pixel.toTuple()).T)
        chosen = self.row_ids[[distances.argmin()] if distances.min() <= _REACH else []]
        if is_adding(modifiers):
            chosen = np.setxor1d(self._workspace.selection, chosen)
        self._workspace.select(chosen)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._adds = is_adding(event.modifiers())
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """With Shift or Ctrl, a drag selects rather than turns."""
        is_beginning = not self._is_turning and self.is_drag(event.position())
        if self._pressed and is_beginning and self._adds:
            self._selecting = BoxSelection(self._workspace, self._rows_in, self._pressed[0], True)
            self._pressed = None
        if self._selecting:
            self._selecting.stretch(event.position())
            self.update()
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._selecting and event.button() == Qt.MouseButton.LeftButton:
            self._selecting.finish()
            self._selecting = None
            self.update()
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._selecting and event.key() == Qt.Key.Key_Escape:
            self._selecting.cancel()
            self._selecting = None
            self.update()
        else:
            super().keyPressEvent(event)

    def _rows_in(self, area: QRectF) -> list[Ints]:
        """Of all the fit's rows, and not only of the sample that stands for them."""
        design, (matrix, offset) = self._design, self.camera()
        points = np.column_stack([design.inputs[v.column] for v in self._variables])
        across, down = (self._placed(points) @ matrix + offset).T
        inside = (across >= area.left()) & (across <= area.right())
        inside &= (down >= area.top()) & (down <= area.bottom())
        return [design.document.table.row_ids[design.rows[inside]]]

    def draw(self, sketch: Sketch) -> None:
        scheme = colors()
        self._draw_walls(sketch)
        is_above = self.points[:, 2] >= self._feet[:, 2]
        in_front = is_above == (self._facing(self.angle) > 0)
        self._draw_points(sketch, np.flatnonzero(~in_front))
        mesh = self._mesh
        rim = np.vstack([mesh[0], mesh[:, -1], mesh[-1, ::-1], mesh[::-1, 0]])
        sketch.fill(rim, translucent(scheme.surface, 0.35))
        sketch.fill(rim, translucent(scheme.fitted, 0.2), sketch.canvas.pen(scheme.fitted, 1.4))
        pen = sketch.canvas.pen(translucent(scheme.fitted, 0.35), 0.8)
        for lines in (mesh, mesh.swapaxes(0, 1)):
            sketch.segments(lines[:, :-1].reshape(-1, 3), lines[:, 1:].reshape(-1, 3), pen)
        self._draw_points(sketch, np.flatnonzero(in_front))
        ring = Marker(None, scheme.text, self._marker().radius + 3.5, outline_width=1.8)
        self._draw_cloud(sketch, self.points[self._chosen], ring)
        self._write_axes(sketch)
        if self._selecting:
            self._selecting.paint(sketch.canvas.painter)

    def _placed(self, points: Floats) -> Floats:
        return (points - self._low) / (self._high - self._low) * _BOX

    def _facing(self, angle: Angle) -> float:
        """The area of the surface on screen: negative where it is seen from beneath."""
        mesh = self._mesh
        sides = np.array([mesh[0, -1], mesh[-1, 0]]) - mesh[0, 0]
        return float(np.linalg.det(sides @ angle.matrix))

    def _marker(self) -> Marker:
        return data_marker(colors().y, colors().surface, 2 * len(self.points))

    def _draw_points(self, sketch: Sketch, rows: Ints) -> None:
        points, feet, scheme = self.points[rows], self._feet[rows], colors()
        few = len(self.points) <= 100
        opacity, width = (1, 1.8) if few else (0.3, 1 / sketch.unit)
        sketch.segments(
            points, feet, sketch.canvas.pen(translucent(scheme.residual, opacity), width)
        )
        if few:
            self._draw_cloud(sketch, feet, Marker(scheme.fitted, None, 2.2))
        self._draw_cloud(sketch, points, self._marker())

    def _draw_cloud(self, sketch: Sketch, points: Floats, marker: Marker) -> None:
        across, down = sketch.pixels(points).T
        Cloud(across, -down, marker).draw(sketch.canvas)

    def _ticks_along(self, axis: int) -> tuple[list[str], Floats]:
        """Round values, and how far along the box each is."""
        low, high = self._low[axis], self._high[axis]
        step = max(round_step((high - low) / _TICKS), self._variables[axis].is_date)
        values = [index * step for index in range(ceil(low / step), floor(high / step) + 1)]
        texts = [value_text(self._variables[axis], v, self._workspace.locale) for v in values]
        return texts, (np.array(values) - low) / (high - low) * _BOX[axis]

    def _far_corner(self) -> Floats:
        return _SQUARE[(_SQUARE @ Angle(self.angle.azimuth, 45).matrix)[:, 1].argmin()]

    def _draw_walls(self, sketch: Sketch) -> None:
        """The floor and the two walls behind the data."""
        scheme, far, sides = colors(), self._far_corner(), np.diag(_BOX)
        for normal, (first, second) in enumerate(((1, 2), (0, 2), (0, 1))):
            start = sides[normal] * far[normal]
            wall = start + _SQUARE[:, :2] @ sides[[first, second]]
            sketch.fill(wall, translucent(scheme.grid, 0.4), sketch.canvas.pen(scheme.border, 1))
            for along, across in ((first, second), (second, first)):
                starts = start + np.outer(self._ticks[along][1], np.eye(3)[along])
                sketch.segments(
                    starts, starts + sides[across], sketch.canvas.pen(scheme.border, 0.6)
                )

    def _write_axes(self, sketch: Sketch) -> None:
        near, sides = _SQUARE[2] - self._far_corner(), np.eye(3)
        leftmost = _SQUARE[sketch.pixels(_SQUARE)[:, 0].argmin()]
        starts = near * sides[1], near * sides[0], leftmost
        outwards = (2 * near - 1) * sides[1], (2 * near - 1) * sides[0], leftmost - _SQUARE.mean(0)
        top = leftmost + _BOX * sides[2]
        sketch.label(self.small.name(self._variables[2].name, "y", 14), top, leftmost)
        for axis, (texts, places) in enumerate(self._ticks):
            boxes = [self.small.upright(text, "muted") for text in texts]
            sketch.ticks(boxes, starts[axis] + np.outer(places, sides[axis]), outwards[axis])
        for axis, variable in enumerate(self._variables[:2]):
            middle = starts[axis] + sides[axis] / 2
            sketch.keep_clear(starts[axis], starts[axis] + sides[axis])
            spot = middle + 0.22 * outwards[axis]
            sketch.label(self.small.name(variable.name, "text", 10), spot, spot + sides[2])
