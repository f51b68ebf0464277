"""How a file is read: each choice, and the first rows as they come out."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QColor, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QSpinBox,
    QTableView,
    QWidget,
)

from olsgui.document.cells import Locale, cell_text
from olsgui.document.column import Kind
from olsgui.document.table import Table
from olsgui.formats.reading import Pasted, ReadError, Reading, ReadOptions, preview_table
from olsgui.formats.reading.sources.encoding import ENCODINGS
from olsgui.formats.reading.splitting import SEPARATORS
from olsgui.i18n import N_, _, ngettext
from olsgui.ui.theme import colors
from olsgui.ui.widgets.basic import column, label
from olsgui.ui.widgets.painting import RIGHT
from olsgui.workspace.tasks import TaskRunner

_ROWS, _COLUMNS = 50, 100
_KINDS = {
    Kind.NUMBER: N_("numbers"),
    Kind.DATE: N_("dates"),
    Kind.TEXT: N_("text"),
    Kind.EMPTY: N_("empty"),
}
# What has to be detected afresh when a choice changes.
_DEPENDENTS = {
    "sheet": ("header_row", "decimal", "day_first"),
    "encoding": ("separator",),
    "separator": ("header_row", "decimal", "day_first"),
}


class ImportPreview(QDialog):
    """After `exec()`, `options` says how to read the source."""

    def __init__(
        self,
        source: Path | Pasted,
        reading: Reading,
        locale: Locale,
        parent: QWidget | None = None,
        asked: ReadOptions | None = None,
    ) -> None:
        super().__init__(parent)
        if isinstance(source, Path):
            self.setWindowTitle(_("Read {name}").format(name=source.name))
        else:
            self.setWindowTitle(_("Read pasted text"))
        self.options = replace(asked or ReadOptions(), sheet=reading.options.sheet)
        self._source, self._locale = source, locale
        self._tasks = TaskRunner(self)

        self.choices: dict[str, QComboBox] = {}
        before, after = _("Line {number}").split("{number}")
        self.header_row = QSpinBox(maximum=9999, prefix=before, suffix=after)
        self.header_row.setSpecialValueText(_("No names"))
        self.header_row.valueChanged.connect(lambda line: self._choose("header_row", line))
        self.view = QTableView(self)
        self.view.setAccessibleName(_("The first rows"))
        self.view.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.view.setTabKeyNavigation(False)
        self.view.setWordWrap(False)
        self.view.horizontalHeader().setMaximumSectionSize(240)
        self._model = QStandardItemModel(self)
        self.view.setModel(self._model)
        self.message = label(wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.read_button = buttons.addButton(_("&Read"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.read_button.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        layout = column(
            self._choice_grid(reading), self.view, self.message, buttons, margin=11, spacing=12
        )
        layout.setStretchFactor(self.view, 1)
        self.setLayout(layout)
        self.resize(780, 560)
        self._show(reading)

    def done(self, result: int) -> None:
        self._tasks.cancel()
        super().done(result)

    def _choice_grid(self, reading: Reading) -> QGridLayout:
        options = reading.options
        fields: list[tuple[str, QWidget]] = []

        def offer(title: str, option: str, labels: dict[Any, str]) -> None:
            box = self.choices[option] = QComboBox()
            for value, text in labels.items():
                box.addItem(text, value)
            box.activated.connect(lambda index: self._choose(option, box.itemData(index)))
            fields.append((title, box))

        if reading.sheets:
            offer(_("&Sheet"), "sheet", {name: name for name in reading.sheets})
        if options.separator is not None:
            offer(_("S&plit at"), "separator", {s: _(n) for s, n in SEPARATORS.items()})
        fields.append((_("&Names"), self.header_row))
        offer(_("N&umbers"), "decimal", {".": "1,234.5", ",": "1.234,5"})
        offer(_("&Dates"), "day_first", {True: _("Day first"), False: _("Month first")})
        if options.encoding:
            offer(_("&Encoding"), "encoding", {key: _(n) for key, n in ENCODINGS.items()})
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        for place, (title, field) in enumerate(fields):
            heading = QLabel(title)
            heading.setBuddy(field)
            grid.addWidget(heading, 0, place)
            grid.addWidget(field, 1, place)
        grid.setColumnStretch(len(fields), 1)
        return grid

    def _choose(self, option: str, value: Any) -> None:
        afresh = _DEPENDENTS.get(option, ())
        changes: dict[str, Any] = dict.fromkeys(afresh) | {option: value}
        if afresh:
            changes["overruled"] = frozenset()
        self.options = replace(self.options, **changes)
        # A large workbook takes seconds to open, even for its first rows.
        read = partial(preview_table, self._source, self.options, self._locale)
        self._tasks.start(lambda progress: read(), self._show, self._show_error)

    def _show_error(self, error: Exception) -> None:
        if not isinstance(error, ReadError):
            raise error
        self._model.clear()
        self.message.setText(str(error))
        self.read_button.setEnabled(False)

    def _show(self, reading: Reading) -> None:
        for option, box in self.choices.items():
            value = getattr(reading.options, option)
            if box.findData(value) < 0:
                box.addItem(str(value), value)
            box.setCurrentIndex(box.findData(value))
        self.header_row.blockSignals(True)
        self.header_row.setValue(reading.options.header_row or 0)
        self.header_row.blockSignals(False)
        self._fill(reading.table)
        is_cut = len(reading.table) > _ROWS
        cut = ngettext("This is the first {count} row.", "These are the first {count} rows.", _ROWS)
        lines = [cut.format(count=_ROWS)] * is_cut + list(reading.notes)
        lines += [doubt.applied.sentence for doubt in reading.doubts]
        self.message.setText("\n".join(lines))
        self.read_button.setEnabled(True)

    def _fill(self, table: Table) -> None:
        self._model.clear()
        columns = table.columns[:_COLUMNS]
        self._model.setHorizontalHeaderLabels([f"{c.name}\n{_(_KINDS[c.kind])}" for c in columns])
        for place, shown in enumerate(columns):
            for row in range(min(len(table), _ROWS)):
                cell = shown[row]
                item = QStandardItem(cell_text(cell, self._locale))
                if shown.kind is not Kind.TEXT:
                    item.setTextAlignment(RIGHT)
                if not table.included[row]:
                    item.setForeground(QColor(colors().muted))
                elif shown.kind is not Kind.TEXT and not cell.has_value:
                    item.setForeground(QColor(colors().error))
                self._model.setItem(row, place, item)
        self.view.resizeColumnsToContents()
