"""From a CSV file to its fit: through the window, and as a whole process."""

import sys
from functools import partial
from pathlib import Path
from statistics import median

from common import ROOT, csv_file, heading, in_a_process, line, output, shown, timed

MILLION = 1_000_000
XS = [f"x{i}" for i in range(1, 11)]
PYTHON = """
import time, pandas as pd, statsmodels.api as sm
start = time.perf_counter()
d = pd.read_csv("{path}")
print("read", time.perf_counter() - start)
sm.OLS(d.pop("y"), sm.add_constant(d)).fit().summary()
print("took", time.perf_counter() - start)
"""
R = 'cat("took", system.time(summary(lm(y ~ ., read.csv("{path}"))))[["elapsed"]], "\\n")'
GRETL = """
set stopwatch
open "{path}" --quiet
ols y const {xs}
printf "took %g\\n", $stopwatch
"""


def peer(*command: object, clock: str = "took", runs: int = 3) -> tuple[float, float]:
    """Its own clock around reading and fitting, and the whole process."""
    inner: list[float] = []

    def run() -> None:
        lines = output(*command).splitlines()
        inner.extend(float(text.split()[1]) for text in lines if text.startswith(f"{clock} "))

    whole = timed(run, 0, runs)
    return median(inner), whole


def python_peer(path: Path, clock: str = "took") -> tuple[float, float]:
    return peer(sys.executable, "-c", PYTHON.format(path=path), clock=clock, runs=7)


def opened(path: Path, runs: int = 7) -> dict[str, float]:
    reports = [in_a_process("in_window.py", path) for _ in range(runs)]
    return {key: median(report[key] for report in reports) for key in reports[0]}


def command_line(path: Path) -> float:
    """It takes every column named x and a number as a predictor."""
    return timed(partial(output, sys.executable, ROOT / "main.py", "fit", path), 0)


def report_floor(path: Path, in_window: dict[str, float], fastest_peer: float) -> None:
    reader, fit, whole = (in_window[key] for key in ("read_table", "fit_document", "seconds"))
    bare, rest = python_peer(path, clock="read")[0], whole - reader - fit
    heading("From Open to the plot", "Reading", "Fitting", "Panels and plot", "In all", "Lead")
    for name, reading in (("As it is", reader), ("With nothing but `read_csv`", bare)):
        total = reading + fit + rest
        line(name, *map(shown, (reading, fit, rest, total)), f"{fastest_peer / total:.1f}×")


def report_shapes(folder: Path, seed: int) -> None:
    heading(
        *("Other files", "Open to the painted plot", "pandas and statsmodels: read and fit"),
        *("`olsgui fit`", "pandas and statsmodels: whole process"),
    )
    for rows, xs in ((1000, 5), (30_000, 10), (MILLION, 1), (100_000, 100)):
        path = csv_file(folder, rows, seed, xs=xs)
        inner, whole = python_peer(path)
        times = opened(path, runs=3)["seconds"], inner, command_line(path), whole
        line(f"{rows:,} × {xs + 1}", *map(shown, times))


def report(folder: Path, seed: int) -> None:
    clean, messy = csv_file(folder, MILLION, seed), csv_file(folder, MILLION, seed, messy=True)
    (folder / "read.inp").write_text(GRETL.format(path=clean, xs=" ".join(XS)))
    peers = {
        "pandas and statsmodels": python_peer(clean),
        "gretl": peer("gretlcli", "-b", folder / "read.inp"),
        "R": peer("Rscript", "-e", R.format(path=clean)),
    }
    in_window = opened(clean)
    ours = (in_window["seconds"], command_line(clean))
    heading(
        f"1,000,000 × 11 CSV, {clean.stat().st_size / 1e6:.0f} MB", "Read and fit", "Whole process"
    )
    line("OLS Lab: Open to the painted plot; `olsgui fit`", *map(shown, ours))
    line("The same, messy file", shown(opened(messy)["seconds"]), shown(command_line(messy)))
    for name, times in peers.items():
        line(name, *map(shown, times))
    fastest = map(min, zip(*peers.values(), strict=True))
    line("Lead over the fastest", *(f"{p / t:.1f}×" for p, t in zip(fastest, ours, strict=True)))

    print()
    report_floor(clean, in_window, min(times[0] for times in peers.values()))
    print()
    report_shapes(folder, seed)
    print()
    heading(
        "Rows × 11",
        "Open to the painted plot",
        "Peak memory above start-up",
        "In the numbers' own size",
    )
    for rows in (MILLION // 2, MILLION, 5 * MILLION):
        found = in_window if rows == MILLION else opened(csv_file(folder, rows, seed), runs=3)
        share = f"{found['bytes'] / (rows * 11 * 8):.1f}×"
        line(f"{rows:,}", shown(found["seconds"]), f"{found['bytes'] / 1e6:.0f} MB", share)
