"""Made-up sales, and the same models in statsmodels."""

from dataclasses import replace

import numpy as np
import pandas as pd

from olsgui.cli.formulas import with_columns
from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.document import Document
from tests.samples import typed


def frame(rows=60, seed=0):
    random = np.random.default_rng(seed)
    area, built = random.integers(50, 200, rows), random.integers(1950, 2020, rows)
    district = random.choice(["Centre", "North", "South"], rows)
    rooms = area // 40 + random.integers(0, 2, rows)
    price = 2500 * area + 900 * (built - 1950) + 40_000 * (district == "Centre") + 50_000
    price = (price * np.exp(random.normal(0, 0.05, rows))).round(-2)
    address = [f"{number} Oak Street" for number in range(1, rows + 1)]
    return pd.DataFrame(
        {
            "address": address,
            "area": area,
            "built": built,
            "district": district,
            "rooms": rooms,
            "price": price,
        }
    )


def sales(xs="area built district", data=None, formulas=(), logs="", pairs=(), **choice):
    """The document, and its columns' ids by name."""
    data = frame() if data is None else data
    names = {"area": "area (m²)", "price": "price ($)"}
    table = with_columns(typed({names.get(n, n): data[n] for n in data}).table, formulas)
    ids = {column.symbol: column.id for column in table.columns}
    predictors = tuple(Predictor(ids[x], log=x in logs.split()) for x in xs.split())
    model = ModelChoice(ids["price"], predictors, tuple((ids[a], ids[b]) for a, b in pairs))
    return Document(table, replace(model, **choice)), ids


def case_of(ids, **values):
    return {ids[name]: v if isinstance(v, str) else float(v) for name, v in values.items()}
