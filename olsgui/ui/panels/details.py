"""More statistics: the whole fit, ANOVA and VIF."""

from PySide6.QtWidgets import QWidget

from olsgui.document.fit.prediction import leave_one_out_rmse
from olsgui.explain.statistics import Figure, Section, Tables
from olsgui.i18n import _
from olsgui.ui.theme import colors
from olsgui.ui.widgets.basic import column, label, show_text
from olsgui.ui.widgets.painted_table import PaintedCell, PaintedTable
from olsgui.ui.widgets.panel import Panel
from olsgui.workspace.cost import analysis_cost
from olsgui.workspace.workspace import Change, Workspace


class SectionView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.grid, self.note = PaintedTable(), label(tone="muted", wrap=True)
        self.setLayout(column(self.grid, self.note, spacing=2))

    def present(self, section: Section) -> None:
        warning = colors().warning
        rows = [
            [PaintedCell(f.text, f.tip, warning if f.is_warning else None) for f in figures]
            for figures in section.rows
        ]
        tips = [figure.tip for figure in section.rows[0][1:]] if rows else []
        header = [
            PaintedCell(text, tip) for text, tip in zip(section.header, ["", *tips], strict=False)
        ]
        self.grid.set_rows(header, rows)
        self.grid.setVisible(bool(rows))
        show_text(self.note, section.note)
        self.setVisible(bool(rows or section.note))


class DetailsPanel(Panel):
    waits_for_fit = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._overall, *self._others = views = [SectionView() for _place in range(4)]
        self.setLayout(column(*views, spacing=10))

    def refresh(self, change: Change) -> None:
        fit = self.workspace.fit
        if fit is None:
            self._say(_("There is no fit yet."))
            return
        tables = Tables(fit, self.workspace.locale)
        self.tasks.run(
            analysis_cost(fit),
            lambda progress: leave_one_out_rmse(fit),
            lambda error: self._overall.present(tables.overall(error)),
            lambda: self._overall.present(tables.overall(Figure("…"))),
        )
        sections = *tables.anova(), tables.inflation()
        for view, section in zip(self._others, sections, strict=True):
            view.present(section)

    def show_waiting(self) -> None:
        self._say(_("Fitting…"))

    def _say(self, text: str) -> None:
        self._overall.present(Section(note=text))
        for view in self._others:
            view.present(Section())
