"""The one Copy/Export control: choose what, see it, then copy or save it."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from PySide6.QtCore import QMimeData, QSize, Qt
from PySide6.QtGui import QImage, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from olsgui.document.fit import Fit, Outcome
from olsgui.explain.equation import digits_needed
from olsgui.explain.names import one_line
from olsgui.explain.numbers import listed
from olsgui.explain.problems import problem_text
from olsgui.explain.steps import Route, steps_for
from olsgui.formats.export import (
    ExportError,
    Precision,
    RichTable,
    coefficient_table,
    equation_as,
    steps_latex,
    steps_markdown,
)
from olsgui.formats.export.precision import MOST_DIGITS
from olsgui.formats.export.spreadsheet import input_cells
from olsgui.ui.dialogs.export_preview import Content, Preview
from olsgui.ui.files import Files
from olsgui.ui.theme import colors
from olsgui.ui.typeset.picture import equation_picture, png_bytes, steps_picture
from olsgui.ui.widgets import STRETCH, column, holding, label, row
from olsgui.workspace.workspace import Change, Workspace

EQUATION, COEFFICIENTS, STEPS = "Equation", "Coefficients", "Steps"
_FULL, _FRACTIONS, _DIGITS = _NUMBERS = ("Full precision", "Exact fractions", "Rounded to")
_MOST_ROWS = 30  # of the data, in the steps
_LIST_STYLE = """
QListWidget { border: none; background: transparent; outline: none; }
QListWidget::item { padding: 3px 6px 3px 14px; border-radius: 5px; }
QListWidget::item:disabled { padding-left: 0; color: %(muted)s; }
QListWidget::item:selected { background: %(selection)s; color: %(text)s; }
QListWidget::item:selected:focus { background: %(fitted)s; color: %(surface)s; }
"""


@dataclass(frozen=True)
class Offer:
    subject: str
    format: str
    title: str
    suffix: str
    hint: str


_FOR_SLIDES = "For slides and documents."
_CALL = "takes the predictors in order, and gives y in its own units."
OFFERS = (
    Offer(EQUATION, "text", "Text", ".txt", "For an email or a note."),
    Offer(EQUATION, "picture", "Picture", ".png", _FOR_SLIDES),
    Offer(EQUATION, "latex", "LaTeX", ".tex", "A display formula. It needs the amsmath package."),
    Offer(EQUATION, "spreadsheet", "Spreadsheet formula", ".txt", "Paste it into row 2"),
    Offer(EQUATION, "python", "Python function", ".py", f"The function {_CALL}"),
    Offer(EQUATION, "r", "R function", ".r", f"The function {_CALL}"),
    Offer(EQUATION, "json", "JSON", ".json", "The model and its statistics, for a program."),
    Offer(COEFFICIENTS, "table", "Table", ".html", "Pastes into Word or a spreadsheet."),
    Offer(STEPS, "picture", "Picture", ".png", _FOR_SLIDES),
    Offer(STEPS, "latex", "LaTeX", ".tex", "A whole document, ready to compile."),
    Offer(STEPS, "markdown", "Markdown", ".md", "For Jupyter, GitHub or your notes."),
)


class ExportDialog(QDialog):
    """Keep one and open it again: it remembers the choices, and follows the fit while it shows."""

    def __init__(self, workspace: Workspace, files: Files, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Copy or export")
        self._workspace, self._files = workspace, files
        self._content: Content | None = None
        self._items: dict[Offer, QListWidgetItem] = {}
        self._sized_for = 0

        self.offers = self._offer_list()
        self.preview = Preview()
        self.hint = label(tone="muted", wrap=True)
        self.numbers = QComboBox()
        self.numbers.setAccessibleName("Numbers")
        self.numbers.addItems(_NUMBERS)
        self.digits = QSpinBox(minimum=1, maximum=MOST_DIGITS, value=4, suffix=" digits")
        self.digits.setAccessibleName("Significant digits")
        self.route = QComboBox()
        self.route.setAccessibleName("Route")
        for route in Route:
            self.route.addItem(route.caption, route.value)
        self.fractions = QCheckBox("&Fractions")
        self.fractions.setChecked(True)
        self.row_operations = QCheckBox("Row &operations")
        self.clear = QCheckBox("Clear &background")
        options = [self.numbers, self.digits, self.route, self.fractions, self.row_operations]
        right = column(self.preview, self.hint, row(*options, self.clear, STRETCH), spacing=8)
        right.setStretch(0, 1)

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.save_button = buttons.addButton("&Save…", QDialogButtonBox.ButtonRole.ActionRole)
        self.copy_button = buttons.addButton("&Copy", QDialogButtonBox.ButtonRole.AcceptRole)
        self.copy_button.setDefault(True)
        self.setLayout(
            column(row(self.offers, holding(right), spacing=12), buttons, margin=12, spacing=12)
        )
        order = [self.offers, self.preview.text, self.preview.scroller, *options, self.clear]
        for first, second in pairwise(order):
            self.setTabOrder(first, second)

        buttons.accepted.connect(self.copy)
        buttons.rejected.connect(self.reject)
        self.save_button.clicked.connect(self.save)
        self.offers.currentRowChanged.connect(self._refresh)
        self.offers.itemDoubleClicked.connect(self.copy)
        self.numbers.currentIndexChanged.connect(self._refresh)
        self.digits.valueChanged.connect(self._refresh)
        self.route.currentIndexChanged.connect(self._refresh)
        for box in (self.fractions, self.row_operations, self.clear):
            box.toggled.connect(self._refresh)
        workspace.changed.connect(self._follow)
        files.failed.connect(self.hint.setText)  # the dialog may cover the window's own notice

    @property
    def offer(self) -> Offer:
        current = self.offers.currentItem()
        return next((offer for offer, item in self._items.items() if item is current), OFFERS[0])

    def choose(self, subject: str, format: str) -> None:
        offer = next(o for o in OFFERS if (o.subject, o.format) == (subject, format))
        self.offers.setCurrentItem(self._items[offer])

    def copy(self) -> None:
        content, data = self._content, QMimeData()
        if content is None:
            return
        if isinstance(content, QImage):
            data.setData("image/png", png_bytes(content))
            data.setImageData(content)
        elif isinstance(content, RichTable):
            data.setHtml(content.html)
            data.setText(content.text)
        else:
            data.setText(content)
        QApplication.clipboard().setMimeData(data)
        self.accept()
        self._workspace.told.emit(f"Copied the {self.offer.subject.lower()}.")

    def save(self) -> None:
        content, offer = self._content, self.offer
        if content is None:
            return
        what = offer.subject.lower()
        path = self._files.ask_where(
            f"Save the {what}", {offer.suffix: offer.title}, f"{{name}} {what}"
        )
        if path and self._files.write(path, lambda file, _: file.write(_file_bytes(content))):
            self.accept()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._files.finish_typing()
            self.offers.setStyleSheet(_LIST_STYLE % vars(colors()))
            self._fit_to_font()
            self._refresh()
            self.offers.setFocus()
        super().showEvent(event)

    def _offer_list(self) -> QListWidget:
        offers = QListWidget()
        offers.setAccessibleName("What to copy")
        offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for subject, group in groupby(OFFERS, key=lambda offer: offer.subject):
            QListWidgetItem(subject, offers).setFlags(Qt.ItemFlag.NoItemFlags)
            for offer in group:
                item = self._items[offer] = QListWidgetItem(offer.title, offers)
                item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{subject}: {offer.title}")
        offers.setCurrentItem(self._items[OFFERS[0]])
        return offers

    def _fit_to_font(self) -> None:
        line = self.fontMetrics().height()
        if line != self._sized_for:
            self._sized_for = line
            self.offers.setFixedWidth(self.offers.sizeHintForColumn(0) + line)
            self.hint.setMinimumHeight(2 * line)  # so that the preview keeps its size
            size = QSize(50 * line, self.offers.count() * self.offers.sizeHintForRow(1) + 7 * line)
            self.resize(size.boundedTo(self.screen().availableSize() * 0.95))

    def _follow(self, change: Change) -> None:
        if change & (Change.DOCUMENT | Change.FIT | Change.VIEW):
            self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        offer = self.offer
        is_steps = offer.subject == STEPS
        self.numbers.setVisible(not is_steps)
        self.digits.setVisible(not is_steps and self.numbers.currentText() == _DIGITS)
        self.route.setVisible(is_steps)
        self.fractions.setVisible(is_steps)
        self.row_operations.setVisible(is_steps and self.row_operations.isVisible())
        self.clear.setVisible(offer.format == "picture")
        try:
            outcome = self._outcome()
            self._content = self._steps(outcome) if is_steps else self._result(outcome)
            self.preview.show_content(self._content, f"{offer.subject}: {offer.title}")
            self.hint.setText(self._hint(outcome))
        except ExportError as error:
            self._content = None
            self.preview.show_message(str(error))
            self.hint.clear()
        for button in (self.copy_button, self.save_button):
            button.setEnabled(self._content is not None)

    def _outcome(self) -> Outcome:
        workspace = self._workspace
        if workspace.view.conceals:
            raise ExportError("The answer is hidden for now. Reveal it, and then you can copy it.")
        if workspace.is_refitting:
            raise ExportError("Fitting…")
        return workspace.final_outcome()

    def _precision(self) -> Precision:
        numbers = self.numbers.currentText()
        return Precision(self.digits.value() if numbers == _DIGITS else None, numbers == _FRACTIONS)

    def _result(self, outcome: Outcome) -> Content:
        locale, precision, format = self._workspace.locale, self._precision(), self.offer.format
        if not isinstance(outcome, Fit):
            raise ExportError(problem_text(outcome, locale))
        if format == "picture":
            return equation_picture(outcome, precision, locale, self.clear.isChecked())
        if format == "table":
            return coefficient_table(outcome, precision, locale)
        return equation_as(outcome, format, precision, locale)

    def _steps(self, outcome: Outcome) -> Content:
        steps = steps_for(
            outcome,
            Route(self.route.currentData()),
            fractions=self.fractions.isChecked(),
            row_operations=self.row_operations.isChecked(),
            locale=self._workspace.locale,
            most_rows=_MOST_ROWS,
        )
        self.row_operations.setVisible(steps.offers_row_operations)
        if not steps.steps:
            raise ExportError(steps.message)
        if self.offer.format == "picture":
            return steps_picture(steps, self.clear.isChecked())
        return (steps_latex if self.offer.format == "latex" else steps_markdown)(
            steps, steps.locale
        )

    def _hint(self, outcome: Outcome) -> str:
        offer, digits = self.offer, self._precision().digits
        if offer.subject != EQUATION or not isinstance(outcome, Fit):
            return offer.hint
        hint = offer.hint
        if offer.format == "spreadsheet":
            cells, variables = input_cells(outcome), outcome.design.variables
            places = [f"{one_line(v.symbol)[:30]} in {cells[v.column]}" for v in variables]
            hint += f", with {listed(places, 6)}." if places else "."
        if digits and digits < (needed := digits_needed(outcome)):
            hint += f" It takes {needed} digits to give the same predictions as the window."
        return hint


def _file_bytes(content: Content) -> bytes:
    if isinstance(content, QImage):
        return png_bytes(content)
    text = content.html if isinstance(content, RichTable) else content
    return f"{text}\n".encode(errors="replace")
