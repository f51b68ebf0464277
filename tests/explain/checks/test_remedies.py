import pytest

from olsgui.analysis.remedies import ChangeKind, ModelChange
from olsgui.document.cells import PLAIN
from olsgui.document.fit import fit_document
from olsgui.explain.checks.remedies import change_label
from tests.samples import five_houses, shaped


@pytest.mark.parametrize(
    ("kind", "shape", "label"),
    [
        (ChangeKind.NEXT_POWER, {"degree": 2}, "Add area²"),
        (ChangeKind.NEXT_POWER, {"degree": 2, "log": True}, "Add ln(area)²"),
        (ChangeKind.SEVERAL_POWERS, {"degree": 3}, "Add up to area³"),
        (ChangeKind.BEND, {"knot": 95.0}, "Bend at 95"),
        (ChangeKind.LOG, {"log": True}, "Use ln(area)"),
    ],
)
def test_a_label_names_the_term_that_the_change_adds(kind, shape, label):
    design = fit_document(five_houses()).design
    choice = shaped(design.document, "area (m²)", **shape).choice
    assert change_label(ModelChange(kind, choice, design.variables), design, PLAIN) == label
