"""A formula as LaTeX mathematics."""

from collections.abc import Mapping

from olsgui.document.cells import Locale, cell_text
from olsgui.document.column import Column
from olsgui.document.formula.checking import with_separator
from olsgui.document.formula.tree import ATOM, PRECEDENCE, Constant, Formula, Reference
from olsgui.document.formula.writing import Written, bracketed, constant_precedence, operands
from olsgui.explain.names import Notation, is_letter
from olsgui.formats.export import tex

_BRACKETS = r"\left({}\right)"
_OPERATORS = {
    **{"*": r"\cdot", "<>": r"\neq", "<=": r"\leq", ">=": r"\geq"},
    **{"and": r"\wedge", "or": r"\vee", "negate": "-", "not": r"\neg "},
}
_FORMS = {
    **{"sqrt": r"\sqrt{{{}}}", "abs": r"\left|{}\right|", "pi": r"\pi{}"},
    **{"floor": r"\left\lfloor {}\right\rfloor", "ceiling": r"\left\lceil {}\right\rceil"},
    **{"log10": r"\log_{{10}}" + _BRACKETS, "log2": r"\log_{{2}}" + _BRACKETS},
}


def latex_name(text: str) -> str:
    return tex.symbols(text) if is_letter(text) else tex.upright(text)


def formula_as_latex(formula: Formula, columns: Mapping[int, Column], locale: Locale) -> str:
    return _written(formula, columns, locale)[0]


def _written(formula: Formula, columns: Mapping[int, Column], locale: Locale) -> Written:
    if isinstance(formula, Constant):
        cell, text = formula.cell, cell_text(formula.cell, locale)
        if cell.has_value and not cell.is_date:
            return tex.numeral(text), constant_precedence(cell)
        return tex.upright(text if cell.is_date else f"“{text}”"), ATOM
    if isinstance(formula, Reference):
        return latex_name(Notation().operand(columns[formula.column].symbol)), ATOM
    name, parts = formula.name, [_written(a, columns, locale) for a in formula.arguments]
    if name == "/":
        return rf"\frac{{{parts[0][0]}}}{{{parts[1][0]}}}", PRECEDENCE["^"]
    if name == "^":
        return f"{{{bracketed(parts[0], ATOM, _BRACKETS)}}}^{{{parts[1][0]}}}", PRECEDENCE["^"]
    if name in PRECEDENCE:
        sign, texts = _OPERATORS.get(name, name), operands(name, parts, _BRACKETS)
        return (f" {sign} ".join(texts) if texts[1:] else sign + texts[0]), PRECEDENCE[name]
    form = _FORMS.get(name, rf"\operatorname{{{{{name}}}}}{_BRACKETS}")
    return form.format(with_separator(", ", locale).join(part[0] for part in parts)), ATOM
