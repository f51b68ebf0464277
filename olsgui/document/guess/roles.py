"""What a column's name says that it is: a price, a time, an id, an error and so on."""

import re
import unicodedata
from functools import cache, lru_cache

from olsgui.document.column import Column
from olsgui.document.guess.vocabulary import VOCABULARY
from olsgui.document.guess.vocabulary import Role as Role

_CAMEL_CASE_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LATIN_ACCENT = re.compile("[\u0300-\u036f]")


def has_role(column: Column, *roles: Role) -> bool:
    return not roles_of(column.symbol).isdisjoint(roles)


@lru_cache(maxsize=4096)
def roles_of(symbol: str) -> frozenset[Role]:
    """`symbol` is a column's name without its unit."""
    if re.fullmatch(r"t(?: ?/ ?\w+)?", symbol):  # a capital T is a temperature or a period
        return frozenset({Role.TIME})
    name = _as_words(symbol)
    holds = f"^ {name} $".__contains__
    return frozenset(
        role
        for role, terms in VOCABULARY.items()
        if any(map(holds, _pieces(role))) or (terms.regex and re.search(terms.regex, name))
    )


def _as_words(symbol: str) -> str:
    """In lower case, without accents, and with one space between words: "preco per m2"."""
    text = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", symbol))
    text = _CAMEL_CASE_HUMP.sub(" ", unicodedata.normalize("NFC", text)).casefold()
    text = re.sub(r"([#±])", r" \1 ", text.replace("ı", "i").replace("/", " per "))
    return " ".join(re.findall(r"(?:[^\W_]|[#±°\u0900-\u0e7f])+", text))


@cache
def _pieces(role: Role) -> list[str]:
    """What to look for in a name that is written as "^ preco per m2 $"."""
    terms = VOCABULARY[role]
    return [
        before + term.strip() + after
        for before, listed, after in (
            ("^ ", terms.whole_name, " $"),
            ("^ ", terms.first_word, " "),
            (" ", terms.last_word, " $"),
            (" ", terms.any_word, " "),
            (" ", terms.word_start, ""),
            ("", terms.word_end, " "),
            ("", terms.anywhere, ""),
        )
        if listed
        for term in listed.split(",")
    ]
