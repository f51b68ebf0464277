import re

from PySide6.QtGui import QFontMetrics

from olsgui.ui.widgets.eliding import elided


def test_words_give_way_before_numbers_which_stay_whole(qapp):
    metrics, name = QFontMetrics(qapp.font()), "max(0, living area − 1234.5) × built"
    for width in range(20, metrics.horizontalAdvance(name) + 5, 3):
        text = elided(name, metrics, width)
        assert metrics.horizontalAdvance(text) <= width
        numbers = re.findall(r"[\d.]+", text)
        assert set(numbers) <= {"0", "1234.5"}
        assert len(numbers) == 2 or not re.search("[a-z]", text)
    assert text == name
