from dataclasses import replace

import pytest

from olsgui.document.cells import PLAIN
from olsgui.document.fit import fit_document
from olsgui.workspace.view import View
from tests.samples import exercise, points


@pytest.mark.parametrize("switch", ["best_hidden", "practising", "steps_pending"])
@pytest.mark.parametrize("was_locked", [False, True])
def test_hiding_the_answer_locks_the_points_until_it_is_shown(switch, was_locked):
    hidden = View(locked=was_locked).changed(**{switch: True})
    assert hidden.conceals
    assert hidden.locked
    assert hidden.changed(**{switch: False}).locked == was_locked


def test_what_is_saved_comes_back_on_opening():
    document, view = exercise(), View(residuals=True, my_line=(1, 2), steps_route="sums")
    saved = replace(document, opening=view.opening(document, fit_document(document), PLAIN))
    assert View().on_opening(fit_document(saved)) == view


@pytest.mark.parametrize(("rows", "locked"), [(100, False), (101, True)])
def test_a_long_table_opens_locked(rows, locked):
    document = points(*((x, x % 7) for x in range(rows)))
    assert View().on_opening(fit_document(document)).locked == locked
