"""The menus, the toolbar and their shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from olsgui import APP_NAME
from olsgui.document.opening import Tab
from olsgui.formats.examples import examples
from olsgui.i18n import _
from olsgui.ui.widgets.basic import add_item, caption, menu, menu_button, tooltip
from olsgui.workspace.workspace import Change

if TYPE_CHECKING:
    from olsgui.ui.shell.window import MainWindow

_Standard = QKeySequence.StandardKey
_SHOWABLE = {
    "residuals": ("&Residuals", "Ctrl+R"),
    "confidence_band": ("95% &confidence band", ""),
    "prediction_band": ("95% &prediction band", ""),
    "least_absolute": ("&Least absolute deviations line", ""),
    "huber": ("&Huber line", ""),
}


class Menus:
    """`actions` finds each by its first text, without the & and the ellipsis."""

    def __init__(self, window: "MainWindow") -> None:
        self._window, self._workspace = window, window.workspace
        self.actions: dict[str, QAction] = {}
        self._toggles: dict[str, QAction] = {}
        self._file_menu()
        self._edit_menu()
        self._data_menu()
        self._view_menu()
        self._teach_menu()
        self._examples_menu()
        self._help_menu()
        self._toolbar()
        self._workspace.changed.connect(self._update)
        self._update(~Change(0))

    def _menu(self, title: str) -> QMenu:
        made = menu(title, self._window)
        self._window.menuBar().addMenu(made)
        return made

    def _add(
        self, target: QMenu, text: str, run: Callable[[], object], *keys: str | _Standard
    ) -> QAction:
        action = target.addAction(text)
        found = [
            sequence
            for key in filter(None, keys)
            for sequence in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        ]
        # A shortcut given twice is ambiguous to Qt, and then does nothing.
        action.setShortcuts(list({sequence.toString(): sequence for sequence in found}.values()))
        action.triggered.connect(self._window.table.view.finish_typing)
        action.triggered.connect(lambda: run())
        self.actions[text.replace("&", "").removesuffix("…")] = action
        return action

    def _file_menu(self) -> None:
        items, files = self._menu("&File"), self._window.files
        self._add(items, "&New", self._window.new_table, _Standard.New)
        self._add(items, "&Open…", files.choose_and_open, _Standard.Open)
        self._recent = menu("Open &recent", items)
        items.addMenu(self._recent)
        items.aboutToShow.connect(self._fill_recent)
        items.addSeparator()
        self._add(items, "&Save", files.save, _Standard.Save)
        self._add(items, "Save &as…", files.save_as, "Ctrl+Shift+S")
        self._add(items, "Save table as &CSV…", files.save_csv)
        items.addSeparator()
        exports = self._window.exports
        self._export = menu("&Export", items)
        items.addMenu(self._export)
        self._add(self._export, "Copy &equation", exports.copy_equation, "Ctrl+Shift+C")
        self._add(
            self._export, "Equation, &coefficients or steps as…", exports.choose, "Ctrl+Shift+E"
        )
        self._export.addSeparator()
        self._add(self._export, "Copy &plot", exports.copy_plot, "Ctrl+Shift+P")
        self._add(self._export, "P&lot as PNG, SVG or PDF…", exports.save_plot)
        self._export.addSeparator()
        self._add(self._export, "&Handout as PDF…", exports.save_handout)
        self._add(self._export, "Excel &workbook…", exports.save_workbook)
        self._add(self._export, "&Table with predictions as CSV…", exports.save_predictions)
        self._add(items, "&Print handout…", exports.print_handout, _Standard.Print)
        items.addSeparator()
        self._add(items, "&Quit", self._window.close, "Ctrl+Q")

    def _edit_menu(self) -> None:
        window, items = self._window, self._menu("&Edit")
        commands = window.table.commands
        self._add(items, "&Undo", self._workspace.undo, _Standard.Undo)
        self._add(items, "&Redo", self._workspace.redo, "Ctrl+Y", _Standard.Redo)
        items.addSeparator()
        shared = [
            self._add(items, "Cu&t", commands.cut, _Standard.Cut),
            self._add(items, "&Copy", window.copy, _Standard.Copy),
            self._add(items, "&Paste", window.paste, _Standard.Paste),
        ]
        self._add(items, "Select &all", window.table.view.selectAll, _Standard.SelectAll)
        items.addSeparator()
        items.addAction(self.actions["Copy equation"])
        window.table.row_menu.addActions(shared)
        window.table.row_menu.addSeparator()

    def _data_menu(self) -> None:
        items, table = self._menu("&Data"), self._window.table
        commands = table.commands
        table.row_menu.addActions(
            [
                self._add(items, "&Insert row", commands.insert_row, "Ctrl+I"),
                self._add(items, "&Delete rows", commands.delete_rows, "Ctrl+-"),
                self._add(items, "&Leave out or include rows", commands.toggle_included, "Ctrl+E"),
            ]
        )
        self._add(items, "Include &all rows", commands.include_all)
        items.addSeparator()
        self._add(items, "Add &column", commands.add_column, "Ctrl+Shift+N")
        self._add(items, "&Rename column", commands.rename_column, "Shift+F2")
        self._add(items, "Delete colu&mn", commands.delete_columns)
        self._add(items, _("&Transpose"), commands.transpose)
        items.addSeparator()
        self._add(items, "&Sort ascending", partial(commands.sort, descending=False))
        self._add(items, "Sort d&escending", partial(commands.sort, descending=True))
        self._add(items, "Entry &order", commands.unsort)

    def _view_menu(self) -> None:
        window, items = self._window, self._menu("&View")
        self._show = menu(parent=window)
        for field, (text, key) in _SHOWABLE.items():
            self._show.addAction(self._toggle(items, field, text, key))
        for target in (items, self._show):
            target.addSeparator()
        self._show.addAction(self._add(items, "Pin this &fit to compare", self._pin, "Ctrl+K"))
        items.addSeparator()
        self._toggle(items, "locked", "Loc&k points", "Ctrl+L")
        self._add(items, "&Zoom to fit", window.tabs.zoom_to_fit, "Ctrl+0")
        self._add(items, "&Axes…", window.type_ranges)
        items.addSeparator()
        for number, tab in enumerate(window.tabs.pages, 1):
            shown = partial(self._workspace.set_view, tab=tab)
            text = _("{title} tab").format(title=window.tabs.title(tab))
            self._add(items, text, shown, f"Ctrl+{number}")
        self._add(items, "Show or hide &data", window.panes.toggle_data, "Ctrl+D")
        self._add(items, "Next pan&el", window.focus_next_panel, "F6")

    def _teach_menu(self) -> None:
        window, items = self._window, self._menu("&Teach")
        view = self._workspace.set_view
        self._add(
            items,
            "Why &squares? Fit a line by eye",
            partial(view, tab=Tab.SQUARES, best_hidden=True),
        )
        self._add(
            items,
            "Why this &formula? See the geometry",
            partial(view, tab=Tab.GEOMETRY, best_hidden=False),
        )
        self._add(
            items,
            "&How sure is it? Draw samples",
            partial(view, tab=Tab.SAMPLES, best_hidden=False),
        )
        items.addSeparator()
        self._toggle(items, "practising", "Pr&actice", "Ctrl+T")
        self._add(items, "&Worksheets…", self._make_worksheets)
        self._add(items, "N&otes for this project…", window.notes.edit)
        items.addSeparator()
        self._toggle(items, "presenting", "&Present", "F5")
        self._add(items, "Reveal &next step", partial(window.go_on, True), "PgDown")
        self._add(items, "Hide &last step", partial(window.go_on, False), "PgUp")

    def _help_menu(self) -> None:
        items = self._menu("&Help")
        self._add(items, "&Manual", partial(self._show_help, shortcuts=False), "F1")
        self._add(items, "&Shortcuts", partial(self._show_help, shortcuts=True))
        self._add(items, f"&About {APP_NAME}", self._window.show_about)

    def _show_help(self, shortcuts: bool) -> None:
        from olsgui.ui.dialogs.help import HelpDialog

        HelpDialog(self._window.menuBar().actions(), self._window).open_at(shortcuts)

    def _make_worksheets(self) -> None:
        from olsgui.ui.printing.worksheets import ask_and_write

        ask_and_write(self._window, self._workspace.locale)

    def _examples_menu(self) -> None:
        self._examples = self._menu("E&xamples")
        groups = {"": self._examples}
        for example in examples():
            if example.group not in groups:
                groups[example.group] = menu(caption(example.group), self._examples)
                self._examples.addMenu(groups[example.group])
            opened = partial(self._window.files.open_example, example)
            self._add(groups[example.group], caption(example.title), opened)

    def _toggle(self, target: QMenu, field: str, text: str, key: str) -> QAction:
        def flip() -> None:
            self._workspace.set_view(**{field: not getattr(self._workspace.view, field)})

        action = self._toggles[field] = self._add(target, text, flip, key)
        action.setCheckable(True)
        return action

    def _pin(self) -> None:
        self._workspace.set_view(pinned=self._workspace.fit)

    def _toolbar(self) -> None:
        bar = self.toolbar = QToolBar("Toolbar", movable=False)
        bar.toggleViewAction().setVisible(False)
        self._window.addToolBar(bar)
        for names in (("New", "Open", "Save"), ("Undo", "Redo")):
            for name in names:
                action = self.actions[name]
                action.setIconText(name)
                key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                action.setToolTip(f"{name} ({key})")
                bar.addAction(action)
            bar.addSeparator()
        bar.addWidget(menu_button("Examples", self._examples))
        bar.addWidget(menu_button("Show", self._show))
        bar.addSeparator()
        export = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        export.setDefaultAction(self.actions["Copy equation"])
        export.setMenu(self._export)
        bar.addWidget(export)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        bar.addAction(self.actions["Present"])

    def _fill_recent(self) -> None:
        files = self._window.files
        self._recent.clear()
        self._recent.setToolTipsVisible(True)
        self._recent.setEnabled(bool(files.recent))
        for path in files.recent:
            add_item(self._recent, path.name, partial(files.open, path)).setToolTip(
                tooltip(str(path))
            )

    def _update(self, change: Change) -> None:
        workspace, actions = self._workspace, self.actions
        if workspace.in_gesture:
            return
        history = workspace.history
        for name, step in (("Undo", history.undo_label), ("Redo", history.redo_label)):
            actions[name].setEnabled(step is not None)
            actions[name].setText(f"&{name} {caption(step[0].lower() + step[1:]) if step else ''}")
        has_answer = bool(workspace.current_fit and not workspace.view.conceals)
        for action in (
            *self._export.actions(),
            actions["Print handout"],
            actions["Pin this fit to compare"],
        ):
            action.setEnabled(has_answer)
        for name in ("Cut", "Delete rows", "Leave out or include rows"):
            actions[name].setEnabled(len(workspace.selection) > 0)
        for field, action in self._toggles.items():
            action.setChecked(getattr(workspace.view, field))
