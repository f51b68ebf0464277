"""The popup that chooses which rows are held out: a share at random, or by a condition."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QPushButton, QSpinBox, QWidget

from olsgui.document.editing.edits import SetHoldout
from olsgui.document.editing.models import drawn_rows
from olsgui.document.filters import ConditionFilter
from olsgui.document.holdout import DrawnRows, Holdout
from olsgui.explain.formulas import filter_text, holdout_statement
from olsgui.i18n import _
from olsgui.ui.table.head.condition import ConditionEditor
from olsgui.ui.widgets.basic import STRETCH, column, label, row, rule
from olsgui.workspace.workspace import Workspace

_USUAL_PERCENT = 20


class HoldoutPopup(ConditionEditor):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, parent)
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
        self.count.setWordWrap(True)
        self.field.line.setPlaceholderText(_("Such as: year >= 2010"))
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

    def counter(self, condition: ConditionFilter) -> Callable[[], str]:
        trial = replace(self.workspace.document, holdout=condition)
        return partial(holdout_statement, trial, self.workspace.locale)

    def _draw(self) -> None:
        if self.isVisible():  # a spin box reports Enter twice
            share, seed = self.share.value() / 100, self.seed.value()
            self._hold_out(drawn_rows(self.workspace.document, share, seed))

    def use_condition(self) -> None:
        assert self.field.formula
        self._hold_out(ConditionFilter(self.field.formula))

    def _hold_out(self, holdout: Holdout) -> None:
        self.close()
        self.workspace.apply(_("Hold out rows"), SetHoldout(holdout))
