"""How the window is divided: data, tabs and results across, and the working beneath."""

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from olsgui.ui.widgets import card
from olsgui.workspace.home import settings

_WIDEST_DATA = 0.26  # of the window, unless the user drags it wider
_NARROWEST_WITH_DATA = 1.6  # a projector's shape: any squarer, and the table is put away


def saved_bytes(key: str) -> QByteArray:
    value = settings().value(key)
    return value if isinstance(value, QByteArray) else QByteArray()


class Panes(QSplitter):
    def __init__(self, data: QWidget, tabs: QWidget, results: QWidget, working: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=6)
        self._across = QSplitter(handleWidth=6, childrenCollapsible=False)
        self._data, self._results, self._working = card(data), card(results), card(working)
        for pane, stretch in ((self._data, 1), (card(tabs), 6), (self._results, 1)):
            self._across.addWidget(pane)
            self._across.setStretchFactor(self._across.count() - 1, stretch)
        for pane, stretch in ((self._across, 5), (self._working, 2)):
            self.addWidget(pane)
            self.setStretchFactor(self.count() - 1, stretch)
        self.setCollapsible(0, False)
        self._across.setSizes([290, 720, 330])
        self.setSizes([450, 230])
        self._before_presenting = (self.sizes(), self._across.sizes(), False)

    def save(self) -> None:
        settings().setValue("across", self._across.saveState())
        settings().setValue("down", self.saveState())

    def restore(self) -> None:
        self._across.restoreState(saved_bytes("across"))
        self.restoreState(saved_bytes("down"))

    def show_panes(self, results: bool, working: bool) -> None:
        self._results.setVisible(results)
        self._working.setVisible(working)

    def toggle_data(self) -> None:
        self._data.setVisible(self._data.isHidden())

    def widen_data(self, wanted: int) -> None:
        data, tabs, results = self._across.sizes()
        extra = min(wanted, round(_WIDEST_DATA * self.width()) - data)
        if extra > 0:
            self._across.setSizes([data + extra, tabs - extra, results])

    def present(self, screen: QSize) -> None:
        self._before_presenting = (self.sizes(), self._across.sizes(), self._data.isHidden())
        is_wide = screen.width() > _NARROWEST_WITH_DATA * screen.height()
        self._data.setVisible(is_wide)
        self._across.setSizes(
            [screen.width() * share // 100 for share in ((22, 50, 28) if is_wide else (0, 66, 34))]
        )
        self.setSizes([screen.height() * share // 100 for share in (59, 41)])

    def stop_presenting(self) -> None:
        down, across, data_hidden = self._before_presenting
        self._data.setHidden(data_hidden)
        self._across.setSizes(across)
        self.setSizes(down)
