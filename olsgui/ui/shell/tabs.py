"""The tabs at the window's centre. Each loads its code when it is first shown."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from olsgui.document.opening import Tab
from olsgui.i18n import N_, _
from olsgui.ui.tabs.fit.panel import FitPanel
from olsgui.ui.widgets.lazy_panel import LazyPanel
from olsgui.workspace.workspace import Change, Workspace

SQUARES, SAMPLES = Tab.SQUARES, Tab.SAMPLES
_TITLES = {
    Tab.FIT: N_("Fit"),
    Tab.RESIDUALS: N_("Residuals"),
    Tab.GEOMETRY: N_("Geometry"),
    Tab.SQUARES: N_("Squares"),
    Tab.SAMPLES: N_("Samples"),
}
_ON_REQUEST = (Tab.SQUARES, Tab.SAMPLES)  # these stay off the first screen


class Tabs(QTabWidget):
    document_made = Signal(object, str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(documentMode=True)
        self._workspace = workspace
        self.fit = FitPanel(workspace)
        self.pages: dict[Tab, QWidget] = {
            Tab.FIT: self.fit,
            Tab.RESIDUALS: LazyPanel(workspace, self._residuals),
            Tab.GEOMETRY: LazyPanel(workspace, self._geometry),
            Tab.SQUARES: LazyPanel(workspace, self._squares, reveals_answer=False),
            Tab.SAMPLES: LazyPanel(workspace, self._samples),
        }
        self.tabBar().setDrawBase(False)
        for tab, page in self.pages.items():
            self.setTabVisible(self.addTab(page, self.title(tab)), tab not in _ON_REQUEST)
        self.currentChanged.connect(lambda index: workspace.set_view(tab=list(self.pages)[index]))
        workspace.changed.connect(self._follow)
        self._follow(Change.VIEW)

    @staticmethod
    def title(tab: Tab) -> str:
        return _(_TITLES[tab])

    @property
    def panel(self) -> QWidget:
        page = self.currentWidget()
        return page.content if isinstance(page, LazyPanel) else page

    def minimumSizeHint(self) -> QSize:
        """Not that of its widest page, which would squeeze the other panes while it is hidden."""
        return QSize(self.tabBar().sizeHint().width(), 12 * self.fontMetrics().height())

    def zoom_to_fit(self) -> None:
        getattr(self.panel, "zoom_to_fit", self.fit.zoom_to_fit)()

    def _follow(self, change: Change) -> None:
        if change & Change.VIEW:
            page = self.pages[Tab(self._workspace.view.tab)]
            if not self.isTabVisible(self.indexOf(page)):
                self.setTabVisible(self.indexOf(page), True)
            self.setCurrentWidget(page)

    def _residuals(self) -> QWidget:
        from olsgui.ui.tabs.residuals.panel import ResidualsPanel

        return ResidualsPanel(self._workspace)

    def _geometry(self) -> QWidget:
        from olsgui.ui.tabs.geometry.panel import GeometryPanel

        return GeometryPanel(self._workspace)

    def _squares(self) -> QWidget:
        from olsgui.ui.tabs.squares.panel import SquaresPanel

        return SquaresPanel(self._workspace)

    def _samples(self) -> QWidget:
        from olsgui.ui.tabs.samples.panel import SamplingPanel

        panel = SamplingPanel(self._workspace)
        panel.document_made.connect(self.document_made)
        return panel
