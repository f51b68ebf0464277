"""Works a column's head and its popups with real events."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication

from olsgui.ui.widgets.waiting import finish_work


def popup():
    shown = QApplication.activePopupWidget()
    finish_work(shown)
    return shown


def open_head(user, name):
    header, index = user.window.table.view.column_header, user.names.index(name)
    user.click(header.viewport(), QPoint(header.sectionViewportPosition(index) + 10, 25))
    return popup()


def click_group(user, label, link=None):
    groups = popup().page.list
    place = [line.label for line in groups.lines].index(label)
    groups.scrollToItem(groups.item(place))
    box = groups.visualItemRect(groups.item(place))
    at = groups.links(place)[link][1].center() if link else box.topLeft() + QPoint(10, 10)
    user.click(groups.viewport(), at)


def click_button(user, text):
    buttons = popup().findChildren(QAbstractButton)
    user.click(next(b for b in buttons if b.text() == text and b.isVisible()))


def chips(user):
    bar = user.window.filter_bar
    return [chip.text for chip in bar.chips] if bar.isVisible() else []
