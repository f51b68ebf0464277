"""Starts Qt and shows the window."""

import sys
from pathlib import Path

from PySide6.QtCore import QLocale, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from olsgui import APP_NAME, RESOURCES, __version__
from olsgui.document.cells import Locale
from olsgui.formats.examples import examples
from olsgui.ui.theme import apply_theme
from olsgui.ui.window import MainWindow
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
    app.setOrganizationName("olsgui")
    app.setApplicationName(APP_NAME)
    app.setApplicationVersion(__version__)
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "olsgui.svg")))
    apply_theme(app)
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app))

    window = MainWindow(Workspace(locale_of(QLocale.system())))
    if path is None:
        window.files.open_example(examples()[0])
    else:
        QTimer.singleShot(0, window, lambda: window.files.open(path))
    window.restore_layout()
    window.show()
    window.activateWindow()
    window.fit_panel.setFocus()
    return app.exec()
