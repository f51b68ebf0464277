"""Asks how many versions to make and where to put them."""

import os
import secrets
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from olsgui.document.cells import Locale
from olsgui.i18n import N_, _, ngettext
from olsgui.ui.printing.worksheets.files import MOST_VERSIONS, write_worksheets
from olsgui.ui.widgets.basic import STRETCH, column, holding, label, row, show_text

_ABOUT = N_(
    "Each version is one two-sided sheet with its own five points, and a line in whole numbers. "
    "You get a PDF to print, an answer key with the full working, and a CSV for each version."
)
_Button = QDialogButtonBox.StandardButton


class WorksheetDialog(QDialog):
    def __init__(self, window: QWidget, locale: Locale) -> None:
        super().__init__(window)
        self.setWindowTitle(_("Worksheets"))
        self._locale = locale
        self.written: list[Path] = []
        self.versions = QSpinBox(minimum=1, maximum=MOST_VERSIONS, value=4)
        self.seed = QSpinBox(maximum=2**31 - 1, value=1 + secrets.randbelow(9999))
        folder = _("Worksheets {seed}").format(seed=self.seed.value())
        self.folder = QLineEdit(str(_documents() / folder))
        self.message = label(tone="error", wrap=True)
        self.message.hide()
        choose = QPushButton(_("&Choose…"), autoDefault=False)
        choose.clicked.connect(self._choose_folder)

        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        for name, field, beside in (
            (
                _("&Versions"),
                self.versions,
                label(_("Up to {most}").format(most=MOST_VERSIONS), "muted"),
            ),
            (_("&Seed"), self.seed, label(_("The same seed gives the same versions"), "muted")),
            (_("&Folder"), self.folder, choose),
        ):
            caption = label(name)
            caption.setBuddy(field)
            field.setAccessibleName(name.replace("&", ""))
            if field is not self.folder:
                field.setFixedWidth(8 * self.fontMetrics().height())
            form.addRow(caption, row(field, beside))
        self._form, self._about = holding(form), label(_(_ABOUT), wrap=True)
        self.buttons = QDialogButtonBox(_Button.Save | _Button.Cancel)
        self.buttons.accepted.connect(self._write)
        self.buttons.rejected.connect(self.reject)
        parts = self._about, self._form, self.message, STRETCH, self.buttons
        self.setLayout(column(*parts, margin=16, spacing=12))
        self.setMinimumWidth(32 * self.fontMetrics().height())

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, _("Folder"), str(_documents())):
            self.folder.setText(str(Path(name)))

    def _write(self) -> None:
        if not self.folder.text().strip():
            self._refuse(_("Choose a folder for the files."))
            return
        # A bare name is a folder among the user's documents.
        folder = _documents() / os.path.expanduser(self.folder.text().strip())  # noqa: PTH111
        versions = self.versions.value()
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            self.written = write_worksheets(folder, versions, self.seed.value(), self._locale)
        except OSError as error:
            self._refuse(str(error))
        else:
            self._report(folder, versions)
        finally:
            QApplication.restoreOverrideCursor()

    def _refuse(self, reason: str) -> None:
        show_text(self.message, reason)
        self.resize(self.width(), self.heightForWidth(self.width()))
        self.folder.setFocus()

    def _report(self, folder: Path, versions: int) -> None:
        sheets, key = (path.name for path in self.written[:2])
        saved = ngettext(
            "Saved {sheets}, {key} and {count} CSV file in {folder}.",
            "Saved {sheets}, {key} and {count} CSV files in {folder}.",
            versions,
        )
        self._about.setText(saved.format(sheets=sheets, key=key, count=versions, folder=folder))
        self._form.hide()
        self.message.hide()
        self.buttons.setStandardButtons(_Button.Close)
        show = self.buttons.addButton(_("&Open folder"), QDialogButtonBox.ButtonRole.ActionRole)
        show.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(folder)))
        show.clicked.connect(self.accept)
        show.setDefault(True)
        show.setFocus()
        self.adjustSize()


def ask_and_write(window: QWidget, locale: Locale) -> list[Path]:
    """Runs the dialog. Returns the files written, or none if it was cancelled."""
    dialog = WorksheetDialog(window, locale)
    dialog.exec()
    dialog.deleteLater()
    return dialog.written


def _documents() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
