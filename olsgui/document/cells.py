"""One cell of the table, and how typed text becomes one."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from math import isfinite, isnan, nan

EPOCH = datetime(1970, 1, 1)
_DIGITS_A_FLOAT_KEEPS = 15
_LONGEST_NUMBER = 120

CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫฿₴₦₱元円]|USD|EUR|GBP|CHF|CNY|RMB|JPY|kr\.?|zł|Kč)"
_PLAIN_FORMS = str.maketrans(
    "０１２３４５６７８９．，＋－／％＄￥￡−–⁄’\u00a0\u202f\u2009",
    "0123456789.,+-/%$¥£--/'   ",
)
_DECORATED = re.compile(rf"([-+]?) ?(?:{CURRENCY} ?)?([-+]?)(.+?) ?(?:{CURRENCY}|%)?")
_FRACTION = re.compile(r"(?:([0-9]+) +)?([0-9]+) ?/ ?([0-9]+)")
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_MONTH_NUMBERS = {
    name[:length].lower(): number for number, name in enumerate(MONTHS, 1) for length in (3, 4, 9)
}
_CLOCK = (
    r"(?:(?:,? |T)(?P<hour>\d{1,2}):?(?P<minute>\d\d)(?::?(?P<second>\d\d)(?:\.\d+)?)?"
    r" ?(?P<half>[AaPp][Mm])?(?:Z| UTC|[-+]00:?00)?)?"
)
_DATES = tuple(
    re.compile(form + _CLOCK, re.ASCII)
    for form in (
        r"(?P<year>\d{4})([-/.]) ?(?P<month>\d\d?)\2 ?(?P<day>\d\d?)",
        r"(?P<first>\d\d?)([-/.]) ?(?P<next>\d\d?)\2 ?(?P<year>\d{4})",
        r"(?P<first>\d\d?)/(?P<next>\d\d?)/(?P<year>\d\d)",
        r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)",
        r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[- ](?P<month>[A-Za-z]{3,9})[.,]?[- ]"
        r"(?P<year>\d{4}|\d\d)",
        r"(?P<month>[A-Za-z]{3,9})\.?[- ](?:(?P<day>\d\d?)(?:st|nd|rd|th)?,? )?(?P<year>\d{4})",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)(?=T)",
        r"(?P<year>\d{4})年(?P<month>\d\d?)月(?:(?P<day>\d\d?)日)?",
        r"(?P<year>(?:19|20)\d\d)-(?P<month>\d\d)$",
    )
)
_FIRST_SHORT_YEAR = 1950


@dataclass(frozen=True)
class Locale:
    """How the user writes numbers and dates."""

    decimal: str = "."
    group: str = ","
    day_first: bool = False


PLAIN = Locale()


@dataclass(frozen=True)
class Cell:
    """A blank (neither field), a word (text only), or a number or date (a value).

    A number also has text where the float alone would lose something: a fraction (1/3), more than
    15 digits, or leading zeros (007). That text is in the form that `Fraction` reads.
    A date's value is in days since 1970-01-01.
    """

    value: float = nan
    text: str = ""
    is_date: bool = False

    @property
    def has_value(self) -> bool:
        return not isnan(self.value)

    @property
    def is_blank(self) -> bool:
        return not (self.has_value or self.text)

    @property
    def fraction(self) -> Fraction:
        if self.is_date:
            return Fraction(round(self.value * 86_400), 86_400)
        return Fraction(self.text) if self.text else as_typed(self.value)


@lru_cache(maxsize=16_384)  # a small table is solved again, in fractions, at each edit
def as_typed(value: float) -> Fraction:
    """The shortest decimal that gives this float: 0.1 is 1/10."""
    return Fraction(*Decimal(repr(float(value))).as_integer_ratio())


def parse_cell(text: str, locale: Locale = PLAIN) -> Cell:
    """What typing this gives. Whatever is no number or date is kept as a word."""
    text = text.strip()
    return parse_number(text, locale) or parse_date(text, locale) or Cell(text=text)


def parse_number(text: str, locale: Locale = PLAIN) -> Cell | None:
    """Read 1,250.5, $250,000, (40), 12%, 1e-3 or 1/3. A misplaced group mark gives None."""
    text = text.translate(_PLAIN_FORMS).strip()
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    parts = _DECORATED.fullmatch(text) if len(text) <= _LONGEST_NUMBER else None
    if not parts or (parts[1] and parts[2]):
        return None
    sign = "-" if "-" in (parts[1], parts[2]) else ""
    if fraction := _FRACTION.fullmatch(parts[3]):
        whole, top, bottom = (int(part or 0) for part in fraction.groups())
        if bottom == 0:
            return None
        written = f"{sign}{whole * bottom + top}/{bottom}"
        return Cell(float(Fraction(written)), written)
    digits = _decimal_pattern(locale).fullmatch(parts[3])
    if not digits or not (digits["whole"] or digits["part"]):
        return None
    whole_digits = re.sub(r"\D", "", digits["whole"] or "0")
    decimals = "." + digits["part"] if digits["part"] else ""
    written = f"{sign}{whole_digits}{decimals}{digits['power'] or ''}"
    value = float(written) + 0.0
    if not isfinite(value):
        return None
    padded = len(whole_digits) > 1 and whole_digits[0] == "0"
    long = len(written) > _DIGITS_A_FLOAT_KEEPS and Decimal(written) != Decimal(repr(value))
    return Cell(value, written if padded or long else "")


@cache
def _decimal_pattern(locale: Locale) -> re.Pattern[str]:
    group = locale.group.translate(_PLAIN_FORMS)
    marks = re.escape(f" '{group}")
    points = re.escape(locale.decimal + ("" if group == "." else "."))
    grouped = (
        rf"[1-9]\d{{0,2}}(?P<mark>[{marks}])(?:\d{{3}}(?P=mark))*\d{{3}}"
        + (r"|[1-9]\d?(?:,\d\d)+,\d{3}" if group == "," else "")  # lakhs and crores
    )
    return re.compile(
        rf"(?P<whole>{grouped}|\d*)(?:[{points}](?P<part>\d*))?(?P<power>[eE][-+]?\d{{1,3}})?",
        re.ASCII,
    )


def parse_date(text: str, locale: Locale = PLAIN) -> Cell | None:
    """Read 2024-03-31, 31 Mar 2024, or 31/03/2024 in the locale's order, with an optional time."""
    text = text.strip()
    match = next(filter(None, (form.fullmatch(text) for form in _DATES)), None)
    if not match:
        return None
    parts = match.groupdict()
    month, day = parts.get("month", ""), parts.get("day") or "1"
    if "first" in parts:
        month, day = (parts["first"], parts["next"])[:: -1 if locale.day_first else 1]
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
    hour, minute, second = (int(parts[name] or 0) for name in ("hour", "minute", "second"))
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].lower() == "pm")
    try:
        month_number = _MONTH_NUMBERS.get(month.lower()) or int(month)
        moment = datetime(year, month_number, int(day), hour, minute, second)
    except ValueError:
        return None
    return Cell((moment - EPOCH) / timedelta(days=1), is_date=True)


FIRST_DAY, LAST_DAY = (datetime.min - EPOCH).days, (datetime.max - EPOCH).days


def date_text(days: float) -> str:
    """The ISO form, with the time unless it is midnight."""
    seconds = round(min(max(days, FIRST_DAY), LAST_DAY + 86_399 / 86_400) * 86_400)
    return (EPOCH + timedelta(seconds=seconds)).isoformat(" ").removesuffix(" 00:00:00")


def cell_text(cell: Cell, locale: Locale = PLAIN) -> str:
    """The cell in full, such that typing it gives the same cell again."""
    if not cell.has_value:
        return cell.text
    if cell.is_date:
        return date_text(cell.value)
    return (cell.text or repr(cell.value).removesuffix(".0")).replace(".", locale.decimal)
