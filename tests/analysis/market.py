"""Made-up sales whose price follows area, district and age, and nothing else."""

from dataclasses import replace

import numpy as np

from olsgui.document.choice import Predictor
from tests.samples import typed


def market(rows=240, noise_columns=0, seed=1):
    """The model is price on area."""
    rng = np.random.default_rng(seed)
    area, age = rng.uniform(40, 160, rows).round(1), rng.integers(0, 50, rows)
    district = rng.integers(0, 3, rows)
    price = 200 + 2 * area - age + 40 * district + rng.normal(0, 8, rows)
    columns = {
        "area": area,
        "id": np.arange(rows) + 1,
        "garden": [""] * 30 + list(rng.integers(0, 90, rows - 30)),
        "age": age,
        "district": np.array(["East", "North", "West"])[district],
        **{f"noise {n}": rng.normal(size=rows).round(3) for n in range(noise_columns)},
    }
    document = typed(columns | {"price": price.round(1)})
    return with_columns(document, "area")


def with_columns(document, *names, **choice):
    ids = {column.name: column.id for column in document.table.columns}
    predictors = tuple(Predictor(ids[name]) for name in names)
    return replace(document, choice=replace(document.choice, predictors=predictors, **choice))
