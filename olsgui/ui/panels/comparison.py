"""The pinned fit beside the current one."""

from olsgui.document.comparison import Contest, compare
from olsgui.document.fit import Fit
from olsgui.explain.comparison import SIDES, model_text, reason_text, verdicts
from olsgui.explain.statistics import MEASURES, UNDEFINED, measure_text
from olsgui.ui.deferred import Deferred
from olsgui.ui.grid import Entry, Grid
from olsgui.ui.panel import Panel
from olsgui.ui.theme import colors
from olsgui.ui.widgets import STRETCH, column, label, row, show_text, tool_button
from olsgui.workspace.workspace import Change, Workspace


class ComparisonPanel(Panel):
    interests = Change.FIT | Change.VIEW

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.deferred = Deferred(self)
        self._pinned: Fit | None = None
        self.unpin = tool_button(
            "Unpin", "Forget the pinned fit", lambda: workspace.set_view(pinned=None)
        )
        self.models, self.grid = label(wrap=True), Grid()
        self.verdict = label(tone="muted", wrap=True)
        heading = row(label("Comparison", "heading"), STRETCH, self.unpin)
        self.setLayout(column(heading, self.models, self.grid, self.verdict, spacing=4))

    def refresh(self, change: Change) -> None:
        workspace = self.workspace
        pinned, fit, locale = workspace.view.pinned, workspace.fit, workspace.locale
        if Change.FIT not in change and pinned is self._pinned:
            return
        self._pinned = pinned
        self.deferred.cancel()
        self.unpin.setVisible(pinned is not None)
        models = [f"Pinned: {model_text(pinned.design, locale)}."] if pinned else []
        if pinned is None:
            self._say("Pin a fit to compare it with the next.")
        elif workspace.is_refitting:
            self._say("Fitting…")
        elif fit is None:
            self._say("There is no current fit to compare it with.")
        else:
            models.append(f"Current: {model_text(fit.design, locale)}.")
            self.deferred.run(
                [pinned, fit],
                lambda: compare(pinned, fit),
                lambda contests: self._present(contests, (pinned, fit)),
                lambda: self._say("Comparing…"),
            )
        show_text(self.models, "\n".join(models))

    def _say(self, text: str) -> None:
        self.grid.hide()
        self.verdict.setText(text)

    def _present(self, contests: list[Contest], fits: tuple[Fit, Fit]) -> None:
        locale, rows = self.workspace.locale, []
        for contest in contests:
            name, tip = MEASURES[contest.measure]
            reason = reason_text(contest, fits, locale)
            entries = [Entry(name, tip)]
            for side, value in enumerate(contest.values):
                text = UNDEFINED if value is None else measure_text(contest.measure, value, locale)
                if reason:
                    entries.append(Entry(text, f"No winner: {reason}.", colors().muted))
                elif contest.result == side:
                    entries.append(Entry(f"✓ {text}", tip, colors().y, bold=True))
                else:
                    entries.append(Entry(text, tip))
            rows.append(entries)
        self.grid.set_rows(["", *SIDES], rows)
        self.grid.show()
        pinned, fit = fits
        if (
            pinned.document.table is fit.document.table
            and pinned.document.choice == fit.document.choice
        ):
            self.verdict.setText("Now change the model to see which fit is better.")
        else:
            self.verdict.setText("\n".join(verdicts(contests, fits, locale)))
