import pytest

from olsgui.ui.theme import apply_theme
from olsgui.workspace.workspace import Workspace


@pytest.fixture(autouse=True)
def _theme(qapp):
    if not qapp.styleSheet():
        apply_theme(qapp, dark=False)


@pytest.fixture
def workspace(qapp):
    made = Workspace()
    yield made
    made.close()
