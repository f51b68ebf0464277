"""A formula in Python, in R and in a spreadsheet's language, each with the same result."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from olsgui.document.cells import Cell
from olsgui.document.column import Column, Kind
from olsgui.document.formula.checking import CONDITIONS
from olsgui.document.formula.texts import (
    FIRST_NUMBER,
    GROUP_MARK,
    NARROW_FORMS,
    WIDE_FORMS,
    first_number,
)
from olsgui.document.formula.tree import (
    ATOM,
    COMPARISONS,
    PRECEDENCE,
    Call,
    Constant,
    Formula,
    Reference,
)
from olsgui.document.formula.writing import Written, bracketed, constant_precedence, operands

# Where a last digit's rounding could decide the result.
_STEPS = (*COMPARISONS, "floor", "ceiling", "round")
_ARITHMETIC = ("+", "-", "*", "/", "^", "negate", "abs", "sum", "mean", "mod")
_KEEP_WHOLE = ("+", "-", "*", "negate", "abs", "sum", "mod", "min", "max")
_GIVE_WHOLE = (*CONDITIONS, "year", "month", "day", "floor", "ceiling")
_DAYS = 'days_since({0}, "1970-01-01")'
_DIGITS = "0123456789"
_NUMBER_IN_SHEET = re.compile(r"(?:(?<![^ ])-)?[0-9][0-9.,]*")


@dataclass
class Translator:
    """Summaries must have been fixed as numbers, and a date is a number of days."""

    columns: Mapping[int, Column]
    names: Mapping[int, str]  # each column's value, as an expression that needs no brackets
    literal: Callable[[Cell], str]
    used: set[str] = field(default_factory=set)  # the keys of `forms` that it has written

    # {0}, {1}… are the arguments, and {all} is all of them. What is not here is written as it is.
    forms: ClassVar[Mapping[str, str]]
    # The functions that some forms call, which must be defined before them.
    helpers: ClassVar[Mapping[str, str]] = {}
    reserved: ClassVar[tuple[str, ...]] = ()  # the names that its code needs

    def text(self, formula: Formula, is_category: bool = False) -> str:
        """Yes and no are given as 1 and 0. A category must equal its level to the last digit."""
        part = self._value(formula)
        return (self._tidied(formula, part) if is_category else part)[0]

    def or_blank(self, text: str) -> str:
        """Code that gives a blank where this code would stop with an error."""
        return self._call("or blank", [(text, ATOM)])[0]

    def definitions(self) -> list[str]:
        return [helper for name, helper in self.helpers.items() if name in self.used]

    def _value(self, formula: Formula) -> Written:
        part = self._written(formula)
        is_condition = isinstance(formula, Call) and formula.name in CONDITIONS
        return self._call("as number", [part]) if is_condition else part

    def _written(self, formula: Formula) -> Written:
        if isinstance(formula, Constant):
            cell = formula.cell
            if cell.is_blank:
                return self._call("blank", [])
            if cell.has_value:
                cell = Cell(cell.value, is_date=cell.is_date)
            part = self.literal(cell), constant_precedence(cell)
            return self._call("days", [part]) if cell.is_date else part
        if isinstance(formula, Reference):
            part = self.names[formula.column], ATOM
            return self._call("days", [part]) if self.columns[formula.column].is_date else part
        name, arguments, parts = formula.name, list(formula.arguments), []
        # Excel nests 64 calls at most, so a run of ANDs or ORs becomes one call.
        is_run = name in ("and", "or") and "{all}" in self.forms.get(name, "")
        while is_run and isinstance(first := arguments[0], Call) and first.name == name:
            arguments[:1] = first.arguments
        for place, argument in enumerate(arguments):
            is_test = name in ("and", "or", "not") or (name == "if" and not place)
            part = self._written(argument) if is_test else self._value(argument)
            parts.append(self._tidied(argument, part) if name in _STEPS else part)
        match formula:
            case Call("isblank", (Reference(column),)):  # as it is given, even if it is a date
                parts = [(self.names[column], ATOM)]
            case Call("isblank"):
                parts = [self._call("or blank", parts)]
        if name == "round" and not parts[1:]:
            parts.append(("0", ATOM))
        if name in ("=", "<>") and any(map(self._is_text, formula.arguments)):
            name = f"text {name}" if f"text {name}" in self.forms else name
        if name == "number" and not self._has_words(formula.arguments[0]):
            return parts[0]
        return self._call(name, parts)

    def _call(self, name: str, parts: Sequence[Written]) -> Written:
        self.used.add(name)
        if name in ("sum", "mean"):
            total = "(" + " + ".join(bracketed(part, PRECEDENCE["*"]) for part in parts) + ")"
            return (total, ATOM) if name == "sum" else (f"{total} / {len(parts)}", PRECEDENCE["/"])
        is_operator = name in PRECEDENCE and name not in self.forms
        form = self.forms.get(name, f"{{0}} {name} {{1}}" if is_operator else name + "({all})")
        if name in PRECEDENCE and not form.endswith(")"):
            return form.format(*operands(name, parts)), PRECEDENCE[name]
        texts = [part[0] for part in parts]
        enclosed = [bracketed(part, ATOM) for part in parts]
        return form.format(*texts, all=", ".join(texts), atoms=enclosed), ATOM

    def _tidied(self, formula: Formula, part: Written) -> Written:
        """Rounded to 12 digits where need be, so that 0.1 + 0.2 = 0.3 as it is in the table."""
        if isinstance(formula, Call):
            is_ratio = formula.name == "/" and all(map(self._is_whole, formula.arguments))
            is_calculated = formula.name in _ARITHMETIC and not is_ratio
        else:
            column = self.columns[formula.column] if isinstance(formula, Reference) else None
            is_calculated = bool(column and column.formula and not (column.texts or column.is_date))
        return self._call("tidy", [part]) if is_calculated and not self._is_whole(formula) else part

    def _is_whole(self, formula: Formula) -> bool:
        """Whether it gives whole numbers in this table, which floats hold without rounding."""
        if isinstance(formula, Call):
            is_closed = formula.name in _KEEP_WHOLE and all(map(self._is_whole, formula.arguments))
            return is_closed or formula.name in _GIVE_WHOLE
        if isinstance(formula, Constant):
            return formula.cell.value % 1 == 0
        values = self.columns[formula.column].values
        return not (values > np.floor(values)).any()

    def _is_text(self, formula: Formula) -> bool:
        if isinstance(formula, Call):
            return formula.name == "if" and any(map(self._is_text, formula.arguments[1:]))
        if isinstance(formula, Reference):
            return self.columns[formula.column].kind is Kind.TEXT
        return bool(formula.cell.text) and not formula.cell.has_value

    def _has_words(self, formula: Formula) -> bool:
        is_column = isinstance(formula, Reference) and self.columns[formula.column].has_word.any()
        return bool(is_column) or self._is_text(formula)


class PythonTranslator(Translator):
    forms: ClassVar[Mapping[str, str]] = {
        **{"=": "{0} == {1}", "<>": "{0} != {1}", "negate": "-{0}", "not": "not {0}"},
        **{"^": "math.pow({0}, {1})", "mod": "({atoms[0]} % {atoms[1]})"},
        **{"ln": "math.log({0})", "ceiling": "math.ceil({0})", "pi": "math.pi"},
        **{
            name: f"math.{name}({{0}})"
            for name in ("log10", "log2", "exp", "sqrt", "floor", "sin", "cos", "tan")
        },
        **{
            name: f"(datetime(1970, 1, 1) + timedelta({{0}})).{name}"
            for name in ("year", "month", "day")
        },
        "if": "({1} if {0} else {2})",
        "isblank": "is_blank({0})",
        "or blank": "or_blank(lambda: {0})",
        "days": _DAYS,
        "contains": "(str({1}).lower() in str({0}).lower())",
        "number": "first_number({0})",
        "round": "round_half_up({0}, {1})",
        **{"as number": "int({0})", "blank": "math.nan", "tidy": "tidy({0})"},
    }
    helpers: ClassVar[Mapping[str, str]] = {
        "tidy": 'def tidy(x):\n    return float(f"{x:.12g}") if abs(x) < 1e9 else x',
        "isblank": 'def is_blank(x):\n    return x is None or x != x or x == ""',
        "or blank": (
            "def or_blank(work):\n"
            "    try:\n"
            "        return work()\n"
            "    except (ArithmeticError, ValueError, TypeError):\n"
            "        return math.nan"
        ),
        "round": (
            "def round_half_up(x, digits):\n"
            "    scale = 10.0 ** int(digits)\n"
            "    return math.copysign(math.floor(abs(x) * scale * (1 + 4e-16) + 0.5), x) / scale"
        ),
        "number": (
            "def first_number(x):\n"
            "    import re\n"
            f'    text = str(x).translate(str.maketrans("{WIDE_FORMS}", "{NARROW_FORMS}"))\n'
            f'    found = re.search(r"{FIRST_NUMBER}", text)\n'
            "    if not found:\n"
            "        return math.nan\n"
            f'    return float(re.sub(r"{GROUP_MARK}", "", found[0]).replace(",", "."))'
        ),
    }
    reserved = (
        *("tidy", "is_blank", "or_blank", "round_half_up", "first_number"),
        *("abs", "min", "int", "float", "ArithmeticError", "TypeError"),
    )


def _in_r(pattern: str) -> str:
    return '"' + pattern.encode("unicode_escape").decode() + '"'


class RTranslator(Translator):
    forms: ClassVar[Mapping[str, str]] = {
        **{"=": "{0} == {1}", "<>": "{0} != {1}", "negate": "-{0}", "not": "!{0}"},
        **{"and": "{0} & {1}", "or": "{0} | {1}", "mod": "({atoms[0]} %% {atoms[1]})"},
        **{"ln": "log({0})", "pi": "base::pi", "min": "pmin({all})", "max": "pmax({all})"},
        **{
            name: f'as.numeric(format(.Date(floor({{0}})), "%{letter}"))'
            for name, letter in (("year", "Y"), ("month", "m"), ("day", "d"))
        },
        "if": "ifelse({all})",
        "isblank": '(is.na({0}) | {atoms[0]} %in% c("", Inf, -Inf))',
        "or blank": "{atoms[0]}",
        "days": _DAYS,
        "contains": "has_text({all})",
        "number": "first_number({0})",
        "round": "round_half_up({0}, {1})",
        **{"as number": "as.numeric({0})", "blank": "NA", "tidy": "tidy({0})"},
    }
    helpers: ClassVar[Mapping[str, str]] = {
        "tidy": "tidy <- function(x) ifelse(abs(x) < 1e9, signif(x, 12), x)",
        "contains": (
            "has_text <- function(x, part) {\n"
            "  found <- mapply(grepl, tolower(part), tolower(x), fixed = TRUE, USE.NAMES = FALSE)\n"
            "  ifelse(is.na(x), NA, found)\n"
            "}"
        ),
        "round": (
            "round_half_up <- function(x, digits) {\n"
            "  scale <- 10^trunc(digits)\n"
            "  sign(x) * floor(abs(x) * scale * (1 + 4e-16) + 0.5) / scale\n"
            "}"
        ),
        "number": (
            "first_number <- function(x) {\n"
            f"  x <- chartr({_in_r(WIDE_FORMS[:-2])}, {_in_r(NARROW_FORMS[:-2])}, x)\n"
            f'  x <- gsub({_in_r(f"[{WIDE_FORMS[-2:]}]")}, "-", x)\n'
            f"  at <- regexpr({_in_r(FIRST_NUMBER)}, x, perl = TRUE)\n"
            '  x <- substring(x, at, at + attr(at, "match.length") - 1)\n'
            f'  as.numeric(chartr(",", ".", gsub({_in_r(GROUP_MARK)}, "", x, perl = TRUE)))\n'
            "}"
        ),
    }
    reserved = ("tidy", "has_text", "round_half_up", "first_number")


def _first_number_in_sheet() -> str:
    """Spreadsheets share no regular expressions, so this reads the forms 1,250.5 and -3 only."""
    start = "MIN(" + ", ".join(f'FIND("{d}", {{atoms[0]}}&"{d}")' for d in _DIGITS) + ")"
    rest = others = f"MID({{0}}, {start}, 30)"
    for character in _DIGITS + ".,":
        others = f'SUBSTITUTE({others}, "{character}", "")'
    digits = f'LEFT({rest}, FIND(LEFT({others}&"|"), {rest}&"|") - 1)'
    sign = f'IF(MID("  "&{{atoms[0]}}, {start}, 2) = " -", -1, 1)'
    return f'({sign} * NUMBERVALUE({digits}, ".", ","))'


def is_misread_in_sheets(text: str) -> bool:
    found, right = _NUMBER_IN_SHEET.search(text), first_number(text)
    if not found:
        return right == right
    digits = found[0].replace(",", "")
    return digits.count(".") > 1 or found[0].endswith(",") or float(digits) != right


class SheetTranslator(Translator):
    """The arguments of its forms are separated by commas, whatever the locale."""

    forms: ClassVar[Mapping[str, str]] = {
        # A spreadsheet reads -A2^2 as (-A2)^2, and its = ignores letter case.
        **{"negate": "(-{atoms[0]})", "text =": "EXACT({all})", "text <>": "NOT(EXACT({all}))"},
        **{"floor": "INT({0})", "ceiling": "(-INT(-{atoms[0]}))", "log2": "LOG({0}, 2)"},
        **{
            name: name.upper() + "({all})"
            for name in (
                *("and", "or", "not", "if", "ln", "log10", "exp", "sqrt", "abs", "round", "mod"),
                *("sin", "cos", "tan", "pi", "min", "max", "year", "month", "day"),
            )
        },
        "isblank": 'IFERROR({atoms[0]} = "", TRUE())',
        "contains": "ISNUMBER(FIND(LOWER({1}), LOWER({0})))",
        **{"or blank": "{atoms[0]}", "days": "{0}"},
        "number": _first_number_in_sheet(),
        "tidy": "ROUND({0}, MAX(3, 11 - INT(LOG10(ABS({0}) + 1E-99))))",
        **{"as number": "IF({0}, 1, 0)", "blank": "NA()"},
    }


def with_semicolons(formula: str) -> str:
    """For a locale with a decimal comma: the ", " between arguments, but none within a text."""
    pieces = formula.split('"')
    pieces[::2] = [piece.replace(", ", "; ") for piece in pieces[::2]]
    return '"'.join(pieces)
