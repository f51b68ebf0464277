import pytest

from olsgui.document.choice import Scaling
from olsgui.document.fit import fit_document
from tests.samples import points


@pytest.mark.parametrize("scaling", Scaling)
def test_scaling_keeps_a_line_through_the_origin(scaling):
    fit = fit_document(points((1, 3), (2, 3), (3, 11), intercept=False, scaling=scaling))
    assert fit.fitted == pytest.approx([3, 6, 9])  # the slope is Σxy / Σx² = 42 / 14
