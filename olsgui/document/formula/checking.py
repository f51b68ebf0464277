"""Whether each part of a formula is given the sort of value that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from olsgui.document.cells import Cell, Locale, parse_date, parse_number
from olsgui.document.column import Column, Kind
from olsgui.document.formula.functions import FUNCTIONS, takes
from olsgui.document.formula.names import ColumnNames, folded
from olsgui.document.formula.scanner import CURRENCY_SIGNS, plain_form
from olsgui.document.formula.tree import (
    COMPARISONS,
    MAX_OPERATIONS,
    Call,
    Constant,
    Formula,
    FormulaError,
    Reference,
    columns_read,
)
from olsgui.i18n import _

CONDITIONS = (*COMPARISONS, "and", "or", "not", "isblank", "contains")
_BLANK = Constant(Cell())


@dataclass(frozen=True)
class Part:
    """A part of a formula, with its span. Yes and no are the numbers 1 and 0."""

    formula: Formula
    kind: Kind  # EMPTY suits every use
    start: int
    end: int
    operations: int = 0

    @property
    def text(self) -> str:
        """What it holds, if it is a text in quotes."""
        is_text = isinstance(self.formula, Constant) and self.kind is Kind.TEXT
        return self.formula.cell.text if is_text and isinstance(self.formula, Constant) else ""


def kind_of(cell: Cell) -> Kind:
    if cell.has_value:
        return Kind.DATE if cell.is_date else Kind.NUMBER
    return Kind.TEXT if cell.text else Kind.EMPTY


class Checker:
    def __init__(self, typed: str, names: ColumnNames, locale: Locale) -> None:
        self._typed, self._names, self._locale = typed, names, locale

    def call(self, name: str, parts: Sequence[Part], start: int, end: int) -> Part:
        """The call, with any text in quotes read as the date or number that its place needs."""
        operations = 1 + sum(part.operations for part in parts)
        whole = Part(Call(name), Kind.NUMBER, start, end, operations)
        if operations > MAX_OPERATIONS:
            message = _("A formula can have {most} operations at most. Split it over two columns.")
            raise FormulaError(message.format(most=MAX_OPERATIONS), start, end)
        if not takes(name, len(parts)):
            example = FUNCTIONS[name].example if name in FUNCTIONS else f"a {name} b"
            message = _("“{text}” has the wrong number of arguments. Write it as {example}.")
            raise self.error(message, whole, example=with_separator(example, self._locale))
        if name in ("=", "<>") and any(part.formula == _BLANK for part in parts):
            test = self.call("isblank", [parts[parts[0].formula == _BLANK]], start, end)
            return test if name == "=" else self.call("not", [test], start, end)
        parts, kind = self._checked(name, list(parts), whole)
        call = Call(name, tuple(part.formula for part in parts))
        match call:
            case Call("negate", (Constant(Cell(value, "")),)) if value == value:
                return replace(whole, formula=Constant(Cell(0 - value)))
        if call.is_summary and not columns_read(call) and call.arguments != (Call("row"),):
            raise self.error(_("“{text}” needs a column to summarise."), whole)
        return replace(whole, formula=call, kind=kind)

    def require_condition(self, part: Part) -> None:
        """Refuses a part that is not yes or no. A column of ones and zeros counts as that."""
        formula = part.formula
        if isinstance(formula, Call) and formula.name in (*CONDITIONS, "if", "previous"):
            is_condition = part.kind in (Kind.NUMBER, Kind.EMPTY)
        elif column := self._column(part):
            values = column.values[column.has_value]
            is_condition = part.kind is not Kind.TEXT and bool(np.isin(values, (0, 1)).all())
        else:
            is_condition = formula in (Constant(Cell(0.0)), Constant(Cell(1.0)))
        if not is_condition:
            message = _("“{text}” is not a condition. Compare it with something, using =, < or >.")
            raise self.error(message, part)

    def error(self, message: str, part: Part, **fields: object) -> FormulaError:
        text = self._typed[part.start : part.end]
        return FormulaError(message.format(text=text, **fields), part.start, part.end)

    def _checked(self, name: str, parts: list[Part], whole: Part) -> tuple[list[Part], Kind]:
        if name in COMPARISONS:
            return self._compared(name, *parts), Kind.NUMBER
        match name:
            case "and" | "or" | "not":
                for part in parts:
                    self.require_condition(part)
            case "if":
                self.require_condition(parts[0])
                results = [self._date_beside(part, parts[1:]) for part in parts[1:]]
                return [parts[0], *results], self._shared_kind(results)
            case "previous":
                if parts[1:] and not _is_count(parts[1].formula):
                    raise self.error(_("“{text}” must be a whole number above 0."), parts[1])
                return parts, parts[0].kind
            case "year" | "month" | "day":
                parts = [self._as_date(parts[0])]
                if parts[0].kind not in (Kind.DATE, Kind.EMPTY):
                    raise self.error(_("“{text}” is not a date."), parts[0])
            case "min" | "max" | "mean" | "median":
                parts = [self._not_text(self._date_beside(part, parts)) for part in parts]
                return parts, self._shared_kind(parts)
            case "+" | "-":
                parts = [self._not_text(self._as_date(part)) for part in parts]
                first, second = (part.kind is Kind.DATE for part in parts)
                if second and (first if name == "+" else parts[0].kind is Kind.NUMBER):
                    raise self.error(_date_in_arithmetic(), parts[1])
                if Kind.EMPTY in (part.kind for part in parts):
                    return parts, Kind.EMPTY
                return parts, Kind.DATE if first != second else Kind.NUMBER
            case "isblank" | "contains" | "number":
                pass
            case _:
                for part in parts:
                    if self._not_text(part).kind is Kind.DATE:
                        raise self.error(_date_in_arithmetic(), part)
        return parts, whole.kind

    def _compared(self, name: str, first: Part, second: Part) -> list[Part]:
        parts = [self._like(first, second), self._like(second, first)]
        for part, other in (parts, parts[::-1]):
            if other.kind is Kind.DATE and part.kind in (Kind.NUMBER, Kind.TEXT):
                message = _(
                    '“{text}” is not a date. Put a date in quotes, as in "2024-03-15", '
                    "or compare years with year()."
                )
                raise self.error(message, part)
            column = self._column(part)
            has_numbers = column is not None and column.has_value.any()
            is_by_size = name not in ("=", "<>")
            if other.kind is not Kind.NUMBER and is_by_size and part.kind is Kind.TEXT:
                raise self.error(_("“{text}” is text, which only = and <> can compare."), part)
            if other.kind is Kind.NUMBER and not has_numbers and (is_by_size or not part.text):
                self._not_text(part)
        return parts

    def _like(self, part: Part, other: Part) -> Part:
        """A text in quotes as the date, the number or the spelling that the other side has."""
        if other.kind is Kind.NUMBER and (amount := self._amount(part, self._column(other))):
            return _holding(part, amount)
        if not part.text:
            return part
        if other.kind in (Kind.DATE, Kind.EMPTY):
            return self._as_date(part)
        column = self._column(other)
        if column and part.text not in column.texts:
            key = folded(part.text)
            if len(spellings := {text for text in column.texts if folded(text) == key}) == 1:
                return _holding(part, Cell(text=spellings.pop()))
        return part

    def _amount(self, part: Part, column: Column | None) -> Cell | None:
        """As it would be read in the column: 5% is 5 among percentages, and $3,000 is 3 in $k."""
        typed = plain_form(self._typed[part.start : part.end])
        is_percentage = (
            typed.endswith("%") and column is not None and "%" in plain_form(column.name)
        )
        is_amount = is_percentage or typed[:1] in CURRENCY_SIGNS
        text = part.text or typed * (is_amount and not columns_read(part.formula))
        if not text:
            return None
        cell = column.parse(text, self._locale) if column else parse_number(text, self._locale)
        return cell if cell and cell.has_value and not (cell.text or cell.is_date) else None

    def _as_date(self, part: Part) -> Part:
        date = parse_date(part.text, self._locale) if part.text else None
        return _holding(part, date) if date else part

    def _date_beside(self, part: Part, parts: Sequence[Part]) -> Part:
        return self._as_date(part) if any(p.kind is Kind.DATE for p in parts) else part

    def _not_text(self, part: Part) -> Part:
        if part.text:
            raise self.error(_("{text} is text, and a number is needed here."), part)
        if part.kind is Kind.TEXT:
            message = _("“{text}” is text. For the first number in it, write number({text}).")
            raise self.error(message, part)
        return part

    def _shared_kind(self, parts: Sequence[Part]) -> Kind:
        kinds = {part.kind for part in parts}
        if {Kind.DATE, Kind.NUMBER} <= kinds:
            number = next(part for part in parts if part.kind is Kind.NUMBER)
            raise self.error(_("“{text}” is not a date."), number)
        return next((k for k in (Kind.DATE, Kind.NUMBER, Kind.TEXT) if k in kinds), Kind.EMPTY)

    def _column(self, part: Part) -> Column | None:
        formula = part.formula
        return self._names.columns[formula.column] if isinstance(formula, Reference) else None


def with_separator(call: str, locale: Locale) -> str:
    """Where the comma is the decimal mark, semicolons separate the arguments."""
    return call.replace(", ", "; ") if locale.decimal == "," else call


def _holding(part: Part, cell: Cell) -> Part:
    return replace(part, formula=Constant(cell), kind=kind_of(cell))


def _is_count(formula: Formula) -> bool:
    return isinstance(formula, Constant) and formula.cell.value % 1 == 0 < formula.cell.value


def _date_in_arithmetic() -> str:
    return _("“{text}” is a date. Subtract another date from it for days, or use year({text}).")
