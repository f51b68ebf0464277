"""Visits whatever the window offers and reads every text, so a new feature needs no entry here."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, QTranslator
from PySide6.QtGui import QAction, QContextMenuEvent, QPainter, QStaticText, QTextLayout
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QGraphicsTextItem,
    QGraphicsView,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QMenu,
    QTabBar,
    QTextBrowser,
    QWidget,
)
from shiboken6 import isValid

from tests.i18n.pseudo import accented

_PROPERTIES = (
    *("text", "title", "windowTitle", "toolTip", "statusTip", "placeholderText", "labelText"),
    *("accessibleName", "accessibleDescription", "informativeText", "prefix", "suffix"),
)
_ROLES = [
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.ToolTipRole,
    Qt.ItemDataRole.AccessibleTextRole,
]
_MOST_ROWS = 30


class QtPseudoLanguage(QTranslator):
    """For Qt's own texts, such as Cancel and Ctrl."""

    def isEmpty(self):
        return False

    def translate(self, context, text, disambiguation=None, count=-1):
        return accented(text)


def watch_painting(monkeypatch, see):
    def watch(owner, method):
        original = getattr(owner, method)

        def draw(*given):
            see(*(v.text() if isinstance(v, QStaticText | QTextLayout) else v for v in given))
            return original(*given)

        monkeypatch.setattr(owner, method, draw)

    watch(QPainter, "drawText")
    watch(QPainter, "drawStaticText")
    watch(QTextLayout, "draw")


def texts_in(top):
    if isinstance(top, QFileDialog):  # the rest is Qt's, and the names of files
        yield from (top.windowTitle(), *top.nameFilters())
        return
    for menu in top.findChildren(QMenu):
        if isinstance(menu.parent(), QMenu) or menu.parent().isVisible():
            menu.aboutToShow.emit()
    for item in (top, *top.findChildren(QWidget), *top.findChildren(QAction)):
        if (
            isinstance(item, QWidget)
            and item.window() is not top
            and isinstance(item.window(), QDialog)
        ):
            continue
        yield from map(item.property, _PROPERTIES)
        if isinstance(item, QTabBar):
            for index in range(item.count()):
                yield from (item.tabText(index), item.tabToolTip(index))
        elif isinstance(item, QComboBox | QAbstractItemView) and not isinstance(item, QHeaderView):
            yield from _texts_of_items(item)
        elif isinstance(item, QGraphicsView):
            for drawn in item.items():
                yield drawn.toolTip()
                if isinstance(drawn, QGraphicsTextItem):
                    yield drawn.toPlainText()


def _texts_of_items(view):
    model = view.model()
    if model is None:
        return
    for row in range(min(model.rowCount(), _MOST_ROWS)):
        column = 0
        while (index := model.index(row, column)).isValid():
            for role in _ROLES:
                yield index.data(role)
                yield model.headerData(column, Qt.Orientation.Horizontal, role)
                yield model.headerData(row, Qt.Orientation.Vertical, role)
            column += 1


class Tour(QObject):
    """Reads and cancels each dialog and menu that opens, and keeps the window from closing."""

    def __init__(self, user, see):
        super().__init__()
        self._user, self._window, self._see = user, user.window, see
        self._pressed = set()
        self._window.installEventFilter(self)
        self._timer = QTimer(self, interval=5, timeout=self._cancel_popups)
        self._timer.start()

    def end(self):
        self._timer.stop()
        self._window.removeEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Close:
            event.ignore()
            return True
        return False

    def read(self):
        self._user.settle()
        self._cancel_popups()
        self._see(*texts_in(self._window))

    def actions(self, menu=None):
        """Every item of a menu, or else of the menu bar."""
        for action in (menu or self._window.menuBar()).actions():
            if action.menu():
                yield from self.actions(action.menu())
            elif not action.isSeparator():
                yield action

    def tabs(self):
        """Shows and reads each tab in turn."""
        for bar in self._window.findChildren(QTabBar):
            for index in range(bar.count() * bar.isVisible()):
                bar.setCurrentIndex(index)
                self.read()
                yield index

    def visit_tabs(self):
        for _tab in self.tabs():
            self.press_new_buttons()

    def open_context_menus(self):
        for widget in self._window.findChildren(QWidget):
            if isValid(widget) and widget.isVisible():
                at = QPoint(min(20, widget.width() // 2), min(10, widget.height() // 2))
                event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at)
                QApplication.sendEvent(widget, event)
                self._cancel_popups()

    def fill_fields(self):
        """With a number that is seldom right, and with no number."""
        for text in ("7", "ω"):
            for field in self._window.centralWidget().findChildren(QLineEdit):
                if isValid(field) and field.isVisible() and not field.isReadOnly():
                    field.setFocus()
                    field.selectAll()
                    self._user.type(f"{text}\n")
                    self._see(*texts_in(self._window.centralWidget()))

    def choose_from_buttons(self):
        """Each item in the menus of the panels' buttons, undoing what it did."""
        chosen, workspace = set(), self._user.workspace
        while item := next((i for i in self._button_items() if i.text() not in chosen), None):
            chosen.add(item.text())
            before = workspace.document
            item.trigger()
            self.read()
            if workspace.document is not before:
                workspace.undo()
                self._user.settle()

    def _button_items(self):
        for button in self._buttons():
            if button.isVisible() and hasattr(button, "menu") and button.menu():
                button.menu().aboutToShow.emit()
                yield from self.actions(button.menu())

    def press_new_buttons(self):
        """Each visible button once in a tour, with those that it brings into view."""
        while button := next(filter(self._is_new, self._buttons()), None):
            self._pressed.add((button.text(), button.accessibleName()))
            button.click()
            self.read()
            if isValid(button) and button.isCheckable() and not button.autoExclusive():
                self.press_new_buttons()
                if isValid(button):
                    button.click()

    def _buttons(self):
        return self._window.centralWidget().findChildren(QAbstractButton)

    def _is_new(self, button):
        name = button.text(), button.accessibleName()
        return button.isVisible() and button.isEnabled() and name not in self._pressed

    def _cancel_popups(self):
        for top in QApplication.topLevelWidgets():
            if top.isVisible() and (isinstance(top, QDialog | QMenu) or top.property("popup")):
                if top.inherits("QProgressDialog"):
                    self._see(*texts_in(top))
                    continue
                if not top.inherits("QPrintDialog"):  # all Qt's
                    self._read_dialog(top)
                top.close()

    def _read_dialog(self, dialog):
        if dialog.findChild(QTextBrowser) and not dialog.isModal():  # the manual is not a message
            self._see(dialog.windowTitle())
            return
        self._see(*texts_in(dialog))
        for choices in dialog.findChildren(QListWidget):
            for row in range(choices.count()):
                choices.setCurrentRow(row)
                self._see(*texts_in(dialog))
