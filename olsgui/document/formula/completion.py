"""What could be typed at the cursor: columns, functions, and the texts that a column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from olsgui.document.cells import PLAIN, Cell, Locale
from olsgui.document.column import Column, Kind
from olsgui.document.formula.checking import with_separator
from olsgui.document.formula.functions import FUNCTIONS, OTHER_NAMES
from olsgui.document.formula.names import ColumnNames, folded, is_word_character
from olsgui.document.formula.scanner import QUOTES, Scanner, Token, TokenKind, plain_form, word_end
from olsgui.document.formula.tree import MAX_LENGTH, FormulaError
from olsgui.document.formula.writing import constant_text
from olsgui.i18n import _

_MOST_OFFERED = 50
_MOST_TEXTS_SEARCHED = 5000


@dataclass(frozen=True)
class Completion:
    """Choosing it puts `text` in place of the typed text from `start` to `end`."""

    label: str
    text: str
    start: int
    end: int
    help: str = ""


def completions(
    text: str, cursor: int, columns: Sequence[Column], locale: Locale = PLAIN
) -> list[Completion]:
    """Those that start with what is typed come first, and columns come before functions."""
    if len(text) > MAX_LENGTH:
        return []
    names, plain = ColumnNames(columns), plain_form(text)
    tokens, start = _tokens_before(text, cursor, names, locale)
    end = cursor
    if start < cursor:  # within brackets or quotes
        opening, typed = plain[start], text[start + 1 : cursor]
        closing = QUOTES.get(opening, "]`")
        if rest := re.compile(rf"[^\[\"]*?[{re.escape(closing)}]").match(plain, cursor):
            end = rest.end()
        if opening in QUOTES:
            return _best(typed, _texts(tokens, names, start, end))
        return _best(typed, _columns(names, start, end)) if opening in "[`" else []
    if tokens and tokens[-1].end == cursor and is_word_character(plain[cursor - 1]):
        start, end = tokens.pop().start, word_end(plain, cursor)
    typed = text[start:cursor]
    if tokens and tokens[-1].kind is TokenKind.NAME:  # the first words of a longer name
        start = tokens.pop().start
        if offers := _best(text[start:cursor], _columns(names, start, end)):
            return offers
        return _best(typed, _keywords(cursor - len(typed), end))
    if typed[:1].isdigit() and typed.replace(".", "").isdigit():
        return []
    if tokens and (tokens[-1].kind is TokenKind.CONSTANT or tokens[-1].text == ")"):
        return _best(typed, _keywords(start, end))
    offers = _texts(tokens, names, start, end) + _columns(names, start, end)
    for name, function in FUNCTIONS.items():
        label = with_separator(function.example, locale)
        call = f"{name}(" if function.most else f"{name}()"
        offers.append(Completion(label, call, start, end, _(function.help)))
    return _best(typed, offers)


def call_help(text: str, cursor: int, columns: Sequence[Column], locale: Locale = PLAIN) -> str:
    """A line on the function between whose brackets the cursor is, or nothing."""
    open_calls, before = [], ""
    for token in _tokens_before(text, min(cursor, MAX_LENGTH), ColumnNames(columns), locale)[0]:
        if token.kind is TokenKind.SYMBOL and token.text == "(":
            open_calls.append(FUNCTIONS.get(OTHER_NAMES.get(before, before)))
        elif token.kind is TokenKind.SYMBOL and token.text == ")":
            del open_calls[-1:]
        before = folded(token.text) if token.kind is TokenKind.FUNCTION else ""
    function = next(filter(None, reversed(open_calls)), None)
    if not function:
        return ""
    example = with_separator(function.example, locale)
    return _("{example}: {help}").format(example=example, help=_(function.help))


def _tokens_before(
    text: str, cursor: int, names: ColumnNames, locale: Locale
) -> tuple[list[Token], int]:
    """The whole tokens, and where any unfinished one starts."""
    while True:
        try:
            return Scanner(text[:cursor], names, locale, True).tokens()[:-1], cursor
        except FormulaError as error:
            cursor = error.start


def _keywords(start: int, end: int) -> list[Completion]:
    return [Completion(word, f"{word} ", start, end) for word in ("and", "or")]


def _columns(names: ColumnNames, start: int, end: int) -> list[Completion]:
    return [Completion(c.name, names.written(c.id), start, end) for c in names.columns.values()]


def _texts(tokens: list[Token], names: ColumnNames, start: int, end: int) -> list[Completion]:
    """Completions from the categories of the column that is being compared."""
    if len(tokens) < 2 or tokens[-1].text not in ("=", "<>"):
        return []
    columns = names.matches(tokens[-2].text)
    if not columns or columns[0].kind is not Kind.TEXT:
        return []
    texts = sorted(set(columns[0].compacted().texts[:_MOST_TEXTS_SEARCHED]), key=folded)
    return [Completion(text, constant_text(Cell(text=text)), start, end) for text in texts]


def _best(typed: str, offers: list[Completion]) -> list[Completion]:
    key = folded(typed) + " " * (typed.endswith(" ") and bool(typed.strip()))
    starting = [offer for offer in offers if folded(offer.label).startswith(key)]
    within = [o for o in offers if not o.help and folded(o.label).find(key) > 0]
    return (starting + within)[: _MOST_OFFERED if key else None]
