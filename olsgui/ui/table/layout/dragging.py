"""Moving a column by dragging its head."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from olsgui.ui.table.layout.commands import ColumnCommands
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.view import TableView
from olsgui.ui.theme import colors

_SCROLL_MILLISECONDS, _SCROLL_PIXELS = 16, 14


class HeadDragger(QObject):
    """A line shows where the column will land. With Shift or Ctrl, the head selects instead."""

    def __init__(self, view: TableView, model: TableModel, commands: ColumnCommands) -> None:
        super().__init__(view)
        self._view, self._model, self._commands = view, model, commands
        self._section = -1  # the one that was pressed
        self._start = self._x = 0
        self._marker = QWidget(view)
        self._marker.hide()
        self._scroller = QTimer(self, interval=_SCROLL_MILLISECONDS)
        self._scroller.timeout.connect(self._scroll)
        view.column_header.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        self._x, kind = round(event.position().x()), event.type()
        if kind == QEvent.Type.MouseButtonPress:
            self._press(event)
        elif kind == QEvent.Type.MouseMove and self._section >= 0 and event.buttons():
            if abs(self._x - self._start) >= QApplication.startDragDistance():
                self._marker.setStyleSheet(f"background: {colors().fitted}")
                self._marker.show()
                self._scroller.start()
            self._place_marker()
            return True
        elif kind == QEvent.Type.MouseButtonRelease:
            section, self._section = self._section, -1
            if section >= 0 and not self._marker.isHidden():
                self._commands.move([section], self._gap()[0])
            self._scroller.stop()
            self._marker.hide()
        return False

    def _press(self, event: QMouseEvent) -> None:
        header = self._view.column_header
        grip = header.style().pixelMetric(header.style().PixelMetric.PM_HeaderGripMargin)
        section = header.logicalIndexAt(self._x - grip)
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        is_inside = section == header.logicalIndexAt(self._x + grip)  # its edges resize it
        can_move = is_plain and is_inside and not self._model.is_fit_column(section)
        self._section, self._start = section if can_move else -1, self._x

    def _gap(self) -> tuple[int, int]:
        """The section that the column would be put before, and where that is on screen."""
        view, gaps = self._view, []
        for section in self._model.table_sections():
            left = view.columnViewportPosition(section)
            gaps += [(section, left), (section + 1, left + view.columnWidth(section))]
        return min(gaps, key=lambda gap: abs(gap[1] - self._x))

    def _place_marker(self) -> None:
        cells = self._view.viewport().geometry()
        x = min(max(self._gap()[1] - 1, 0), cells.width() - 2)
        self._marker.setGeometry(cells.left() + x, 0, 2, cells.bottom())
        self._marker.raise_()

    def _scroll(self) -> None:
        bar = self._view.horizontalScrollBar()
        side = (self._x > self._view.viewport().width()) - (self._x < 0)
        bar.setValue(bar.value() + side * _SCROLL_PIXELS)
        self._place_marker()
