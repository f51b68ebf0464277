"""What the panels of the Predict view share: the valuation, and painting text in cells."""

from weakref import WeakValueDictionary

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from olsgui.analysis.valuation import Valuation
from olsgui.ui.theme import is_on_paper, scaled
from olsgui.ui.widgets.eliding import elided
from olsgui.ui.widgets.panel import Panel
from olsgui.workspace.workspace import Change, Workspace

LEFT, CENTRE, RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter
    for side in (
        Qt.AlignmentFlag.AlignLeft,
        Qt.AlignmentFlag.AlignHCenter,
        Qt.AlignmentFlag.AlignRight,
    )
)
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


def figures_font(font: QFont, factor: float = 1, bold: bool = False) -> QFont:
    """With digits of one width, so that they line up and do not jitter during a drag."""
    font = scaled(font, factor, bold=bold)
    if not is_on_paper():  # in a PDF, such digits could not be searched for or copied
        font.setFeature(QFont.Tag("tnum"), 1)
    return font


def draw_text(painter: QPainter, box: QRect, side: Qt.AlignmentFlag, text: str, color: str) -> int:
    """Elided to fit. Returns the width that it took."""
    metrics = painter.fontMetrics()
    text = elided(text, metrics, box.width())
    painter.setPen(QColor(color))
    painter.drawText(box, side, text)
    return metrics.horizontalAdvance(text)
