"""Draws the pictures in docs/images from the real window."""

import os
import tempfile
from collections.abc import Callable

os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": "1.5"}

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from olsgui import DOCS
from olsgui.ui.shell.application import Application
from olsgui.ui.shell.window import MainWindow
from olsgui.ui.theme import apply_theme
from olsgui.ui.widgets.waiting import finish_work
from olsgui.workspace.workspace import Workspace

FOLDER = DOCS / "images"


def predict_90(window: MainWindow) -> None:
    window.notes.hide()
    window.workspace.set_view(residuals=True, confidence_band=True)
    QTest.keyClicks(next(iter(window.predict.fields.values())), "90")


def reveal(window: MainWindow) -> None:
    window.workspace.set_view(best_hidden=False)


def shoot(
    name: str, example: str, dark: bool, arrange: Callable[[MainWindow], None] | None
) -> None:
    apply_theme(app, dark)
    window = MainWindow(Workspace())
    window.resize(1366, 768)
    window.show()
    window.menus.actions[example].trigger()
    QTest.qWait(100)
    if arrange:
        arrange(window)
    finish_work(window)
    QTest.mouseMove(window, QPoint(0, 0))
    QTest.qWait(900)
    window.grab().save(str(FOLDER / f"{name}.png"))
    window.hide()  # closing would ask about the typed case


app = Application()
FOLDER.mkdir(exist_ok=True)
with tempfile.TemporaryDirectory() as os.environ["OLSGUI_HOME"]:
    shoot("window", "example.five_houses", False, predict_90)
    shoot("squares", "example.ten_houses_and_a_guess", False, reveal)
    shoot("geometry", "example.three_rows_and_a_right_angle", True, None)
