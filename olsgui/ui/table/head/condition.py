"""The popup in which a filter's condition is typed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from olsgui.document.editing.formulas import put_filter
from olsgui.document.filters import ConditionFilter
from olsgui.document.formula.parser import parse_condition
from olsgui.document.formula.tree import Formula
from olsgui.explain.formulas import filter_text, passing_text, unmatched_texts
from olsgui.i18n import _
from olsgui.ui.table.formulas.field import FormulaField
from olsgui.ui.table.head.anchored import AnchoredPopup
from olsgui.ui.widgets.basic import STRETCH, column, label, row
from olsgui.workspace.cost import SORT
from olsgui.workspace.workspace import Change, Workspace


class ConditionEditor(AnchoredPopup):
    """The base of a popup with a field for a condition, and a count of the rows that it takes."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, parent)
        self.setFixedWidth(self.width() * 3 // 2)
        self.field, self.count = FormulaField(workspace, self._read), label(tone="muted")
        self.field.line.setAccessibleName(_("Condition"))
        self.field.list.setProperty("plain", True)
        self.field.changed.connect(self._preview)
        self.field.accepted.connect(self.use_condition)
        self.field.rejected.connect(self.close)

    def counter(self, condition: ConditionFilter) -> Callable[[], str]:
        """A function that words the count of rows. It may be called on any thread."""
        raise NotImplementedError

    def use_condition(self) -> None:
        raise NotImplementedError

    def refresh(self, change: Change) -> None:
        self.field.check()

    def _read(self, text: str) -> Formula:
        return parse_condition(text, self.workspace.document.table.columns, self.workspace.locale)

    def _preview(self) -> None:
        self.tasks.cancel()
        self.count.clear()
        if not (condition := self.field.formula):
            return
        table, count = self.workspace.document.table, self.counter(ConditionFilter(condition))
        self.tasks.run(SORT * len(table), lambda _progress: count(), self.count.setText)
        if cautions := unmatched_texts(condition, table):
            self.field.say(cautions[0], "warning")


class ConditionPopup(ConditionEditor):
    def __init__(
        self, workspace: Workspace, parent: QWidget, old: ConditionFilter | None = None
    ) -> None:
        super().__init__(workspace, parent)
        self._old = old
        self.field.line.setPlaceholderText(_('Such as: area < 200 and district = "North"'))
        self.button = QPushButton(_("Apply"))
        self.button.clicked.connect(self.field.submit)
        heading = label(_("Keep the rows where this is true"), "heading")
        self.setLayout(
            column(heading, self.field, row(self.count, STRETCH, self.button), margin=10)
        )
        self.setFocusProxy(self.field)
        if old:
            self.field.line.setText(filter_text(old, workspace.document.table, workspace.locale))

    def counter(self, condition: ConditionFilter) -> Callable[[], str]:
        document = self.workspace.document
        others = (each for each in document.filters if each != self._old)
        trial = replace(document, filters=(*others, condition))
        return partial(passing_text, trial, self.workspace.locale)

    def use_condition(self) -> None:
        assert self.field.formula
        workspace, new = self.workspace, ConditionFilter(self.field.formula)
        self.close()
        if new != self._old:
            workspace.apply(_("Filter"), put_filter(workspace.document, new, self._old))
