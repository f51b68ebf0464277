import numpy as np
import pytest

from olsgui.document.fit import fit_document
from olsgui.document.fit.prediction import predicted_rows
from tests.samples import shaped, typed


def test_rare_groups_count_as_the_baseline():
    document = typed({"g": list("aaabbbcdcbe"), "y": [1, 2, 3, 7, 8, 9, 4, 5, "", "", ""]})
    fit = fit_document(shaped(document, "g", baseline="a", pool_below=3))
    assert fit.solution.beta == pytest.approx([3, 5])
    predicted = predicted_rows(fit, np.arange(11))
    assert predicted.rows.tolist() == [8, 9]  # a group that the fit has not met has no value
    assert predicted.values == pytest.approx([3, 8])
