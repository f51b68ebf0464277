import re

from olsgui.document.fit import fit_document
from olsgui.explain.steps import steps_for
from olsgui.ui.paper import Paper, pdf_bytes
from tests.printed import pdf_pages
from tests.samples import five_houses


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
