from dataclasses import replace

import numpy as np
import pytest

from olsgui.analysis.accuracy import MissSource, recorded_choice, typical_miss
from olsgui.analysis.suggestion import suggest
from olsgui.document.choice import SearchRecord
from olsgui.document.fit import fit_document
from olsgui.explain.notes import notes
from tests.analysis.market import market, with_columns
from tests.samples import points


def test_the_typical_miss_is_the_median_of_refitting_without_each_row():
    fit = fit_document(with_columns(market(60), "area", log_y=True))
    x, y = fit.design.columns[0], np.exp(fit.design.y)
    lines = [np.polyfit(np.delete(x, i), np.log(np.delete(y, i)), 1) for i in range(60)]
    misses = np.abs(y - np.exp(list(map(np.polyval, lines, x))))
    miss = typical_miss(fit)
    assert (miss.size, miss.share) == pytest.approx((np.median(misses), np.median(misses / y)))


def test_two_points_say_nothing_of_a_third():
    assert typical_miss(fit_document(points((1, 2), (3, 8)))) is None


def test_a_suggested_model_gives_the_error_of_its_search():
    document = market(40, noise_columns=20)
    found = suggest(document, document.choice.y)
    fit = fit_document(replace(document, choice=recorded_choice(document, found)))
    assert typical_miss(fit).size == found.error.median
    assert any("flatter" in note for note in notes(fit))


def test_an_edit_keeps_the_allowance_for_the_search():
    plain = typical_miss(fit_document(market()))
    edited = typical_miss(
        fit_document(with_columns(market(), "area", search=SearchRecord(3, 1, 2)))
    )
    assert edited.evidence is MissSource.EDITED_SEARCH
    assert (edited.size, edited.share) == pytest.approx((1.5 * plain.size, 1.5 * plain.share))
