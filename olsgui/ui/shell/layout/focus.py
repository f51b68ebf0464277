"""Keeps a half-typed entry open while its panel moves to another view."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

_EVENTS = (QEvent.Type.FocusIn, QEvent.Type.FocusOut, QEvent.Type.FocusAboutToChange)


class _FocusEventBlocker(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() in _EVENTS


@contextmanager
def keeping_focus(window: QWidget) -> Iterator[None]:
    """Qt takes the focus from a widget that changes parent, and an editor would then close."""
    focused, blocker = window.focusWidget(), _FocusEventBlocker()
    if focused is None:
        yield
        return
    focused.installEventFilter(blocker)
    yield
    if focused.isVisible():
        focused.setFocus()
    focused.removeEventFilter(blocker)
    if not (focused.isVisible() or focused.hasFocus()):  # this view has no place for it
        QCoreApplication.sendEvent(focused, QFocusEvent(QEvent.Type.FocusOut))
