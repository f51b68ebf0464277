"""Painting a cell of one of the fit's columns."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from olsgui.document.column import Column
from olsgui.document.opening import FitColumn
from olsgui.model.caching import cached_weakly
from olsgui.model.thinning import thinned
from olsgui.ui.table.cells import PADDING, paint_cursor
from olsgui.ui.table.model import Index, TableModel
from olsgui.ui.theme import colors, translucent
from olsgui.ui.widgets.painting import RIGHT

_FULL_BAR_PERCENTS = 5, 100  # the least and the most that a full bar stands for


class FitCellDelegate(QStyledItemDelegate):
    def __init__(self, model: TableModel, in_view: Callable[[QRect], QRect]) -> None:
        super().__init__(model)
        self._model, self._in_view = model, in_view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, scheme, box = self._model, colors(), option.rect
        is_selected = option.state & QStyle.StateFlag.State_Selected
        tint = QColor(scheme.selection) if is_selected else translucent(scheme.fitted, 0.06)
        painter.fillRect(box, tint)
        if text := model.data(index):
            kind = model.column_at(index.column()).id
            if kind == FitColumn.PERCENT.id:
                full = _full_bar(model.column_at(index.column()))
                _paint_bar(painter, box, model.cell(index).value / full)
            font = QFont(option.font)
            font.setFeature(QFont.Tag("tnum"), 1)
            font.setItalic(not model.table.included[model.row_at(index.row())])
            painter.setFont(font)
            painter.setPen(QColor(scheme.fitted if kind == FitColumn.FITTED.id else scheme.text))
            inner = self._in_view(box.adjusted(2, 0, -PADDING, 0))
            fits = painter.fontMetrics().horizontalAdvance(text) <= inner.width()
            painter.drawText(inner, RIGHT, text if fits else "…")
        paint_cursor(painter, option)


@cached_weakly
def _full_bar(percents: Column) -> float:
    sample = np.abs(thinned(percents.values))
    return float(np.clip(np.nanmax(sample, initial=0), *_FULL_BAR_PERCENTS))


def _paint_bar(painter: QPainter, box: QRect, share: float) -> None:
    """Under the figure, from the cell's middle: to the left for a row below the fit."""
    length = round(min(abs(share), 1) * (box.width() / 2 - 3))
    middle, top = box.center().x(), box.bottom() - 2
    bar = QRect(middle - length * (share < 0), top, length, 3)
    painter.fillRect(bar, translucent(colors().residual, 0.8))
    painter.fillRect(middle, top, 1, 3, QColor(colors().muted))
