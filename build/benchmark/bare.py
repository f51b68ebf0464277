"""The floor: a plain PySide6 and pyqtgraph window. With a size, it times frames and exits."""

import json
import sys
from time import perf_counter

import numpy as np
from PySide6.QtWidgets import QApplication

# isort: split
import pyqtgraph as pg

app = QApplication([])
plot = pg.PlotWidget()
fitted = plot.plot([0, 1], [0, 1])
marker = plot.plot([0.5], [0.5], pen=None, symbol="o")
plot.setRange(xRange=(0, 1), yRange=(0, 1))
plot.setGeometry(0, 0, *(map(int, sys.argv[1:3]) if sys.argv[1:] else (1366, 768)))
plot.show()
if not sys.argv[1:]:
    raise SystemExit(app.exec())

rows = int(sys.argv[3])  # 0 for one marker; otherwise the usual setData and polyfit
x, y = np.random.default_rng(0).random((2, max(rows, 1)))
times = []
for step in range(4 if rows > 10_000 else 200):
    start = perf_counter()
    y[0] = step / 200
    marker.setData(x, y)
    fitted.setData([0, 1], np.polyval(np.polyfit(x, y, 1), [0, 1]) if rows else [y[0], 1])
    app.processEvents()
    app.processEvents()
    times.append(perf_counter() - start)
print(json.dumps(float(np.median(times[2:]))))
