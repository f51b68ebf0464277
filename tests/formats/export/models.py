"""Fits of every shape, with awkward names, and the outside programs that run their exports."""

import os
import shutil
import subprocess
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

import numpy as np
import pytest

from olsgui.document.choice import Scaling
from olsgui.document.fit import Fit, fit_document
from tests.samples import exercise, five_houses, points, shaped, typed

ROWS = 24
AWKWARD = [
    *("floor area", "floor-area", 'it\'s "new"', "two\nlines", "%_&#$\\", "<b>", "=1+1", "class"),
    *("面积", "m²", "m2", "2019", "math", "function", "{~^`|--}", "Þór «ą» μ€°🙂", "days_since"),
]
LEVELS = [*AWKWARD, "flat", "Flat", "a*", "a;b,c", "tab\there", "<r>x</r>", "long" * 80]


def _numbers(seed, low=1, high=9, rows=ROWS):
    return np.random.default_rng(seed).uniform(low, high, rows).round(2).tolist()


def _days(seed):
    return [date(2024, 1, 1) + timedelta(round(40 * n)) for n in _numbers(seed)]


def _table(choice=None, **columns):
    return typed({**columns, "price": _numbers(0, 100, 200)}, **(choice or {}))


def _crossed(document, *pairs):
    ids = [column.id for column in document.table.columns]
    crossed = tuple((ids[a], ids[b]) for a, b in pairs)
    return replace(document, choice=replace(document.choice, interactions=crossed))


@cache
def fits():
    a, b, kind = _numbers(1), _numbers(2), ["flat", "house", "cottage"] * (ROWS // 3)
    moments = [f"{day} {hour:02}:30" if hour % 2 else day for hour, day in enumerate(_days(4))]
    large = [round(n * 50_000) for n in a], [round(n * 50_000) for n in b]
    rare = ["loft", "yurt", "loft", *kind[3:]]
    documents = {
        "exercise": exercise(),
        "houses": five_houses(),
        "flat": points((1, 0), (2, 0), (3, 0)),
        "minus a square": shaped(points((1, -1), (2, -4), (3, -9), intercept=False), "x", degree=2),
        "tiny": points((1e9, 2), (2e9, 3), (4e9, 3.5)),
        "years": _crossed(
            shaped(_table(year=range(2000, 2000 + ROWS), kind=kind), "year", degree=3), (0, 1)
        ),
        "far below": shaped(
            _table({"intercept": False}, a=_numbers(1, -109, -100)), "a", degree=4, knot=-105.0
        ),
        "many years": shaped(
            typed(
                {"year": [1990 + i % 30 for i in range(1500)], "y": _numbers(7, rows=1500)},
                scaling=Scaling.Z,
            ),
            "year",
            degree=4,
        ),
        "cubic": shaped(_table(a=a), "a", degree=3),
        "logs": shaped(_table({"log_y": True}, a=a), "a", log=True, degree=2, knot=4.5),
        "knot": shaped(_table(a=_numbers(1, -9, 9)), "a", knot=-1.25),
        "interactions": _crossed(_table(a=a, b=b, kind=kind), (0, 1), (0, 2)),
        "no intercept": _table({"intercept": False}, kind=kind, a=a),
        "baseline": shaped(_table(kind=kind), "kind", baseline="house"),
        "pooled": shaped(_crossed(_table(a=a, kind=rare), (0, 1)), "kind", pool_below=3),
        "pooled, no intercept": shaped(
            _table({"intercept": False}, kind=rare, a=a), "kind", baseline="flat", pool_below=3
        ),
        "one level": _table(kind=["flat"] * ROWS, a=a),
        "z": _crossed(_table({"scaling": Scaling.Z}, a=large[0], b=large[1], kind=kind), (0, 1)),
        "sd": shaped(_table({"scaling": Scaling.SD}, a=_numbers(1, -9, 2)), "a", degree=2),
        "dates": shaped(_table(sold=_days(3), seen=moments), "sold", degree=2, knot=19_900.0),
        "dated y": typed({"a": a, "due": _days(3)}),
        "numbered kinds": shaped(_table(beds=[0, 1.5, -2] * 8, a=a), "beds", as_category=True),
        "dated kinds": shaped(_table(day=moments[:3] * 8), "day", as_category=True),
        "awkward names": typed(
            {name: _numbers(i) for i, name in enumerate([*AWKWARD, "=y\n<i>%"])}
        ),
        "awkward levels": typed({"<b>&": LEVELS * 2, "y": _numbers(5, rows=2 * len(LEVELS))}),
        "many rows": typed({f"v{i}": _numbers(i, rows=1500) for i in range(29)}),
    }
    made = {name: fit_document(document) for name, document in documents.items()}
    assert all(isinstance(fit, Fit) for fit in made.values())
    return made


def cases(fit):
    """The predictors' cells in the first rows, each with the app's prediction."""
    design = fit.design
    columns = [design.document.table.column(variable.column) for variable in design.variables]
    first = {column: values[:ROWS] for column, values in design.inputs.items()}
    predictions = fit.in_y_units(fit.fitted if fit.exact else fit.predict_precisely(first)).tolist()
    return [
        ([column[row] for column in columns], prediction)
        for row, prediction in zip(design.rows[:ROWS].tolist(), predictions, strict=False)
    ]


def to_12_digits(values):
    return pytest.approx(values, rel=1e-12, abs=1e-13)


def run(program, *arguments, folder, **environment):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run(
        [program, *map(str, arguments)],
        cwd=folder,
        env={**os.environ, "LC_ALL": "C.UTF-8", **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=180,
    )
    assert done.returncode == 0, (done.stdout + done.stderr)[-2000:]
    return done.stdout
