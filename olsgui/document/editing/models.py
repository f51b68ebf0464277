"""Edits to the named models, and to the rows that are held out of all of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from string import ascii_uppercase

from olsgui.document.choice import ModelChoice, NamedModel
from olsgui.document.document import Document
from olsgui.document.editing.edits import Batch, Edit, SetChoice, SetModels
from olsgui.document.filters import ConditionFilter
from olsgui.document.formula.tree import with_ids
from olsgui.document.holdout import DrawnRows
from olsgui.document.table import unused_name


def add_model(document: Document, choice: ModelChoice | None = None) -> Edit:
    """This model, or else a copy of the current one, is added and becomes the current one."""
    models = document.named_choices
    letters = chain(ascii_uppercase, map(str, count(len(ascii_uppercase) + 1)))
    name = next(letter for letter in letters if letter not in dict(models))
    return set_models([*models, (name, choice or document.choice)], len(models))


def switch_model(document: Document, index: int) -> Edit:
    return set_models(document.named_choices, index)


def rename_model(document: Document, index: int, name: str) -> Edit:
    """A name that another model has gets a number."""
    models = list(document.models)
    taken = (model.name for place, model in enumerate(models) if place != index)
    models[index] = replace(models[index], name=unused_name(name, taken))
    return SetModels(tuple(models))


def delete_model(document: Document, index: int) -> Edit:
    """Any but the only one. If it is the current model, the one before takes over."""
    models, current = document.named_choices, document.model_index
    del models[index]
    return set_models(models, max(current - (index <= current), 0))


def set_models(models: Sequence[tuple[str, ModelChoice]], current: int) -> Edit:
    choices = [replace(choice, is_open=False) for _name, choice in models]
    named = (
        NamedModel(name, None if index == current else choices[index])
        for index, (name, _choice) in enumerate(models)
    )
    return Batch([SetModels(tuple(named)), SetChoice(choices[current])])


def drawn_rows(document: Document, share: float, seed: int) -> DrawnRows:
    table, y = document.table, document.choice.y
    in_use = table.filled & table.included
    if document.passing is not None:
        in_use &= document.passing
    if y is not None and table.has_column(y):
        in_use &= table.column(y).has_value
    return DrawnRows.draw(table, share, seed, in_use)


def with_models_moved(document: Document, ids: Mapping[int, int]) -> Document:
    """For a document whose table has been replaced. `ids` gives the old columns' new ids."""
    models = tuple(
        model.changed(lambda choice: choice.limited_to(ids)) for model in document.models
    )
    holdout = document.holdout
    if isinstance(holdout, DrawnRows):
        moved = replace(document, choice=document.choice.limited_to(ids))
        holdout = drawn_rows(moved, holdout.share, holdout.seed)
    elif holdout:
        is_there = ids.keys() >= set(holdout.columns)
        holdout = ConditionFilter(with_ids(holdout.condition, ids)) if is_there else None
    return replace(document, models=models, holdout=holdout)
