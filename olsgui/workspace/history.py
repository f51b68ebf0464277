"""Undo and redo. Each step keeps the edit that reverses it, not the table."""

from dataclasses import dataclass, field

from olsgui.document.document import Document
from olsgui.document.edits import Batch, Edit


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

    def undo(self, document: Document) -> Document:
        return self._move(document, self._done, self._undone)

    def redo(self, document: Document) -> Document:
        return self._move(document, self._undone, self._done)

    def _move(self, document: Document, source: list[_Step], target: list[_Step]) -> Document:
        if not source:
            return document
        step = source.pop()
        document, inverse = step.edit.apply(document)
        target.append(_Step(step.label, inverse, self.state))
        self.state = step.state
        return document
