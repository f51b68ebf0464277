from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm

from olsgui.document.fit import fit_document
from olsgui.document.fit.row_figures import RowFigures
from tests.samples import typed


@pytest.mark.parametrize("log_y", [False, True])
def test_rows_in_and_outside_the_fit_agree_with_statsmodels(log_y):
    random = np.random.default_rng(4)
    x = random.integers(1, 60, (14, 2))
    y = 200 + x @ [3, 5] + random.integers(-30, 30, 14)
    document = typed({"a": x[:, 0], "b": x[:, 1], "y": [*y[:13], ""]}, log_y=log_y)
    table = replace(document.table, included=np.arange(14) != 12)
    figures = RowFigures(fit_document(replace(document, table=table)))

    design, back = sm.add_constant(x), np.exp if log_y else np.array
    response = np.log(y) if log_y else y
    inside, with_unticked = (sm.OLS(response[:n], design[:n]).fit() for n in (12, 13))
    frame = back(inside.get_prediction(design).summary_frame())
    fitted, low, high = np.asarray(frame)[:, [0, 4, 5]].T
    observed = np.append(y[:13], np.nan)
    cook = [fit.get_influence().cooks_distance[0] for fit in (inside, with_unticked)]
    expected = {
        "fitted": fitted,
        "low": low,
        "high": high,
        "residual": observed - fitted,
        "percent": 100 * (observed / fitted - 1),
        "leverage": np.diag(design @ inside.normalized_cov_params @ design.T),
        "cook": [*cook[0], cook[1][12], np.nan],
    }
    for name, values in expected.items():
        np.testing.assert_allclose(getattr(figures, name), values, rtol=1e-8, err_msg=name)
    assert figures.predicted.tolist() == [13]
