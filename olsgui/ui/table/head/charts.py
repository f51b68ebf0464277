"""The small chart in each column's head."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter

from olsgui.analysis.column_summary import bins_of, counted_rows, group_sizes, sampled_rows
from olsgui.document.column import Column, Kind
from olsgui.document.document import Document
from olsgui.model.types import Ints
from olsgui.ui.theme import colors

_MOST_ROWS = 5000  # more would not change a bar by a pixel
_MOST_BARS = 16
_WIDEST_BAR = 14


class HeadCharts:
    """Counts a column only when it is painted, and again only when it or the rows have changed."""

    def __init__(self) -> None:
        self._sources: tuple[object, ...] = ()
        self._rows: Ints
        self._bars: dict[int, tuple[Column, list[int]]] = {}

    def bars(self, document: Document, column: Column) -> list[int]:
        table = document.table
        sources: tuple[object, ...] = (table.row_ids, table.included)
        sources += tuple(each.passing(table) for each in document.filters)
        if len(table) <= _MOST_ROWS:  # where a row that is first typed in would show
            sources += (table,)
        if list(map(id, sources)) != list(map(id, self._sources)):
            self._sources, self._bars = sources, {}
            self._rows = sampled_rows(counted_rows(document), _MOST_ROWS)
        if column.id not in self._bars or self._bars[column.id][0] is not column:
            self._bars[column.id] = column, _bars(column, self._rows)
        return self._bars[column.id][1]


def _bars(column: Column, rows: Ints) -> list[int]:
    if column.kind is Kind.TEXT:
        sizes = group_sizes(column, rows)
        return sizes[:_MOST_BARS] if sizes and sizes[0] > 1 else []  # addresses make no chart
    bins = bins_of(column.values[rows], _MOST_BARS)
    return bins.counts.tolist() if bins else []


def paint_bars(
    painter: QPainter, box: QRectF, counts: Sequence[int], fills: Sequence[QColor], gap: float = 1
) -> None:
    """A bar that holds anything is high enough to see, so that a lone outlier shows."""
    width, most = box.width() / len(counts), max(counts)
    for place, (count, fill) in enumerate(zip(counts, fills, strict=True)):
        if count:
            height = max(round(box.height() * count / most), 2)
            left, right = (round(box.left() + edge * width) for edge in (place, place + 1))
            bar = QRectF(left, box.bottom() - height, max(right - left - gap, 1), height)
            painter.fillRect(bar, fill)


def paint_head_chart(
    painter: QPainter, box: QRect, counts: list[int], fill: QColor, are_groups: bool
) -> None:
    """Groups stand apart from the left. A histogram's bars share a base line."""
    area = QRectF(box)
    width = min(area.width(), _WIDEST_BAR * len(counts) * (1 if are_groups else 2))
    if are_groups:
        area.setWidth(width)
    else:
        area.setLeft(area.right() - width)
        painter.fillRect(QRectF(area.left(), area.bottom(), width - 1, 1), QColor(colors().border))
    paint_bars(painter, area, counts, [fill] * len(counts), 2 if are_groups else 1)
