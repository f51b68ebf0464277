"""A model of formula columns in the window: Predict, the exports and the handout."""

import pytest

from olsgui.document.opening import Tab
from olsgui.ui.dialogs.export import ExportDialog
from olsgui.ui.dialogs.export_offers import EQUATION, OFFERS
from tests.document.formula.formulas import id_of, modelled, where, with_formulas
from tests.printed import pdf_pages, report_pdf
from tests.samples import typed


@pytest.fixture
def sales(user):
    """Where it was built after 1950, price = 100 − age + 20·rooms."""
    document = typed(
        {
            "built": [2016, 2006, 1996, 2021, 1986, 1900],
            "layout": ["2 rooms", "3 rooms", "2 rooms", "4 rooms", "3 rooms", "9 rooms"],
            "price": [130, 140, 110, 175, 120, 5],
        }
    )
    document = with_formulas(document, age="2026 - built", rooms="number(layout)")
    user.open(where(modelled(document, "price", "age", "rooms"), "built > 1950"))
    user.choose("layout.overview")
    user.choose("layout.overview")
    return user


def enter(user, name, text):
    field = user.window.predict.fields[id_of(user.workspace.document, name)]
    field.setFocus()
    user.press("Ctrl+A")
    user.type(text)
    return user.window.predict


def test_predict_asks_for_the_original_columns(sales):
    assert len(sales.window.predict.fields) == 2
    enter(sales, "built", "2000")
    panel = enter(sales, "layout", "5 rooms")
    assert panel.answer.text() == "price 174.000"
    assert panel.warning.text() == "This extrapolates: the data has rooms from 2 to 4."
    assert enter(sales, "layout", "studio").warning.text() == (
        "rooms cannot be worked out here. layout has no number in it."
    )


def test_every_tab_and_export_takes_the_model(sales):
    for tab in (Tab.RESIDUALS, Tab.GEOMETRY, Tab.SQUARES, Tab.SAMPLES):
        sales.choose(f"tab.{tab}")
    dialog = ExportDialog(sales.workspace, sales.window.files, sales.window)
    dialog.show()
    for offer in OFFERS:
        dialog.choose(offer.subject, offer.format)
    dialog.choose(EQUATION, "spreadsheet")
    sales.settle()
    assert "built in A2 and layout in B2" in dialog.hint.text()
    dialog.close()


def test_the_handout_states_the_formulas_and_filters(sales):
    fit = sales.workspace.fit
    pdf = report_pdf(fit)
    text = " ".join(pdf_pages(pdf))
    assert "Formula: age = 2026 - built" in text
    assert "Filter: built > 1950 (5 of 6 rows)." in text
