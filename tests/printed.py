"""Reading a PDF back."""

import shutil
import subprocess

import pytest

from olsgui.analysis.valuation import Valuation
from olsgui.document.cells import PLAIN
from olsgui.ui.printing.paper import pdf_bytes
from olsgui.ui.printing.report.sections import HANDOUT, PrintedReport
from olsgui.workspace.view import View


def report_pdf(fit, sections=HANDOUT, view=None, checks=None, case=None, asking=None):
    valuation = Valuation(fit, case or {}, asking)
    report = PrintedReport("τ", sections, valuation, view or View(), PLAIN, "τ", checks)
    return pdf_bytes("τ", report.print_on)


def pdf_pages(pdf):
    """The words of each page."""
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext (poppler) is not installed")
    run = subprocess.run(["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True)
    return [" ".join(page.split()) for page in run.stdout.decode().split("\f")[:-1]]
