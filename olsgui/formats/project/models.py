"""The named models and the held-out rows in a project file."""

from typing import Any

import numpy as np

from olsgui.document.choice import MAX_MODELS, NamedModel
from olsgui.document.document import Document
from olsgui.document.filters import ConditionFilter
from olsgui.document.holdout import DrawnRows, Holdout
from olsgui.document.table import Table
from olsgui.formats.project.checks import (
    Part,
    ReadPart,
    as_part,
    byte_a_row,
    finite,
    require,
    typed,
)
from olsgui.formats.project.choice import describe_choice, read_choice
from olsgui.formats.project.formulas import describe_filters, read_filters
from olsgui.i18n import _

_HELD_OUT = "held_out"


def describe_models(document: Document) -> list[dict[str, Any]]:
    return [
        {"name": each.name, "model": each.choice and describe_choice(each.choice, document.table)}
        for each in document.models
    ]


def read_models(entries: Any, table: Table) -> tuple[NamedModel, ...]:
    if not typed(entries, list):
        return Document.models
    require(len(entries) <= MAX_MODELS, _("It has too many models."))
    models = tuple(
        NamedModel(
            typed(e["name"], str), None if e["model"] is None else read_choice(e["model"], table)
        )
        for e in entries
    )
    require(sum(m.choice is None for m in models) == 1, _("It does not say which model is in use."))
    return models


def describe_holdout(document: Document, parts: dict[str, Part]) -> dict[str, Any] | None:
    """Rows that were drawn go into `parts`."""
    holdout, table = document.holdout, document.table
    if isinstance(holdout, DrawnRows):
        parts[_HELD_OUT] = as_part(holdout.passing(table), "u1")
        return {"share": holdout.share, "seed": holdout.seed}
    return describe_filters([holdout], table)[0] if holdout else None


def read_holdout(entry: Any, table: Table, part: ReadPart) -> Holdout | None:
    if entry is None:
        return None
    if "condition" in entry:
        (holdout,) = read_filters([entry], table)
        assert isinstance(holdout, ConditionFilter)
        return holdout
    share, seed = finite(entry["share"]), typed(entry["seed"], int)
    require(0 < share < 1 and 0 <= seed < 2**31, _("A number is out of range."))
    rows = np.flatnonzero(byte_a_row(part, _HELD_OUT, len(table)))
    return DrawnRows(share, seed, table.row_ids[rows])
