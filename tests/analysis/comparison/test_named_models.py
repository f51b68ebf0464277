"""Named models side by side, held to R."""

import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from olsgui.analysis.comparison import Criterion, Obstacle
from olsgui.analysis.comparison.models import compare_models
from olsgui.document.choice import Predictor, Scaling, SearchRecord
from olsgui.document.editing.models import drawn_rows, set_models
from olsgui.explain.models import comparison_remarks, preference_text
from tests.samples import typed


def sales(seed=0, rows=80, **cells):
    random = np.random.default_rng(seed)
    x, z = random.uniform(1, 9, rows).round(2), random.integers(1, 5, rows)
    group = random.choice(list("abc"), rows)
    y = (30 + x**2 + 3 * (group == "b") * x + random.normal(size=rows) * 3).round(2)
    columns = {"x": list(x), "z": list(z), "g": list(group), "y": list(y)}
    for name, changes in cells.items():
        for row, cell in changes.items():
            columns[name][row] = cell
    return typed(columns)


def with_models(document, *choices):
    return set_models(list(zip("ABCDEF", choices, strict=False)), 0).apply(document)[0]


def parts(document):
    x, z, g = (column.id for column in document.table.columns[:3])
    return x, z, g, replace(document.choice, predictors=(Predictor(x),))


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
@pytest.mark.parametrize("log_y", [False, True])
def test_every_figure_is_rs(log_y):
    document = sales()
    x, z, g, line = parts(document)
    line = replace(line, log_y=log_y)
    curve = line.with_predictor(Predictor(x, degree=2)).with_predictor(Predictor(z))
    groups = curve.with_predictor(Predictor(z, as_category=True)).with_predictor(Predictor(g))
    document = with_models(document, line, curve, groups, groups.with_interaction(x, g))
    document = replace(document, holdout=drawn_rows(document, 0.25, 3))
    xs, zs, gs, ys = document.table.columns
    vectors = xs.values, zs.values, gs.categories[1], ys.values, document.held_out * 1
    data = ", ".join(f"{n}=c{tuple(v.tolist())}" for n, v in zip("xzgyh", vectors, strict=True))
    y, back = ("log(y)", "exp") if log_y else ("y", "c")
    script = f"""
        all <- data.frame({data}); d <- all[all$h == 0, ]; t <- all[all$h == 1, ]
        forms <- c({y} ~ x, {y} ~ poly(x, 2) + z, {y} ~ poly(x, 2) + factor(z) + factor(g),
                   {y} ~ poly(x, 2) * factor(g) + factor(z))
        fits <- lapply(forms, lm, data = d); rmse <- function(e) sqrt(mean(e^2))
        for (i in 1:4) {{
            m <- fits[[i]]; press <- rstandard(m, type = "predictive")
            a <- anova(fits[[max(i - 1, 1)]], m)
            cat(sprintf("%.15g", c(summary(m)$adj.r.squared, AIC(m), rmse(d$y - {back}(fitted(m))),
                rmse(d$y - {back}(fitted(m) + resid(m) - press)), rmse(t$y - {back}(predict(m, t))),
                if (i > 1) c(a$Df[2], a$Res.Df[2], a$F[2], a$`Pr(>F)`[2]))), "\\n")
        }}"""
    run = subprocess.run(["Rscript", "-"], input=script, capture_output=True, text=True, check=True)
    compared = compare_models(document)
    assert len(compared.fits[0].design.rows) == 60
    assert [test and test.smaller for test in compared.tests] == [None, 0, 1, 2]
    criteria = ["ADJUSTED", "AIC", "TRAINING", "LEAVE_ONE_OUT", "TEST"]
    for place, (line, test) in enumerate(zip(run.stdout.splitlines(), compared.tests, strict=True)):
        found = [compared.results[Criterion[name]].values[place] for name in criteria]
        found += [*test.df, test.f, test.p] if test else []
        assert found == pytest.approx(list(map(float, line.split())), rel=1e-8, abs=0)


def test_nesting_is_by_what_the_terms_can_fit():
    document = sales()
    x, z, g, line = parts(document)
    grouped = line.with_predictor(Predictor(g, baseline="b"))
    larger = line.with_predictor(Predictor(g)).with_predictor(Predictor(z))
    for smaller, other, is_nested in [
        (grouped, replace(larger, scaling=Scaling.Z), True),
        (replace(line, intercept=False), line, True),
        (line, replace(grouped, intercept=False), True),
        (line, replace(line.with_predictor(Predictor(x, degree=3)), intercept=False), False),
        (line.with_predictor(Predictor(x, log=True)), line.with_predictor(Predictor(x, 10)), False),
        (line, replace(larger, log_y=True), False),
    ]:
        compared = compare_models(with_models(document, smaller, other))
        assert bool(compared.tests[1]) == is_nested
        assert any("No F test" in text for text in comparison_remarks(compared)) != is_nested


def test_other_rows_give_no_winner_until_the_models_share_them():
    document = sales(z={3: "", 4: ""})
    _x, z, _g, line = parts(document)
    document = with_models(document, line, line.with_predictor(Predictor(z)))
    compared = compare_models(document)
    assert {each.result for each in compared.results.values()} == {Obstacle.OTHER_ROWS}
    assert preference_text(compared).startswith("No winner: the models use different rows")
    assert comparison_remarks(compared) == ["No F test between models that use different rows."]
    shared = compare_models(document, on_shared_rows=True)
    assert shared.tests[1].df == (1, 75)
    assert preference_text(shared) == (
        "Prefer A: it predicts about as well as B, with fewer coefficients."
    )


def test_a_group_of_one_row_is_skipped_for_every_model():
    document = sales(g={5: "rare"})
    _x, _z, g, line = parts(document)
    compared = compare_models(with_models(document, line, line.with_predictor(Predictor(g))))
    fit = compared.fits[0]
    misses = np.delete(fit.residuals / (1 - fit.leverage), 5)
    assert compared.deciding.values[0] == pytest.approx(np.sqrt(np.mean(misses**2)))
    assert preference_text(compared).startswith("Prefer B")
    assert "skips 1 row" in comparison_remarks(compared)[-1]


def test_a_model_from_a_search_is_said_to_be_flattered():
    document = sales()
    searched = replace(document.choice, search=SearchRecord(2.0, None, 1.0))
    compared = compare_models(with_models(document, parts(document)[-1], searched))
    assert comparison_remarks(compared)[-1].startswith("A search chose the terms of B")


def test_a_search_does_not_win_by_the_error_that_flatters_it():
    document = sales()
    line = parts(document)[-1]
    plain = compare_models(with_models(document, line, line))
    own = plain.typical_misses[1].size
    searched = replace(line, search=SearchRecord(1.5 * own, None, own))
    compared = compare_models(with_models(document, line, searched))
    assert compared.typical_misses[1].size == 1.5 * own
    assert compared.deciding.values[1] == pytest.approx(1.5 * plain.deciding.values[1])
    assert compared.preferred == [0]
    (remark,) = (each for each in comparison_remarks(compared) if "search" in each)
    assert "raised by 50%" in remark
    both = with_models(document, line, searched)
    later = compare_models(replace(both, holdout=drawn_rows(both, 0.3, 1)))
    assert later.deciding.measure is Criterion.LEAVE_ONE_OUT
    assert "may have seen these held-out rows" in " ".join(comparison_remarks(later))


def test_a_model_with_no_fit_is_named_and_the_rest_are_compared():
    document = sales()
    x, _z, _g, line = parts(document)
    curve = line.with_predictor(Predictor(x, degree=2))
    compared = compare_models(with_models(document, line.without(x), line, curve))
    assert preference_text(compared).startswith("Prefer C")
    assert comparison_remarks(compared)[0].startswith("A has no fit.")
    nothing = compare_models(with_models(document, line.without(x), line.without(x)))
    assert "needs two models" in preference_text(nothing)
