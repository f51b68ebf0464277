"""Undo and redo. Each step keeps the edit that reverses it, not the table."""

from collections.abc import Callable
from dataclasses import dataclass, field

from olsgui.document.document import Document
from olsgui.document.editing.edits import Batch, Edit

# Gives the edited document and the inverse edit, or None if another was opened meanwhile.
Applying = Callable[[Edit], tuple[Document, Edit] | None]


@dataclass(frozen=True)
class _Step:
    label: str
    edit: Edit
    state: object  # stands for the document that the edit leads to


@dataclass
class History:
    _done: list[_Step] = field(default_factory=list)
    _undone: list[_Step] = field(default_factory=list)
    state: object = field(default_factory=object)

    @property
    def undo_label(self) -> str | None:
        return self._done[-1].label if self._done else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1].label if self._undone else None

    def record(self, label: str, inverse: Edit, continuing: bool = False) -> None:
        step = _Step(label, inverse, self.state)
        if continuing and self.undo_label == label:
            last = self._done.pop()
            earlier = last.edit.edits if isinstance(last.edit, Batch) else [last.edit]
            step = _Step(label, Batch([inverse, *earlier]), last.state)
        self._done.append(step)
        self._undone.clear()
        self.state = object()

    def undo(self, apply: Applying) -> Document | None:
        return self._move(apply, self._done, self._undone)

    def redo(self, apply: Applying) -> Document | None:
        return self._move(apply, self._undone, self._done)

    def _move(self, apply: Applying, source: list[_Step], target: list[_Step]) -> Document | None:
        if not (source and (applied := apply(source[-1].edit))):
            return None
        step, (document, inverse) = source.pop(), applied
        target.append(_Step(step.label, inverse, self.state))
        self.state = step.state
        return document
