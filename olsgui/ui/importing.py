"""Reading a table for the window: on a worker, and with whatever is ambiguous put to the user."""

from concurrent.futures import CancelledError
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QWidget

from olsgui.document.cells import Locale
from olsgui.document.document import Document
from olsgui.document.fit import Outcome, fit_document
from olsgui.document.guess import guess_choice
from olsgui.formats import Progress
from olsgui.formats.reading import Reading, ReadOptions, read_table
from olsgui.ui.dialogs.import_preview import ImportPreview
from olsgui.ui.waiting import wait_for


@dataclass(frozen=True)
class Import:
    source: Path | bytes  # a file, or pasted text
    reading: Reading


def read(
    window: QWidget, source: Path | bytes, locale: Locale, earlier: Reading | None = None
) -> tuple[Outcome, Import]:
    """After an earlier reading, the user says how. Raises ReadError or CancelledError."""
    options = ReadOptions()
    if earlier:
        dialog = ImportPreview(source, earlier, locale, window)
        is_accepted, options = dialog.exec(), dialog.options
        dialog.deleteLater()
        if not is_accepted:
            raise CancelledError

    def work(progress: Progress) -> tuple[Outcome, Import]:
        reading = read_table(source, options, locale, progress)
        document = Document(reading.table, guess_choice(reading.table))
        return fit_document(document), Import(source, reading)

    name = source.name if isinstance(source, Path) else "the clipboard"
    return wait_for(window, f"Reading {name}…", work)
