"""The base of a painted widget whose parts have tooltips of their own."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QToolTip, QWidget

from olsgui.ui.widgets.basic import tooltip


class TippedWidget(QWidget):
    def tip_at(self, at: QPoint) -> str:
        """Plain text, or nothing."""
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        QToolTip.showText(event.globalPos(), tooltip(self.tip_at(event.pos())), self)
        return True
