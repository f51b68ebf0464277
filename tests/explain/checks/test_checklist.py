from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm

from olsgui.analysis.checks import CheckStatus, Topic, run_checks
from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.fit import fit_document, fit_in_floats
from olsgui.document.table import Table
from olsgui.explain.checks.checklist import checklist
from tests import classics
from tests.samples import exercise, five_houses, typed


def line(x, y, name="x"):
    columns = Column(name, np.asarray(x, float)), Column("y", np.asarray(y, float))
    return Document(Table.of(columns), ModelChoice(columns[1].id, (Predictor(columns[0].id),)))


def checked(document):
    fit = fit_in_floats(document)
    return checklist(fit, run_checks(fit))


def item(document, topic):
    return next(i for i in checked(document).items if i.topic is topic)


def problems(document):
    return {i.topic: i for i in checked(document).items if i.verdict is CheckStatus.PROBLEM}


def noise(rows, seed=0):
    return np.random.default_rng(seed).normal(size=rows)


@pytest.mark.parametrize("rows", [15, 50, 300])
def test_clean_data_rarely_raises_an_alarm(rows):
    x = np.linspace(1, 10, rows)
    assert sum(bool(problems(line(x, 20 + x + noise(rows, seed)))) for seed in range(200)) <= 12


@pytest.mark.parametrize(("rows", "predictors"), [(15, 1), (40, 3), (100, 6)])
def test_clean_data_with_random_predictors_rarely_raises_an_alarm(rows, predictors):
    rng, alarms = np.random.default_rng(rows), 0
    for _ in range(300):
        X = rng.normal(size=(predictors, rows))
        xs = [Column(f"x{index}", x) for index, x in enumerate(X)]
        y = Column("y", X.sum(axis=0) + rng.normal(size=rows))
        choice = ModelChoice(y.id, tuple(Predictor(x.id) for x in xs))
        checks = run_checks(fit_in_floats(Document(Table.of([*xs, y]), choice)))
        alarms += CheckStatus.PROBLEM in checks.verdicts.values()
    assert alarms <= 0.06 * 300


def test_trifles_are_not_problems_however_many_rows_prove_them():
    x, e = np.linspace(-1, 1, 200_000), noise(200_000)
    e = (e + 0.1 * np.roll(e, 1) + 0.02 * e**2) * (1 + 0.1 * x)
    fit = fit_in_floats(line(x, x + 0.2 * x**2 + e))
    checks = run_checks(fit)
    assert max(checks.curve.evidence.p, checks.spread.evidence.p, checks.neighbours.p) < 1e-3
    assert checklist(fit, checks).answer.startswith("Yes")
    assert checks.verdicts[Topic.CURVE] is checks.verdicts[Topic.SPREAD] is CheckStatus.SLIGHT


@pytest.mark.parametrize("seed", range(10))
def test_a_random_walk_is_dependent_and_not_curved(seed):
    found = problems(line(range(250), 100 * np.exp(0.02 * noise(250, seed).cumsum())))
    assert Topic.NEIGHBOURS in found
    assert not any(each.remedies for each in found.values())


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
    document = line(x, 20 + shape(x) + noise(rows, 1))
    found = problems(document)
    assert list(found) == [Topic.CURVE]
    first = found[Topic.CURVE].remedies[0]
    assert first.label.startswith(remedy)
    assert not problems(replace(document, choice=first.choice))


def test_the_curves_p_is_the_f_test_of_two_more_powers():
    x = np.linspace(1, 10, 40)
    y = x + 0.15 * x**2 + 0.05 * (x - 5) ** 3 + noise(40)
    cubic, straight = (sm.OLS(y, np.vander(x, size)).fit() for size in (4, 2))
    p = run_checks(fit_in_floats(line(x, y))).curve.evidence.p
    assert p == pytest.approx(cubic.compare_f_test(straight)[1], rel=1e-9)


def test_a_fan_is_mended_by_logarithms():
    x = np.random.default_rng(1).uniform(1, 10, 150)
    document = line(x, 10 * x * np.exp(0.2 * noise(150)))
    fan = problems(document)[Topic.SPREAD]
    assert "at high x" in fan.advice
    assert not problems(replace(document, choice=fan.remedies[0].choice))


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
    assert items[0].verdict is CheckStatus.NOT_APPLICABLE


def test_few_rows_and_perfect_fits_say_so():
    few = checked(five_houses())
    assert few.answer.startswith("Too few rows to tell")
    assert {each.verdict for each in few.items} == {CheckStatus.TOO_FEW}
    assert run_checks(fit_document(exercise())) is None
    x = np.linspace(0, 1, 2000)
    assert "nothing to check" in checked(line(x, 1e6 + 0.1 * x)).answer


def test_a_remote_row_that_makes_the_fit_is_named():
    y = [2.3, 1.1, 4, 2.9, 3.5, 1.7, 2.2, 3.9, 1.4, 3.1, 2.6, 1.9, 3.6, 2.4, 12]
    document = line([*range(1, 15), 100], y)
    assert checked(document).answer.startswith("Doubtful")
    advice = problems(document)[Topic.INFLUENCE].advice
    assert advice.startswith("Row 15 makes the fit. R² is 0.864 with it and 0.004 without.")


def test_a_remote_row_that_agrees_with_the_others_is_only_mentioned():
    x = np.arange(20.0)
    y = x + noise(20)
    found = item(line([*x, 200], [*y, np.polyval(np.polyfit(x, y, 1), 200)]), Topic.INFLUENCE)
    assert found.verdict is CheckStatus.POSSIBLE
    assert found.advice.startswith("Row 21 lies far from the others in x.")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("strays", [[999], [999, 999], [999, 700], [-999, -999, -999], [1e9]])
def test_stray_ages_are_named_and_never_fitted(strays, seed):
    age = np.random.default_rng(seed).integers(20, 70, 40).astype(float)
    y = 10 + age / 2 + 4 * noise(40, seed + 50)
    age[: len(strays)] = strays
    document = line(age, y, "age")
    assert list(run_checks(fit_in_floats(document)).flagged) == list(range(len(strays)))
    assert Topic.CURVE not in problems(document)
    assert not any(each.remedies for each in checked(document).items)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("strays", [[130], [130, 135]])
def test_no_bend_is_offered_for_strays_that_are_not_remote(strays, seed):
    age = np.random.default_rng(seed).integers(20, 70, 40).astype(float)
    y = 10 + age / 2 + 3 * noise(40, seed + 50)
    age[: len(strays)] = strays
    offered = [r.label for each in checked(line(age, y, "age")).items for r in each.remedies]
    assert not [label for label in offered if label.startswith(("Add", "Bend"))]


def test_a_stray_row_hides_no_real_curve():
    age = np.linspace(20, 70, 40)
    y = (age - 40) ** 2 / 20 + noise(40)
    found = problems(line([999, *age[1:]], y, "age"))
    assert {Topic.CURVE, Topic.INFLUENCE} <= found.keys()
    assert not found[Topic.CURVE].remedies


def test_the_end_of_a_bend_is_no_run_of_outliers():
    x = np.arange(24.0)
    found = problems(line(x, x + 8 * np.maximum(x - 19, 0) + noise(24)))
    assert found[Topic.CURVE].remedies[0].label.startswith("Bend at")


def test_a_line_that_misses_the_origin_needs_an_intercept_and_no_curve():
    x = np.random.default_rng(1).uniform(1, 10, 40)
    document = line(x, 20 + x + noise(40))
    found = item(replace(document, choice=replace(document.choice, intercept=False)), Topic.CURVE)
    assert found.title == "An intercept is missing"
    assert [remedy.choice for remedy in found.remedies] == [document.choice]


def test_only_a_series_can_drift():
    x, y = np.arange(250), 100 * np.exp(0.02 * noise(250, 2).cumsum())
    assert item(line(x, y, "day"), Topic.CURVE).verdict is CheckStatus.BEHIND_NEIGHBOURS
    assert item(line(x, y, "dose"), Topic.CURVE).verdict is CheckStatus.PROBLEM


@pytest.mark.parametrize(("name", "p"), [("hp", "0.0002"), ("wt", "0.0029")])
def test_mtcars_curves(name, p):
    document = classics.inline(classics.MTCARS, name, "mpg")
    found = problems(document)
    assert list(found) == [Topic.CURVE]
    assert f"(p {p})" in found[Topic.CURVE].tip  # summary(lm(mpg ~ poly(x, 2), mtcars))
    assert found[Topic.CURVE].remedies
    assert not any("series" in each.advice for each in checked(document).items)


def test_animals_names_brachiosaurus_and_on_logs_all_three_dinosaurs():
    document = classics.inline(classics.ANIMALS, "body", "brain")
    assert problems(document)[Topic.INFLUENCE].advice.startswith("Row 26 ")
    (logs,) = [remedy for each in checked(document).items for remedy in each.remedies]
    assert logs.label == "Use logs of both"
    found = problems(replace(document, choice=logs.choice))
    assert list(found) == [Topic.INFLUENCE]
    assert found[Topic.INFLUENCE].advice.startswith("3 rows (6, 16 and 26) ")


def test_boston_curves_is_capped_and_is_no_series():
    found = problems(classics.from_r("MASS::Boston", "lstat", "medv"))
    assert set(found) == set(Topic) - {Topic.INFLUENCE}
    assert "medv stops at 50 in 16 rows" in found[Topic.NORMALITY].advice
    assert "series" not in found[Topic.NEIGHBOURS].advice


def test_cars_gets_no_tick_for_normality():
    document = classics.from_r("cars", "speed", "dist")  # shapiro.test gives p = 0.02
    assert item(document, Topic.NORMALITY).verdict is CheckStatus.POSSIBLE
    assert checked(document).answer.startswith("Probably")


def test_lake_huron_drifts():
    frame = "data.frame(t = c(time(LakeHuron)), level = c(LakeHuron))"
    found = problems(classics.from_r(frame, "t", "level"))
    assert list(found) == [Topic.NEIGHBOURS]
    assert "series in time" in found[Topic.NEIGHBOURS].advice


def test_row_order_gets_no_tick_where_an_outlier_makes_the_other_residuals_climb():
    x = np.arange(30.0)
    y = x + noise(30) / 10
    y[-2] -= 15
    assert item(line(x, y), Topic.NEIGHBOURS).title == "Row order: distorted by unusual data"


def test_the_spreads_ratio_says_what_was_compared():
    x = np.random.default_rng(1).uniform(1, 10, 150)
    fan = problems(line(x, 10 * x * np.exp(0.2 * noise(150))))[Topic.SPREAD]
    assert "Comparing thirds of the rows," in fan.advice


def test_an_uncentred_r_squared_is_called_so():
    x = np.arange(1.0, 31)
    y = 2 * x + noise(30)
    y[-1] += 30
    document = typed({"x": x, "y": y}, intercept=False)
    assert "The uncentred R² is" in item(document, Topic.INFLUENCE).advice
