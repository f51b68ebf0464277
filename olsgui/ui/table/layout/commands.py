"""Hiding, showing and moving columns."""

from functools import partial

from PySide6.QtWidgets import QMenu

from olsgui.document.editing.arranging import OrderColumns, SetHidden
from olsgui.explain.names import shortened
from olsgui.i18n import _, ngettext
from olsgui.ui.table.model import TableModel
from olsgui.ui.table.view import TableView
from olsgui.ui.widgets.basic import add_item

_MOST_LISTED = 200


class ColumnCommands:
    def __init__(self, view: TableView, model: TableModel) -> None:
        self._view, self._model, self._workspace = view, model, model.workspace

    @property
    def hidden_count(self) -> int:
        return len(self._model.hidden)

    def hide(self) -> None:
        self._view.show_requested.emit()
        self._set_hidden(self._model.hidden | {self._id(section) for section in self._chosen()})

    def show_all(self) -> None:
        self._set_hidden(frozenset())

    def show_only_the_model(self) -> None:
        """The label stays too, since it says which row is which."""
        table, choice = self._model.table, self._model.choice
        kept = {choice.y, *(predictor.column for predictor in choice.predictors)}
        others = (c for c in table.columns if c.id not in kept and c is not table.label_column)
        self._set_hidden(frozenset(column.id for column in others))

    def shift(self, step: int) -> None:
        """Moves the chosen columns past the next one that is shown, to the left if negative."""
        self._view.show_requested.emit()
        shown, chosen = self._model.table_sections(), self._chosen()
        if chosen and 0 <= (place := shown.index(chosen[-(step > 0)]) + step) < len(shown):
            self.move(chosen, shown[place] + (step > 0))

    def move(self, sections: list[int], before: int) -> None:
        ids = [column.id for column in self._model.table.columns]
        moved = [ids[section] for section in sections]
        left, right = (
            [id for id in part if id not in moved] for part in (ids[:before], ids[before:])
        )
        if (order := left + moved + right) != ids:
            line = self._view.currentIndex().row()
            self._workspace.apply(_("Move column"), OrderColumns(tuple(order)))
            self._view.go_to(line, len(left))

    def add_items(self, menu: QMenu, section: int) -> None:
        """For the menu of a column's head."""
        shown = self._model.table_sections()
        menu.addSeparator()
        add_item(menu, _("Move left"), partial(self.shift, -1)).setEnabled(section != shown[0])
        add_item(menu, _("Move right"), partial(self.shift, 1)).setEnabled(section != shown[-1])
        add_item(menu, _("Hide column"), self.hide).setEnabled(len(shown) > 1)
        if count := self.hidden_count:
            text = ngettext("Show {count} hidden column", "Show {count} hidden columns", count)
            add_item(menu, text.format(count=count), self.show_all)

    def fill_menu(self, menu: QMenu) -> None:
        """A tick for each column."""
        hidden = self._model.hidden
        menu.clear()
        add_item(menu, _("Show all"), self.show_all).setEnabled(bool(hidden))
        add_item(menu, _("Only those in the model"), self.show_only_the_model)
        menu.addSeparator()
        for column in self._model.table.columns[:_MOST_LISTED]:
            toggle = partial(self._set_hidden, hidden ^ {column.id})
            add_item(menu, shortened(column.name, 30), toggle, column.id not in hidden)

    def _id(self, section: int) -> int:
        return self._model.column_at(section).id

    def _chosen(self) -> list[int]:
        """The selected columns, unless those are whole rows; or else the cursor's."""
        chosen, shown = self._view.selected_columns(), self._model.table_sections()
        if 0 < len(chosen) < len(shown):
            return chosen
        return [section for section in shown if section == self._view.current_section]

    def _set_hidden(self, hidden: frozenset[int]) -> None:
        self._view.finish_typing()
        if len(hidden) == len(self._model.table.columns):
            self._workspace.message_posted.emit(_("The table shows at least one column."))
        elif hidden != self._model.hidden:
            label = _("Hide columns") if hidden - self._model.hidden else _("Show columns")
            self._view.clearSelection()
            self._workspace.apply(label, SetHidden(hidden))
