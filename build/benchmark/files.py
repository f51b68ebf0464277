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


def peer(*command: object) -> tuple[float, float]:
    """Its own clock around reading and fitting, and the whole process."""
    inner: list[float] = []

    def run() -> None:
        lines = output(*command).splitlines()
        inner.extend(float(text.split()[1]) for text in lines if text.startswith("took "))

    whole = timed(run, 0, 3)
    return median(inner), whole


def opened(path: Path, runs: int = 5) -> dict[str, float]:
    reports = [in_a_process("in_window.py", path) for _ in range(runs)]
    return {key: median(report[key] for report in reports) for key in reports[0]}


def command_line(path: Path) -> float:
    xs = [word for x in XS for word in ("--x", x)]
    return timed(partial(output, sys.executable, ROOT / "main.py", "fit", path, "--y", "y", *xs), 0)


def report(folder: Path, seed: int) -> None:
    clean, messy = csv_file(folder, MILLION, seed), csv_file(folder, MILLION, seed, messy=True)
    (folder / "read.inp").write_text(GRETL.format(path=clean, xs=" ".join(XS)))
    peers = {
        "pandas and statsmodels": peer(sys.executable, "-c", PYTHON.format(path=clean)),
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
