"""Remembers which cells are selected while rows and columns come, go and move."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from olsgui.document.table import among
from olsgui.model.types import Ints
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.view import TableView


class KeptCells:
    """The selection by the ids of its rows and columns, since Qt knows only their places."""

    def __init__(self, view: TableView, model: TableModel) -> None:
        self._view, self._model = view, model
        self._blocks: list[tuple[list[int] | None, Ints | None]] = []  # None stands for all
        spans: dict[range, list[Ints]] = defaultdict(list)
        for part in view.selectionModel().selection().toList():
            spans[range(part.left(), part.right() + 1)].append(
                np.arange(part.top(), part.bottom() + 1)
            )
        for span, runs in spans.items():
            lines = view.selected_lines() if len(spans) == 1 else np.unique(np.concatenate(runs))
            is_wide = len(span) == model.columnCount()
            columns = None if is_wide else [model.column_at(section).id for section in span]
            row_ids = None
            if is_wide or not 0 < model.line_count < len(lines):
                row_ids = model.table.row_ids[model.rows_at(lines[lines < model.line_count])]
            self._blocks.append((columns, row_ids))

    def covers(self, row_ids: Ints) -> bool:
        """Whether these rows are among the kept cells, rather than newly selected elsewhere."""
        if all(columns is None for columns, _ids in self._blocks):
            return False
        known = [ids for _columns, ids in self._blocks if ids is not None]
        return len(known) < len(self._blocks) or bool(among(row_ids, np.concatenate(known)).all())

    def restore(self) -> None:
        """Selects those of the cells that still show. A whole column stays whole."""
        model = self._model
        blocks: list[tuple[Ints, Sequence[int] | None]] = []
        for columns, row_ids in self._blocks:
            lines: Ints = np.arange(model.rowCount())
            if row_ids is not None:
                lines = model.lines_of(model.table.positions_of(row_ids))
            sections = columns and sorted(set(map(model.section_of, columns)) - {-1})
            blocks.append((lines, sections))
        self._view.select_blocks(blocks)
