"""The strip at the window's edge that stands for a hidden pane."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QStyle, QStyleOptionButton, QStylePainter


class EdgeButton(QPushButton):
    """A tall button whose text reads upwards."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setProperty("edge", True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return super().sizeHint().transposed()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        option.rect = option.rect.transposed()
        with QStylePainter(self) as painter:
            painter.translate(0, self.height())
            painter.rotate(-90)
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)
