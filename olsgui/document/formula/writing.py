"""A formula as text that reads back as the same formula."""

from collections.abc import Sequence

from olsgui.document.cells import PLAIN, Cell, Locale, cell_text
from olsgui.document.column import Column
from olsgui.document.formula.checking import with_separator
from olsgui.document.formula.functions import takes
from olsgui.document.formula.names import ColumnNames
from olsgui.document.formula.tree import (
    ATOM,
    COMPARISONS,
    PRECEDENCE,
    Call,
    Constant,
    Formula,
    Reference,
)

# Text, and how tightly its outermost operator binds.
Written = tuple[str, int]


def formula_text(formula: Formula, columns: Sequence[Column], locale: Locale = PLAIN) -> str:
    """With the columns' present names, and no equals sign before it."""
    return _written(formula, ColumnNames(columns), locale)[0]


def bracketed(part: Written, weakest: int, form: str = "({})") -> str:
    """In brackets if it binds less tightly than this."""
    return part[0] if part[1] >= weakest else form.format(part[0])


def operands(name: str, parts: Sequence[Written], form: str = "({})") -> list[str]:
    """The operands of an operator, each in brackets where it needs them."""
    level = PRECEDENCE[name]
    if len(parts) == 1:
        return [bracketed(parts[0], level + 1, form)]
    left = level + (name == "^" or name in COMPARISONS)
    return [bracketed(parts[0], left, form), bracketed(parts[1], level + 1, form)]


def constant_text(cell: Cell, locale: Locale = PLAIN) -> str:
    if cell.has_value and not cell.is_date:
        return cell_text(cell, locale)
    return '"' + cell_text(cell).replace('"', '""') + '"'


def constant_precedence(cell: Cell) -> int:
    if cell.has_value and "/" in cell.text:
        return PRECEDENCE["/"]
    return PRECEDENCE["negate"] if cell.value < 0 and not cell.is_date else ATOM


def _written(formula: Formula, names: ColumnNames, locale: Locale) -> Written:
    if isinstance(formula, Constant):
        return constant_text(formula.cell, locale), constant_precedence(formula.cell)
    if isinstance(formula, Reference):
        return names.written(formula.column), ATOM
    name, parts = formula.name, [_written(a, names, locale) for a in formula.arguments]
    if name not in PRECEDENCE:
        return _call_text(formula, [part[0] for part in parts], locale), ATOM
    forms = {"negate": "-{}", "not": "not {}", "^": "{}^{}"}
    return forms.get(name, f"{{}} {name} {{}}").format(*operands(name, parts)), PRECEDENCE[name]


def _call_text(call: Call, arguments: list[str], locale: Locale) -> str:
    if (
        locale.decimal == ","
        and len(arguments) == 1
        and takes(call.name, 2)
        and "," in arguments[0]
    ):
        return f"{call.name}(({arguments[0]}))"  # or the 1,5 in it could be two arguments
    return f"{call.name}({with_separator(', ', locale).join(arguments)})"
