"""What a piece of text looks like: a number, a date, a mark for a missing value or a word."""

import re
from enum import Enum
from functools import lru_cache

from olsgui.document.cells import CURRENCY, Locale, parse_date, parse_number

LOCALES = {".": Locale(".", ","), ",": Locale(",", ".")}
_MISSING_MARKS = (
    "na|n/a|n.a.|n.a|#n/a|#na|#nv|<na>|nan|-nan|nat|null|(null)|\\n|none|nil|missing|n.d.|n/d"
    "|k.a.|k. a.|?|.|..|...|…|-|--|---|–|—|−|－|:|无|暂无|なし"
)
MISSING = frozenset(_MISSING_MARKS.split("|"))
KNOWN_UNIT = re.compile(
    rf"{CURRENCY}|[%‰°℃℉㎡]|°[CF]|[kcmdµμn]?m[23²³]?|(?:in|ft|yd|mi)[23²³]?|sq\.? ?(?:ft|m)|qm|ha"
    r"|[kmµμ]?g|t|lbs?|oz|[mcd]?[lL]|[mµμn]?s|sec|min|h|hrs?|(?:hour|day|week|month|year|yr)s?"
    r"|[kM]?(?:Wh?|Hz|Pa|J|N|V)|hPa|mA|[kKM]|hp|mp[gh]|k?cal|mol|ppm|bar|psi|dB|[kKMGT]B|acres?"
    r"|万元?|平米|平方米|万円|坪"
)
_WITH_SUFFIX = re.compile(
    r"(.*?\d)\s?((?:[^\W\d_]|[°‰℃℉㎡€$£¥])(?:[^\W\d_]|[ ./·°]|(?<=[mtn])[23])*)"
)
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,20}(?:[.,][0-9]{1,30})?")
_SIGN = re.compile(rf"{CURRENCY}|[%％＄￥￡]")
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


class Form(Enum):
    BLANK = "blank"
    MISSING = "missing"
    NUMBER = "number"
    DATE = "date"
    WORD = "word"


VALUES = (Form.NUMBER, Form.DATE)


@lru_cache(maxsize=8192)
def form_of(text: str) -> Form:
    """What the text could be, in any locale and with any unit."""
    text = text.strip()
    if not text:
        return Form.BLANK
    if _PLAIN_NUMBER.fullmatch(text):
        return Form.NUMBER
    if text.casefold() in MISSING:
        return Form.MISSING
    if parse_date(text) or parse_date(text, Locale(day_first=True)):
        return Form.DATE
    return Form.NUMBER if marks_that_fit(split_unit(text)[0]) else Form.WORD


@lru_cache(maxsize=1024)
def marks_that_fit(text: str) -> tuple[str, ...]:
    """The decimal marks with which this is a number."""
    return tuple(mark for mark, locale in LOCALES.items() if parse_number(text, locale))


def split_unit(text: str) -> tuple[str, str]:
    """The start of the text, which `parse_number` may read, and the unit."""
    if marks_that_fit(text):
        sign = _SIGN.search(text)
        return text, sign[0] if sign else ""
    parts = _WITH_SUFFIX.fullmatch(text) if len(text) < 60 else None
    return (parts[1], parts[2]) if parts else (text, "")


def is_formula(text: str) -> bool:
    return text.startswith(_FORMULA_STARTS)


def unguarded(text: str) -> str:
    """Less the apostrophe that keeps text from being taken for a formula or a value."""
    if not text.startswith("'"):
        return text
    rest = text.lstrip("'")
    return text[1:] if is_formula(rest) or form_of(rest) not in (Form.WORD, Form.BLANK) else text
