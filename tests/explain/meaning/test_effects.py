from dataclasses import replace

from olsgui.document.fit import fit_document
from olsgui.explain.meaning.effects import full_meaning, meaning
from tests.samples import typed

A, B = [1, 2, 3, 4, 5, 6], [1, 0, 2, 5, 3, 3]
PLANE = {"a": A, "b": B, "y": [2 * a + 3 * b + 1 for a, b in zip(A, B, strict=True)]}


def test_on_paper_each_predictor_is_read():
    assert full_meaning(fit_document(typed(PLANE)), None).startswith(
        "Each rise of 1 in a goes with a rise of 2 in y. "
        "Each rise of 1 in b goes with a rise of 3 in y. "
        "Each of these is with the other predictors held fixed. The intercept, 1,"
    )


def test_an_interaction_is_something_that_the_model_allows_on_its_own_scale():
    document = typed(PLANE, log_y=True)
    choice = document.choice.with_interaction(*(c.id for c in document.table.columns[:2]))
    text = meaning(fit_document(replace(document, choice=choice)))
    assert text.startswith("The model lets the way that ln(y) changes with a differ by b:")


def test_the_intercept_has_the_currency_sign_that_the_slope_has():
    text = meaning(fit_document(typed({"x": [1, 2, 3], "price ($)": [5, 15, 25]})))
    assert "a rise of $10 in price. The intercept, −$5, is" in text
