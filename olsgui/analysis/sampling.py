"""Sampling experiments: the x values to sample at, and the limits on the truth and the noise."""

from dataclasses import dataclass, replace

import numpy as np

from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.fit.design import Design
from olsgui.document.table import Table
from olsgui.i18n import _
from olsgui.model.simulation import Simulation

_LARGEST_Y, _LARGEST_LOG_Y, _LEAST_NOISE = 1e90, 200, 1e-90
_LEAST_NOISE_SHARE = 1e-13  # of y: less would be lost in rounding


class RefusalError(ValueError):
    """The settings cannot be simulated. The message is for the user."""


@dataclass(frozen=True)
class Settings:
    truth: tuple[float, ...]
    noise: float
    rows: int
    seed: int = 0


def simulate(design: Design, settings: Settings) -> Simulation:
    """Raises RefusalError where floats could not hold the samples."""
    if settings.noise <= 0:
        raise RefusalError(_("Noise must be above 0: without it, every sample is the same."))
    sizes = [1.0] * design.intercept + [float(np.abs(c).max()) for c in design.columns]
    largest = sum(abs(value) * size for value, size in zip(settings.truth, sizes, strict=True))
    if largest + settings.noise > _LARGEST_Y:
        message = _("These values would make y too large: keep it below {limit}.")
        raise RefusalError(message.format(limit="10⁹⁰"))
    if settings.noise < max(_LEAST_NOISE_SHARE * largest, _LEAST_NOISE):
        raise RefusalError(_("So little noise would be lost in rounding: make it larger."))
    truth = np.array(settings.truth)
    simulation = Simulation(design.columns, design.intercept, truth, settings.noise, settings.seed)
    if design.log_y and np.abs(simulation.mean).max() + 7 * settings.noise > _LARGEST_LOG_Y:
        raise RefusalError(_("These values are on the scale of ln y, and would make y too large."))
    return simulation


def made_up_document(names: list[str], rows: int, seed: int) -> Document:
    """One x is evenly spaced, and several are uniform at random. y is zero."""
    values = np.linspace(-5, 5, rows)[None]
    if len(names) > 1:
        random = np.random.default_rng([seed, 1])  # independent of the noise
        values = random.uniform(-5, 5, (rows, len(names))).round(2).T.copy()
    xs = [Column(name, x) for name, x in zip(names, values, strict=True)]
    y = Column("y", np.zeros(rows))
    return Document(Table.of([*xs, y]), ModelChoice(y.id, tuple(Predictor(x.id) for x in xs)))


def resized_document(design: Design, rows: int) -> Document:
    """The columns in use, with their rows repeated in turn, or thinned evenly along x."""
    table, choice, count = design.document.table, design.document.choice, len(design.rows)
    picks = np.arange(rows) % count
    if rows < count and design.variables:
        along = min(design.variables, key=lambda v: (not v.is_date, v.is_category))
        order = design.inputs[along.column].argsort()
        picks = np.sort(order[np.linspace(0, count - 1, rows).round().astype(int)])
    used = {choice.y, *(predictor.column for predictor in choice.predictors)}
    columns = [
        replace(column.take(design.rows[picks]), formula=None)
        for column in table.columns
        if column.id in used
    ]
    return Document(Table.of(columns), choice)
