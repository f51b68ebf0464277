"""The base of the popups that hang from a column's head or from a filter's chip."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QWidget

from olsgui.ui.widgets.panel import Panel
from olsgui.workspace.workspace import Change, Workspace

_WIDTH_IN_LINES = 21


class AnchoredPopup(Panel):
    """Esc or a click elsewhere closes it, and then it is deleted."""

    interests = Change.DOCUMENT

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace)
        self.setParent(parent.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        # The click that closes it must not go on to add a point to the plot beneath.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setProperty("popup", True)
        self.setFixedWidth(_WIDTH_IN_LINES * self.fontMetrics().height())
        self.anchor = QPoint()

    def follow(self, change: Change) -> None:
        if change & Change.OPENED:
            self.close()

    def open_at(self, anchor: QPoint) -> None:
        self.anchor = anchor
        self._fit_on_screen()
        self.show()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit_on_screen()
        return super().event(event)

    def _fit_on_screen(self) -> None:
        if layout := self.layout():
            layout.activate()
            self.setFixedHeight(
                max(layout.totalHeightForWidth(self.width()), 0) or layout.sizeHint().height()
            )
        room, at = self.screen().availableGeometry(), self.anchor
        self.move(
            max(min(at.x(), room.right() - self.width()), room.left()),
            max(min(at.y(), room.bottom() - self.height()), room.top()),
        )


def beneath(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(QPoint(0, widget.height() + 2))
