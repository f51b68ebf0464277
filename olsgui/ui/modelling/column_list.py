"""The list of columns: a tick and a name, and then a shape or what the column would bring."""

from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from olsgui.explain.modelling.candidates import CandidateWords
from olsgui.i18n import _
from olsgui.ui.theme import colors, scaled, translucent
from olsgui.ui.widgets.basic import tooltip
from olsgui.ui.widgets.eliding import elided
from olsgui.ui.widgets.painting import RIGHT, paint_tick

_Index = QModelIndex | QPersistentModelIndex
_Key, _State = Qt.Key, QStyle.StateFlag
_GAP, _SMALL = 6, 0.92
_LONGEST_SHOWN = 200


@dataclass(frozen=True)
class ColumnLine:
    key: tuple[int, ...]  # a column's id, or the two of an interaction
    name: str
    is_ticked: bool
    shape: str = ""
    words: CandidateWords | None = None

    @property
    def cut(self) -> float:
        return self.words.cut if self.words else 0.0


class ColumnList(QListWidget):
    """Space ticks, and Enter or Right opens a ticked column's shapes."""

    toggled = Signal(object)  # a ColumnLine
    shape_wanted = Signal(object, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[ColumnLine] = []
        self.best_cut = 0.0  # the longest bar
        self.setAccessibleName(_("Columns"))
        self.setAccessibleDescription(_("Space ticks a column, and Enter gives it a shape."))
        self.setItemDelegate(_ColumnDelegate(self))
        self.setProperty("plain", True)
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_lines(self, lines: list[ColumnLine]) -> None:
        """Items are reused, so that the scroll bar and the cursor stay where they are."""
        while self.count() > len(lines):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(lines) - self.count()))
        self.lines = lines
        for place, line in enumerate(lines):
            item, about = self.item(place), line.words.tip if line.words else line.shape
            item.setText(line.name)
            item.setCheckState(Qt.CheckState.Checked if line.is_ticked else Qt.CheckState.Unchecked)
            item.setToolTip(tooltip("\n".join(filter(None, [line.name, about]))))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, about)
        self.viewport().update()

    def shape_box(self, place: int) -> QRect:
        box = self.visualItemRect(self.item(place))
        width = self.fontMetrics().horizontalAdvance(f"{self.lines[place].shape} ▾") + _GAP
        return box.adjusted(box.width() - min(width, box.width() // 2), 0, 0, 0)

    def _open_shapes(self, place: int) -> None:
        if place >= 0 and self.lines[place].shape:
            at = self.viewport().mapToGlobal(self.shape_box(place).bottomLeft())
            self.shape_wanted.emit(self.lines[place], at)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if (place := self.indexAt(at).row()) < 0:
            return
        self.setCurrentRow(place)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self.lines[place].shape and self.shape_box(place).contains(at):
            self._open_shapes(place)
        else:
            self.toggled.emit(self.lines[place])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has ticked the line, and the second must not undo that."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()  # Qt would tick the line a second time

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open_shapes(self.currentRow())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place, key = self.currentRow(), event.key()
        if place >= 0 and key == _Key.Key_Space:
            self.toggled.emit(self.lines[place])
        elif key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Right):
            self._open_shapes(place)
        else:
            super().keyPressEvent(event)


class _ColumnDelegate(QStyledItemDelegate):
    def __init__(self, columns: ColumnList) -> None:
        super().__init__(columns)
        self._columns = columns

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(1, round(1.4 * option.fontMetrics.height()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        line, scheme = self._columns.lines[index.row()], colors()
        room = option.rect.adjusted(option.rect.height() + 2, 0, -_GAP, 0)
        painter.save()
        if option.state & (_State.State_MouseOver | _State.State_HasFocus):
            painter.fillRect(option.rect, QColor(scheme.grid))
        if line.cut:
            bar = room.adjusted(-3, 3, 0, -3)
            bar.setWidth(round(bar.width() * min(line.cut / self._columns.best_cut, 1)))
            painter.fillRect(bar, translucent(scheme.y, 0.14))
        paint_tick(painter, option.rect, line.is_ticked, is_strong=True)
        remarks = [(f"{line.shape} ▾", scheme.fitted)] if line.shape else []
        if words := line.words:
            gain_color = scheme.y if words.cut else scheme.muted
            remarks = [(words.gain, gain_color), (words.cost, scheme.warning)]
        painter.setFont(scaled(option.font, _SMALL))
        for text, color in remarks:
            if text:
                painter.setPen(QColor(color))
                painter.drawText(room, RIGHT, text)
                room.setRight(room.right() - painter.fontMetrics().horizontalAdvance(text) - _GAP)
        painter.setFont(option.font)
        painter.setPen(QColor(scheme.text))
        name = elided(line.name[:_LONGEST_SHOWN], option.fontMetrics, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, name)
        painter.restore()
