"""Text that is still being typed, so that the recovery copy has it too."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, SignalInstance
from PySide6.QtWidgets import QWidget

from olsgui.document.editing.edits import Edit
from olsgui.workspace.workspace import Workspace


class UnfinishedEdit(QObject):
    """Keeps the workspace's draft at `to_edit(text)` until the editor is hidden."""

    def __init__(
        self,
        workspace: Workspace,
        editor: QWidget,
        edited: SignalInstance,
        to_edit: Callable[[str], Edit],
    ) -> None:
        super().__init__(editor)
        self._workspace = workspace
        edited.connect(lambda text: workspace.set_draft(lambda: to_edit(text)))
        editor.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self._workspace.set_draft(None)
        return False
