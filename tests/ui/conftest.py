import pytest

from olsgui.ui.theme import apply_theme
from olsgui.workspace.garbage import collect_on_this_thread
from olsgui.workspace.workspace import Workspace
from tests.user import User


@pytest.fixture(autouse=True)
def _application(qapp):
    if not qapp.styleSheet():
        collect_on_this_thread(qapp)
        apply_theme(qapp, dark=False)
    yield
    qapp.clipboard().clear()  # offscreen, Qt frees what it holds after Python has gone, and crashes


@pytest.fixture
def workspace(qapp):
    made = Workspace()
    yield made
    made.close()


@pytest.fixture
def user(qapp):
    """Someone at the real main window, which starts with an empty table."""
    made = User()
    yield made
    made.leave()
