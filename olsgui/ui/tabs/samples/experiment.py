"""What is simulated: where the x values come from, the truth, and the limits on both."""

from dataclasses import dataclass, replace

import numpy as np

from olsgui.document.cells import Locale
from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.fit import Fit, NoFit, fit_in_floats
from olsgui.document.fit.design import Design
from olsgui.document.table import Table
from olsgui.explain.equation import Equation, sum_text
from olsgui.explain.names import INTERCEPT, Notation, coefficient_names, response_name
from olsgui.explain.numbers import whole_text
from olsgui.i18n import _
from olsgui.model.caching import cached_property
from olsgui.model.simulation import Simulation
from olsgui.ui.plots.axis import round_step

MAX_ROWS, MAX_CELLS, MAX_COEFFICIENTS = 100_000, 1_000_000, 50
MAX_SEED = 999_999_999
MOST_MADE_UP = 5  # predictors
_MADE_UP_TRUTH = (3.0, 2.0, -1.0, 0.5, 0.0, 1.0)
_LARGEST_Y, _LARGEST_LOG_Y, _LEAST_NOISE = 1e90, 200, 1e-90
_LEAST_NOISE_SHARE = 1e-13  # of y: less would be lost in rounding


class RefusalError(ValueError):
    """A sentence for the user."""


@dataclass(frozen=True)
class Settings:
    truth: tuple[float, ...]
    noise: float
    rows: int
    seed: int = 0


@dataclass(frozen=True, eq=False)
class PredictorSource:
    """The user's own fit, or else so many made-up predictors."""

    fit: Fit | None
    predictors: int
    locale: Locale

    @cached_property
    def names(self) -> list[str]:
        """Of the coefficients."""
        if self.fit:
            return coefficient_names(self.fit.design, self.locale)
        return [_(INTERCEPT), *self._made_up_names]

    @property
    def defaults(self) -> Settings:
        if not self.fit:
            if self.predictors == 1:
                return Settings((1.0, 2.0), 5.0, 20)  # noisy enough for the lines to fan out
            return Settings(_MADE_UP_TRUTH[: self.predictors + 1], 0.5, 100)
        design, statistics = self.fit.design, self.fit.statistics
        # A perfect fit has no noise to copy.
        noise = statistics.residual_sd or round_step(float(design.y.std()) / 5 or 1)
        rows = min(max(len(design.rows), design.size + 1), self.most_rows)
        return Settings(tuple(statistics.estimates), noise, rows)

    @property
    def most_rows(self) -> int:
        return min(MAX_ROWS, MAX_CELLS // len(self.names))

    def design(self, rows: int, seed: int) -> Design:
        """X for this many rows. Raises RefusalError."""
        size = len(self.names)
        if not size < rows <= self.most_rows:
            most = whole_text(self.most_rows, self.locale)
            message = _("Rows must be a whole number from {least} to {most}.")
            raise RefusalError(message.format(least=size + 1, most=most))
        document = _resized(self.fit.design, rows) if self.fit else self._made_up(rows, seed)
        outcome = fit_in_floats(document)
        if isinstance(outcome, NoFit) or (
            coefficient_names(outcome.design, self.locale) != self.names
        ):
            raise RefusalError(_("So few of the x values cannot fit this model: use more rows."))
        return outcome.design

    @property
    def _made_up_names(self) -> list[str]:
        return ["x"] if self.predictors == 1 else [f"x{n}" for n in "₁₂₃₄₅"[: self.predictors]]

    def _made_up(self, rows: int, seed: int) -> Document:
        values = np.linspace(-5, 5, rows)[None]
        if self.predictors > 1:
            random = np.random.default_rng([seed, 1])  # apart from the noise
            values = random.uniform(-5, 5, (rows, self.predictors)).round(2).T.copy()
        xs = [Column(name, x) for name, x in zip(self._made_up_names, values, strict=True)]
        y = Column("y", np.zeros(rows))
        return Document(Table.of([*xs, y]), ModelChoice(y.id, tuple(Predictor(x.id) for x in xs)))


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


def sample_document(design: Design, simulation: Simulation, locale: Locale) -> Document:
    """The design's table with the latest sample as its y, and a note of the truth."""
    variable, document, y = design.y_variable, design.document, simulation.y
    name = response_name(design) if variable.is_date else variable.name
    column = Column(name, np.exp(y) if design.log_y else y, id=variable.column)
    notation = Notation(locale=locale)
    truth = Equation(design, tuple(simulation.truth.tolist())).summands(notation)
    notes = _(
        "This data is simulated: sample {sample} of seed {seed}. The truth is {formula}, plus "
        "normal noise with a standard deviation of {noise}."
    ).format(
        sample=simulation.count,
        seed=simulation.seed,
        formula=sum_text(truth, notation),
        noise=notation.number(simulation.noise),
    )
    return replace(document, table=document.table.with_column(column), notes=notes)


def _resized(design: Design, rows: int) -> Document:
    """The columns in use, with their rows repeated in turn, or thinned evenly along x."""
    table, choice, count = design.document.table, design.document.choice, len(design.rows)
    picks = np.arange(rows) % count
    if rows < count and design.variables:
        along = min(design.variables, key=lambda v: (not v.is_date, v.is_category))
        order = design.inputs[along.column].argsort()
        picks = np.sort(order[np.linspace(0, count - 1, rows).round().astype(int)])
    used = {choice.y, *(predictor.column for predictor in choice.predictors)}
    columns = [column.take(design.rows[picks]) for column in table.columns if column.id in used]
    return Document(Table.of(columns), choice)
