"""The wheel changes a control only if that has the focus; otherwise it scrolls what is behind."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QWheelEvent, QWindow
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QSlider,
    QTabBar,
    QWidget,
)

_CONTROLS = (QComboBox, QAbstractSpinBox, QSlider, QTabBar)


class WheelGuard(QObject):
    """Watches windows, not the application, where it would slow down every widget's events."""

    def __init__(self, window: QWidget) -> None:
        """Guards this window, and each dialog as it opens."""
        super().__init__(window)
        window.installEventFilter(self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusWindowChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and isinstance(watched, QWidget):
            self._watch(watched.windowHandle())
        elif isinstance(event, QWheelEvent) and isinstance(watched, QWindow):
            self._guard_control_under(event, watched)
        elif isinstance(event, QWheelEvent) and isinstance(watched, _CONTROLS):
            event.setAccepted(watched.hasFocus())
            return not watched.hasFocus()
        return False

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def _guard_control_under(self, event: QWheelEvent, window: QWindow) -> None:
        top = QWidget.find(window.winId())
        widget = top.childAt(event.position().toPoint()) if top else None
        while widget and not (isinstance(widget, _CONTROLS) or widget.isWindow()):
            widget = widget.parentWidget()
        if isinstance(widget, _CONTROLS):
            widget.installEventFilter(self)
            if widget.focusPolicy() == Qt.FocusPolicy.WheelFocus:  # the wheel would give it focus
                widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
