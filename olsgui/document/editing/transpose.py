"""Rows into columns, for a table that has its variables in rows."""

import re
from collections import Counter

from olsgui.document.cells import Cell, Locale, cell_text, parse_cell
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.editing.edits import Edit, ReplaceDocument
from olsgui.document.guess.choice import guess_choice
from olsgui.document.table import Table
from olsgui.i18n import _

MAX_ROWS = 5_000
MAX_CELLS = 200_000
# Names must differ, so a repeated or blank cell is numbered in a way that can be taken off again.
_NUMBERED = re.compile(r"(?:(.*) )?\(#\d+\)", re.S)


def transpose_problem(table: Table) -> str | None:
    """Why this table cannot be transposed, if it cannot."""
    if len(table.columns) < 2 or not len(table):
        return _("Transposing needs at least two columns and one row.")
    if len(table) > MAX_ROWS or len(table) * len(table.columns) > MAX_CELLS:
        return _("Only a table of up to {rows} rows and {cells} cells can be transposed.").format(
            rows=f"{MAX_ROWS:,}", cells=f"{MAX_CELLS:,}"
        )
    return None


def transpose(document: Document, locale: Locale) -> Edit:
    """The first column becomes the names, and the names the first column. Every row is ticked."""
    first, *others = document.table.columns
    labels = [
        _NUMBERED.sub(r"\1", c.name) if _NUMBERED.fullmatch(c.name) else c.name for c in others
    ]
    columns = [Column.of(first.name, [_read(Cell(text=label), locale) for label in labels])]
    seen = Counter([first.name])
    for row in range(len(first)):
        name = label = cell_text(first[row])
        while not name or name in seen:
            seen[label] += 1
            name = f"{label} (#{seen[label]})".lstrip()
        seen[name] += 1
        columns.append(Column.of(name, [_read(column[row], locale) for column in others]))
    table = Table.of(columns)
    choice = guess_choice(table)
    return ReplaceDocument(Document(table, choice, document.notes, document.opening))


def _read(cell: Cell, locale: Locale) -> Cell:
    """A word may be a value in its new column. This program's own spelling of one comes first."""
    if cell.has_value or cell.is_blank:
        return cell
    plain = parse_cell(cell.text)
    if plain.has_value and cell_text(plain) == cell.text:
        return plain
    typed = parse_cell(cell.text, locale)
    return typed if typed.has_value else cell
