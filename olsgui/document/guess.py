"""The first guess of y and x."""

import re
from dataclasses import replace

import numpy as np

from olsgui.document.cells import CURRENCY
from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column, Kind
from olsgui.document.table import Table

_SAMPLE_ROWS = 5000
_MOST_CATEGORIES = 30
_ID_NAME = re.compile(
    r"(?i:^(p?id|idx|row[ _]?(names?|number|no\.?)?|unnamed: \d+|序号|编号|番号)$|[ _.]id$|^id[ _])"
    r"|[a-z]I[Dd]$"
)
# These are ids as a rule, but may be the very thing measured where there is little else.
_LABEL_NAME = re.compile(
    r"(?i)^(n°|#|index|obs\.?|order|rank|family|zip ?(code)?)$|(^|[ _.])n[or]\.?$"
)
# In order of preference.
_Y_NAMES = (
    re.compile(r"(?i)^y\b|^(target|response|outcome)$"),
    re.compile(r"(?i)^(sales|demand|cons|consumption)$"),
    re.compile(r"(?i)price|preis|prix|precio|prezzo|总价|房价|价格|価格"),
    re.compile(r"(?i)sales|revenue|gross|\brent\b|miete|salary|score|yield|mpg|height"),
    re.compile(rf"\((万|{CURRENCY})+\)$"),
)
_NUMBERED_X = re.compile(r"(?i)x_?[0-9₀-₉]*")


def guess_choice(table: Table, y: int | None = None) -> ModelChoice:
    """Of two columns, the first is x. Of more, y goes by its name, and x follows it best."""
    columns = _measurements(table)
    if y is None:
        numbers = [column for column in columns if column.kind is Kind.NUMBER]
        if not numbers:
            return ModelChoice()
        y = _likeliest_y(numbers).id
    others = [column for column in columns if column.id != y]
    chosen = [column for column in others if _NUMBERED_X.fullmatch(column.name)]
    if not chosen and others:
        chosen = [max(others, key=lambda column: _strength(column, table.column(y)))]
    if chosen:
        chosen = [c for c in table.columns if c.id != y and c not in chosen and is_ones(c)] + chosen
    else:
        chosen = [c for c in table.columns if c.id != y and _holds_groups(c)][:1]
    return ModelChoice(y, tuple(Predictor(column.id) for column in chosen))


def new_predictor(column: Column) -> Predictor:
    return Predictor(column.id, as_category=column.kind is Kind.TEXT)


def mended_choice(table: Table, choice: ModelChoice) -> ModelChoice:
    """A new guess, while the choice is open, where typing has shown the last to be wrong."""
    if not choice.is_open or len(_measurements(table)) < 2:
        return choice
    guess = replace(guess_choice(table), is_open=True)
    if guess.y is None:
        return choice
    if table.filled_count <= 1 or choice.y is None:
        return guess
    used = [table.column(c) for c in (choice.y, *(p.column for p in choice.predictors))]
    is_wordy = any(c.kind is Kind.TEXT and not c.has_value.any() for c in used)
    is_outranked = _is_named_as_y(table.column(guess.y)) and not _is_named_as_y(used[0])
    return guess if is_wordy or (is_outranked and guess.y not in {c.id for c in used}) else choice


def _is_named_as_y(column: Column) -> bool:
    return any(pattern.search(column.name) for pattern in _Y_NAMES)


def is_ones(column: Column) -> bool:
    values = column.values
    return len(values) > 1 and values[0] == 1 and bool((values[column.has_value] == 1).all())


def _measurements(table: Table) -> list[Column]:
    """The numeric columns, less ids, and less constants and row counters while two remain."""
    columns = [
        column
        for column in table.columns
        if column.kind in (Kind.NUMBER, Kind.DATE) and not _ID_NAME.search(column.name)
    ]
    for is_unlikely in (_is_constant, _is_named_as_label, _counts_rows):
        likely = [column for column in columns if not is_unlikely(column)]
        if len(likely) >= 2:
            columns = likely
    return columns


def _holds_groups(column: Column) -> bool:
    most = min(_MOST_CATEGORIES, len(column) - 1)
    return column.kind is Kind.TEXT and len(set(column.texts)) <= most


def _is_named_as_label(column: Column) -> bool:
    return bool(_LABEL_NAME.search(column.name))


def _is_constant(column: Column) -> bool:
    varies = (np.fmin.reduce(v) < np.fmax.reduce(v) for v in (column.values[:100], column.values))
    return not any(varies)


def _counts_rows(column: Column) -> bool:
    values = column.values[:_SAMPLE_ROWS]
    steps = np.diff(values[~np.isnan(values)])
    named = _NUMBERED_X.fullmatch(column.name) or _Y_NAMES[0].search(column.name)
    return not named and len(steps) > 1 and values[0] in (0, 1) and bool((steps == 1).all())


def _likeliest_y(numbers: list[Column]) -> Column:
    patterns = _Y_NAMES if len(numbers) > 2 else ()
    for pattern in patterns:
        if named := [column for column in numbers if pattern.search(column.name)]:
            return min(named, key=lambda column: len(column.name))
    return numbers[-1]


def _strength(x: Column, y: Column) -> float:
    """|r| on a sample of rows, marked down for blanks, and for a rating's few distinct values."""
    step = len(x) // _SAMPLE_ROWS + 1
    pair = np.array([x.values[::step], y.values[::step]])
    whole = pair[:, ~np.isnan(pair).any(axis=0)]
    if whole.shape[1] < 2:
        return 0.0
    is_rating = len(np.unique(whole[0])) <= min(_MOST_CATEGORIES, whole.shape[1] / 4)
    with np.errstate(all="ignore"):
        correlation = float(np.nan_to_num(abs(np.corrcoef(whole)[0, 1])))
    return correlation * whole.size / pair.size * (0.75 if is_rating else 1.0)
