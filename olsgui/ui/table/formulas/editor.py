"""The card in which a formula column is made or changed, with a preview of its values."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QPushButton, QWidget

from olsgui.document.column import Column, Kind, with_unit
from olsgui.document.editing.edits import Batch, Edit, RenameColumn, SetFormula
from olsgui.document.editing.formulas import add_formula_column, read_formula
from olsgui.document.formula.blanks import blank_reason
from olsgui.document.formula.columns import evaluate
from olsgui.document.formula.tree import Formula, FormulaError, columns_read
from olsgui.document.guess.formula_name import suggested_name, unit_of
from olsgui.document.table import Table, default_name, size_problem, unused_name
from olsgui.explain.formulas import unmatched_texts
from olsgui.explain.names import one_line
from olsgui.explain.number_format import column_format
from olsgui.i18n import _
from olsgui.ui.table.formulas.field import LISTED_LINES, FormulaField
from olsgui.ui.table.model import TableModel
from olsgui.ui.widgets.basic import STRETCH, caption, column, label, row, tool_button
from olsgui.ui.widgets.floating import FloatingCard
from olsgui.ui.widgets.unfinished_edit import UnfinishedEdit

_ROWS_TRIED = 30  # enough to round the preview as the column will be


class FormulaEditor(FloatingCard):
    """Begun in a column that holds data, it makes a new column unless told to replace that."""

    finished = Signal(object)  # the id of the column that was set, or None
    values_requested = Signal(int)

    def __init__(self, parent: QWidget, model: TableModel, origin: Column | None) -> None:
        super().__init__(parent)
        self._model, self._workspace = model, model.workspace
        self.origin = origin.id if origin else None
        is_formula = bool(origin and origin.formula)
        holds_data = bool(origin and not is_formula and origin.kind is not Kind.EMPTY)
        self.overwrite = QCheckBox(self)
        self.overwrite.setChecked(not holds_data)
        self.overwrite.setVisible(holds_data)
        if origin:
            text = _("Replace the values of {name}, instead of adding a column")
            self.overwrite.setText(caption(text.format(name=origin.symbol[:24])))
        self.name = QLineEdit()
        self.name.setAccessibleName(_("Column name"))
        self.field = FormulaField(self._workspace, self._read)
        self._preview = QGridLayout()
        self._preview.setVerticalSpacing(0)
        self._preview.setColumnStretch(0, 1)
        self._sources = [label(tone="muted") for _line in range(LISTED_LINES)]
        self.values = [label(tone="fitted") for _line in range(LISTED_LINES)]
        for line, (source, value) in enumerate(zip(self._sources, self.values, strict=True)):
            self._preview.addWidget(source, line, 0, Qt.AlignmentFlag.AlignRight)
            self._preview.addWidget(value, line, 1, Qt.AlignmentFlag.AlignRight)
        self.field.list.setFixedWidth(11 * self.fontMetrics().height())
        self.field.beside_list.addLayout(self._preview, 1)
        self.to_values = tool_button(_("Turn into plain values"), clicked=self._keep_values)
        self.ok, cancel = QPushButton(_("OK"), default=True), QPushButton(_("Cancel"))
        heading = _("Formula for every row") if self._target else _("New formula column")
        top = row(label(heading, "heading"), STRETCH, label(_("Name"), "muted"), self.name)
        self.name.setFixedWidth(13 * self.fontMetrics().height())
        bottom = row(self.to_values, STRETCH, cancel, self.ok)
        self.setLayout(column(top, self.field, self.overwrite, bottom, margin=10))
        self.to_values.setVisible(is_formula)
        self.setFixedWidth(32 * self.fontMetrics().height())
        self.setFocusProxy(self.field)
        self.setTabOrder(self.field.line, self.name)
        self.setTabOrder(self.name, self.overwrite)
        self.name.setText(self._given_name())
        self.field.changed.connect(self._show_preview)
        self.field.accepted.connect(self._accept)
        self.overwrite.toggled.connect(self.field.check)
        self.ok.clicked.connect(self.field.submit)
        for signal in (self.field.rejected, cancel.clicked, self.escaped):
            signal.connect(lambda: self.finished.emit(None))
        UnfinishedEdit(self._workspace, self, self.field.line.textEdited, lambda text: self._edit())

    def explain_typing(self) -> None:
        """For a value typed in a formula's cell, whose rest must not run on into the formula."""
        self.field.say(
            _("This column is worked out. Change its formula, or turn it into plain values."),
            "warning",
        )
        self.ok.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(button := self.focusWidget(), QPushButton):
            button.click()
        else:
            self.field.submit()

    @property
    def _table(self) -> Table:
        return self._workspace.document.table

    @property
    def _target(self) -> Column | None:
        if self.origin is None or not self._table.has_column(self.origin):
            return None
        return self._table.column(self.origin) if self.overwrite.isChecked() else None

    def _read(self, text: str) -> Formula:
        table, target = self._table, self._target
        if not target and (problem := size_problem(len(table), len(table.columns) + 1)):
            raise FormulaError(problem)
        return read_formula(text, table, target.id if target else None, self._workspace.locale)

    def _given_name(self) -> str:
        """The column's name, less whatever was only suggested and so follows the formula."""
        target, table = self._target, self._table
        if not target or target.name in map(default_name, range(len(table.columns) + 1)):
            return ""
        if target.formula and target.name == suggested_name(target.formula, table):
            return ""
        is_derived = target.formula and target.unit == unit_of(target.formula, table)
        return target.symbol if is_derived else target.name

    def _full_name(self, formula: Formula) -> str:
        table, target = self._table, self._target
        typed = self.name.text().strip() or self._given_name()
        name = (
            with_unit(typed, unit_of(formula, table)) if typed else suggested_name(formula, table)
        )
        named = Column.blank(name, 0)
        others = [other for other in table.columns if other is not target]
        if any(other.name == name for other in others):  # a number after the unit would hide it
            name = with_unit(unused_name(named.symbol, (c.symbol for c in others)), named.unit)
        return unused_name(name, (other.name for other in others))

    def _edit(self) -> Edit:
        formula, target = self.field.formula, self._target
        if formula is None:
            return Batch(())
        name = self._full_name(formula)
        if target is None:
            return add_formula_column(self._table, name, formula)
        return Batch([SetFormula(target.id, formula), RenameColumn(target.id, name)])

    def _accept(self) -> None:
        formula, target = self.field.formula, self._target
        assert formula
        if not target or (target.formula, target.name) != (formula, self._full_name(formula)):
            self._workspace.apply(_("Formula"), self._edit())
        self.finished.emit((target or self._table.columns[-1]).id)

    def _keep_values(self) -> None:
        self.values_requested.emit(self.origin)
        self.finished.emit(self.origin)

    def _show_preview(self) -> None:
        formula, table, locale = self.field.formula, self._table, self._workspace.locale
        for each in (*self._sources, *self.values):
            each.clear()
        self.name.setPlaceholderText(self._full_name(formula) if formula else _("name (unit)"))
        rows = self._model.shown_rows()[:_ROWS_TRIED]
        if formula is None or not len(rows) or self._model.table is not table:
            return
        cells = evaluate(formula, table.columns, rows)
        cells = replace(cells, name=self._full_name(formula), formula=formula)
        inputs = [table.column(read) for read in columns_read(formula)[:2]]
        elided, room = self.fontMetrics().elidedText, self.fontMetrics().height()
        for line, at in enumerate(rows[:LISTED_LINES].tolist()):
            given = " · ".join(column_format(c, locale).cell_text(c[at]) for c in inputs)
            value = column_format(cells, locale).cell_text(cells[line]) or _("blank")
            given = elided(one_line(given), Qt.TextElideMode.ElideRight, 10 * room)
            self._sources[line].setText(f"{given}   →")
            self.values[line].setText(
                elided(one_line(value), Qt.TextElideMode.ElideRight, 7 * room)
            )
        blanks = (
            at for line, at in enumerate(rows[:LISTED_LINES].tolist()) if cells[line].is_blank
        )
        reasons = (blank_reason(formula, table.columns, at) for at in blanks)
        if caution := next(iter(unmatched_texts(formula, table)), "") or next(reasons, ""):
            self.field.say(caution, "warning")
