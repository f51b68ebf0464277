import numpy as np

from olsgui.analysis import remedies
from olsgui.analysis.checks import Topic, run_checks
from olsgui.document.fit import fit_in_floats
from tests.samples import typed


def test_a_search_on_a_sample_copes_with_flagged_rows_beyond_it(monkeypatch):
    monkeypatch.setattr(remedies, "_SAMPLE_ROWS", 100)
    x = np.linspace(1, 10, 400)
    y = x + 0.06 * (x - 5.5) ** 2 + np.random.default_rng(0).normal(size=400) / 2
    y[-1] += 8
    fit = fit_in_floats(typed({"x": x, "y": y}))
    checks = run_checks(fit)
    assert checks.flagged.tolist() == [399]
    changes = remedies.RemedySearch(fit, checks).for_topic(Topic.CURVE)
    assert remedies.ChangeKind.NEXT_POWER in [change.kind for change in changes]
