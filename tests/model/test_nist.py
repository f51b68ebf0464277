"""NIST's eleven certified problems, through both solvers."""

import csv
import json
from fractions import Fraction
from math import log10

import numpy as np
import pytest

from olsgui.model.exact import solve_exactly
from olsgui.model.solve import solve
from olsgui.model.statistics import Statistics

# The correct digits in the worst estimate of R 4.2's lm. On Filip it drops a column.
DIGITS_OF_R = {
    "Filip": 0.0, "Longley": 13.0, "NoInt1": 14.7, "NoInt2": 15.0, "Norris": 12.5, "Pontius": 12.7,
    "Wampler1": 9.8, "Wampler2": 13.6, "Wampler3": 9.3, "Wampler4": 7.5, "Wampler5": 5.5,
}  # fmt: skip
DIGITS_OF_R_REPEATED = {
    "Filip": 6.5, "Longley": 9.8, "NoInt1": 13.4, "NoInt2": 13.5, "Norris": 9.5,
    "Pontius": 9.5, "Wampler1": 7.5, "Wampler2": 11.4, "Wampler3": 8.0,
    "Wampler4": 6.4, "Wampler5": 4.4,
}  # fmt: skip


@pytest.fixture(params=DIGITS_OF_R)
def problem(request, reference_data):
    folder = reference_data / "nist"
    certified = json.loads((folder / "certified.json").read_text())[request.param]
    rows = list(csv.DictReader((folder / f"{request.param}.csv").read_text().splitlines()))
    return request.param, certified, rows


def design(certified, rows, number):
    powers = range(1, certified["degree"] + 1)
    columns = [[number(row[x]) ** k for row in rows] for x in certified["x"] for k in powers]
    return columns, [number(row["y"]) for row in rows], certified["intercept"]


def digits(values, certified):
    errors = [
        abs(Fraction(value) - Fraction(right)) / (abs(Fraction(right)) or 1)
        for value, right in zip(values, certified, strict=True)
    ]
    return -log10(max(*errors, 1e-15))


def test_the_exact_solver_gives_14_digits(problem):
    _, certified, rows = problem
    statistics = Statistics(solve_exactly(*design(certified, rows, Fraction)))
    assert digits(statistics.estimates, certified["estimates"]) >= 14
    assert digits(statistics.standard_errors, certified["standard_errors"]) >= 14
    assert digits([statistics.residual_sd], [certified["residual_sd"]]) >= 14
    assert digits([statistics.r_squared], [certified["r_squared"]]) >= 14


def test_repeating_the_rows_1000_times_costs_no_more_than_it_does_r(problem):
    name, certified, rows = problem
    columns, y, intercept = design(certified, rows, float)
    beta = solve(np.tile(columns, 1000), np.tile(y, 1000), intercept).beta
    wanted = 6 if name == "Filip" else DIGITS_OF_R_REPEATED[name] - 1
    assert digits(beta.tolist(), certified["estimates"]) >= wanted


def test_the_numpy_solver_is_within_a_digit_of_r(problem):
    name, certified, rows = problem
    columns, y, intercept = design(certified, rows, float)
    beta = solve(np.array(columns), np.array(y), intercept).beta
    wanted = 7 if name == "Filip" else DIGITS_OF_R[name] - 1
    assert digits(beta.tolist(), certified["estimates"]) >= wanted
