"""The Samples tab: many samples from a known truth, and how their fits scatter."""

from PySide6.QtWidgets import QWidget

from olsgui.document.opening import Tab
from olsgui.i18n import N_
from olsgui.ui.specs import TabSpec
from olsgui.workspace.workspace import Workspace


def _build(workspace: Workspace) -> QWidget:
    from olsgui.ui.tabs.samples.panel import SamplingPanel

    return SamplingPanel(workspace)


TAB = TabSpec(
    id=Tab.SAMPLES,
    title=N_("Samples"),
    build=_build,
    reveals_answer=True,
    makes_documents=True,
    fills_window=True,
    clicker=lambda panel, forward: panel.draw_one() if forward else panel.start_again(),
    plot_title=N_("Simulated samples"),
)
