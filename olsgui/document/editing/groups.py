"""Renaming and merging a column's groups, with everything that names them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from olsgui.document.cells import PLAIN, Locale
from olsgui.document.choice import Case, ModelChoice
from olsgui.document.column import Column, Kind
from olsgui.document.document import Document
from olsgui.document.editing.edits import (
    Batch,
    Edit,
    ReplaceColumn,
    SetChoice,
    SetFilters,
    SetHoldout,
    SetModels,
)
from olsgui.document.filters import CategoryFilter, ConditionFilter, Filter
from olsgui.document.formula.tree import Call, Constant, Formula, Reference, substituted
from olsgui.document.table import Table


def rename_groups(
    document: Document, column_id: int, names: Mapping[str, str], locale: Locale = PLAIN
) -> Edit:
    """`names` gives the new name of each label. Groups that end with one name are merged."""
    old = document.table.column(column_id)
    labels, indices = old.categories
    index_of = {label: index for index, label in enumerate(labels)}
    new, first_rows = old, {}
    for label, name in names.items():
        rows = np.flatnonzero(indices == index_of[label])
        if name in index_of:
            cell = old[int(np.argmax(indices == index_of[name]))]
        else:
            cell = old.parse(name, locale)
        new = new.overwritten(rows, Column.of("", [cell], old.is_date).take(np.zeros_like(rows)))
        first_rows[label] = rows[0]
    new = new.compacted()
    renamed = {label: new.categories[0][new.categories[1][r]] for label, r in first_rows.items()}
    cells = {label: new[row] for label, row in first_rows.items()}
    merged = {label for label, name in renamed.items() if name in index_of and name != label}

    def in_formula(part: Formula) -> Formula | None:
        if not (isinstance(part, Call) and part.name in ("=", "<>")):
            return None
        if Reference(column_id) not in part.arguments:
            return None
        # Leaving out a slip must not turn into leaving out the group that it has joined.
        followed = cells.keys() - merged if part.name == "<>" else cells.keys()
        return Call(
            part.name,
            tuple(
                Constant(cells[side.cell.text])
                if isinstance(side, Constant) and side.cell.text in followed
                else side
                for side in part.arguments
            ),
        )

    def in_filter(each: Filter) -> Filter:
        if isinstance(each, ConditionFilter):
            return ConditionFilter(substituted(each.condition, in_formula))
        if isinstance(each, CategoryFilter) and each.column == column_id:
            # A group that joins another takes that one's tick, unless no tick would be left.
            if each.unticked is not None:
                unticked = (renamed.get(label, label) for label in each.unticked - merged)
                return replace(each, unticked=frozenset(unticked))
            ticked = each.ticked - merged or each.ticked
            return replace(each, ticked=frozenset(renamed.get(label, label) for label in ticked))
        return each

    def in_choice(choice: ModelChoice) -> ModelChoice:
        predictor = choice.predictor(column_id)
        if not (
            predictor and (predictor.baseline or predictor.as_category or old.kind is Kind.TEXT)
        ):
            return choice
        # Where none is chosen it is the first group, and a new name must not change which.
        used = document.table.included & (indices >= 0)
        used &= True if document.passing is None else document.passing
        baseline = predictor.baseline or labels[indices[used].min(initial=len(labels) - 1)]
        baseline = renamed.get(baseline, baseline)
        new_labels, new_indices = new.categories
        first = new_labels[new_indices[used].min(initial=len(new_labels) - 1)]
        if not predictor.baseline and baseline == first:
            return choice
        return choice.with_predictor(replace(predictor, baseline=baseline))

    edits: list[Edit] = [
        ReplaceColumn(replace(column, formula=formula))
        for column in document.table.columns
        if column.formula and (formula := substituted(column.formula, in_formula)) != column.formula
    ]
    edits.append(ReplaceColumn(new))
    if document.filters:
        edits.append(SetFilters(tuple(dict.fromkeys(map(in_filter, document.filters)))))
    if isinstance(holdout := document.holdout, ConditionFilter):
        edits.append(SetHoldout(ConditionFilter(substituted(holdout.condition, in_formula))))
    edits.append(SetModels(tuple(model.changed(in_choice) for model in document.models)))
    if (choice := in_choice(document.choice)) != document.choice:
        edits.append(SetChoice(choice))
    return Batch(edits)


def followed_case(case: Case, old: Table, new: Table) -> Case:
    """With each group that is gone replaced by the one that all its rows now have, as on Undo."""
    if old.row_ids is not new.row_ids:
        return case
    followed = dict(case)
    for column_id, label in case.items():
        if isinstance(label, str) and old.has_column(column_id) and new.has_column(column_id):
            before, after = old.column(column_id), new.column(column_id)
            if before is after or label in after.categories[0] or label not in before.categories[0]:
                continue
            rows = before.categories[1] == before.categories[0].index(label)
            heirs = after.categories[1][rows]
            if heirs.min() == heirs.max() >= 0:
                followed[column_id] = after.categories[0][heirs[0]]
    return followed
