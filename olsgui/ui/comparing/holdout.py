"""The popup that chooses which rows are held out: a share at random, or by a condition."""

from dataclasses import replace

from PySide6.QtWidgets import QPushButton, QSpinBox, QWidget

from olsgui.document.editing.edits import SetHoldout
from olsgui.document.editing.models import drawn_rows
from olsgui.document.filters import ConditionFilter
from olsgui.document.formula.parser import parse_condition
from olsgui.document.formula.tree import Formula
from olsgui.document.holdout import DrawnRows, Holdout
from olsgui.explain.formulas import filter_text, holdout_statement, unmatched_texts
from olsgui.i18n import _
from olsgui.ui.table.formulas.field import FormulaField
from olsgui.ui.table.head.anchored import AnchoredPopup
from olsgui.ui.widgets.basic import STRETCH, column, label, row, rule
from olsgui.workspace.cost import SORT
from olsgui.workspace.workspace import Change, Workspace

_USUAL_PERCENT = 20


class HoldoutPopup(AnchoredPopup):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, parent)
        self.setFixedWidth(self.width() * 3 // 2)
        old = workspace.document.holdout
        self.share = QSpinBox(minimum=1, maximum=90, singleStep=5, suffix="%", value=_USUAL_PERCENT)
        self.seed = QSpinBox(minimum=0, maximum=999_999, value=1)
        self.share.setAccessibleName(_("Share of the rows"))
        self.seed.setAccessibleName(_("Seed"))
        self.seed.setToolTip(_("Another seed draws other rows"))
        self.draw, self.apply = QPushButton(_("Hold out")), QPushButton(_("Hold out"))
        self.draw.clicked.connect(self._draw)
        for box in (self.share, self.seed):
            box.lineEdit().returnPressed.connect(self._draw)
        self.field, self.count = FormulaField(workspace, self._read), label(tone="muted", wrap=True)
        self.field.line.setAccessibleName(_("Condition"))
        self.field.line.setPlaceholderText(_("Such as: year >= 2010"))
        self.field.list.setProperty("plain", True)
        self.field.changed.connect(self._preview)
        self.field.accepted.connect(self._use_condition)
        self.field.rejected.connect(self.close)
        self.apply.clicked.connect(self.field.submit)
        foot = row(self.count, self.apply)
        foot.setStretch(0, 1)
        self.setLayout(
            column(
                label(_("Hold out a share of the rows, at random"), "heading"),
                row(self.share, label(_("Seed")), self.seed, STRETCH, self.draw, spacing=8),
                rule(),
                label(_("Or hold out the rows where this is true"), "heading"),
                self.field,
                foot,
                margin=10,
                spacing=8,
            )
        )
        self.setFocusProxy(self.field if isinstance(old, ConditionFilter) else self.share)
        if isinstance(old, DrawnRows):
            self.share.setValue(round(100 * old.share))
            self.seed.setValue(old.seed)
        elif old:
            self.field.line.setText(filter_text(old, workspace.document.table, workspace.locale))
        self.share.selectAll()

    def refresh(self, change: Change) -> None:
        self.field.check()

    def _read(self, text: str) -> Formula:
        return parse_condition(text, self.workspace.document.table.columns, self.workspace.locale)

    def _preview(self) -> None:
        self.tasks.cancel()
        self.count.clear()
        if condition := self.field.formula:
            locale = self.workspace.locale
            trial = replace(self.workspace.document, holdout=ConditionFilter(condition))
            cost = SORT * len(trial.table)
            self.tasks.run(
                cost, lambda _progress: holdout_statement(trial, locale), self.count.setText
            )
            if cautions := unmatched_texts(condition, trial.table):
                self.field.say(cautions[0], "warning")

    def _draw(self) -> None:
        if self.isVisible():  # a spin box reports Enter twice
            share, seed = self.share.value() / 100, self.seed.value()
            self._hold_out(drawn_rows(self.workspace.document, share, seed))

    def _use_condition(self) -> None:
        assert self.field.formula
        self._hold_out(ConditionFilter(self.field.formula))

    def _hold_out(self, holdout: Holdout) -> None:
        self.close()
        self.workspace.apply(_("Hold out rows"), SetHoldout(holdout))
