import pytest

from olsgui.workspace.workspace import Workspace
from tests.samples import exercise


@pytest.fixture
def workspace(qapp):
    made = Workspace()
    made.open(exercise())
    yield made
    made.close()
