"""Columns worked out from y, found by their values: they predict it only once it is known."""

from collections.abc import Iterator, Sequence

import numpy as np

from olsgui.document.column import Column, Kind
from olsgui.document.guess.derived import AGREEING, is_derived, is_ratio, last_digit, suspicion
from olsgui.document.guess.roles import Role, roles_of
from olsgui.model.thinning import sample_of
from olsgui.model.types import Floats, Ints

_SAMPLE_ROWS = 300
_FEWEST_ROWS = 6
_FEWEST_IN_ORDER = 50  # fewer rows may be in y's order just because the fit is good
_MOST_PARTNERS = 300
_MOST_TRIED = 20
_FLOAT_ROUNDING = 1e-6  # as a share of a column's spread; some programs keep only seven digits
_NEARLY_EXACT = 0.01


def derived_from(y: Column, columns: Sequence[Column], rows: Ints) -> set[int]:
    """The ids of those that follow from y, alone or with other columns."""
    columns = [c for c in columns if c.kind is not Kind.DATE]
    if len(rows) < _FEWEST_ROWS:  # so few rows would match one of many formulas by chance
        numbers, source = [c.take(rows) for c in columns if c.kind is Kind.NUMBER], y.take(rows)
        return {c.id for c in numbers[:_MOST_TRIED] if is_derived(c, source, numbers[:_MOST_TRIED])}
    found = {column.id for column in columns if _follows_order(column, y, rows)}
    rows = sample_of(rows, _SAMPLE_ROWS)
    numbers = [column for column in columns if column.kind is Kind.NUMBER]
    if not numbers:
        return found
    values, target = np.array([c.values[rows] for c in numbers]), y.values[rows]
    with np.errstate(all="ignore"):
        alone = [target, np.log(target), np.log1p(target), np.sqrt(target), 1 / target, target**2]
        formulas = np.array([*alone, *_ranks(target[None])])
        for index, formula in _near_matches(values, formulas):
            if _is_rounded_from(values[index], formulas[formula]) and not _is_sweep(numbers[index]):
                found.add(numbers[index].id)
        left = [index for index, column in enumerate(numbers) if column.id not in found]
        # Of price, area and price per m², any follows from the other two: blame the likeliest.
        left.sort(key=lambda index: suspicion(numbers[index]))
        if len(left) > 1:
            found |= {numbers[left[index]].id for index in _with_partners(values[left], target)}
    return found


def _with_partners(values: Floats, y: Floats) -> set[int]:
    """`values` has a row for each column, the most suspect last."""
    others = values[:_MOST_PARTNERS]
    ratios = y / others
    formulas = [ratios, 1 / ratios, np.log(ratios), y * others, y + others, y - others]
    formulas.append((y - others) / (y + others))
    partners: dict[int, set[int]] = {}
    results = np.concatenate(formulas)
    for index, formula in _near_matches(values, results, len(others)):
        if _is_rounded_from(values[index], results[formula]) or (
            formula < len(others) and _is_rounded_ratio(values[index], y, others[formula])
        ):
            partners.setdefault(index, set()).add(formula % len(others))
    found = {
        index
        for index, its in partners.items()
        if any(other < index or index not in partners.get(other, ()) for other in its)
    }
    left = [i for i in range(len(values)) if i not in found and np.isfinite(values[i]).mean() > 0.9]
    while (culprit := _in_longer_formula(values[left], y)) is not None:
        found.add(left.pop(culprit))
    return found


def _in_longer_formula(values: Floats, y: Floats) -> int | None:
    """The last column of a formula such as y − a − b, y / (a · b) or y / (a + b)."""
    whole = np.isfinite(values).all(axis=0)
    values, y = values[:, whole], y[whole]
    if len(values) < 3 or len(y) < len(values) + _FEWEST_ROWS:
        return None
    for columns, target in ((values, y), (np.log(values), np.log(y))):
        for _, members in _plain_sums(columns, target[None]):
            return int(members.max())
    return next((i for i, members in _plain_sums(values, y / values) if i not in members), None)


def _plain_sums(columns: Floats, targets: Floats) -> Iterator[tuple[int, Ints]]:
    """Each target that is a sum or difference of several columns, with those columns."""
    usable = np.flatnonzero(np.isfinite(columns.std(axis=1)) & (columns.std(axis=1) > 0))
    sound = np.flatnonzero(np.isfinite(targets.std(axis=1)) & (targets.std(axis=1) > 0))
    if not (len(usable) and len(sound)):
        return
    x, y = (a - a.mean(axis=1, keepdims=True) for a in (columns[usable], targets[sound]))
    spread = x.std(axis=1, keepdims=True)
    x, y = x / spread, y / y.std(axis=1, keepdims=True)
    weights = np.linalg.lstsq(x.T, y.T, rcond=1e-9)[0].T
    for index in np.flatnonzero((y - weights @ x).std(axis=1) < _NEARLY_EXACT):
        members = np.flatnonzero(np.abs(weights[index]) > _NEARLY_EXACT)
        sizes = np.abs(weights[index] / spread[:, 0])[members]
        if len(members) > 1 and sizes.max() < 1.02 * sizes.min():
            yield int(sound[index]), usable[members]


def _near_matches(values: Floats, formulas: Floats, period: int = 0) -> Iterator[tuple[int, int]]:
    """Each column with each formula of a like order. Formula i uses column i % period itself."""
    a, b = (_ranks(each) for each in (values, formulas))
    has_a, has_b = np.isfinite(a) * 1.0, np.isfinite(b) * 1.0
    a, b = np.nan_to_num(a), np.nan_to_num(b)
    closeness = np.nan_to_num((a @ b.T) ** 2 / (a**2 @ has_b.T) / (has_a @ (b**2).T))
    for index, row in enumerate(closeness):
        if index < period:
            row[index::period] = 0
        for formula in np.argsort(-row)[:8].tolist():
            if row[formula] > 0.7:
                yield index, formula


def _ranks(values: Floats) -> Floats:
    """Along each row, from −½ to ½, with ties averaged; NaN for what is not finite."""
    ranks = np.full(values.shape, np.nan)
    for row, out in zip(values, ranks, strict=True):
        known = np.isfinite(row)
        _, places, counts = np.unique(row[known], return_inverse=True, return_counts=True)
        out[known] = (np.cumsum(counts) - counts / 2)[places] / len(places) - 0.5
    return ranks


def _is_rounded_from(values: Floats, formula: Floats) -> bool:
    """Whether the values are the formula's, in any unit, to within their last digit."""
    known = np.isfinite(values) & np.isfinite(formula)
    values, formula = values[known], formula[known]
    if len(values) < _FEWEST_ROWS or len(np.unique(values)) < _FEWEST_ROWS:
        return False
    close = np.ones(len(values), bool)
    for _ in range(3):
        x, y = formula - formula[close].mean(), values - values[close].mean()
        misses = np.abs(y - x * (x[close] @ y[close]) / (x[close] @ x[close]))
        miss = np.sort(misses)[int(AGREEING * len(misses))]
        close = misses <= miss
        if not close.any():
            return False
    step, spread = last_digit(values), values[close].std()
    # Rounding misses by up to half a step. A miss far below that is y's own noise.
    is_rounded = 0.2 * step < miss < 0.65 * step and step < 0.2 * spread
    return bool(is_rounded or miss < _FLOAT_ROUNDING * spread)


def _is_rounded_ratio(values: Floats, top: Floats, bottom: Floats) -> bool:
    """Whether it is their ratio from before they were rounded. A law with noise misses by more."""
    three = np.array([values, top, bottom])
    three = three[:, (three > 0).all(axis=0)]
    if three.shape[1] < _FEWEST_ROWS or not is_ratio(*three):
        return False
    logs = np.log(three[0] * three[2] / three[1])
    rounding = sum(0.6 * last_digit(each) / each for each in three)
    return bool(np.mean(np.abs(logs - np.median(logs)) <= rounding) >= AGREEING)


def _is_sweep(column: Column) -> bool:
    """Whether it goes through the rows in even steps, as a setting or a year does."""
    steps = np.diff(column.values[column.has_value][:_SAMPLE_ROWS])
    steps = steps[steps != 0]
    return bool(len(steps)) and bool(np.allclose(steps, steps[0], rtol=1e-3, atol=0))


def _follows_order(column: Column, y: Column, rows: Ints) -> bool:
    """Whether it ranks y, or cuts it into bands."""
    is_text = column.kind is Kind.TEXT
    cells = column.categories[1][rows] if is_text else column.values[rows]
    known = cells >= 0 if is_text else np.isfinite(cells)
    cells, target = cells[known], y.values[rows][known]
    _, groups, counts = np.unique(cells, return_inverse=True, return_counts=True)
    uncommon = len(cells) - counts.max(initial=0)
    if len(cells) < 2 * _FEWEST_ROWS or uncommon < _FEWEST_ROWS:
        return False
    slack = uncommon // 50  # for cells typed over
    if len(counts) <= len(cells) / 3:
        return _are_bands(groups, counts, target, slack)
    if is_text or Role.TIME in roles_of(column.symbol) or _is_sweep(column):
        return False
    order = np.argsort(target)
    steps = np.diff(cells[order])[np.diff(target[order]) > 0]
    return len(steps) >= _FEWEST_IN_ORDER and bool(
        min((steps > 0).sum(), (steps < 0).sum()) <= slack
    )


def _are_bands(groups: Ints, counts: Ints, y: Floats, slack: int) -> bool:
    places = np.argsort(np.argsort(np.bincount(groups, y) / counts))[groups]
    order = np.lexsort((places, y))
    gaps, steps = np.diff(y[order]), np.diff(places[order])
    # Where y has few values, so that groups seldom could overlap, that is no evidence.
    if (steps < 0).sum() > min(slack, np.count_nonzero(gaps) // 20):
        return False
    # Groups that truly differ so much have clear space between them, where bands touch.
    edges = np.flatnonzero(steps > 0)
    within = np.where(steps > 0, 0, gaps)
    usual = np.array([within[max(edge - 5, 0) : edge + 6].mean() for edge in edges.tolist()])
    usual = np.maximum(usual, gaps[gaps > 0].min(initial=np.inf))
    return bool(np.median(gaps[edges] / usual) < 10)
