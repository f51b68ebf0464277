"""The popup's page for numbers and dates: a histogram, a range to keep, and the figures."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from olsgui.analysis.column_summary import Bins, ColumnSummary
from olsgui.document.cells import Cell, cell_text
from olsgui.document.column import Column
from olsgui.document.filters import RangeFilter
from olsgui.explain.number_format import column_format
from olsgui.explain.numbers import fixed_text, number_text, range_text, whole_text
from olsgui.i18n import _
from olsgui.ui.table.head.histogram import RangeHistogram
from olsgui.ui.widgets.basic import clear, column, holding, label, mark_invalid, row, show_text
from olsgui.workspace.workspace import Workspace

_DIGITS = 5


class FiguresPage(QWidget):
    filter_chosen = Signal(object)  # a RangeFilter, or None for every row
    finished = Signal()

    def __init__(self, workspace: Workspace, source: Column) -> None:
        super().__init__()
        self._workspace, self._column = workspace, source
        can_filter = workspace.document.table.has_column(source.id)
        self.histogram = RangeHistogram(can_filter)
        self.histogram.dragged.connect(self._choose)
        self.low, self.high = QLineEdit(), QLineEdit()
        ends = QGridLayout()
        ends.setContentsMargins(0, 0, 0, 0)
        ends.setVerticalSpacing(2)
        for place, (field, name) in enumerate(
            ((self.low, _("At least")), (self.high, _("At most")))
        ):
            field.setAccessibleName(name)
            field.textEdited.connect(partial(self._forget_problem, field))
            field.editingFinished.connect(self.finish_typing)
            field.returnPressed.connect(self._enter)
            ends.addWidget(label(name, "muted"), 0, place)
            ends.addWidget(field, 1, place)
        self.problem = label(tone="error", wrap=True)
        self.problem.hide()
        self._figures = QGridLayout()
        self._figures.setVerticalSpacing(3)
        self.figures: dict[str, str] = {}
        fields = holding(ends)
        self.setLayout(column(self.histogram, fields, self.problem, row(self._figures), spacing=8))
        fields.setVisible(can_filter)
        self.setFocusProxy(self.low)

    def show_filter(self, source: Column, chosen: object) -> None:
        self._column = source
        ends = (chosen.low, chosen.high) if isinstance(chosen, RangeFilter) else (None, None)
        self.histogram.show_range(*ends)
        for field, end in zip((self.low, self.high), ends, strict=True):
            cell = Cell() if end is None else Cell(end, is_date=source.is_date)
            if not field.isModified():
                field.setText(cell_text(cell, self._workspace.locale))

    def show_figures(self, summary: ColumnSummary, bins: Bins | None, y: Column | None) -> None:
        locale, text = self._workspace.locale, self._value_text
        ends = ("", "")
        if bins:
            edges = bins.edges.tolist()
            is_one_a_bar = bins.is_whole and edges[1] - edges[0] == 1
            ends = text(edges[0]), text(edges[-1] - is_one_a_bar)
        self.histogram.show_bins(bins, ends)
        figures = {
            _("Count"): whole_text(summary.count, locale),
            _("Blanks"): whole_text(summary.blanks, locale),
        }
        if summary.words:
            name = _("Not dates") if self._column.is_date else _("Not numbers")
            figures[name] = whole_text(summary.words, locale)
        conceals = self._workspace.view.conceals  # a student is still to work these out
        if summary.mean is not None and not conceals:
            figures[_("Mean")] = text(summary.mean)
        if summary.sd is not None and not conceals:
            if self._column.is_date:
                figures[_("SD, in days")] = number_text(summary.sd, 3, locale)
            else:
                figures[_("SD")] = text(summary.sd)
        if not (summary.median is None or summary.low is None or summary.high is None):
            low, high = map(column_format(self._column, locale).text, (summary.low, summary.high))
            figures[_("Median")], figures[_("Range")] = text(summary.median), range_text(low, high)
            self.low.setPlaceholderText(low)
            self.high.setPlaceholderText(high)
        if y is not None and summary.correlation is not None and not conceals:
            name = _("Correlation with {y}").format(y=y.symbol)
            figures[name] = fixed_text(summary.correlation, 3, locale)
        self._list(figures)

    def finish_typing(self) -> bool:
        """Applies the range that is typed. Says whether it made sense."""
        if not (self.low.isModified() or self.high.isModified()):
            return True
        ends: list[float | None] = []
        for field in (self.low, self.high):
            cell = self._column.parse(field.text(), self._workspace.locale)
            if not (cell.is_blank or (cell.has_value and cell.is_date == self._column.is_date)):
                if self._column.is_date:
                    return self._refuse(field, _("Give a date such as 2024-03-31."))
                return self._refuse(field, _("Give a number."))
            ends.append(cell.value if cell.has_value else None)
        low, high = ends
        if low is not None and high is not None and low > high:
            return self._refuse(self.high, _("The upper end is below the lower end."))
        self._choose(low, high)
        return True

    def _choose(self, low: float | None, high: float | None) -> None:
        for field in (self.low, self.high):
            field.setModified(False)
            self._forget_problem(field)
        is_open = low is None and high is None
        self.filter_chosen.emit(None if is_open else RangeFilter(self._column.id, low, high))

    def _enter(self) -> None:
        if self.finish_typing():
            self.finished.emit()

    def _refuse(self, field: QLineEdit, problem: str) -> bool:
        mark_invalid(field, True)
        show_text(self.problem, problem)
        return False

    def _forget_problem(self, field: QLineEdit, text: str = "") -> None:
        mark_invalid(field, False)
        show_text(self.problem, "")

    def _value_text(self, value: float) -> str:
        if self._column.is_date:
            has_times = bool((self._column.values[:100] % 1 > 0).any())
            days = round(value * 1440) / 1440 if has_times else value // 1
            return cell_text(Cell(days, is_date=True))
        return column_format(self._column, self._workspace.locale).significant(value, _DIGITS)

    def _list(self, figures: dict[str, str]) -> None:
        if figures == self.figures:
            return
        self.figures = figures
        clear(self._figures)
        for line, (name, text) in enumerate(figures.items()):
            heading, value = label(name, "muted"), label(text)
            heading.setMinimumWidth(1)
            value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            self._figures.addWidget(heading, line, 0)
            self._figures.addWidget(value, line, 1, Qt.AlignmentFlag.AlignRight)
            heading.show()
            value.show()
