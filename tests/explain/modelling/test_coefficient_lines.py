from dataclasses import replace

import numpy as np
import pytest

from olsgui.analysis.breakdown import marginal_test, term_groups
from olsgui.document.choice import ModelChoice
from olsgui.document.document import Document
from olsgui.document.fit import fit_document
from olsgui.explain.modelling.table import CoefficientLines
from olsgui.formats.reading import read_table
from tests.analysis.market import market, with_columns
from tests.samples import shaped, typed


def test_the_tests_of_ames_are_those_of_cars_anova(reference_data):
    table = read_table(reference_data / "real" / "AmesHousing.csv").table
    document = Document(table, ModelChoice(table.columns[-1].id, log_y=True))
    fit = fit_document(with_columns(document, "Neighborhood", "Gr Liv Area"))
    tests = [marginal_test(fit, group).f for group in term_groups(fit.design)]
    assert tests == pytest.approx([116.36, 1990.85], abs=0.005)
    heading = CoefficientLines(fit).terms()[1].heading
    assert [each.text for each in heading[:4]] == ["Neighborhood", "28 groups", "", "F 116.4"]


def test_a_term_is_tested_without_the_interactions_that_contain_it():
    document = with_columns(market(), "district", "area", "age")
    district, area, _age = (p.column for p in document.choice.predictors)
    full = fit_document(replace(document, choice=document.choice.with_interaction(area, district)))
    added, without = fit_document(document), fit_document(with_columns(document, "area", "age"))
    squares = [marginal_test(full, group).sum_of_squares for group in term_groups(full.design)]
    assert squares[0] == pytest.approx(without.statistics.sse - added.statistics.sse)
    assert squares[-1] == pytest.approx(added.statistics.sse - full.statistics.sse)


def test_effects_on_ln_y_are_percentages():
    rng = np.random.default_rng(0)
    area, lot, is_new = rng.uniform(0, 350, 50), rng.uniform(1, 9, 50), np.arange(50) % 2
    price = 1.2 ** (area / 100) * lot**2 * 0.75**is_new
    kind = np.array(["a", "b"])[is_new]
    document = typed({"area": area, "lot": lot, "kind": kind, "price": price}, log_y=True)
    terms = CoefficientLines(fit_document(shaped(document, "lot", log=True))).terms()
    effects = [term.lines[0][-1].text for term in terms]
    assert effects == ["", "+20% per 100", "+21% per 10%", "−25%"]
