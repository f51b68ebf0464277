"""The one reader behind open, drop, paste and the command line."""

from olsgui.formats.reading.paste import PastedCells, commas_may_separate, read_cells, read_typed
from olsgui.formats.reading.read import load_libraries, preview_table, read_table
from olsgui.formats.reading.shape.totals import find_totals
from olsgui.formats.reading.types import Pasted, ReadError, Reading, ReadOptions

__all__ = [
    "Pasted",
    "PastedCells",
    "ReadError",
    "ReadOptions",
    "Reading",
    "commas_may_separate",
    "find_totals",
    "load_libraries",
    "preview_table",
    "read_cells",
    "read_table",
    "read_typed",
]
