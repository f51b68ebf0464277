"""Plots, the handout and the tables as files, read back by other programs."""

import csv
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication

from olsgui.ui.theme import apply_theme
from tests.samples import typed

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")
HOUSES = {"<b>area & (m²)": [60, 80, 100, 120, 150, 90], "price": [120, 160, 200, 230, 280, ""]}


def pdf_text(path):
    pictures = subprocess.check_output(["pdfimages", "-list", path], text=True).splitlines()[2:]
    assert pictures == [], "the PDF should be all vectors"
    return " ".join(subprocess.check_output(["pdftotext", "-layout", path, "-"], text=True).split())


@pytest.fixture
def houses(user):
    user.open(typed(HOUSES))
    return user


@pytest.mark.parametrize("tab", ["Fit", "Residuals", "Geometry", "Squares"])
def test_an_svg_is_vectors_with_the_equation(houses, tmp_path, tab):
    houses.choose(f"tab.{tab.lower()}")
    houses.answering(tmp_path / "plot.svg").choose("save_plot")
    root = ElementTree.parse(tmp_path / "plot.svg").getroot()
    tags = [element.tag.partition("}")[2] for element in root.iter()]
    assert ("image" in tags) == (tab == "Squares")  # the loss map's shading
    assert tags.count("path") + tags.count("polyline") > 4
    assert "price = 17.828 + 1.7664·<b>area &" in "".join(root.itertext())


@needs_poppler
@pytest.mark.parametrize("tab", ["Fit", "Geometry"])
def test_a_plot_as_pdf(houses, tmp_path, tab):
    houses.choose(f"tab.{tab.lower()}")
    houses.answering(tmp_path / "plot.pdf").choose("save_plot")
    assert "17.828" in pdf_text(tmp_path / "plot.pdf")


def test_a_copied_plot_is_sharp_and_white_in_a_dark_theme(houses, qapp):
    apply_theme(qapp, dark=True)
    try:
        houses.press("Ctrl+Shift+P")
        image: QImage = QApplication.clipboard().image()
        on_screen = houses.plot.grab().toImage()
    finally:
        apply_theme(qapp, dark=False)
    assert image.width() > 2 * houses.plot.width()
    assert image.pixelColor(image.width() // 5, image.height() // 4).lightness() > 230
    assert on_screen.pixelColor(2, 2).lightness() < 60


@needs_poppler
def test_the_handout_as_a_file_and_through_print(houses, tmp_path):
    def print_to_file(dialog: QPrintDialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.done(1)

    houses.choose("tab.geometry")
    houses.answering(lambda d: d.save_button.click(), tmp_path / "saved").choose("report")
    houses.answering(lambda d: d.print_button.click(), print_to_file).choose("report")
    for name in ("saved.pdf", "printed.pdf"):
        text = pdf_text(tmp_path / name)
        for part in ("<b>area & (m²)", "17.828", "24400", "161.88 to 191.73", "suit this data?"):
            assert part in text


def test_predictions_export_with_the_table_and_are_marked(houses, tmp_path):
    houses.answering(tmp_path / "out").choose("save_predictions")
    rows = list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0][2], rows[1][2:], rows[6][:2]) == ("predicted price", ["", "", ""], ["90", ""])
    assert list(map(float, rows[6][2:])) == pytest.approx(
        [10785 / 61, 161.8751, 191.7315], abs=5e-5
    )


def test_the_predict_view_exports_its_small_plots(houses, tmp_path):
    houses.choose("layout.predict")
    houses.answering(tmp_path / "plot.svg").choose("save_plot")
    text = "".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())
    assert "The estimate against each input" in text and "<b>area &" in text
    assert houses.workspace.view.maximized is None


def test_a_picture_of_the_squares_has_no_buttons(houses, tmp_path):
    houses.choose("tab.squares")
    houses.answering(tmp_path / "plot.svg").choose("save_plot")
    text = "".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())
    assert "My SSE" in text and "Start again" not in text
