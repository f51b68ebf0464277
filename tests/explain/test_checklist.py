from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm

from olsgui.document.checks import Topic, Verdict, run_checks
from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.fit import fit_document, fit_in_floats
from olsgui.document.table import Table
from olsgui.explain.checklist import checklist
from tests.samples import exercise, five_houses, typed


def line(x, y):
    columns = Column("x", np.asarray(x, float)), Column("y", np.asarray(y, float))
    return Document(Table.of(columns), ModelChoice(columns[1].id, (Predictor(columns[0].id),)))


def checked(document):
    fit = fit_in_floats(document)
    return checklist(fit, run_checks(fit))


def problems(document):
    return {i.topic: i for i in checked(document).items if i.verdict is Verdict.PROBLEM}


def noise(rows, seed=0):
    return np.random.default_rng(seed).normal(size=rows)


@pytest.mark.parametrize("rows", [15, 50, 300])
def test_clean_data_rarely_raises_an_alarm(rows):
    x = np.linspace(1, 10, rows)
    assert sum(bool(problems(line(x, 20 + x + noise(rows, seed)))) for seed in range(200)) <= 12


def test_trifles_are_not_problems_however_many_rows_prove_them():
    x, e = np.linspace(-1, 1, 200_000), noise(200_000)
    e = (e + 0.1 * np.roll(e, 1) + 0.02 * e**2) * (1 + 0.1 * x)
    fit = fit_in_floats(line(x, x + 0.2 * x**2 + e))
    checks = run_checks(fit)
    assert max(checks.curve.evidence.p, checks.spread.evidence.p, checks.neighbours.p) < 1e-3
    assert checklist(fit, checks).answer.startswith("Yes")


@pytest.mark.parametrize("seed", range(10))
def test_a_random_walk_is_dependent_and_not_curved(seed):
    found = problems(line(range(250), 100 * np.exp(0.02 * noise(250, seed).cumsum())))
    assert Topic.NEIGHBOURS in found
    assert not any(item.remedies for item in found.values())


@pytest.mark.parametrize("rows", [20, 60, 400])
@pytest.mark.parametrize(
    ("shape", "remedy"),
    [
        (lambda x: 10 * np.minimum(x, 4), "Bend at"),
        (lambda x: 40 * np.log(x), "Use ln(x)"),
        (lambda x: 90 - 3 * (x - 5.5) ** 2, "Add x²"),
    ],
)
def test_a_curve_is_named_alone_and_its_remedy_mends_it(shape, remedy, rows):
    x = np.linspace(1, 10, rows)
    document = line(x, 20 + shape(x) + noise(rows))
    found = problems(document)
    assert list(found) == [Topic.CURVE]
    first = found[Topic.CURVE].remedies[0]
    assert first.label.startswith(remedy)
    assert not problems(replace(document, choice=first.choice))


def test_the_curves_p_is_the_f_test_of_two_more_powers():
    x = np.linspace(1, 10, 40)
    y = x + 0.15 * x**2 + noise(40)
    cubic, straight = (sm.OLS(y, np.vander(x, size)).fit() for size in (4, 2))
    p = run_checks(fit_in_floats(line(x, y))).curve.evidence.p
    assert p == pytest.approx(cubic.compare_f_test(straight)[1], rel=1e-9)


def test_a_fan_is_mended_by_logarithms():
    x = np.random.default_rng(1).uniform(1, 10, 150)
    document = line(x, 10 * x * np.exp(0.2 * noise(150)))
    item = problems(document)[Topic.SPREAD]
    assert "at high x" in item.advice
    assert not problems(replace(document, choice=item.remedies[0].choice))


def test_no_remedy_would_cost_a_row():
    x = np.linspace(0, 10, 60)
    remedies = problems(line(x, np.exp(x / 2) - 3 + noise(60)))[Topic.CURVE].remedies
    assert remedies
    assert not any(r.choice.log_y or r.choice.predictors[0].log for r in remedies)


def test_one_wild_row_is_only_that():
    x = np.arange(30)
    found = problems(line(x, x + noise(30) + 25 * (x == 29)))
    assert list(found) == [Topic.INFLUENCE]
    assert found[Topic.INFLUENCE].advice.startswith("Row 30 pulls")


def test_order_means_the_order_entered():
    x = np.random.default_rng(1).permutation(200)
    y = x + noise(200).cumsum()
    assert Topic.NEIGHBOURS in problems(line(x, y))
    assert Topic.NEIGHBOURS not in problems(line(np.sort(x), y[np.argsort(x)]))


def test_sorting_by_y_is_not_dependence():
    x = noise(200, 1)
    y = x + noise(200)
    assert not problems(line(x[np.argsort(y)], np.sort(y)))


def test_groups_have_no_curve():
    items = checked(typed({"kind": list("abc") * 10, "y": noise(30)})).items
    assert items[0].verdict is Verdict.NOT_APPLICABLE


def test_few_rows_and_perfect_fits_say_so():
    few = checked(five_houses())
    assert few.answer.startswith("Too few rows to tell")
    assert {item.verdict for item in few.items} == {Verdict.TOO_FEW}
    assert run_checks(fit_document(exercise())) is None
    x = np.linspace(0, 1, 2000)
    assert "nothing to check" in checked(line(x, 1e6 + 0.1 * x)).answer
