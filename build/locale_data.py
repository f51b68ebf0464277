"""Writes resources/locale_data.json: the words of dates and amounts, from Unicode's CLDR.

Babel holds that data in 30 MB. The reader needs a few kilobytes of it.
"""

import json
import re
from collections import defaultdict
from pathlib import Path
from unicodedata import normalize

from babel import Locale
from babel.core import get_cldr_version, get_global
from babel.localedata import exists
from babel.numbers import get_territory_currencies

TARGET = Path(__file__).parent.parent / "resources" / "locale_data.json"
# Where two languages disagree on a word, and a column does not show which is meant, the first wins.
LANGUAGES = (
    "en en_GB en_IN es es_MX pt pt_PT de de_AT fr it nl sv da nb fi pl cs sk sl hu ro tr el ru uk "
    "bg sr_Latn hr id ms vi th hi ar he zh zh_Hant ja ko ca"
)
# Any other single letter is likelier a unit or a label than a scale.
SCALE_LETTERS = "kmb"


def key(word: str) -> str:
    return normalize("NFKC", word).casefold().strip(" .'\u200e\u200f")


def names(locale: Locale, field: str) -> dict[str, int]:
    """Without particles, such as the "de" of "de març", and without numbered months."""
    return {
        key(re.sub("^(de |d’)", "", name)): number
        for context in getattr(locale, field).values()
        for width in ("wide", "abbreviated")
        for number, name in context[width].items()
        if not re.search(r"\d", name)
    }


def scales(locale: Locale) -> dict[str, int]:
    """The power of ten that each word stands for."""
    found = {}
    for plurals in locale.compact_decimal_formats.values():
        for patterns in plurals.values():
            for size, pattern in patterns.items():
                parts = re.fullmatch(r"(0+)\s?([^\s;]+)", pattern.pattern.replace("'", ""))
                word = key(parts[2]) if parts else ""
                is_letter = len(word) == 1 and word.isascii() and word not in SCALE_LETTERS
                if parts and word.strip("0") and not is_letter and len(size) <= 13:
                    found[word] = len(size) - len(parts[1])
    return dict(sorted(found.items()))


def currencies(locales: list[Locale]) -> dict[str, list[str]]:
    """For each sign, the codes that it can stand for: in these languages, or at home."""
    codes = defaultdict(set)
    for territory, languages in get_global("territory_languages").items():
        official = [
            f"{name}_{territory}" for name, use in languages.items() if use["official_status"]
        ]
        home = [Locale.parse(name) for name in official if exists(name)]
        for code in get_territory_currencies(territory):
            signs = {locale.currency_symbols.get(code, code) for locale in [*locales, *home]}
            for sign in {code, *signs}:
                sign = normalize("NFKC", sign).strip(" .\u200b\u200e\u200f")
                if sign and not (len(sign) == 1 and sign.isascii() and sign.isalpha()):
                    codes[sign].add(code)
    return {sign: sorted(codes[sign]) for sign in sorted(codes)}


def main() -> None:
    locales = [Locale.parse(name) for name in LANGUAGES.split()]
    data = {
        "source": f"Unicode CLDR {get_cldr_version()}, © Unicode, Inc., Unicode License v3",
        "months": [names(locale, "months") for locale in locales],
        "weekdays": sorted({name for locale in locales for name in names(locale, "days")}),
        "scales": [scales(locale) for locale in locales],
        "currencies": currencies(locales),
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    TARGET.write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
