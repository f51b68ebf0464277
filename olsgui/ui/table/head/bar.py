"""The strip of filters across the window, so that no view can pass a part off as the whole."""

from functools import partial
from weakref import ref

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from olsgui.document.editing.edits import SetFilters
from olsgui.document.editing.formulas import remove_filters
from olsgui.document.filters import CategoryFilter, ConditionFilter, Filter
from olsgui.explain.formulas import filter_text, passing_text
from olsgui.i18n import _
from olsgui.ui.table.head.anchored import beneath
from olsgui.ui.widgets.basic import STRETCH, caption, clear, label, row, tool_button, tooltip
from olsgui.ui.widgets.eliding import elided
from olsgui.ui.widgets.panel import Panel
from olsgui.workspace.workspace import Change, Workspace

_MOST_NAMED, _MOST_IN_TOOLTIP = 4, 40  # groups
_IN_WINDOW = QPoint(12, 100)  # clear of the chips
_CHIP_MARGINS_IN_LINES = 3.2


def start_filter(workspace: Workspace, parent: QWidget) -> None:
    """Beneath a button, or else near the top of a window."""
    from olsgui.ui.table.head.picker import FilterPicker

    at = parent.mapToGlobal(_IN_WINDOW) if parent.isWindow() else beneath(parent)
    FilterPicker(workspace, parent).open_at(at)


def filter_button(workspace: Workspace, text: str) -> QToolButton:
    button = tool_button(text, _("Keep only some rows, by a column or by a condition"))
    button.clicked.connect(lambda: start_filter(workspace, button))
    return button


class FilterChip(QWidget):
    def __init__(self, workspace: Workspace, shown: Filter) -> None:
        super().__init__()
        self._workspace, self._filter = workspace, shown
        table, locale = workspace.document.table, workspace.locale
        self.text = filter_text(shown, table, locale, _MOST_NAMED)
        self.edit = tool_button(self.text, clicked=self._edit)
        self.edit.setAccessibleName(_("Change the filter {filter}").format(filter=self.text))
        self.edit.setToolTip(tooltip(filter_text(shown, table, locale, _MOST_IN_TOOLTIP)))
        self.remove = tool_button("×", _("Remove this filter"), self._remove)
        self.remove.setAccessibleName(_("Remove the filter {filter}").format(filter=self.text))
        self.setProperty("chip", True)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setLayout(row(self.edit, self.remove, spacing=0))

    def _edit(self) -> None:
        from olsgui.ui.table.head.condition import ConditionPopup
        from olsgui.ui.table.head.popup import ColumnPopup

        workspace, shown = self._workspace, self._filter
        if isinstance(shown, ConditionFilter):
            ConditionPopup(workspace, self, shown).open_at(beneath(self))
        else:
            source = workspace.document.table.column(shown.columns[0])
            ColumnPopup(workspace, source, self).open_at(beneath(self))

    def _remove(self) -> None:
        edit = remove_filters(self._workspace.document, [self._filter])
        self._workspace.apply(_("Remove filter"), edit)


class FilterBar(Panel):
    """Hidden while there is no filter."""

    interests = Change.DOCUMENT

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.chips: list[FilterChip] = []
        self._shown: object = None
        self._row = row(spacing=4)
        self.count = label(tone="heading")
        self.add = filter_button(workspace, _("Add filter"))
        self.clear = tool_button(_("Show all rows"), clicked=partial(remove_all_filters, workspace))
        for button in (self.add, self.clear):
            button.setProperty("link", True)
        layout = row(self.count, self._row, self.add, STRETCH, self.clear, spacing=8)
        layout.setContentsMargins(8, 0, 0, 5)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.follow(Change.DOCUMENT)

    def follow(self, change: Change) -> None:
        if change & Change.DOCUMENT:
            self.setVisible(bool(self.workspace.document.filters))

    def refresh(self, change: Change) -> None:
        document = self.workspace.document
        self.count.setText(passing_text(document, self.workspace.locale))
        read = [document.table.column(c) for each in document.filters for c in each.columns]
        # Only a chip of categories depends on the cells, so a drag does not rebuild the others.
        grouped = {each.column for each in document.filters if isinstance(each, CategoryFilter)}
        state = document.filters, [ref(c) if c.id in grouped else (c.name, c.is_date) for c in read]
        if state != self._shown:
            self._shown = state
            clear(self._row)
            self.chips = [FilterChip(self.workspace, each) for each in document.filters]
            for chip in self.chips:
                self._row.addWidget(chip)
                chip.show()
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _share_width(self) -> None:
        """Short chips stay whole, and the long ones share what is left."""
        metrics = self.fontMetrics()
        room = self.width() - sum(
            w.sizeHint().width() + 12 for w in (self.count, self.add, self.clear)
        )
        room -= round(_CHIP_MARGINS_IN_LINES * metrics.height() * len(self.chips))
        chips = sorted(self.chips, key=lambda chip: metrics.horizontalAdvance(chip.text))
        for done, chip in enumerate(chips):
            text = elided(chip.text, metrics, room // (len(chips) - done))
            chip.edit.setText(caption(text))
            room -= metrics.horizontalAdvance(text)


def remove_all_filters(workspace: Workspace) -> None:
    if workspace.document.filters:
        workspace.apply(_("Remove all filters"), SetFilters(()))
