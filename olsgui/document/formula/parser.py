"""Reading a formula. Every mistake is a `FormulaError` that points at its place."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from olsgui.document.cells import PLAIN, Cell, Locale
from olsgui.document.column import Column, Kind
from olsgui.document.formula.checking import Checker, Part, kind_of
from olsgui.document.formula.functions import FUNCTIONS, OTHER_NAMES
from olsgui.document.formula.names import ColumnNames, folded, nearest
from olsgui.document.formula.scanner import Scanner, Token, TokenKind, plain_form
from olsgui.document.formula.tree import (
    COMPARISONS,
    MAX_LENGTH,
    MAX_NESTING,
    PRECEDENCE,
    Constant,
    Formula,
    FormulaError,
    Reference,
)
from olsgui.i18n import _

_TRUTHS = {"true": 1.0, "false": 0.0}


def parse_formula(text: str, columns: Sequence[Column], locale: Locale = PLAIN) -> Formula:
    """An equals sign at the start is ignored."""
    return _parse(text, ColumnNames(columns), locale, is_condition=False)


def parse_condition(text: str, columns: Sequence[Column], locale: Locale = PLAIN) -> Formula:
    """A formula whose answer is yes or no."""
    return _parse(text, ColumnNames(columns), locale, is_condition=True)


def _parse(text: str, names: ColumnNames, locale: Locale, is_condition: bool) -> Formula:
    """A comma between digits, as in max(x-1,5), is read in whichever way makes a formula."""
    if len(text) > MAX_LENGTH:
        message = _("A formula can have {most} characters at most. Split it over two columns.")
        raise FormulaError(message.format(most=MAX_LENGTH), MAX_LENGTH, len(text))
    joined, apart = (Scanner(text, names, locale, way).tokens() for way in (False, True))
    has_semicolons = any(
        token.kind is TokenKind.SYMBOL and text[token.start : token.end] in (";", "；", "؛")
        for token in joined
    )

    def read(tokens: list[Token]) -> Formula:
        return _FormulaParser(text, tokens, names, locale).whole(is_condition)

    if joined == apart or has_semicolons:
        return read(joined)
    readings = []
    for tokens in [joined] if _splits_a_number(apart) else [apart, joined]:
        with suppress(FormulaError):
            readings.append(read(tokens))
    if len(set(readings)) > 1 and (locale.decimal == "," or _spaces_its_commas(text, joined)):
        number = next(token for token in joined if token not in apart)
        message = _("“{text}” could be one number or two. Write ({text}) or {two}.")
        two = number.text.replace(",", "; ")
        raise FormulaError(message.format(text=number.text, two=two), number.start, number.end)
    return readings[0] if readings else read(joined if locale.decimal == "," else apart)


def _splits_a_number(tokens: list[Token]) -> bool:
    """The 000 of 300,000 is no argument."""
    return any(
        before.text == "," and before.end == token.start and re.match(r"0\d", token.text)
        for before, token in pairwise(tokens)
    )


def _spaces_its_commas(text: str, tokens: list[Token]) -> bool:
    return any(token.text == "," and text[token.end : token.end + 1] == " " for token in tokens)


class _FormulaParser:
    def __init__(self, text: str, tokens: list[Token], names: ColumnNames, locale: Locale) -> None:
        self._text, self._names = text, names
        self._waiting = tokens[::-1]
        self._checker = Checker(text, names, locale)
        self._nesting = -1

    def whole(self, is_condition: bool) -> Formula:
        self._take("=")
        if self._next.kind is TokenKind.END:
            raise self._error(_("The formula is empty."), self._next)
        part = self._expression()
        if self._next.kind is not TokenKind.END:
            raise self._unexpected()
        if is_condition:
            self._checker.require_condition(part)
        return part.formula

    @property
    def _next(self) -> Token:
        return self._waiting[-1]

    @property
    def _symbol(self) -> str:
        return self._next.text if self._next.kind is TokenKind.SYMBOL else ""

    def _take(self, symbol: str) -> Token | None:
        return self._waiting.pop() if self._symbol == symbol else None

    def _expression(self, weakest: int = 0) -> Part:
        """As far as the operators bind at least this tightly."""
        left = self._operand()
        compared = None  # the right side of a comparison, which 1 < x < 5 uses again
        while self._symbol != "not" and PRECEDENCE.get(self._symbol, -1) >= weakest:
            name = self._waiting.pop().text
            if name == "^":  # 2^3^2 is 2^9
                right = self._nested(PRECEDENCE[name])
            else:
                right = self._expression(PRECEDENCE[name] + 1)
            if compared and name in COMPARISONS:
                left = self._joined("and", left, self._joined(name, compared, right))
            else:
                left = self._joined(name, left, right)
            compared = right if name in COMPARISONS else None
        return left

    def _nested(self, weakest: int = 0) -> Part:
        self._nesting += 1
        if self._nesting >= MAX_NESTING:
            message = _("A formula can be nested {most} deep at most. Split it over two columns.")
            raise self._error(message, self._next, most=MAX_NESTING)
        part = self._expression(weakest)
        self._nesting -= 1
        return part

    def _joined(self, name: str, left: Part, right: Part) -> Part:
        return self._checker.call(name, [left, right], left.start, right.end)

    def _operand(self) -> Part:
        part = self._bare_operand()
        if sign := self._take("%"):
            hundred = Part(Constant(Cell(100.0)), Kind.NUMBER, sign.start, sign.end)
            return self._joined("/", part, hundred)
        return part

    def _bare_operand(self) -> Part:
        symbol, token = self._symbol, self._waiting.pop()
        match token.kind:
            case TokenKind.CONSTANT:
                return Part(Constant(token.cell), kind_of(token.cell), token.start, token.end)
            case TokenKind.NAME:
                return self._named(token)
            case TokenKind.FUNCTION:
                return self._call(self._function_name(token), token)
            case TokenKind.END:
                raise self._error(_("The formula ends too soon: a value is missing."), token)
        if symbol in ("and", "or") and self._symbol == "(":  # as spreadsheets write them
            return self._call(symbol, token)
        if symbol == "(":
            return replace(self._nested(), start=token.start, end=self._closing(token).end)
        if symbol not in ("+", "-", "not", "√"):
            raise self._error(_("A value is missing before “{text}”."), token)
        part = self._nested(PRECEDENCE["not" if symbol == "not" else "negate"])
        if symbol == "+":
            return part
        name = {"-": "negate", "√": "sqrt"}.get(symbol, symbol)
        return self._checker.call(name, [part], token.start, part.end)

    def _call(self, name: str, token: Token) -> Part:
        opening, parts = self._waiting.pop(), []
        if self._symbol != ")":
            parts.append(self._nested())
            while self._take(","):
                parts.append(self._nested())
        end = self._closing(opening).end
        while name in ("and", "or") and len(parts) > 2:
            parts[:2] = [self._joined(name, *parts[:2])]
        return self._checker.call(name, parts, token.start, end)

    def _closing(self, opening: Token) -> Token:
        if self._next.kind is TokenKind.END:
            raise self._error(_("This bracket is never closed."), opening)
        if closing := self._take(")"):
            return closing
        raise self._unexpected()

    def _function_name(self, token: Token) -> str:
        name = OTHER_NAMES.get(folded(token.text), folded(token.text))
        if name in FUNCTIONS or name in PRECEDENCE:
            return name
        if name == "log":
            message = _("“{text}” means different things in different programs. Use ln or log10.")
            raise self._error(message, token)
        if meant := nearest(name, FUNCTIONS):
            message = _("There is no function “{text}”. Did you mean {name}?")
            raise self._error(message, token, name=meant)
        raise self._error(_("There is no function “{text}”."), token)

    def _named(self, token: Token) -> Part:
        columns, word = self._names.matches(token.text), folded(token.text)
        if len(columns) == 1:
            return Part(Reference(columns[0].id), columns[0].kind, token.start, token.end)
        if columns:
            message = _("“{text}” could be any of these columns: {names}.")
            names = ", ".join(self._names.written(column.id) for column in columns)
            raise self._error(message, token, names=names)
        if word in ("pi", "π"):
            return self._checker.call("pi", [], token.start, token.end)
        if word in _TRUTHS:
            return Part(Constant(Cell(_TRUTHS[word])), Kind.NUMBER, token.start, token.end)
        raise self._unknown_name(token)

    def _unknown_name(self, token: Token) -> FormulaError:
        while self._next.kind is TokenKind.NAME:  # the rest of a name with spaces in it
            end = self._waiting.pop().end
            token = replace(token, text=self._text[token.start : end], end=end)
        columns = self._names.columns.values()
        is_compared = plain_form(self._text[: token.start]).rstrip().endswith(("=", "<>", "≠", ","))
        if is_compared and any(token.text in column.texts for column in columns):
            message = _('There is no column “{name}”. For the text, write "{name}" in quotes.')
            return self._error(message, token, name=token.text)
        by_symbol = {column.symbol: column.id for column in columns}
        if meant := nearest(token.text, by_symbol):
            message = _("There is no column “{name}”. Did you mean {other}?")
            other = self._names.written(by_symbol[meant])
            return self._error(message, token, name=token.text, other=other)
        if folded(token.text) in FUNCTIONS:
            message = _("“{text}” is a function. Put its argument in brackets: {text}(x).")
            return self._error(message, token)
        return self._error(_("There is no column “{name}”."), token, name=token.text)

    def _unexpected(self) -> FormulaError:
        messages = {
            ")": _("This bracket closes nothing."),
            ",": _("“{text}” separates the arguments of a function. Write decimals with a point."),
        }
        missing = _("An operator such as * or + is missing before “{text}”.")
        return self._error(messages.get(self._symbol, missing), self._next)

    def _error(self, message: str, token: Token, **fields: object) -> FormulaError:
        text = self._text[token.start : token.end]
        return FormulaError(message.format(text=text, **fields), token.start, token.end)
