"""Opening and saving. The document is swapped only on success, and never without asking."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from PySide6.QtCore import QObject, QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox, QWidget

from olsgui import APP_NAME
from olsgui.document.document import Document, empty_document
from olsgui.document.doubt import Doubt
from olsgui.document.fit import Outcome, fit_document
from olsgui.document.table import Table
from olsgui.formats import FileError, Progress
from olsgui.formats.atomic import replacing
from olsgui.formats.examples import Example
from olsgui.formats.project import SUFFIX, is_project, load_project, write_project
from olsgui.ui.importing import Import, Imports
from olsgui.ui.waiting import wait_for
from olsgui.workspace.home import settings
from olsgui.workspace.recovery import Origin
from olsgui.workspace.view import PRACTICE_AND_SAMPLES
from olsgui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from olsgui.formats.reading import Reading

_UNTITLED = "Untitled"
_MOST_RECENT = 8
_OPENABLE = (
    f"Tables and projects (*{SUFFIX} *.csv *.tsv *.txt *.dat *.data *.xlsx *.xlsm *.xls *.ods)"
    ";;All files (*)"
)


class Files(QObject):
    changed = Signal()  # the name, the import or the recent files
    failed = Signal(str)
    succeeded = Signal()  # in saving, so that an earlier failure no longer stands

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self.name = _UNTITLED
        self.path: Path | None = None  # of the project; a table that was read is never overwritten
        self._stamp = 0  # when the project was written, as last seen from here
        self.is_example = False
        self.source: Path | None = None  # the table that was opened
        self.imports = Imports(workspace, window, self._agrees)

    @property
    def reading(self) -> "Reading | None":
        imported = self.imports.current
        return imported.reading if imported else None

    @property
    def is_untouched_example(self) -> bool:
        return self.is_example and not self._workspace.is_edited

    @property
    def origin(self) -> Origin:
        return Origin(self.name, self.path, self._stamp)

    @property
    def recent(self) -> list[Path]:
        return [Path(text) for text in str(settings().value("recent", "")).split("\n") if text]

    def new(self) -> bool:
        if agreed := self.may_discard():
            self._show(fit_document(empty_document()), _UNTITLED)
        return agreed

    def open_example(self, example: Example) -> None:
        if self.may_discard():
            self._show(fit_document(load_project(example.path)), example.title, is_example=True)

    def open_made(self, document: Document, title: str) -> None:
        """Made-up data, such as a new problem, opens where the user already is."""
        self.finish_typing()
        # The set-up comes along, and the last problem's answers matter only to a saved project.
        is_moving_on = not self.path and self._workspace.unsaved <= set(PRACTICE_AND_SAMPLES)
        if is_moving_on or self.may_discard():
            seen = self._workspace.snapshot().opening
            opening = replace(seen, my_line=None, plot_x=None, pinned=None, case={}, answers={})
            self._show(fit_document(replace(document, opening=opening)), title, is_example=True)

    def open_recovered(self, document: Document, origin: Origin) -> None:
        self._show(fit_document(document), origin.name, origin.path)
        self._stamp = origin.stamp
        self._workspace.mark_saved(None)

    def choose_and_open(self) -> None:
        self.finish_typing()
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", str(self._folder()), _OPENABLE)
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        self.finish_typing()
        is_reopened = self.path is not None and self.path.resolve() == path.resolve()
        # For the open project the question comes first, since its answer may be to save it.
        if is_reopened and not self.may_discard():
            return
        with self.reporting():
            if is_project(path):
                doing, imported = f"Opening {path.name}…", None
                outcome = wait_for(self._window, doing, lambda _: fit_document(load_project(path)))
            else:
                outcome, imported = self.imports.read_file(path)
            if is_reopened or self.may_discard():
                project = None if imported else path.absolute()
                self._remember(path)
                self._show(outcome, path.name if imported else path.stem, project, imported)

    def paste_table(self, text: bytes) -> None:
        with self.reporting():
            was_example = self.is_untouched_example
            is_filled = bool(self._workspace.document.table.filled.any())
            self.imports.paste_table(text, keeps_project=is_filled and not was_example)
            if was_example:
                self.name = _UNTITLED
            self.changed.emit()

    def read_differently(self) -> None:
        self.finish_typing()
        with self.reporting():
            self.imports.choose_options()

    def overrule(self, doubt: Doubt) -> None:
        self.finish_typing()
        with self.reporting():
            self.imports.overrule(doubt)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Tells the user of a file that cannot be read, and lets them give up."""
        try:
            yield
        except FileError as error:
            self.failed.emit(str(error))
        except CancelledError:
            self._workspace.told.emit("Cancelled: nothing has changed.")

    def save(self) -> bool:
        if self.path is None:
            return self.save_as()
        is_as_seen = _stamp_of(self.path) in (0, self._stamp)
        question = (
            f"{self.path.name} has been saved from elsewhere meanwhile. Replace that version?"
        )
        return (is_as_seen or self._agrees(question)) and self.save_to(self.path)

    def save_as(self) -> bool:
        path = self.ask_where("Save project", {SUFFIX: f"{APP_NAME} project"})
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        self.finish_typing()
        document, state = self._workspace.snapshot(), self._workspace.history.state
        if saved := self.write(path, lambda file, _: write_project(document, file)):
            self.path, self.name, self.is_example = path, path.stem, False
            self._stamp = _stamp_of(path)
            self._remember(path)
            self._workspace.mark_saved(state)
            self.changed.emit()
        return saved

    def save_csv(self, table: Table | None = None, name_ending: str = "") -> None:
        from olsgui.formats.delimited import write_csv

        is_read = self.source is not None
        ending = name_ending or " edited" * is_read  # so that Enter does not replace the original
        path = self.ask_where("Save table as CSV", {".csv": "CSV file"}, ending)
        table = self._workspace.document.table if table is None else table
        locale = self._workspace.locale
        saved = path and self.write(path, lambda file, told: write_csv(table, file, locale, told))
        if path and saved and not table.included.all():
            self._workspace.told.emit(
                f"Saved {path.name} with every row: a CSV cannot hold the ticks, as a project does."
            )

    def write(self, path: Path, writer: Callable[[BinaryIO, Progress], object]) -> bool:
        """On a worker, and atomically. Says whether it was written, and tells the user if not."""

        def write(progress: Progress) -> None:
            with replacing(path) as file:
                writer(file, progress)
                progress(1.0)

        try:
            wait_for(self._window, f"Saving {path.name}…", write)
        except CancelledError:
            self._workspace.told.emit("Cancelled.")
        except OSError as error:
            self.failed.emit(
                f"{path.name} was not saved: {error.strerror or error}. "
                "Your work is still here; try another folder."
            )
        except ValueError as error:  # an export's refusal
            self.failed.emit(f"{path.name} was not saved. {error}")
        else:
            self._workspace.told.emit(f"Saved {path.name}")
            self.succeeded.emit()
            return True
        return False

    def ask_where(self, title: str, kinds: dict[str, str], name_ending: str = "") -> Path | None:
        """`kinds` describes each suffix on offer; the path has one of them."""
        self.finish_typing()
        suffixes = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
        stem = self.name if self.source is None else Path(self.name).stem
        suggested = self._folder() / f"{stem.replace('/', '-')}{name_ending}{next(iter(kinds))}"
        dialog = QFileDialog(self._window, title, str(suggested), ";;".join(suffixes))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(kinds)))
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes[kind]))
        chosen = dialog.exec()
        dialog.deleteLater()
        if not chosen:
            return None
        path = Path(dialog.selectedFiles()[0])
        if path.suffix.lower() in kinds:
            return path
        # "prices v1.2" has a suffix already, and the dialog asked about no other name.
        path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
        return (
            path
            if not path.exists() or self._agrees(f"{path.name} already exists. Replace it?")
            else None
        )

    def may_discard(self) -> bool:
        """True once there is no unsaved work, or the user has let it go."""
        self.finish_typing()
        if not self._workspace.is_modified:
            return True
        buttons = QMessageBox.StandardButton
        answer = self._ask(
            f"Save the changes to “{self.name}”?", buttons.Save | buttons.Discard | buttons.Cancel
        )
        return self.save() if answer == buttons.Save else answer == buttons.Discard

    def finish_typing(self) -> None:
        """A cell that is still being typed counts as work too."""
        self._workspace.cancel_gesture()
        focused = self._window.focusWidget()
        if isinstance(focused, QLineEdit):
            focused.clearFocus()

    def _agrees(self, question: str) -> bool:
        buttons = QMessageBox.StandardButton
        return self._ask(question, buttons.Yes | buttons.Cancel) == buttons.Yes

    def _ask(self, question: str, buttons: QMessageBox.StandardButton) -> int:
        box = QMessageBox(QMessageBox.Icon.NoIcon, APP_NAME, question, buttons, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(QMessageBox.StandardButton.Save)
        if discard := box.button(QMessageBox.StandardButton.Discard):
            discard.setText("&Don’t save")
        answer = box.exec()
        box.deleteLater()
        return answer

    def _show(
        self,
        outcome: Outcome,
        name: str,
        path: Path | None = None,
        imported: Import | None = None,
        is_example: bool = False,
    ) -> None:
        self.name, self.path, self.is_example = name, path, is_example
        self.source = imported.source if imported and isinstance(imported.source, Path) else None
        self.imports.start_with(imported)
        self._stamp = _stamp_of(path) if path else 0
        self._workspace.open(outcome.document, outcome)
        self.changed.emit()

    def _remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))[:_MOST_RECENT]
        settings().setValue("recent", "\n".join(map(str, paths)))

    def _folder(self) -> Path:
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        folders = [*(path.parent for path in self.recent[:1]), Path(documents)]
        return next((folder for folder in folders if folder.is_dir()), Path.home())


def _stamp_of(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
