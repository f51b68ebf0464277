import numpy as np
import pytest

from olsgui.analysis.valuation import Valuation
from olsgui.document.fit import fit_document
from tests.analysis.valuation.sales import case_of, frame, sales


@pytest.mark.parametrize(
    ("case", "is_flagged"),
    [
        ({}, True),  # the medians do not add up
        ({"area": 170}, True),
        ({"area": 170, "ground": 100}, True),
        ({"area": 100, "ground": 100}, False),
        ({"area": 170, "ground": 100, "upper": 70}, False),
    ],
)
def test_assumed_parts_that_do_not_make_the_whole_are_flagged(case, is_flagged):
    random, data = np.random.default_rng(0), frame(600)
    data["ground"] = random.integers(60, 140, 600)
    data["upper"] = random.integers(40, 100, 600) * (random.random(600) < 0.45)
    data["area"] = data["ground"] + data["upper"]
    data.loc[0, "area"] += 90  # an attic, whose leverage is 1
    document, ids = sales("area ground upper built", data)
    novelty = Valuation(fit_document(document), case_of(ids, **case)).prediction.novelty
    assert novelty.unusual_mix == is_flagged


def test_assumed_values_that_are_merely_related_are_not_flagged():
    document, ids = sales("area built district")
    valuation = Valuation(fit_document(document), case_of(ids, area=180))
    assert not valuation.prediction.novelty.unusual_mix
