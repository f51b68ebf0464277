"""Opens a file, or drags and clicks, in the real window, and prints the times as JSON."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter, sleep

import numpy as np
from common import sample
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from olsgui.document.cells import PLAIN, Cell
from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.edits import move_points
from olsgui.document.table import Table
from olsgui.ui.application import Application, open_windows
from olsgui.ui.plots.editing import EditablePlot
from olsgui.ui.waiting import finish_work
from olsgui.ui.window import MainWindow

LEFT, PLAINLY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
MOVES, CLICKS = 300, 60


def idle(seconds: float) -> None:
    """Unlike QTest.qWait, this lets other threads run."""
    end = perf_counter() + seconds
    while perf_counter() < end:
        QApplication.processEvents()
        sleep(0.001)


def started() -> MainWindow:
    """As a user finds it by the time they have picked a file."""
    os.environ["OLSGUI_HOME"] += f"/{os.getpid()}"  # or the last run would be recovered
    Application()
    [window] = open_windows(None, PLAIN)
    idle(1.5)
    return window


def memory(field: str) -> int:
    """In bytes, as Linux counts it. getrusage would give the parent's peak."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) * 1024


def open_file(path: str) -> dict[str, float]:
    window = started()
    before, start = memory("VmRSS"), perf_counter()
    window.files.open(Path(path))
    finish_work(window)
    QApplication.processEvents()
    seconds = perf_counter() - start
    assert window.workspace.fit
    assert len(window.workspace.fit.design.terms) == 10
    return {"seconds": seconds, "bytes": memory("VmHWM") - before}


def drag(view: str, rows: str, seed: str) -> dict[str, object]:
    """The 95th percentiles, from the mouse event to the painted line and to every painted panel."""
    window, is_wide = started(), "17 digits" in view
    workspace = window.workspace
    X, y = sample(int(rows), 11 if is_wide else 1, int(seed))
    numbers = [*X.T.copy(), y] if is_wide else [X[:, 0].round(1), y.round(1)]
    *xs, price = (Column(f"c{i}", values) for i, values in enumerate(numbers))
    choice = ModelChoice(price.id, tuple(Predictor(x.id) for x in xs))
    workspace.open(Document(Table.of([*xs, price]), choice))
    size = window.fit_panel.plot.size().toTuple()
    extras = ("residuals", "confidence_band", "prediction_band", "huber", "least_absolute")
    workspace.set_view(
        locked=False, tab=view.partition(",")[0], **dict.fromkeys(extras, "everything" in view)
    )
    idle(1)
    painted: list[float] = []
    workspace.changed_first.connect(lambda _: painted.append(perf_counter()))

    def measure(name: str, count: int, act: Callable[[int], object]) -> dict[str, float]:
        line, every = [], []
        for step in range(count):
            before, start = workspace.document, perf_counter()
            painted.clear()
            act(step)
            QApplication.processEvents()
            QApplication.processEvents()
            if workspace.document is not before:
                line.append(painted[-1 if step == 0 else 0] - start)
                every.append(perf_counter() - start)
            idle(0.002 if name == "drag" else 0.05)
        assert len(every) > count / 3
        found = {f"{name} all": float(np.percentile(every, 95))}
        return found | ({f"{name} line": float(np.percentile(line, 95))} if plot else {})

    plots = window.tabs.currentWidget().findChildren(EditablePlot)
    plot = next((each for each in plots if each.isVisible() and each.projection), None)
    if plot is None:  # this tab has no points to drag, so it is given a drag's edits
        table, first = workspace.document.table, np.array([0])
        edits = [move_points(table, first, {price.id: [Cell(500.0 + i)]}) for i in range(MOVES)]
        return {"size": size, **measure("drag", MOVES, lambda i: workspace.preview(edits[i]))}

    assert plot.projection
    x, heights = plot.projection.points
    at, viewport = plot.to_widget(x[x.argmax()], heights[x.argmax()]).toPoint(), plot.viewport()
    QTest.mousePress(viewport, LEFT, PLAINLY, at)
    found = measure(
        "drag", MOVES, lambda i: QTest.mouseMove(viewport, at + QPoint(-9 - i, i % 150))
    )
    QTest.mouseRelease(viewport, LEFT)
    if plot.can_add:
        corner = plot.box.scenePos().toPoint() + QPoint(10, 6)
        places = [corner + QPoint(i % 12 * 15, i // 12 * 15) for i in range(CLICKS)]
        found |= measure(
            "click", CLICKS, lambda i: QTest.mouseClick(viewport, LEFT, PLAINLY, places[i])
        )
    return {"size": size, **found}


if __name__ == "__main__":
    task, *arguments = sys.argv[1:]
    print(json.dumps(open_file(*arguments) if task == "open" else drag(*arguments)), flush=True)
    os._exit(0)
