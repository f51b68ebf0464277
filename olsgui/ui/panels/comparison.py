"""The pinned fit beside the current one."""

from math import isclose

from olsgui.analysis.comparison import CriterionResult, compare
from olsgui.document.fit import Fit
from olsgui.document.fit.summary import Pinned
from olsgui.explain.comparison import model_text, verdicts
from olsgui.i18n import _
from olsgui.ui.comparing.figures import figure_rows
from olsgui.ui.widgets.basic import STRETCH, column, label, row, show_text, tool_button
from olsgui.ui.widgets.painted_table import PaintedTable
from olsgui.ui.widgets.panel import Panel
from olsgui.workspace.cost import analysis_cost
from olsgui.workspace.workspace import Change, Workspace


class ComparisonPanel(Panel):
    interests = Change.FIT | Change.VIEW
    waits_for_fit = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._pinned: Pinned | None = None
        self.unpin = tool_button(
            _("Unpin"), _("Forget the pinned fit"), lambda: workspace.set_view(pinned=None)
        )
        self.models, self.grid = label(wrap=True), PaintedTable()
        self.verdict = label(tone="muted", wrap=True)
        heading = row(label(_("Beside the pinned line"), "heading"), STRETCH, self.unpin)
        self.setLayout(column(heading, self.models, self.grid, self.verdict, spacing=4))

    def refresh(self, change: Change) -> None:
        workspace = self.workspace
        pinned, fit, locale = workspace.view.pinned, workspace.fit, workspace.locale
        if Change.FIT not in change and pinned is self._pinned:
            return
        self._pinned = pinned
        self.tasks.cancel()
        self.unpin.setVisible(pinned is not None)
        models = [_("Pinned: {model}.").format(model=model_text(pinned, locale))] if pinned else []
        if pinned is None:
            self._say(_("Pin a fit to compare it with the next."))
        elif fit is None:
            self._say(_("There is no current fit to compare it with."))
        else:
            models.append(_("Current: {model}.").format(model=model_text(fit, locale)))
            self.tasks.run(
                analysis_cost(*(each for each in (pinned, fit) if isinstance(each, Fit))),
                lambda progress: compare(pinned, fit),
                lambda contests: self._present(contests, (pinned, fit)),
                lambda: self._say(_("Comparing…")),
            )
        show_text(self.models, "\n".join(models))

    def show_waiting(self) -> None:
        self._say(_("Fitting…"))

    def _say(self, text: str) -> None:
        self.grid.hide()
        self.verdict.setText(text)

    def _present(self, contests: list[CriterionResult], fits: tuple[Pinned, Fit]) -> None:
        rows = figure_rows(contests, fits, self.workspace.locale)
        self.grid.set_rows(["", _("pinned"), _("current")], rows)
        self.grid.show()
        if _is_same_fit(fits[0], fits[1], contests):
            self.verdict.setText(_("Now change the model to see which fit is better."))
        else:
            self.verdict.setText("\n".join(verdicts(contests)))


def _is_same_fit(pinned: Pinned, fit: Fit, contests: list[CriterionResult]) -> bool:
    choice = pinned.document.choice if isinstance(pinned, Fit) else pinned.choice
    return choice == fit.document.choice and all(
        first is second or (first is not None and second is not None and isclose(first, second))
        for first, second in (contest.values for contest in contests)
    )
