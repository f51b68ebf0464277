"""A fit in forms that other programs take."""

from olsgui.formats.export.equation import FORMATS, equation_as
from olsgui.formats.export.precision import FULL, ExportError, Precision

__all__ = ["FORMATS", "FULL", "ExportError", "Precision", "equation_as"]
