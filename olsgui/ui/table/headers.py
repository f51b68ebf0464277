"""The table's headers: names, units and roles above; ticks, numbers and marks beside."""

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QHeaderView

from olsgui.document.column import Column, Kind
from olsgui.explain.names import one_line
from olsgui.ui.plots.points import Marker, MarkerShape
from olsgui.ui.table.cells import PADDING
from olsgui.ui.table.model import TableModel
from olsgui.ui.theme import MATH_FAMILY, colors, scaled

_Align = Qt.AlignmentFlag


class ColumnHeader(QHeaderView):
    menu_requested = Signal(int, QPoint)

    def __init__(self, model: TableModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self.setSectionsClickable(True)

    @property
    def _line(self) -> int:
        return self.fontMetrics().height()

    def sizeHint(self) -> QSize:
        return QSize(0, round(self._line * 2.4))

    def width_for(self, column: Column) -> int:
        name = QFontMetrics(scaled(self.font(), 1, bold=True)).horizontalAdvance(column.symbol)
        unit = QFontMetrics(scaled(self.font(), 0.85)).horizontalAdvance(column.unit)
        return max(name, unit) + 2 * PADDING + self._line + 3

    def paintSection(self, painter: QPainter, box: QRect, section: int) -> None:
        model, scheme, line = self._model, colors(), self._line
        column = model.table.columns[section]
        painter.fillRect(box, QColor(scheme.surface))
        painter.setPen(QColor(scheme.border))
        painter.drawLine(box.bottomLeft(), box.bottomRight())
        is_y = column.id == model.choice.y
        color = QColor(scheme.y if is_y else scheme.text)
        on_left = column.kind is Kind.TEXT
        text_box = box.adjusted(line + PADDING, 2, -PADDING, -2)
        for text, font, pen, part in (
            (column.symbol, scaled(self.font(), 1, bold=True), color, _Align.AlignTop),
            (column.unit, scaled(self.font(), 0.85), QColor(scheme.muted), _Align.AlignBottom),
        ):
            painter.setFont(font)
            painter.setPen(pen)
            shown = painter.fontMetrics().elidedText(
                one_line(text), Qt.TextElideMode.ElideRight, text_box.width()
            )
            side = _Align.AlignLeft if on_left else _Align.AlignRight
            painter.drawText(text_box, side | (part if column.unit else _Align.AlignVCenter), shown)

        corner = QRect(box.left() + 3, box.top() + 1, line, box.height() - 3)
        if is_y or model.choice.predictor(column.id):
            font = scaled(self.font(), 1.15, MATH_FAMILY)
            font.setItalic(True)
            painter.setFont(font)
            painter.setPen(color if is_y else QColor(scheme.muted))
            painter.drawText(corner, _Align.AlignHCenter | _Align.AlignTop, "y" if is_y else "x")
        arrow = "▾"
        if model.sorted_by and model.sorted_by[0] == column.id:
            arrow = "↓" if model.sorted_by[1] else "↑"
        painter.setFont(scaled(self.font(), 0.85))
        painter.setPen(QColor(scheme.muted if arrow == "▾" else scheme.fitted))
        painter.drawText(corner, _Align.AlignHCenter | _Align.AlignBottom, arrow)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        section = self.logicalIndexAt(at)
        left = self.sectionViewportPosition(section)
        on_arrow = 4 < at.x() - left < self._line + PADDING
        if section >= 0 and (on_arrow or event.button() == Qt.MouseButton.RightButton):
            self.menu_requested.emit(section, self.mapToGlobal(QPoint(left, self.height())))
        else:
            super().mousePressEvent(event)


class RowHeader(QHeaderView):
    ticked = Signal(int)

    def __init__(self, model: TableModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._model = model
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    @property
    def _tick_width(self) -> int:
        return round(self.fontMetrics().height() * 1.35)

    def sizeHint(self) -> QSize:
        digits = self.fontMetrics().horizontalAdvance("0") * max(
            len(str(len(self._model.table))), 2
        )
        return QSize(self._tick_width + digits + self.fontMetrics().height(), 0)

    def paintSection(self, painter: QPainter, box: QRect, line: int) -> None:
        table, scheme = self._model.table, colors()
        unit = self.fontMetrics().height() / 16
        painter.fillRect(box, QColor(scheme.surface))
        painter.setFont(scaled(self.font(), 0.92))
        painter.setPen(QColor(scheme.muted))
        number = self._model.headerData(line, Qt.Orientation.Vertical)
        painter.drawText(
            box.adjusted(0, 0, round(-14 * unit), 0),
            _Align.AlignRight | _Align.AlignVCenter,
            number,
        )
        if line >= len(table):
            return
        row, middle = self._model.row_at(line), box.top() + box.height() / 2
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        tick = QRectF(box.left() + 5.5 * unit, middle - 6.5 * unit, 12 * unit, 12 * unit)
        painter.setPen(QPen(QColor(scheme.border if table.included[row] else scheme.muted), unit))
        painter.drawRoundedRect(tick, 3 * unit, 3 * unit)
        if table.included[row]:
            painter.setPen(QPen(QColor(scheme.muted), 1.5 * unit, c=Qt.PenCapStyle.RoundCap))
            corners = (QPointF(3, 6.3), QPointF(5.2, 8.5), QPointF(9, 3.8))
            painter.drawPolyline([tick.topLeft() + corner * unit for corner in corners])
        if table.marks[row]:
            centre = QPointF(box.right() - 6 * unit, middle)
            Marker(scheme.edited, None, 3.2, MarkerShape.DIAMOND).draw(painter, centre, unit)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        line = self.logicalIndexAt(event.position().toPoint())
        on_tick = event.position().x() < self._tick_width and 0 <= line < len(self._model.table)
        if on_tick and event.button() == Qt.MouseButton.LeftButton:
            self.ticked.emit(line)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
