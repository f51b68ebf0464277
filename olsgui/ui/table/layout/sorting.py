"""Puts the table's lines in the order that the view asks for."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress

from PySide6.QtWidgets import QTableView

from olsgui.document.opening import Sort
from olsgui.i18n import _
from olsgui.model.types import Ints
from olsgui.ui.table.model import TableModel
from olsgui.ui.widgets.waiting import wait_for
from olsgui.workspace.cost import SORT
from olsgui.workspace.tasks import TaskRunner


class Sorting:
    def __init__(self, view: QTableView, model: TableModel, repaint: Callable[[], None]) -> None:
        self._repaint = repaint
        self._view, self._model, self._workspace = view, model, model.workspace
        self._sorted_for: object = None  # the model whose figures gave the order
        self._tasks = TaskRunner(view)
        self._asked: object = None  # the column and direction that a worker was given
        self._found: Ints | None = None

    def sort(self, by: Sort | None) -> None:
        model, view = self._model, self._view
        model.fit_columns.finish()
        cost = SORT * len(model.table) if by else 0
        with suppress(CancelledError):
            order = wait_for(view.window(), _("Sorting…"), lambda _progress: self._order(by), cost)
            view.clearSelection()
            model.sort_by(by, order)
            self._sorted_for = self._basis
            self._workspace.set_view(sorted_by=by)
            view.scrollToTop()
            self._repaint()

    def follow(self) -> bool:
        """Sorts a project as it was saved, and by the fit again for a new model. Says if it did."""
        model, by = self._model, self._workspace.view.sorted_by
        if by is None or model.section_of(by[0]) < 0:
            return False
        if model.is_fit_column(model.section_of(by[0])):
            if self._workspace.view.conceals:  # the order would give the answer away
                was_sorted, self._sorted_for = bool(model.sorted_by), None
                model.sort_by(None, None)
                return was_sorted
            is_current = model.sorted_by == by and self._sorted_for == self._basis
            if is_current or not model.fit_columns.is_filled:
                return False
            if (order := self._order_once_ready(by)) is None:
                return False
        elif model.sorted_by == by:
            return False
        else:
            order = self._order(by)
        model.sort_by(by, order)
        self._sorted_for = self._basis
        self._repaint()
        return True

    def _order_once_ready(self, by: Sort) -> Ints | None:
        """A long column is sorted on a worker, after which `follow` is called again."""
        column = self._model.column_at(self._model.section_of(by[0]))
        if self._asked != (column, by):
            self._asked, self._found = (column, by), None
            self._tasks.run(
                SORT * len(column), lambda _progress: column.order(by[1]), self._receive
            )
        return self._found

    def _receive(self, order: Ints) -> None:
        self._found = order
        self._model.fit_columns.arrived.emit()

    @property
    def _basis(self) -> object:
        document = self._workspace.document
        return document.choice, document.filters, document.holdout

    def _order(self, by: Sort | None) -> Ints | None:
        return by and self._model.column_at(self._model.section_of(by[0])).order(by[1])
