"""Keeps the label column, such as the addresses, at the table's edge when it scrolls out."""

from PySide6.QtCore import QRect, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionViewItem, QTableView, QWidget

from olsgui.ui.table.model import TableModel
from olsgui.ui.theme import colors, translucent

_MOST_SHARE = 0.45  # of the table's width


class PinnedLabel(QWidget):
    """A click selects the row, and a double click goes to the cell itself."""

    head_clicked = Signal(int)  # the section

    def __init__(self, view: QTableView, model: TableModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self._is_on_left, self._is_painting = True, False
        self._placing = QTimer(self, singleShot=True, interval=0)
        self._placing.timeout.connect(self.place)
        self.hide()

    @property
    def section(self) -> int:
        """The pinned column's section; −1 if there is no label, or no room for it."""
        label, view = self._model.table.label_column, self._view
        section = self._model.section_of(label.id) if label is not None else -1
        is_narrow = 0 < view.columnWidth(section) <= _MOST_SHARE * view.viewport().width()
        return section if is_narrow else -1

    def uncovered(self, box: QRect) -> QRect:
        """The part of a cell that shows. A number that is cut through would read as another."""
        left, width = 0, self._view.viewport().width()
        if not (self.isHidden() or self._is_painting):
            left, width = self.width() * self._is_on_left, width - self.width()
        return box.intersected(QRect(left, box.top(), width, box.height()))

    def place_soon(self) -> None:
        self._placing.start()

    def place(self) -> None:
        view, section = self._view, self.section
        cells, top = view.viewport().geometry(), view.horizontalHeader().y()
        left, width = view.columnViewportPosition(section), view.columnWidth(section)
        self._is_on_left = left < 0
        x = cells.left() + (0 if self._is_on_left else cells.width() - width)
        self.setGeometry(x, top, width, cells.bottom() + 1 - top)
        self.setVisible(section >= 0 and not 0 <= left <= cells.width() - width)
        self.raise_()
        self.update()

    def uncover(self, section: int) -> None:
        """Scrolls this section out from under the label."""
        view, bar = self._view, self._view.horizontalScrollBar()
        self.place()
        if self.isHidden() or section < 0 or section == self.section:
            return
        left = view.columnViewportPosition(section)
        if self._is_on_left:
            bar.setValue(bar.value() - max(self.width() - left, 0))
        else:
            room = view.viewport().width() - self.width()
            bar.setValue(bar.value() + max(left + view.columnWidth(section) - room, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        view, model, section, scheme = self._view, self._model, self.section, colors()
        if section < 0:
            return
        head, option = self._head_height, QStyleOptionViewItem()
        view.initViewItemOption(option)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(scheme.surface))
            for line in range(max(view.rowAt(0), 0), model.rowCount()):
                top = head + view.rowViewportPosition(line)
                if top > self.height():
                    break
                option.rect = QRect(0, top, self.width() - 1, view.rowHeight(line) - 1)
                is_selected = view.selectionModel().rowIntersectsSelection(line)
                option.state = QStyle.StateFlag(QStyle.StateFlag.State_Selected.value * is_selected)
                self._is_painting = True
                view.itemDelegate().paint(painter, option, model.index(line, section))
                self._is_painting = False
                rule = QRect(0, option.rect.bottom() + 1, self.width(), 1)
                painter.fillRect(rule, translucent(scheme.border, 0.5))
            painter.save()
            view.horizontalHeader().paintSection(painter, QRect(0, 0, self.width(), head), section)
            painter.restore()
            edge = self.width() - 1 if self._is_on_left else 0
            painter.fillRect(edge, 0, 1, self.height(), translucent(scheme.muted, 0.6))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        view, line = self._view, self._line_at(event)
        if event.position().y() < self._head_height:
            self.head_clicked.emit(self.section)
        elif line >= 0 and event.button() == Qt.MouseButton.LeftButton:
            view.setFocus()  # which ends any typing
            view.selectRow(line)
        view.setFocus()
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (line := self._line_at(event)) >= 0:
            self._view.setCurrentIndex(self._model.index(line, self.section))
            self._view.edit(self._view.currentIndex())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        at = self._view.viewport().mapFromGlobal(event.globalPos())
        if at.y() >= 0:
            self._view.customContextMenuRequested.emit(at)

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self._view.viewport(), event)

    @property
    def _head_height(self) -> int:
        return self._view.viewport().y() - self.y()

    def _line_at(self, event: QMouseEvent) -> int:
        y = round(event.position().y()) - self._head_height
        return self._view.rowAt(y) if y >= 0 else -1
