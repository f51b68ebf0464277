"""The Predict box: type a case, and read its prediction and interval."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QSizePolicy, QWidget

from olsgui.document.cells import Cell, cell_text
from olsgui.document.fit import Fit
from olsgui.document.fit.prediction import Prediction, predict_case, typical_value
from olsgui.document.fit.terms import Variable
from olsgui.explain.equation import prediction_text
from olsgui.explain.formulas import case_problem
from olsgui.explain.names import shortened, value_text
from olsgui.explain.numbers import listed
from olsgui.i18n import _
from olsgui.ui.theme import scaled
from olsgui.ui.widgets.basic import (
    STRETCH,
    FittedScroll,
    clear,
    column,
    holding,
    label,
    mark_invalid,
    rule,
    show_text,
    tooltip,
)
from olsgui.ui.widgets.panel import Panel
from olsgui.workspace.workspace import Change, Workspace

_LONGEST_NAME = 18


class PredictPanel(Panel):
    """An empty field stands for the typical value that it shows in grey."""

    interests = Change.FIT | Change.VIEW

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.fields: dict[int, QLineEdit | QComboBox] = {}
        self._variables: object = None
        self._form = QGridLayout()
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(3)
        self.answer = label(tone="fitted", wrap=True)
        self.answer.setAccessibleName(_("Prediction"))
        self.answer.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.interval = label(tone="muted", wrap=True)
        self.interval.setToolTip(
            tooltip(
                _("Prediction interval: 95% of new cases like this one should fall in this range")
            )
        )
        self.warning = label(tone="warning", wrap=True)
        self._scroll = fields = FittedScroll(holding(self._form), most_lines=7)
        parts = (label(_("Predict"), "heading"), fields, self.answer, self.interval, self.warning)
        self._content = holding(column(rule(), column(*parts, margin=8, spacing=3), spacing=0))
        self.setLayout(column(self._content, STRETCH, spacing=0))

    def set_roomy(self, is_roomy: bool) -> None:
        self._scroll.set_roomy(is_roomy)

    def refresh(self, change: Change) -> None:
        workspace = self.workspace
        fit = workspace.fit
        # On a projector, a column of empty fields would push the coefficients out of sight.
        is_idle = workspace.view.presenting and not workspace.view.case
        self._content.setVisible(fit is not None and not (is_idle and fit.design.variables[1:]))
        if fit is None:
            return
        variables = fit.design.originals.variables
        predictors = {variable.column for variable in fit.design.variables}
        signature = [
            (v.column, v.name, v.levels, v.is_date, v.column in predictors) for v in variables
        ]
        if signature != self._variables or change & Change.OPENED:
            self._variables = signature
            self._build(variables, predictors)
            self._scroll.verticalScrollBar().setValue(0)
        for variable in variables:
            value = typical_value(fit.design, variable)
            typical = "" if np.isnan(value) else value_text(variable, value, workspace.locale)
            field = self.fields[variable.column]
            if isinstance(field, QLineEdit):
                field.setPlaceholderText(typical)
                # The name beside it is elided, so that the number shows whole.
                field.setMinimumWidth(field.fontMetrics().horizontalAdvance(f"{typical}000"))
            elif editor := field.lineEdit():
                editor.setPlaceholderText(typical)
            else:
                given = workspace.view.case.get(variable.column)
                field.setCurrentText(str(given) if given in (variable.levels or ()) else typical)
        self._show_answer(fit)

    def _build(self, variables: tuple[Variable, ...], predictors: set[int]) -> None:
        clear(self._form)
        self.fields = {}
        for line, variable in enumerate(variables):
            field = self.fields[variable.column] = self._field(
                variable, variable.column in predictors
            )
            field.setAccessibleName(_("Predict at {name}").format(name=variable.name))
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            shown = label(shortened(variable.symbol, _LONGEST_NAME))
            shown.setMinimumWidth(1)
            shown.setToolTip(tooltip(variable.name))
            unit = label(
                "" if variable.is_date else shortened(variable.unit, _LONGEST_NAME), "muted"
            )
            parts: tuple[QWidget, ...] = (shown, field, unit)
            for place, part in enumerate(parts):
                self._form.addWidget(part, line, place)
        self._form.setColumnStretch(1, 1)

    def _field(self, variable: Variable, is_predictor: bool) -> QLineEdit | QComboBox:
        given = self.workspace.view.case.get(variable.column)
        if variable.levels is not None:
            box = QComboBox()
            box.addItems(variable.levels)
            if is_predictor:
                box.textActivated.connect(partial(self._set, variable.column))
                return box
            # Only formulas read it, so any text will do.
            box.setEditable(True)
            box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            box.setCurrentIndex(-1)
            box.setEditText(given if isinstance(given, str) else "")
            box.editTextChanged.connect(
                lambda text: self._set(variable.column, text.strip() or None)
            )
            return box
        field = QLineEdit()
        if isinstance(given, float):
            field.setText(cell_text(Cell(given, is_date=variable.is_date), self.workspace.locale))
        field.textEdited.connect(partial(self._typed, variable, field))
        return field

    def _typed(self, variable: Variable, field: QLineEdit, text: str) -> None:
        source = self.workspace.document.table.column(variable.column)
        cell = source.parse(text, self.workspace.locale)
        usable = cell.has_value and cell.is_date == variable.is_date
        mark_invalid(field, not (usable or cell.is_blank))
        self._set(variable.column, cell.value if usable else None)
        self.refresh(Change.VIEW)

    def _set(self, column_id: int, value: float | str | None) -> None:
        case = {c: v for c, v in self.workspace.view.case.items() if c != column_id}
        self.workspace.set_view(case=case if value is None else {**case, column_id: value})

    def _show_answer(self, fit: Fit) -> None:
        design, workspace = fit.design, self.workspace
        variables = design.originals.variables
        mistyped = [v for v in variables if self.fields[v.column].property("invalid")]
        asked = any(variable.column in workspace.view.case for variable in variables)
        asked = asked or all(variable.is_category for variable in variables)
        answer = interval = warning = ""
        if mistyped:
            if mistyped[0].is_date:
                warning = _("{x} must be a date such as 2024-03-31.").format(x=mistyped[0].symbol)
            else:
                warning = _("{x} must be a number.").format(x=mistyped[0].symbol)
        elif not asked or fit is not workspace.current_fit:
            interval = _("Give a value to predict {y}.").format(y=design.y_variable.symbol)
        elif (prediction := predict_case(fit, workspace.view.case)) is None:
            warning = case_problem(design, workspace.view.case) or _(
                "There is no prediction here: a value has no logarithm, or is far too large."
            )
        else:
            shown = partial(prediction_text, design, locale=workspace.locale)
            answer = _("typical (median) {y} {value}") if design.log_y else _("{y} {value}")
            answer = answer.format(y=design.y_variable.symbol, value=shown(prediction.value))
            if prediction.interval:
                low, high = map(shown, prediction.interval)
                interval = _("95% prediction interval {low} to {high}").format(low=low, high=high)
            elif not fit.statistics.residual_df:
                interval = _("An interval needs another point.")
            elif fit.statistics.is_perfect:
                interval = _("The fit is perfect, so there is no interval.")
            else:
                interval = _("The prediction interval is too wide to compute.")
            warning = self._extrapolation(fit, prediction)
        self.answer.setFont(scaled(self.font(), 1.15, bold=True))
        show_text(self.answer, answer)
        show_text(self.interval, interval)
        show_text(self.warning, warning)

    def _extrapolation(self, fit: Fit, prediction: Prediction) -> str:
        if prediction.unusual_mix:
            return _("This extrapolates: no row of the data has such an unusual mix of values.")
        spans = []
        for variable in prediction.outside:
            values = fit.design.inputs[variable.column]
            low, high = (
                value_text(variable, f(values), self.workspace.locale) for f in (np.min, np.max)
            )
            span = _("{x} from {low} to {high}")
            spans.append(span.format(x=variable.symbol, low=low, high=high))
        message = _("This extrapolates: the data has {ranges}.")
        return message.format(ranges=listed(spans, 2)) if spans else ""
