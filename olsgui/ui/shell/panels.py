"""The window's panels, each declared once. `layout/views.py` arranges them by id."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from olsgui.document.opening import Layout
from olsgui.i18n import N_
from olsgui.ui.panels.model import ModelPanel
from olsgui.ui.panels.predict import PredictPanel
from olsgui.ui.panels.result import ResultPanel
from olsgui.ui.shell.host import OpenDocument, PanelHost
from olsgui.ui.shell.tabs import Tabs
from olsgui.ui.specs import PanelSpec
from olsgui.ui.steps.panel import StepsPanel
from olsgui.ui.table.panel import TablePanel
from olsgui.workspace.view import View
from olsgui.workspace.workspace import Workspace


def _build_practice(workspace: Workspace) -> QWidget:
    from olsgui.ui.practice.panel import PracticePanel

    return PracticePanel(workspace)


def _build_valuation(id: str, workspace: Workspace) -> QWidget:
    from olsgui.ui.valuation import case, comparables, estimate, reasons

    builders: dict[str, Callable[[Workspace], QWidget]] = {
        "case": case.CasePanel,
        "estimate": estimate.EstimatePanel,
        "reasons": reasons.ReasonsPanel,
        "comparables": comparables.ComparablesPanel,
    }
    return builders[id](workspace)


def _shows_answer(view: View) -> bool:
    return not view.conceals


def _build_columns(workspace: Workspace) -> QWidget:
    from olsgui.ui.modelling.columns import ColumnsPanel

    return ColumnsPanel(workspace)


def _build_summary(workspace: Workspace) -> QWidget:
    from olsgui.ui.modelling.summary import SummaryFrame

    return SummaryFrame(workspace)


def _build_pairs(workspace: Workspace) -> QWidget:
    from olsgui.ui.modelling.pairs import PairsPanel

    return PairsPanel(workspace)


def _has_room_for_plots(view: View) -> bool:
    is_covered = view.layout == Layout.MODEL and (view.comparing or view.correlating)
    return view.maximized == "tabs" or not is_covered


PANELS = (  # in the order that F6 visits them
    PanelSpec(id="table", title=N_("Table"), build=TablePanel, set_roomy=TablePanel.set_roomy),
    PanelSpec(
        id="model",
        title=N_("Model"),
        build=ModelPanel,
        is_text=True,
        set_roomy=ModelPanel.set_roomy,
        focus_target=lambda panel: panel.control("y"),
    ),
    PanelSpec(id="columns", title=N_("Columns"), build=_build_columns, is_lazy=True, is_text=True),
    PanelSpec(
        id="summary",
        title=N_("Coefficients"),
        build=_build_summary,
        is_lazy=True,
        reveals_answer=True,
        visible_when=lambda view: not view.correlating,
        focus_target=lambda frame: frame.summary.table,
    ),
    PanelSpec(
        id="pairs",
        title=N_("Correlations"),
        build=_build_pairs,
        is_lazy=True,
        reveals_answer=True,
        visible_when=lambda view: view.correlating,
        focus_target=lambda panel: panel.back,
    ),
    PanelSpec(
        id="tabs",
        title=N_("Plots"),
        build=Tabs,
        makes_documents=True,
        visible_when=_has_room_for_plots,
        focus_target=Tabs.currentWidget,
    ),
    PanelSpec(
        id="result",
        title=N_("Result"),
        build=ResultPanel,
        is_text=True,
        scrolls=True,
        makes_way=True,
        reveals_answer=True,
        focus_target=lambda panel: panel.equation,
    ),
    PanelSpec(
        id="predict",
        title=N_("Predict"),
        build=PredictPanel,
        is_text=True,
        set_roomy=PredictPanel.set_roomy,
        makes_way=True,
        visible_when=lambda view: not (view.conceals or (view.presenting and view.steps_open)),
        focus_target=lambda panel: next(iter(panel.fields.values()), None),
    ),
    PanelSpec(
        id="steps",
        title=N_("Steps"),
        build=StepsPanel,
        reveals_answer=True,
        shows_steps=True,
        folds=True,
        makes_way=True,
        visible_when=lambda view: not view.practising,
    ),
    PanelSpec(
        id="practice",
        title=N_("Practice"),
        build=_build_practice,
        is_lazy=True,
        is_task=True,
        makes_documents=True,
        visible_when=lambda view: view.practising,
    ),
    PanelSpec(
        id="case",
        title=N_("The case"),
        build=partial(_build_valuation, "case"),
        is_lazy=True,
        visible_when=_shows_answer,
        focus_target=lambda panel: panel.first_field,
    ),
    PanelSpec(
        id="estimate",
        title=N_("Estimate"),
        build=partial(_build_valuation, "estimate"),
        is_lazy=True,
        reveals_answer=True,
        focus_target=lambda panel: next(iter(panel.profiler.plots), None),
    ),
    PanelSpec(
        id="reasons",
        title=N_("Why this estimate"),
        build=partial(_build_valuation, "reasons"),
        is_lazy=True,
        visible_when=_shows_answer,
    ),
    PanelSpec(
        id="comparables",
        title=N_("Comparable rows"),
        build=partial(_build_valuation, "comparables"),
        is_lazy=True,
        visible_when=_shows_answer,
        focus_target=lambda panel: panel.grid,
    ),
)


class Panels(dict[str, PanelHost]):
    """One window's panels, by id."""

    def __init__(self, workspace: Workspace, open_document: OpenDocument) -> None:
        super().__init__({spec.id: PanelHost(spec, workspace, open_document) for spec in PANELS})

    def focus_next(self) -> None:
        targets = (host.focus_target for host in self.values() if host.page.isVisible())
        stops = [target for target in targets if target and target.isVisible()]
        if not stops:
            return
        focused = stops[0].window().focusWidget()
        here = next((i for i, stop in enumerate(stops) if stop.isAncestorOf(focused)), -1)
        stops[(here + 1) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
