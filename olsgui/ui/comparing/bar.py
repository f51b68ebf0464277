"""The line across the window that says which model is shown, and which rows it has not seen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from olsgui.document.editing.edits import SetHoldout
from olsgui.document.holdout import DrawnRows
from olsgui.document.opening import Layout
from olsgui.explain.formulas import filter_text, holdout_statement
from olsgui.explain.names import shortened
from olsgui.explain.notes import held_out_error_text
from olsgui.i18n import _
from olsgui.ui.comparing.strip import ModelStrip, start_holdout
from olsgui.ui.widgets.basic import STRETCH, caption, holding, label, row, tool_button, tooltip
from olsgui.ui.widgets.panel import Panel
from olsgui.workspace.cost import ANALYSE
from olsgui.workspace.workspace import Change, Workspace

_LONGEST_CONDITION = 40


class ModelsBar(Panel):
    """Hidden while there is one model and no row is held out."""

    interests = Change.FIT | Change.VIEW

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.strip, self.errors = ModelStrip(workspace), label()
        self.edit = tool_button("", clicked=lambda: start_holdout(workspace, self.edit))
        put_back = partial(workspace.apply, _("Put held-out rows back"), SetHoldout(None))
        self.remove = tool_button("×", _("Put held-out rows back"), put_back)
        self.remove.setAccessibleName(_("Put held-out rows back"))
        self._chip = holding(row(self.edit, self.remove, spacing=0))
        self._chip.setProperty("chip", True)
        self._chip.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        layout = row(self.strip, self._chip, self.errors, STRETCH, spacing=10)
        layout.setContentsMargins(0, 0, 0, 5)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._shown: object = None
        self.follow(Change.DOCUMENT)

    def follow(self, change: Change) -> None:
        document = self.workspace.document
        has_strip = len(document.models) > 1 and self.workspace.view.layout != Layout.MODEL
        self.strip.setVisible(has_strip)
        self._chip.setVisible(bool(document.holdout))
        self.setVisible(has_strip or bool(document.holdout))

    def refresh(self, change: Change) -> None:
        workspace = self.workspace
        document, locale, conceals = workspace.document, workspace.locale, workspace.view.conceals
        if Change.FIT not in change and conceals == self._shown:
            return
        self._shown, holdout, fit = conceals, document.holdout, workspace.current_fit
        self.tasks.cancel()
        if isinstance(holdout, DrawnRows):
            text = _("Held out: {percent}% at random").format(percent=round(100 * holdout.share))
        elif holdout:
            condition = shortened(filter_text(holdout, document.table, locale), _LONGEST_CONDITION)
            text = _("Held out: {condition}").format(condition=condition)
        if holdout:
            self.edit.setText(caption(text))
            self.edit.setToolTip(tooltip(holdout_statement(document, locale)))
        if holdout and fit and not conceals:
            self.tasks.run(
                ANALYSE * len(document.table) * fit.design.size,
                lambda _progress: held_out_error_text(fit, locale),
                self.errors.setText,
                self.errors.clear,
            )
        else:
            self.errors.clear()
