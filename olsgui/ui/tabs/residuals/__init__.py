"""The Residuals tab: its plots, its checklist and its influential rows."""

from PySide6.QtWidgets import QWidget

from olsgui.document.opening import Tab
from olsgui.i18n import N_
from olsgui.ui.specs import TabSpec
from olsgui.workspace.workspace import Workspace


def _build(workspace: Workspace) -> QWidget:
    from olsgui.ui.tabs.residuals.panel import ResidualsPanel

    return ResidualsPanel(workspace)


TAB = TabSpec(id=Tab.RESIDUALS, title=N_("Residuals"), build=_build, reveals_answer=True)
