"""The slim bar above the table."""

from functools import partial

from PySide6.QtWidgets import QWidget

from olsgui.i18n import _, ngettext
from olsgui.ui.table.fit.commands import FitCommands
from olsgui.ui.table.head.bar import filter_button
from olsgui.ui.table.layout.commands import ColumnCommands
from olsgui.ui.widgets.basic import STRETCH, holding, menu, menu_button, row, tool_button
from olsgui.workspace.workspace import Workspace


class TableBar(QWidget):
    """Shown where the table has room, and wherever something of the table is out of sight."""

    def __init__(self, columns: ColumnCommands, fit: FitCommands, workspace: Workspace) -> None:
        super().__init__()
        self._columns, self._fit, self._workspace = columns, fit, workspace
        self._is_roomy = False
        self.filter = filter_button(workspace, _("Filter…"))
        self.bargains = tool_button("", clicked=fit.list_bargains)
        fit_menu, column_menu = menu(parent=self), menu(parent=self)
        fit_menu.aboutToShow.connect(partial(fit.fill_menu, fit_menu))
        column_menu.aboutToShow.connect(partial(columns.fill_menu, column_menu))
        tip = _("Add fitted values, residuals and more to the table")
        self.fit_columns = menu_button(_("Fit’s columns"), fit_menu, tip)
        self.columns = menu_button("", column_menu, _("Hide columns, or show them again"))
        self._of_the_fit = holding(row(self.bargains, self.fit_columns, spacing=2))
        layout = row(self.filter, STRETCH, self._of_the_fit, self.columns, spacing=2)
        layout.setContentsMargins(2, 0, 0, 2)
        self.setLayout(layout)
        self.setMinimumWidth(1)  # or its buttons would widen the pane as it leaves the Data view
        self.update_buttons()

    def set_roomy(self, roomy: bool) -> None:
        self._is_roomy = roomy
        self.update_buttons()

    def update_buttons(self) -> None:
        workspace, count = self._workspace, self._columns.hidden_count
        if self._fit.is_price:
            self.bargains.setText(_("Bargains"))
            self.bargains.setToolTip(_("List the rows that are priced furthest below the fit"))
        else:
            self.bargains.setText(_("Furthest below"))
            self.bargains.setToolTip(_("List the rows that are furthest below the fit"))
        self.bargains.setEnabled(bool(workspace.fit) and not workspace.view.conceals)
        hidden = ngettext("{count} column hidden", "{count} columns hidden", count)
        self.columns.setText(hidden.format(count=count) if count else _("Columns"))
        self.filter.setVisible(self._is_roomy)
        self._of_the_fit.setVisible(self._is_roomy)
        self.columns.setVisible(self._is_roomy or count > 0)
        self.setHidden(not (self._is_roomy or count))
