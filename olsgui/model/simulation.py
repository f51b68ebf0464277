"""Samples from a known truth, y = Xβ + normal noise, each fitted as any other data is."""

from collections.abc import Sequence

import numpy as np

from olsgui.model.solve import solve
from olsgui.model.statistics import Statistics
from olsgui.model.types import Bools, Floats

MAX_SAMPLES = 10_000


class Simulation:
    """X stays fixed, with more rows than columns. The first sample is drawn at once.

    Sample k takes the k-th run of normal numbers from `default_rng(seed)`.
    """

    def __init__(
        self, columns: Sequence[Floats], intercept: bool, truth: Floats, noise: float, seed: int
    ) -> None:
        self.truth, self.noise, self.seed = truth, noise, seed
        self._columns, self._intercept = np.array(columns), intercept
        self._random = np.random.default_rng(seed)
        self._estimates, self._margins = np.empty((2, MAX_SAMPLES, len(truth)))
        self.mean = truth[int(intercept) :] @ self._columns + (truth[0] if intercept else 0.0)
        self.count = 0
        self.draw()

    def draw(self) -> None:
        """One more sample, which becomes `y` and `latest`."""
        self.y = self.mean + self._random.normal(scale=self.noise, size=len(self.mean))
        self.latest = Statistics(solve(self._columns, self.y, self._intercept))
        self._estimates[self.count] = self.latest.estimates
        self._margins[self.count] = np.array(self.latest.standard_errors) * self.latest.critical_t
        self.count += 1

    @property
    def estimates(self) -> Floats:
        """A row for each sample, and a column for each coefficient."""
        return self._estimates[: self.count]

    @property
    def margins(self) -> Floats:
        """The half-width of each 95% interval."""
        return self._margins[: self.count]

    def covers(self, coefficient: int) -> Bools:
        """For each sample, whether its interval holds the true value."""
        errors = self.estimates[:, coefficient] - self.truth[coefficient]
        return np.abs(errors) <= self.margins[:, coefficient]

    @property
    def spreads(self) -> Floats:
        """The true standard deviation of each estimate."""
        return self.noise * np.sqrt(np.array(self.latest.solution.inverse).diagonal())
