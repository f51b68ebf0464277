"""The Geometry tab: the projection, and the data with its fitted plane, in three dimensions."""

from PySide6.QtWidgets import QWidget

from olsgui.document.opening import Tab
from olsgui.i18n import N_
from olsgui.ui.specs import TabSpec
from olsgui.workspace.workspace import Workspace


def _build(workspace: Workspace) -> QWidget:
    from olsgui.ui.tabs.geometry.panel import GeometryPanel

    return GeometryPanel(workspace)


TAB = TabSpec(id=Tab.GEOMETRY, title=N_("Geometry"), build=_build, reveals_answer=True)
