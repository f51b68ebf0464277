"""The sentence under the plots."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from olsgui.ui.widgets.basic import label


class SummaryLabel(QWidget):
    """Its label is in no layout, since new words at each frame would lay out the whole window."""

    def __init__(self) -> None:
        super().__init__()
        self.label = label(wrap=True)
        self.label.setParent(self)

    def say(self, text: str) -> None:
        self.label.setText(text)
        self._make_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """Two lines at least, so that the plots keep their size as the words change."""
        line, needed = self.fontMetrics().height() + 1, self.label.heightForWidth(self.width())
        self.setMinimumHeight(min(max(needed, 2 * line), 4 * line))
        self.label.resize(self.size())
