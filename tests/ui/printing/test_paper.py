import re
from dataclasses import replace

import numpy as np
import pytest

from olsgui.document.doubt import Doubt, Interpretation
from olsgui.document.fit import fit_document
from olsgui.document.fit.prediction import predicted_rows
from olsgui.explain.equation import prediction_text
from olsgui.explain.steps import steps_for
from olsgui.ui.printing.paper import Paper, pdf_bytes
from olsgui.workspace.view import View
from tests.printed import pdf_pages, report_pdf
from tests.samples import five_houses, typed


def printed(fill):
    def write(device):
        with Paper(device, "Notes") as paper:
            fill(paper)

    return pdf_bytes("Title", write)


def test_a_long_table_repeats_its_heads_and_loses_no_row():
    rows = [(f"<b>r{i}</b>", str(i)) for i in range(120)]
    pages = pdf_pages(printed(lambda paper: paper.table(("name", "count"), rows)))
    assert re.findall(r"<b>r\d+</b>", " ".join(pages)) == [name for name, _ in rows]
    for number, page in enumerate(pages, 1):
        assert page.startswith("name count")
        assert page.endswith(f"Notes Page {number}")
    assert len(pages) == 3


def test_a_heading_goes_with_its_steps_which_are_text_and_not_a_picture():
    def fill(paper):
        paper.block(paper.room - 70, lambda painter, area: painter.drawRect(area))
        paper.heading("Working")
        paper.steps(steps_for(fit_document(five_houses())))

    pdf = printed(fill)
    first, second = pdf_pages(pdf)
    assert "Working" not in first
    assert second.startswith("Working")
    assert "24400" in second
    assert b"/Subtype /Image" not in pdf


@pytest.mark.parametrize("columns", [5, 9, 16])
def test_a_wide_table_loses_no_digit(columns):
    heads = [f"a rather long heading h{i}" for i in range(columns)]
    row = [f"{147037 + i} to −{2500000.25 + i}" for i in range(columns)]
    (page,) = pdf_pages(printed(lambda paper: paper.table(heads, [row], names=0)))
    assert set(page.split()) >= set(" ".join([*heads, *row]).split())


def test_the_handout_gives_whole_intervals_and_how_the_data_was_read():
    random = np.random.default_rng(0)
    columns = {f"a long name of predictor {i}": random.integers(9e5, size=30) for i in range(9)}
    document = typed(columns | {"price": [*random.integers(9e5, size=28), "", ""]})
    guess = Interpretation("999 is taken as missing.", "Take it as missing")
    fit = fit_document(replace(document, doubts=(Doubt("code", guess, guess),)))
    pdf = report_pdf(fit)
    text = " ".join(pdf_pages(pdf))
    assert "How the data was read • 999 is taken as missing." in text
    predicted = predicted_rows(fit)
    for end in (*predicted.low, *predicted.high):
        assert prediction_text(fit.design, end) in text.split()


def test_the_handout_says_what_the_pinned_line_is():
    pinned = fit_document(typed({"t": [1, 2, 4], "v": [3, 5, 6]}))
    fit, view = fit_document(typed({"t": [1, 2, 4, 5], "v": [3, 5, 6, 9]})), View(pinned=pinned)
    pdf = report_pdf(fit, view=view)
    assert "kept for comparison: v on t; 3 rows." in " ".join(pdf_pages(pdf))
