"""What the panels of the Predict view share: the valuation of the case on screen."""

from weakref import WeakValueDictionary

from olsgui.analysis.valuation import Valuation
from olsgui.ui.widgets.panel import Panel
from olsgui.workspace.workspace import Change, Workspace

# By workspace, so that its panels work each part out once between them.
_latest: WeakValueDictionary[int, Valuation] = WeakValueDictionary()


def current_valuation(workspace: Workspace) -> Valuation | None:
    """Of the case and the asking price on screen; None without a fit that is up to date."""
    fit, view = workspace.current_fit, workspace.view
    if fit is None:
        return None
    asking = view.asking.get(fit.design.y_variable.column)
    parts = fit, view.case, asking if isinstance(asking, float) else None, view.case_row
    last = _latest.get(id(workspace))
    if last is None or (last.fit, last.case, last.asking, last.source_row) != parts:
        last = _latest[id(workspace)] = Valuation(*parts)
    return last


class ValuationPanel(Panel):
    interests = Change.FIT | Change.VIEW
    waits_for_fit = True

    def refresh(self, change: Change) -> None:
        self.show_valuation(current_valuation(self.workspace))

    def show_waiting(self) -> None:
        self.show_valuation(None)

    def show_valuation(self, valuation: Valuation | None) -> None:
        raise NotImplementedError
