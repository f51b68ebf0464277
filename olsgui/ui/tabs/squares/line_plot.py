"""The points, which can still be edited, and the student's line with its three handles."""

from math import hypot

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from olsgui.analysis.rounding import round_step, snapped
from olsgui.i18n import _
from olsgui.model.loss import Line, height
from olsgui.model.types import Ints
from olsgui.ui.plots.box_selection import is_adding
from olsgui.ui.plots.canvas import Canvas
from olsgui.ui.plots.editing import EditablePlot, arrow_steps
from olsgui.ui.plots.points import Cloud
from olsgui.ui.tabs.squares.attempt import Attempt, line_through
from olsgui.ui.tabs.squares.painting import paint_errors, paint_handle, paint_lines
from olsgui.ui.tabs.squares.steering import Steering
from olsgui.ui.tabs.squares.words import formula
from olsgui.workspace.workspace import Workspace

LEFT, MIDDLE, RIGHT = range(3)
_MAGNET_PIXELS = 2.0
_LINE_REACH = 5  # pixels from the line within which the mouse is on it
Point = tuple[float, float]


class _Handle(QWidget):
    """A focus target for keys and screen readers. The plot draws it and takes the mouse."""

    def __init__(self, plot: "LinePlot", name: str) -> None:
        super().__init__(plot)
        self._plot = plot
        self.setAccessibleName(name)
        self.setAccessibleDescription(_("Up and Down move it; Left and Right turn the line"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._plot.redraw()
        return super().event(event)


class LinePlot(EditablePlot):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.attempt: Attempt | None = None
        self.steering = Steering(self)
        names = (
            _("Left handle of my line"),
            _("Middle handle of my line"),
            _("Right handle of my line"),
        )
        self.handles = [_Handle(self, name) for name in names]
        self._held: tuple[int, list[Point]] | None = None  # a handle, and where all three were
        self.setAccessibleName(_("Plot of the data and my line"))
        self.box.sigRangeChanged.connect(self._place_handles)
        self.box.sigResized.connect(self._place_handles)

    def show_attempt(self, attempt: Attempt, clouds: list[Cloud], rows: Ints) -> None:
        self.attempt = attempt
        is_crowded = attempt.losses.rows > 400  # many points would bury the lines

        def under(canvas: Canvas) -> None:
            paint_errors(canvas, attempt, rows)
            if not is_crowded:
                paint_lines(canvas, attempt)

        def over(canvas: Canvas) -> None:
            if is_crowded:
                paint_lines(canvas, attempt)
            for handle, point in zip(self.handles, self.handle_points(), strict=True):
                paint_handle(canvas, canvas.frame.pixel(*point), handle.hasFocus())

        self._place_handles()  # first, or moving them would have the plot painted again
        self.show_picture(clouds, under, over)
        mine = formula(attempt, attempt.mine)
        self.setAccessibleDescription(_("My line is {formula}").format(formula=mine))

    def handle_points(self) -> list[Point]:
        """On the part of the line that shows; or, where none does, at the edge that it left by."""
        if self.attempt is None:
            return []
        frame, line, inset = self.frame, self.attempt.mine, 0.9 * self.fontMetrics().height()
        left, top = frame.point(QPointF(inset, inset))
        right, bottom = frame.point(QPointF(frame.width - inset, frame.height - inset))
        if line[1] and not self._held:
            first = height(line, left)
            enters, leaves = sorted(left + (y - first) / line[1] for y in (bottom, top))
            if min(leaves, right) - max(enters, left) > (right - left) / 8:
                left, right = max(enters, left), min(leaves, right)
        across = [x for x, _y in self._held[1]] if self._held else (left, (left + right) / 2, right)
        return [(x, min(max(height(line, x), bottom), top)) for x in across]

    def draws_box(self, adds: bool) -> bool:
        return not self._held and super().draws_box(adds)

    def dragged(self, start: QPointF, last: QPointF, now: QPointF) -> None:
        if not (self._held and self.attempt and self.steering.start):
            super().dragged(start, last, now)
            return
        (index, points), frame = self._held, self.frame
        x, y = points[index]
        to = frame.pixel(x, y).y() + now.y() - start.y()
        y = frame.point(QPointF(0, min(max(to, 0), frame.height)))[1]
        if index == MIDDLE:
            line = line_through(x, y, self.steering.start[1], self._y_step)
        else:
            fixed_x, fixed_y = points[RIGHT - index]
            line = self._turned(points[RIGHT - index], (y - fixed_y) / (x - fixed_x))
        self.steering.moved.emit(self.attempt.attracted(line, _MAGNET_PIXELS * self._y_pixel))

    def clicked(self, pixel: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        if not self._held:
            super().clicked(pixel, modifiers)

    def hovered(self, pixel: QPointF | None) -> None:
        if pixel is not None and self._handle_at(pixel) is not None:
            self.viewport().setCursor(Qt.CursorShape.SizeVerCursor)
        else:
            super().hovered(pixel)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._held:
            return
        index = self._handle_at(self.to_pixel(event.position()))
        is_plain = event.button() == Qt.MouseButton.LeftButton and not is_adding(event.modifiers())
        if is_plain and self.attempt and index is not None:
            self._held, self.steering.start = (index, self.handle_points()), self.attempt.mine
            self.handles[index].setFocus()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._handle_at(self.to_pixel(event.position())) is None:
            super().mouseDoubleClickEvent(event)
        else:
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._release(keep=True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._held:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = arrow_steps(event)
        index = next((i for i, handle in enumerate(self.handles) if handle.hasFocus()), None)
        if self._held:
            if event.key() == Qt.Key.Key_Escape:
                self._release(keep=False)
        elif steps and (index is not None or not len(self.workspace.selection)):
            self._nudge(MIDDLE if index is None else index, *steps)
        else:
            super().keyPressEvent(event)

    @property
    def _y_pixel(self) -> float:
        return float(np.ptp(self.frame.y_range)) / self.frame.height

    @property
    def _y_step(self) -> float:
        return round_step(self._y_pixel)

    @property
    def _slope_step(self) -> float:
        return round_step(self._y_pixel / float(np.ptp(self.frame.x_range)))

    def _turned(self, about: Point, slope: float) -> Line:
        return line_through(*about, snapped(slope, self._slope_step), self._y_step)

    def _nudge(self, index: int, across: int, up: int) -> None:
        if self.attempt is None:
            return
        (intercept, slope), points = self.attempt.mine, self.handle_points()
        if across:
            line = self._turned(points[MIDDLE], slope + across * self._slope_step)
        elif index == MIDDLE:
            line = snapped(intercept + up * self._y_step, self._y_step), slope
        else:
            turn = up * (index - MIDDLE) * self._slope_step
            line = self._turned(points[RIGHT - index], slope + turn)
        self.steering.moved.emit(self.attempt.attracted(line, 0.499 * self._y_step * bool(up)))

    def _release(self, keep: bool) -> None:
        if self._held:
            self._held = None
            self.abandon_press()
            self.steering.end(keep)

    def _handle_at(self, pixel: QPointF) -> int | None:
        """The line itself counts as its middle handle. A point that is nearer comes first."""
        if not (self.attempt and self.box.rect().contains(pixel)):
            return None
        frame, hit, line = self.frame, self.hit(pixel), self.attempt.mine
        distances = [QLineF(pixel, frame.pixel(*p)).length() for p in self.handle_points()]
        reach = 0.9 * self.fontMetrics().height()
        if hit and self.can_edit:
            reach = min(reach, QLineF(pixel, frame.pixel(hit.x, hit.y)).length() - 2)
        if min(distances) <= reach:
            return distances.index(min(distances))
        x, y = frame.point(pixel)
        rise = line[1] * float(np.ptp(frame.x_range)) / frame.width
        is_on_line = abs(y - height(line, x)) <= _LINE_REACH * hypot(self._y_pixel, rise)
        return MIDDLE if is_on_line and not (hit and self.can_edit) else None

    def _place_handles(self) -> None:
        corner = QPoint(1, 1) * (self.fontMetrics().height() // 2)
        for handle, point in zip(self.handles, self.handle_points(), strict=False):
            centre = self.to_widget(*point).toPoint()
            handle.setGeometry(QRect(centre - corner, centre + corner))
