"""The commands of the Predict view. Each loads its code when it is first asked for."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from olsgui.analysis.valuation import case_of_row
from olsgui.document.opening import Layout
from olsgui.document.table import Table
from olsgui.i18n import _
from olsgui.ui.shell.files import Files
from olsgui.ui.widgets.waiting import wait_for
from olsgui.workspace.workspace import Workspace


def predict_row(workspace: Workspace, files: Files) -> None:
    """Makes the first selected row the case, and its y the asking price."""
    files.finish_typing()
    fit, rows = workspace.current_fit, workspace.selected_rows()
    if fit is None or not len(rows):
        return
    table, row, y = fit.document.table, int(rows[0]), fit.design.y_variable.column
    own = table.column(y)[row]
    workspace.set_view(
        case=case_of_row(fit.design, row),
        case_row=int(table.row_ids[row]),
        asking={y: own.value} if own.has_value else {},
    )
    workspace.action_requested.emit(f"layout.{Layout.PREDICT}")


def value_a_file(workspace: Workspace, window: QWidget, files: Files) -> None:
    from olsgui.formats.reading import ReadOptions
    from olsgui.formats.valuing import value_file
    from olsgui.ui.valuation.batch import ValuedFileDialog

    path = files.ask_which(_("Value a file"))
    fit, locale = workspace.current_fit, workspace.locale
    if path is None or fit is None:
        return
    options = ReadOptions(day_first=files.reading.options.day_first if files.reading else None)
    with files.reporting():
        doing = _("Valuing {name}…").format(name=path.name)
        valued, remarks = wait_for(window, doing, partial(value_file, fit, path, options, locale))
        save = partial(_save, workspace, files, path)
        dialog = ValuedFileDialog(window, path.name, valued, remarks, locale, save)
        dialog.exec()
        dialog.deleteLater()


def _save(workspace: Workspace, files: Files, source: Path, table: Table) -> str:
    """Returns what the window was told, since the dialog covers that."""
    from olsgui.formats.delimited import write_csv

    said, signals = [""], (files.failed, workspace.message_posted)

    def hear(text: str) -> None:
        said.append(text)

    for signal in signals:
        signal.connect(hear)
    name = _("{name} with predictions").format(name=source.stem)
    name = name.replace("{", "{{").replace("}", "}}")
    path = files.ask_where(_("Save table as CSV"), {".csv": _("CSV file")}, name)
    if path and files.leaves_intact(path, source):
        files.write(path, lambda file, progress: write_csv(table, file, workspace.locale, progress))
    for signal in signals:
        signal.disconnect(hear)
    return said[-1]
