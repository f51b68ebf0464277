"""How the window is divided: data, tabs and results across, and the steps beneath."""

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from olsgui.ui.shell.panels import Panels
from olsgui.ui.widgets.basic import card, column, holding, rule
from olsgui.workspace.home import settings

_WIDEST_DATA = 0.26  # of the window, unless the user drags it wider
_NARROWEST_WITH_DATA = 1.6  # a projector's aspect ratio, below which the table is hidden


class ProportionalSplitter(QSplitter):
    """Each pane keeps its share of the room as others come and go, and `main` has the rest."""

    def __init__(self, orientation: Qt.Orientation, panes: list[QWidget], main: int) -> None:
        super().__init__(orientation, handleWidth=6, childrenCollapsible=False)
        self._panes, self._main = panes, main
        self.shares = [1 / len(panes)] * len(panes)
        for pane in panes:
            self.addWidget(pane)
        self.splitterMoved.connect(self._remember_shares)

    def divide(self, shares: list[float] | None = None) -> None:
        self.shares = shares or self.shares
        room = self.width() if self.orientation() == Qt.Orientation.Horizontal else self.height()
        pairs = zip(self._panes, self.shares, strict=True)
        sizes = [0 if pane.isHidden() else round(share * room) for pane, share in pairs]
        sizes[self._main] += room - sum(sizes)
        self.setSizes(sizes)

    def show_pane(self, index: int, shown: bool) -> None:
        if self._panes[index].isHidden() == shown:
            self._panes[index].setVisible(shown)
            self.divide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.divide()

    def _remember_shares(self) -> None:
        sizes = self.sizes()
        self.shares = [
            size / sum(sizes) or old for size, old in zip(sizes, self.shares, strict=True)
        ]


class Panes(ProportionalSplitter):
    def __init__(self, panels: Panels, above_table: Sequence[QWidget]) -> None:
        page = {id: host.page for id, host in panels.items()}
        data = column(*above_table, page["table"], rule(), page["model"], spacing=0)
        data.setStretchFactor(page["table"], 1)
        results = column(page["result"], page["predict"], spacing=0)
        results.setStretchFactor(page["result"], 1)
        working = column(page["steps"], page["practice"])
        self._data = card(holding(data))
        across = [self._data, card(page["tabs"]), card(holding(results))]
        self._across = ProportionalSplitter(Qt.Orientation.Horizontal, across, 1)
        super().__init__(Qt.Orientation.Vertical, [self._across, card(holding(working))], 0)
        self._across.shares, self.shares = [0.215, 0.54, 0.245], [0.665, 0.335]
        self._before_presenting = (self.shares, self._across.shares, True)

    def save(self) -> None:
        for name, divider in (("across", self._across), ("down", self)):
            settings().setValue(name, " ".join(map(str, divider.shares)))

    def restore(self) -> None:
        for name, divider in (("across", self._across), ("down", self)):
            with suppress(ValueError):
                shares = list(map(float, str(settings().value(name)).split()))
                if len(shares) == len(divider.shares) and all(0 < share < 1 for share in shares):
                    divider.divide(shares)

    def show_panes(self, results: bool, working: bool) -> None:
        self._across.show_pane(2, results)
        self.show_pane(1, working)

    def toggle_data(self) -> None:
        self._across.show_pane(0, self._data.isHidden())

    def show_data(self) -> None:
        self._across.show_pane(0, True)

    def widen_data(self, pixels: int) -> None:
        data, *others = self._across.shares
        wanted = min(data + pixels / self.width(), _WIDEST_DATA)
        if wanted > data:
            self._across.divide([wanted, *others])

    def present(self, screen: QSize) -> None:
        self._before_presenting = (self.shares, self._across.shares, not self._data.isHidden())
        is_wide = screen.width() > _NARROWEST_WITH_DATA * screen.height()
        self._across.show_pane(0, is_wide)
        self._across.divide([0.24, 0.48, 0.28] if is_wide else [0.3, 0.31, 0.39])
        self.divide([0.55, 0.45])

    def stop_presenting(self) -> None:
        down, across, has_data = self._before_presenting
        self._across.show_pane(0, has_data)
        self._across.divide(across)
        self.divide(down)
