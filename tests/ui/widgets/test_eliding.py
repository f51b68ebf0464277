import re

from PySide6.QtGui import QFontMetrics

from olsgui.ui.widgets.eliding import elided, longest_that_fits


def test_words_give_way_before_numbers_which_stay_whole(qapp):
    metrics, name = QFontMetrics(qapp.font()), "max(0, living area − 1234.5) × built"
    for width in range(20, metrics.horizontalAdvance(name) + 5, 3):
        text = elided(name, metrics, width)
        assert metrics.horizontalAdvance(text) <= width
        numbers = re.findall(r"[\d.]+", text)
        assert set(numbers) <= {"0", "1234.5"}
        assert len(numbers) == 2 or not re.search("[a-z]", text)
    assert text == name


def test_a_shorter_wording_is_taken_before_any_is_cut(qapp):
    metrics, texts = QFontMetrics(qapp.font()), ["y on a, b and c", "y on a…", "y on"]
    for text in texts:
        assert longest_that_fits(texts, metrics, metrics.horizontalAdvance(text)) == text
