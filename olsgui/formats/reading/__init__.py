"""The one reader behind open, drop, paste and the command line."""

from olsgui.formats.reading.paste import read_cells
from olsgui.formats.reading.read import load_libraries, preview_table, read_table
from olsgui.formats.reading.types import Question, ReadError, Reading, ReadOptions

__all__ = [
    "Question",
    "ReadError",
    "ReadOptions",
    "Reading",
    "load_libraries",
    "preview_table",
    "read_cells",
    "read_table",
]
