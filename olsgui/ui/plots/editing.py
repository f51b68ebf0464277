"""The fit plot's mouse and keyboard: add, drag, nudge and remove points."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent

from olsgui.document.editing.edits import DeleteRows, Edit
from olsgui.explain.numbers import whole_text
from olsgui.i18n import _, ngettext
from olsgui.model.types import Ints
from olsgui.ui.plots.placement import Placement, is_computed
from olsgui.ui.plots.plot import Hit, Plot
from olsgui.ui.tabs.fit.projection import Projection
from olsgui.workspace.workspace import Workspace

_Key, _Cursor = Qt.Key, Qt.CursorShape
_WAYS = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, 1),
    _Key.Key_Down: (0, -1),
}
_ACTIVATING_SECONDS = 0.25  # a press this soon after the window came forward is what brought it
_MOST_NUDGED = 1000


def arrow_steps(event: QKeyEvent) -> tuple[int, int] | None:
    """Across and up: one step, or ten with Shift."""
    way = _WAYS.get(_Key(event.key()))
    reach = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
    return way and (reach * way[0], reach * way[1])


class EditablePlot(Plot):
    axis_double_clicked = Signal()
    focus_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self._came_forward, self._shown = -np.inf, np.inf  # Qt sends events from the start
        super().__init__(workspace)
        self.projection: Projection | None = None
        self.is_editing = False  # true while an edit made here is being applied
        self._grabbed: tuple[Hit, Projection, Ints] | None = None  # and the selection before
        self._only_activates = False
        self.setAccessibleName(_("Plot of the data and the fit"))

    @property
    def can_edit(self) -> bool:
        """Not while the picture is still that of an earlier document."""
        workspace, projection = self.workspace, self.projection
        is_current = projection is not None and projection.design.document is workspace.document
        return is_current and not workspace.view.locked

    @property
    def can_add(self) -> bool:
        """Only where a click gives a value to every predictor."""
        if not (self.projection and self.can_edit):
            return False
        design, x = self.projection.design, self.projection.x
        is_free = not any(is_computed(design, variable) for variable in (x, design.y_variable))
        return is_free and len(design.variables) == 1 and x.levels != ()

    def clicked(self, pixel: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        if self.hit(pixel) or len(self.workspace.selection) or modifiers:
            super().clicked(pixel, modifiers)
        elif self.projection and self.can_add and not self._only_activates:
            self._apply(_("Add point"), Placement(self.projection, self.frame).added(pixel))

    def draws_box(self, adds: bool) -> bool:
        return adds or self.workspace.view.locked

    def dragged(self, start: QPointF, last: QPointF, now: QPointF) -> None:
        is_beginning = last == start and not self._grabbed
        if is_beginning and self.projection and self.can_edit and (hit := self.hit(start)):
            self._grabbed = hit, self.projection, self.workspace.selection
            self.workspace.select(np.array([hit.row_id]))
            self.viewport().setCursor(_Cursor.ClosedHandCursor)
        if self._grabbed is None:
            super().dragged(start, last, now)
            return
        hit, projection, _selection = self._grabbed
        if edit := Placement(projection, self.frame).moved(hit, now - start):
            with self._editing():
                self.workspace.preview(edit)

    def hovered(self, pixel: QPointF | None) -> None:
        shape = _Cursor.ArrowCursor
        if pixel is not None and self.hit(pixel):
            shape = _Cursor.OpenHandCursor if self.can_edit else _Cursor.PointingHandCursor
        elif pixel is not None and self.can_add and not len(self.workspace.selection):
            shape = _Cursor.CrossCursor
        self.viewport().setCursor(shape)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        just_came = monotonic() - self._came_forward < _ACTIVATING_SECONDS
        self._only_activates = just_came or not self.isActiveWindow()
        self._came_forward = -np.inf
        if self._grabbed:
            return
        is_removing = event.button() == Qt.MouseButton.RightButton and self.can_edit
        if is_removing and (hit := self.hit(self.to_pixel(event.position()))):
            self._remove(self.workspace.document.table.positions_of(np.array([hit.row_id])))
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._let_go(keep=True)
            self.hovered(self.to_pixel(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        pixel = self.to_pixel(event.position())
        if not self.box.rect().contains(pixel):
            self.axis_double_clicked.emit()
        elif self.hit(pixel):
            self.mousePressEvent(event)  # a click and then at once a drag

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._grabbed:
            super().wheelEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focus_changed.emit()
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.shows_focus = True
            self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.shows_focus = False
        self.redraw()
        self._let_go(keep=False)
        super().focusOutEvent(event)
        self.focus_changed.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._shown = monotonic()
        elif event.type() == QEvent.Type.WindowActivate and monotonic() - self._shown > 0.5:
            self._came_forward = monotonic()
        return bool(super().event(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, rows = _Key(event.key()), self.workspace.selected_rows()
        if key == _Key.Key_Escape and self._grabbed:
            self._let_go(keep=False)
        elif key == _Key.Key_Escape:
            super().keyPressEvent(event)
        elif (
            self._grabbed
            or self._selecting
            or not (self.projection and self.can_edit and len(rows))
        ):
            event.ignore()
        elif key in (_Key.Key_Delete, _Key.Key_Backspace):
            self._remove(rows)
        elif (steps := arrow_steps(event)) and len(rows) <= _MOST_NUDGED:
            edit = Placement(self.projection, self.frame).nudged(rows, *steps)
            self._apply(_("Nudge"), edit, continuing=event.isAutoRepeat())
        else:
            event.ignore()

    @contextmanager
    def _editing(self) -> Iterator[None]:
        self.is_editing = True
        try:
            with self.immediate_repaint:
                yield
        finally:
            self.is_editing = False

    def _apply(self, label: str, edit: Edit | None, continuing: bool = False) -> None:
        if edit:
            with self._editing():
                self.workspace.apply(label, edit, continuing)

    def _let_go(self, keep: bool) -> None:
        grabbed, self._grabbed = self._grabbed, None
        if grabbed:
            self.abandon_press()
            workspace = self.workspace
            with self._editing():
                if keep:
                    workspace.commit_gesture(_("Move point"))
                else:
                    workspace.cancel_gesture()
            # Left selected, the point would swallow the next click.
            workspace.select(grabbed[2])

    def _remove(self, rows: Ints) -> None:
        label = ngettext("Remove {count} point", "Remove {count} points", len(rows))
        self._apply(
            label.format(count=whole_text(len(rows), self.workspace.locale)), DeleteRows(rows)
        )
