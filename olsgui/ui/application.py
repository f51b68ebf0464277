"""Starts Qt and shows the window."""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from olsgui import APP_NAME, RESOURCES, __version__
from olsgui.document.cells import Locale
from olsgui.formats.examples import examples
from olsgui.ui.errors import ErrorHandler
from olsgui.ui.theme import apply_theme
from olsgui.ui.window import MainWindow
from olsgui.workspace.garbage import collect_on_this_thread
from olsgui.workspace.recovery import abandoned_stores
from olsgui.workspace.workspace import Workspace


def locale_of(system: QLocale) -> Locale:
    """How this locale writes numbers and dates, with Western digits."""
    date = system.dateFormat(QLocale.FormatType.ShortFormat)
    is_comma = system.decimalPoint() == ","
    group = system.groupSeparator()
    return Locale(
        decimal="," if is_comma else ".",
        group=group if group in tuple(".,'’ \u00a0\u202f") else "." if is_comma else ",",
        day_first=date.find("d") < date.find("M"),
    )


def run(path: Path | None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName(APP_NAME)
    app.setApplicationVersion(__version__)
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "olsgui.svg")))
    collect_on_this_thread(app)
    apply_theme(app)
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app))

    windows = open_windows(path, locale_of(QLocale.system()))
    ErrorHandler(lambda: [window for window in windows if window.isVisible()]).install()
    return app.exec()


def open_windows(path: Path | None, locale: Locale) -> list[MainWindow]:
    """One for each piece of work to recover, and one for the file or else the first example."""
    windows = [MainWindow(Workspace(locale), store) for store in abandoned_stores()]
    if path or not windows:
        window = MainWindow(Workspace(locale))
        windows.append(window)
        if path:
            QTimer.singleShot(0, window, partial(window.files.open, path))
        else:
            window.files.open_example(examples()[0])
            window.notes.hide()  # the first screen has nothing to read first
    for window in windows:
        window.restore_layout()
        window.show()
        window.activateWindow()
        window.tabs.currentWidget().setFocus()
    return windows
