"""The popup in which a filter's condition is typed."""

from dataclasses import replace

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


class ConditionPopup(AnchoredPopup):
    def __init__(
        self, workspace: Workspace, parent: QWidget, old: ConditionFilter | None = None
    ) -> None:
        super().__init__(workspace, parent)
        self._old = old
        self.setFixedWidth(self.width() * 3 // 2)
        self.field = FormulaField(workspace, self._read)
        self.field.line.setAccessibleName(_("Condition"))
        self.field.line.setPlaceholderText(_('Such as: area < 200 and district = "North"'))
        self.field.list.setProperty("plain", True)
        self.field.changed.connect(self._preview)
        self.field.accepted.connect(self._apply)
        self.field.rejected.connect(self.close)
        self.count, self.button = label(tone="muted"), QPushButton(_("Apply"))
        self.button.clicked.connect(self.field.submit)
        heading = label(_("Keep the rows where this is true"), "heading")
        self.setLayout(
            column(heading, self.field, row(self.count, STRETCH, self.button), margin=10)
        )
        self.setFocusProxy(self.field)
        if old:
            self.field.line.setText(filter_text(old, workspace.document.table, workspace.locale))

    def refresh(self, change: Change) -> None:
        self.field.check()

    def _read(self, text: str) -> Formula:
        return parse_condition(text, self.workspace.document.table.columns, self.workspace.locale)

    def _preview(self) -> None:
        self.tasks.cancel()
        self.count.clear()
        if not (condition := self.field.formula):
            return
        document, locale = self.workspace.document, self.workspace.locale
        others = (each for each in document.filters if each != self._old)
        trial = replace(document, filters=(*others, ConditionFilter(condition)))
        cost = SORT * len(document.table)
        self.tasks.run(cost, lambda _progress: passing_text(trial, locale), self.count.setText)
        if cautions := unmatched_texts(condition, document.table):
            self.field.say(cautions[0], "warning")

    def _apply(self) -> None:
        assert self.field.formula
        workspace, new = self.workspace, ConditionFilter(self.field.formula)
        self.close()
        if new != self._old:
            workspace.apply(_("Filter"), put_filter(workspace.document, new, self._old))
