"""The self-test notices what is wrong. tests/test_app.py runs it whole."""

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from olsgui.selftest.driver import answering, expect_picture


def test_a_blank_picture_fails(qapp):
    image = QImage(100, 100, QImage.Format.Format_RGB32)
    image.fill("white")
    with pytest.raises(AssertionError, match="plot is blank"):
        expect_picture(image, "plot")


def test_a_dialog_that_never_opens_fails(qapp):
    with pytest.raises(AssertionError, match="no QFileDialog"), answering(QFileDialog, print):
        pass
