"""Homework: printable versions of a problem, their answer key and their data."""

from olsgui.ui.printing.worksheets.dialog import ask_and_write
from olsgui.ui.printing.worksheets.files import MOST_VERSIONS, write_headless, write_worksheets

__all__ = ["MOST_VERSIONS", "ask_and_write", "write_headless", "write_worksheets"]
