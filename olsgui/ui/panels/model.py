"""The Model panel: y, the predictors and their shapes, all chosen by clicking."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QSizePolicy, QWidget

from olsgui.document.cells import Cell, cell_text
from olsgui.document.choice import ModelChoice, Predictor, Scaling
from olsgui.document.column import Column, Kind
from olsgui.ui.panel import Panel
from olsgui.ui.panels.shape import fill_shape_menu, shape_name
from olsgui.ui.theme import MATH_FAMILY, scaled
from olsgui.ui.widgets import (
    STRETCH,
    FittedScroll,
    add_item,
    clear,
    column,
    holding,
    label,
    mark_invalid,
    menu,
    menu_button,
    row,
    tool_button,
    tooltip,
)
from olsgui.workspace.workspace import Change, Workspace

_SCALINGS = {
    Scaling.NONE: "Predictors in their own units",
    Scaling.SD: "Standardise: divide by the SD",
    Scaling.Z: "Standardise: centre, and divide by the SD",
}


class ColumnBox(QComboBox):
    def __init__(
        self, columns: Sequence[Column], current: int | None, chosen: Callable[[int], None]
    ) -> None:
        super().__init__()
        self.setPlaceholderText(" ")  # or the first item would have Qt build the list at once
        symbols = Counter(each.symbol for each in columns)
        for each in columns:
            is_clear = symbols[each.symbol] == 1
            self.addItem(" ".join((each.symbol if is_clear else each.name).split()), each.id)
        self.setCurrentIndex(self.findData(current))
        self.setMaxVisibleItems(24)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.activated.connect(lambda index: chosen(self.itemData(index)))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 500))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past must not change the model


class ModelPanel(Panel):
    interests = Change.FIT

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._form = QGridLayout()
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setSpacing(3)
        self._form.setColumnStretch(1, 1)
        self._built_for: object = None
        self.options = menu(parent=self)
        self.options.aboutToShow.connect(self._fill_options)
        self._state = label(tone="muted")
        head = row(
            label("Model", "heading"), self._state, STRETCH, menu_button("Options", self.options)
        )
        self._controls = holding(self._form)
        self._scroll = FittedScroll(self._controls, most_lines=10.5)
        self.setLayout(column(head, self._scroll, margin=6, spacing=2))

    @property
    def _choice(self) -> ModelChoice:
        return self.workspace.document.choice

    def refresh(self, change: Change) -> None:
        workspace, choice = self.workspace, self._choice
        columns = [(c.id, c.name, c.kind) for c in workspace.document.table.columns]
        shapes = [shape_name(workspace, predictor) for predictor in choice.predictors]
        state = (choice, columns, shapes, self.font().key())
        if state != self._built_for:
            self._built_for = state
            focused = self.focusWidget() if self.isAncestorOf(self.window().focusWidget()) else None
            self._controls.hide()  # or it would be laid out again for each control
            clear(self._form)
            self._build(shapes)
            self._controls.show()
            if focused and (name := focused.accessibleName()):
                control = self.control(name)
                control.setFocus()
                QTimer.singleShot(
                    0, control, partial(self._scroll.ensureWidgetVisible, control, 0, 4)
                )
        flags = ["no intercept"] * (not choice.intercept)
        flags += ["standardised"] * (choice.scaling is not Scaling.NONE)
        self._state.setText(", ".join(flags))

    def control(self, name: str) -> QWidget:
        """The control with this accessible name, or else the panel."""
        items = (self._form.itemAt(index) for index in range(self._form.count()))
        widgets = (item.widget() for item in items if item)
        return next((w for w in widgets if w and w.accessibleName() == name), self)

    def _put(self, widget: QWidget, name: str, line: int, place: int, span: int = 1) -> None:
        widget.setAccessibleName(name)
        self._form.addWidget(widget, line, place, 1, span)

    def _symbol(self, letter: str, line: int) -> None:
        symbol = label(letter)
        font = scaled(self.font(), 1.3, MATH_FAMILY)
        font.setItalic(True)
        symbol.setFont(font)
        symbol.setMinimumWidth(self.fontMetrics().height() * 7 // 8)
        self._put(symbol, "", line, 0)

    def _build(self, shapes: list[str]) -> None:
        workspace, choice = self.workspace, self._choice
        table = workspace.document.table
        numeric = [c for c in table.columns if c.kind is not Kind.TEXT or c.id == choice.y]
        y_box = ColumnBox(numeric, choice.y, lambda c: workspace.choose(choice.with_y(c)))
        y_box.setPlaceholderText("Choose y")
        log = QCheckBox("log")
        log.setToolTip(tooltip("Fit the logarithm of y, so that effects are percentages"))
        log.setChecked(choice.log_y)
        log.setEnabled(choice.y is not None and not table.column(choice.y).is_date)
        log.clicked.connect(lambda on: workspace.choose(replace(choice, log_y=on)))
        self._symbol("y", 0)
        self._put(y_box, "y", 0, 1)
        self._put(log, "Logarithm of y", 0, 2)

        unused = [c for c in table.columns if c.id != choice.y and not choice.predictor(c.id)]
        line = 1
        for number, (predictor, shape) in enumerate(zip(choice.predictors, shapes, strict=True), 1):
            line = self._build_predictor(predictor, shape, f"x {number}", unused, line)
        for first, second in choice.interactions:
            name = f"{table.column(first).symbol} × {table.column(second).symbol}"
            product = label(name)
            product.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._put(product, "", line, 1, 2)
            self._put_remove(name, choice.with_interaction(first, second, wanted=False), line)
            line += 1
        if unused:
            more = ColumnBox(
                unused, None, lambda c: workspace.choose(choice.with_predictor(self._new(c)))
            )
            more.setPlaceholderText("Add another x" if choice.predictors else "Choose x")
            more.setCurrentIndex(-1)
            self._put(more, "Add x", line, 1)

    def _build_predictor(
        self, predictor: Predictor, shape: str, name: str, unused: list[Column], line: int
    ) -> int:
        workspace, choice = self.workspace, self._choice
        table = workspace.document.table
        offered = {predictor.column, *(c.id for c in unused)}
        box = ColumnBox(
            [c for c in table.columns if c.id in offered],
            predictor.column,
            partial(self._swap, predictor),
        )
        items = menu(parent=box)
        items.aboutToShow.connect(partial(fill_shape_menu, items, workspace, predictor))
        button = menu_button(shape, items, "Curves, logarithms, bends, categories and interactions")
        self._symbol("x", line)
        self._put(box, name, line, 1)
        self._put(button, f"Shape of {name}", line, 2)
        if len(choice.predictors) > 1:
            self._put_remove(name, choice.without(predictor.column), line)
        if predictor.knot is None:
            return line + 1
        source = table.column(predictor.column)
        knot = QLineEdit(cell_text(Cell(predictor.knot, is_date=source.is_date), workspace.locale))
        knot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        knot.editingFinished.connect(partial(self._bend, predictor.column, knot))
        self._put(knot, f"Bend of {name}", line + 1, 1)
        self._put(label("is the bend", "muted"), "", line + 1, 2, 2)
        return line + 2

    def _put_remove(self, name: str, without: ModelChoice, line: int) -> None:
        button = tool_button("×", "Remove from the model", partial(self.workspace.choose, without))
        button.setStyleSheet("padding: 3px 0")
        self._put(button, f"Remove {name}", line, 3)

    def _new(self, column_id: int) -> Predictor:
        is_text = self.workspace.document.table.column(column_id).kind is Kind.TEXT
        return Predictor(column_id, as_category=is_text)

    def _swap(self, old: Predictor, column_id: int) -> None:
        if column_id != old.column:
            choice = self._choice
            swapped = tuple(self._new(column_id) if p == old else p for p in choice.predictors)
            self.workspace.choose(replace(choice.without(old.column), predictors=swapped))

    def _bend(self, column_id: int, field: QLineEdit) -> None:
        predictor = self._choice.predictor(column_id)
        if predictor is None or not field.isModified():
            return
        source = self.workspace.document.table.column(column_id)
        cell = source.parse(field.text(), self.workspace.locale)
        usable = cell.has_value and cell.is_date == source.is_date
        usable = usable and (cell.value > 0 or not predictor.log)
        mark_invalid(field, not usable)
        if usable:
            field.setModified(False)
            bent = replace(predictor, knot=cell.value)
            self.workspace.choose(self._choice.with_predictor(bent), "Move bend")

    def _fill_options(self) -> None:
        workspace, choice, items = self.workspace, self._choice, self.options
        items.clear()
        toggled = replace(choice, intercept=not choice.intercept)
        add_item(items, "Intercept", partial(workspace.choose, toggled), choice.intercept)
        items.addSeparator()
        for scaling, text in _SCALINGS.items():
            chosen = partial(workspace.choose, replace(choice, scaling=scaling))
            action = add_item(items, text, chosen, scaling is choice.scaling)
            action.setEnabled(choice.intercept or scaling is not Scaling.Z)
        items.addSeparator()
        pin = partial(workspace.set_view, pinned=workspace.fit)
        add_item(items, "Pin this fit to compare", pin).setEnabled(workspace.fit is not None)
