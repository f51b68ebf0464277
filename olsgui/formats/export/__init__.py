"""A fit in forms that other programs take."""

from olsgui.formats.export.coefficients import RichTable, coefficient_table
from olsgui.formats.export.equation import FORMATS, equation_as
from olsgui.formats.export.precision import FULL, ExportError, Precision
from olsgui.formats.export.steps import steps_latex, steps_markdown
from olsgui.formats.export.workbook import write_workbook

__all__ = [
    "FORMATS",
    "FULL",
    "ExportError",
    "Precision",
    "RichTable",
    "coefficient_table",
    "equation_as",
    "steps_latex",
    "steps_markdown",
    "write_workbook",
]
