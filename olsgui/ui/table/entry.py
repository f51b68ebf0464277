"""Cells that were typed or pasted, as an edit and whatever had to be guessed in reading them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from olsgui.document.column import Column, with_unit
from olsgui.document.doubt import Doubt
from olsgui.document.editing.edits import Batch, Edit, RenameColumn
from olsgui.document.table import Table, unused_name

if TYPE_CHECKING:
    from olsgui.formats.reading import PastedCells


class EnteredCells(NamedTuple):
    edit: Edit
    doubts: tuple[Doubt, ...]


def entered_cells(
    table: Table, writing: Edit, cells: "PastedCells", targets: Sequence[Column]
) -> EnteredCells:
    """Adds to `writing`, which fills the target columns, the units and doubts that were read."""
    edits, taken = [writing], {column.name for column in (*table.columns, *targets)}
    for target, unit in zip(targets, cells.units, strict=True):
        if (name := with_unit(target.name, unit)) != target.name:
            taken.add(name := unused_name(name, taken))
            edits.append(RenameColumn(target.id, name))
    ids = {column.id: target.id for column, target in zip(cells.columns, targets, strict=True)}
    doubts = (replace(d, columns=tuple(ids[c] for c in d.columns or ids)) for d in cells.doubts)
    return EnteredCells(Batch(edits), tuple(doubts))
