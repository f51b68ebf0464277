from dataclasses import replace

from PySide6.QtCore import QPoint

from olsgui.document.filters import RangeFilter
from olsgui.ui.table.head.charts import HeadCharts
from tests.samples import five_houses, typed
from tests.ui.table.head.heads import popup


def test_bars_count_the_rows_that_pass():
    document = typed({"name": list("abcde"), "g": list("ABBAB"), "y": [1, 1, 2, 4, 4]})
    charts, columns = HeadCharts(), document.table.columns
    assert [charts.bars(document, column) for column in columns] == [[], [3, 2], [2, 1, 0, 2]]
    document = replace(document, filters=(RangeFilter(columns[2].id, high=2),))
    assert [charts.bars(document, column) for column in columns] == [[], [2, 1], [2, 1]]


def test_only_the_data_view_has_charts_and_they_follow_typing(user):
    user.open(five_houses())
    header = user.window.table.view.column_header
    plain = header.height()
    user.choose("layout.data")
    assert header.height() > plain
    user.click_cell(0, 0)
    before = header.grab().toImage()
    user.type("150\n")
    assert header.grab().toImage() != before
    user.click(header.viewport(), QPoint(header.sectionSize(0) // 2, header.height() - 8))
    assert popup().page.figures["Mean"] == "120"
    user.press("Esc")
    user.choose("layout.overview")
    assert header.height() == plain
