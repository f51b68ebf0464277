"""Reading a PDF back."""

import shutil
import subprocess

import pytest


def pdf_pages(pdf):
    """The words of each page."""
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext (poppler) is not installed")
    run = subprocess.run(["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True)
    return [" ".join(page.split()) for page in run.stdout.decode().split("\f")[:-1]]
