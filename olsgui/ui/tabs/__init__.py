"""The tabs at the window's centre. Each is a package, named by its id, that declares a `TAB`."""

from importlib import import_module

from olsgui.document.opening import Tab
from olsgui.ui.specs import TabSpec


def tab_specs() -> list[TabSpec]:
    """In the tab bar's order."""
    return [import_module(f"{__name__}.{id}").TAB for id in Tab]
