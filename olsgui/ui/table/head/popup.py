"""What one click on a column's head opens: the column's summary, its filter and its commands."""

from collections.abc import Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from olsgui.analysis.column_summary import bins_of, counted_rows, group_counts, summarise
from olsgui.document.column import Column, Kind
from olsgui.document.editing.formulas import column_filter, put_filter, remove_filters
from olsgui.document.editing.groups import rename_groups
from olsgui.document.filters import CategoryFilter, ColumnFilter
from olsgui.document.guess.misspellings import misspellings, word_counts
from olsgui.explain.formulas import passing_text
from olsgui.i18n import _
from olsgui.ui.table.head.anchored import AnchoredPopup
from olsgui.ui.table.head.figures import FiguresPage
from olsgui.ui.table.head.groups import GroupsPage
from olsgui.ui.theme import scaled
from olsgui.ui.widgets.basic import (
    STRETCH,
    column,
    label,
    link_button,
    menu_button,
    row,
    rule,
    tool_button,
    tooltip,
)
from olsgui.ui.widgets.eliding import elided
from olsgui.ui.widgets.waiting import wait_for
from olsgui.workspace.cost import SORT
from olsgui.workspace.tasks import TaskRunner
from olsgui.workspace.workspace import Change, Workspace

_MOST_BARS = 40
_MARGIN = 10
# By the names of their actions, with a sign where the text would be too long.
_BUTTONS = {"use_as_y": "", "use_as_x": "", "sort_ascending": "↑", "sort_descending": "↓"}


class ColumnPopup(AnchoredPopup):
    """A tick takes effect at once, and those made in one visit are undone together."""

    def __init__(
        self, workspace: Workspace, source: Column, parent: QWidget, commands: QMenu | None = None
    ) -> None:
        """`commands` is the head's menu, whose commonest items also get a button."""
        super().__init__(workspace, parent)
        self._column, self._counting = source, TaskRunner(self)
        self._is_in_table = workspace.document.table.has_column(source.id)
        self._last_state: object = None  # of the history, after the last change of the filter
        self.setAccessibleName(source.name)
        self.page = (GroupsPage if self._has_groups() else FiguresPage)(workspace, source)
        self.page.filter_chosen.connect(self._set_filter)
        self.page.finished.connect(self.close)
        if isinstance(self.page, GroupsPage):
            self.page.renamed.connect(self._rename)
        title = label()
        title.setFont(scaled(self.font(), 1.1, bold=True))
        title.setText(elided(source.name[:200], title.fontMetrics(), self.width() - 3 * _MARGIN))
        self.count = label(tone="muted")
        self.count.setToolTip(tooltip(_("Rows that are unticked or filtered out are not counted.")))
        self.clear = link_button(_("Clear filter"), clicked=partial(self._set_filter, None))
        self.done = QPushButton(_("Done"))
        self.done.clicked.connect(lambda: self.page.finish_typing() and self.close())
        layout = column(title, margin=_MARGIN)
        if commands:
            commands.setParent(self, commands.windowFlags())
            commands.triggered.connect(self.close)
            actions = [action for action in commands.actions() if action.objectName() in _BUTTONS]
            buttons = map(self._button, actions)
            layout.addLayout(row(*buttons, STRETCH, menu_button(_("More"), commands), spacing=2))
        foot = row(self.count, STRETCH, self.clear, self.done)
        layout.addLayout(column(rule(), self.page, rule(), foot, spacing=8))
        self.setLayout(layout)
        self.setFocusProxy(self.page)

    def refresh(self, change: Change) -> None:
        document = self.workspace.document
        table, y_id = document.table, document.choice.y
        if self._is_in_table and table.has_column(self._column.id):
            self._column = table.column(self._column.id)
        elif self._is_in_table or len(self._column) != len(table):
            self.close()
            return
        source, page, own = self._column, self.page, column_filter(document, self._column.id)
        y = None if y_id is None or y_id == source.id else table.column(y_id)
        page.show_filter(source, own)
        self.clear.setVisible(own is not None)
        self.count.setText(passing_text(document, self.workspace.locale))

        def count(progress: object) -> partial[None]:
            others = counted_rows(document, ignoring=own)  # so that what is left out still shows
            if isinstance(page, GroupsPage):
                source.category_places  # noqa: B018 (made here, so that a tick need not wait)
                groups = group_counts(source, others, table.filled)
                return partial(page.show_groups, groups, misspellings(word_counts(source)))
            summary = summarise(source, counted_rows(document), y)
            return partial(
                page.show_figures, summary, bins_of(source.values[others], _MOST_BARS), y
            )

        self._counting.run(SORT * len(table), count, lambda show: show())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.page.blockSignals(True)  # or a range that is half typed would be applied
        super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace.document.table.has_column(self._column.id):
            self.page.finish_typing()
        self.page.blockSignals(True)

    def _has_groups(self) -> bool:
        document, source = self.workspace.document, self._column
        if own := column_filter(document, source.id):
            return isinstance(own, CategoryFilter)
        predictor = document.choice.predictor(source.id)
        return source.kind is Kind.TEXT or bool(predictor and predictor.as_category)

    def _button(self, action: QAction) -> QWidget:
        def run() -> None:
            self.close()
            action.trigger()

        button = tool_button(_BUTTONS[action.objectName()] or action.text(), action.text(), run)
        button.setAccessibleName(action.text())
        button.setCheckable(action.isCheckable())
        button.setChecked(action.isChecked())
        button.setEnabled(action.isEnabled())
        return button

    def _set_filter(self, new: ColumnFilter | None) -> None:
        workspace, document = self.workspace, self.workspace.document
        old = column_filter(document, self._column.id)
        if new != old:
            edit = (
                put_filter(document, new) if new else remove_filters(document, [old] if old else [])
            )
            workspace.apply(_("Filter"), edit, workspace.history.state is self._last_state)
            self._last_state = workspace.history.state

    def _rename(self, names: Mapping[str, str]) -> None:
        workspace, source = self.workspace, self._column
        document, merges = (
            workspace.document,
            not set(names.values()).isdisjoint(source.categories[0]),
        )
        with suppress(CancelledError):
            edit = wait_for(
                self,
                None,
                lambda _progress: rename_groups(document, source.id, names, workspace.locale),
                SORT * len(source),
            )
            workspace.apply(_("Merge groups") if merges else _("Rename group"), edit)
