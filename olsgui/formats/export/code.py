"""Code shared by the exports that are run: Python, R and spreadsheet formulas."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

import numpy as np

from olsgui.document.cells import Cell
from olsgui.document.fit import Fit
from olsgui.document.fit.design import Design
from olsgui.document.fit.terms import Variable
from olsgui.explain.equation import Equation, summand_texts
from olsgui.explain.names import Notation
from olsgui.formats.export.precision import typed_text
from olsgui.formats.export.shifting import Shifted, stable_equation
from olsgui.model.types import Number


@dataclass(frozen=True)
class Code(Notation):
    """Writes an equation as code. Users' text enters only as identifiers and quoted literals."""

    names: Mapping[int, str] = field(default_factory=dict)  # by column
    levels: Mapping[int, list[str]] = field(default_factory=dict)

    # A lone comparison would give TRUE, and a spreadsheet reads -A2^2 as (-A2)^2.
    omits_one: ClassVar[bool] = False

    @property
    def times(self) -> str:
        return " * "

    @property
    def minus(self) -> str:
        return "-"

    def number(self, value: Number) -> str:
        if self.fractions and isinstance(value, Fraction):
            return str(value)
        return typed_text(value, self.digits, self.locale)

    def sum_parts(self, fit: Fit) -> list[str]:
        """The terms of the sum. Rounded coefficients match those in the window."""
        equation = stable_equation(fit) if self.digits is None else Equation.of(fit)
        return summand_texts(equation.summands(self), self)

    def name(self, variable: Variable) -> str:
        name = self.names[variable.column]
        if isinstance(variable, Shifted):
            return f"({name} {'-' if variable.by > 0 else '+'} {self.constant(abs(variable.by))})"
        return name

    def operand(self, name: str) -> str:
        return name

    def span(self, days: str) -> str:
        return days

    def power(self, base: str, exponent: int) -> str:
        return f"{base}^{exponent}"


def level_cells(design: Design) -> dict[int, list[Cell]]:
    """Each category's values as the table holds them, by column: words, numbers or dates."""
    cells = {}
    for variable in design.variables:
        if variable.levels is not None:
            rows = np.zeros(len(variable.levels), int)
            rows[design.inputs[variable.column].astype(int)] = design.rows
            column = design.document.table.column(variable.column)
            levels = [column[row] for row in rows.tolist()]
            counts = Counter(cell.value for cell in levels if cell.has_value)
            # As numbers, 007 and 7 would be one level.
            cells[variable.column] = [
                Cell(text=cell.text) if cell.text and counts[cell.value] > 1 else cell
                for cell in levels
            ]
    return cells
