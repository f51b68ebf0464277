"""A suggested model and scikit-learn's gradient boosting, on rows that neither has seen."""

from dataclasses import replace

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor

from olsgui.analysis.suggestion import suggest
from olsgui.document.choice import ModelChoice
from olsgui.document.column import Kind
from olsgui.document.document import Document
from olsgui.document.fit import fit_in_floats
from olsgui.document.fit.prediction import predicted_rows

IDS = ("Order", "PID", "id", "rownames")


def valued(table, y, is_new):
    """The suggestion, and the product's predictions for the new rows, whose y is blanked."""
    hidden = replace(y, values=np.where(is_new, np.nan, y.values), codes=None, texts=())
    document = Document(table.with_column(hidden), ModelChoice())
    suggestion = suggest(document, y.id)
    fit = fit_in_floats(replace(document, choice=suggestion.choice))
    return suggestion, predicted_rows(fit, np.flatnonzero(is_new))


def boosted(table, y, target, is_new):
    """Predictions of `target` for every row, from every column but y and the ids."""
    columns = [c for c in table.columns if c is not y and c.name not in IDS]
    is_grouped = [c.kind is Kind.TEXT and len(c.categories[0]) < 255 for c in columns]
    X = np.transpose([c.categories[1] if c.kind is Kind.TEXT else c.values for c in columns])
    model = HistGradientBoostingRegressor(categorical_features=is_grouped, random_state=0)
    return model.fit(X[~is_new], target[~is_new]).predict(X)


def rmse(misses):
    return float(np.sqrt(np.mean(misses**2)))
