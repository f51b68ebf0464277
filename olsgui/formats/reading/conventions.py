"""The file's decimal mark and order of dates, and the question to ask where nothing shows them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from olsgui.document.cells import MONTHS, Locale, cell_text, date_text, parse_number
from olsgui.document.column import Kind
from olsgui.formats.reading.columns import Draft
from olsgui.formats.reading.forms import LOCALES, split_unit
from olsgui.formats.reading.types import ReadOptions

T = TypeVar("T", str, bool)

_OTHER_MARK = {".": ",", ",": "."}
_POINT_CURRENCIES = ("$", "US$", "£", "¥", "￥", "₹", "元", "円")
_SAMPLE = 500


@dataclass(frozen=True)
class Doubt:
    """The columns in doubt, and the first such cell with its two meanings, the likelier first."""

    drafts: list[Draft]
    code: int
    answers: tuple[tuple[str, str | bool], ...]


@dataclass(frozen=True)
class Verdict(Generic[T]):
    value: T
    doubt: Doubt | None = None


def decimal_mark(drafts: Sequence[Draft], options: ReadOptions, locale: Locale) -> Verdict[str]:
    if options.decimal:
        return Verdict(options.decimal)
    drafts = [draft for draft in drafts if draft.kind is Kind.NUMBER]
    votes = sum((draft.numbers.votes() for draft in drafts), Counter[str]())
    if len(votes) == 1:
        return Verdict(next(iter(votes)))
    usual = {",": ".", ";": ","}.get(options.separator or "", locale.decimal)
    if votes:
        usual = votes.most_common(1)[0][0]
    doubtful = [d for d in drafts if not d.numbers.votes() and d.numbers.doubtful()]
    if not doubtful:
        return Verdict(usual)
    first = doubtful[0]
    codes = first.numbers.doubtful()[:_SAMPLE]
    numbers = [split_unit(first.raw.texts[code])[0] for code in codes]
    likeliest, is_sure = _likeliest_mark(first, numbers, usual, options.separator, locale)
    if is_sure and not votes:
        return Verdict(likeliest)
    marks = (likeliest, _OTHER_MARK[likeliest])
    cells = ((parse_number(numbers[0], LOCALES[mark]), mark) for mark in marks)
    answers = tuple((cell_text(cell, locale), mark) for cell, mark in cells if cell)
    return Verdict(likeliest, Doubt(doubtful, codes[0], answers))


def _likeliest_mark(
    draft: Draft, numbers: list[str], usual: str, separator: str | None, locale: Locale
) -> tuple[str, bool]:
    """For numbers that all look like 1,250 or 1.250: the decimal mark, and whether it is sure."""
    seen = "," if "," in numbers[0] else "."
    endings = {re.sub(r"\D", "", number)[-3:] for number in numbers}
    is_round = all(ending.endswith("0") for ending in endings)
    beside_hundreds = draft.numbers.has_bare_hundreds()
    if draft.numbers.unit in _POINT_CURRENCIES and "." in (usual, _OTHER_MARK[seen]):
        return ".", True
    if separator == ",":
        return ".", seen == "." or endings == {"000"} or beside_hundreds
    if seen == usual:
        if separator == ";" and is_round and locale.decimal != seen:
            return (_OTHER_MARK[seen] if beside_hundreds else seen), False
        return seen, True
    if seen == "." and not (is_round or beside_hundreds) and locale.decimal == ".":
        return ".", False
    return usual, False


def date_order(drafts: Sequence[Draft], options: ReadOptions, locale: Locale) -> Verdict[bool]:
    if options.day_first is not None:
        return Verdict(options.day_first)
    drafts = [draft for draft in drafts if draft.kind is Kind.DATE]
    votes = sum((draft.dates.votes() for draft in drafts), Counter[bool]())
    if len(votes) == 1:
        return Verdict(next(iter(votes)))
    likeliest = locale.day_first or options.decimal == ","
    doubtful = [d for d in drafts if not d.dates.votes() and d.dates.doubtful()]
    if not doubtful:
        return Verdict(likeliest)
    first = doubtful[0]
    code = first.dates.doubtful()[0]
    if re.match(r"\d+\.", first.raw.texts[code]):  # nobody writes month.day.year
        return Verdict(True)
    answers = tuple(
        (_in_words(first.dates.read(order)[code]), order) for order in (likeliest, not likeliest)
    )
    return Verdict(likeliest, Doubt(doubtful, code, answers))


def _in_words(days: float) -> str:
    year, month, day = map(int, date_text(days)[:10].split("-"))
    return f"{day} {MONTHS[month - 1]} {year}"
