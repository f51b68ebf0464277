"""Raw columns as numbers, dates or text, with what had to be guessed on the way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from olsgui.document.cells import Locale, cell_text, moment_of
from olsgui.document.cells.numbers import parse_quantity
from olsgui.document.column import Column, Kind, with_unit
from olsgui.document.convention import DAY_FIRST, MONTH_FIRST
from olsgui.document.doubt import Doubt, Interpretation
from olsgui.document.table import unused_name
from olsgui.formats import Progress
from olsgui.formats.reading.forms import LOCALES
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.types import ReadOptions, quoted
from olsgui.formats.reading.values.columns import ColumnDraft
from olsgui.formats.reading.values.conventions import (
    OTHER_MARK,
    Convention,
    date_order,
    decimal_mark,
)
from olsgui.formats.reading.values.doubts import ColumnDoubts
from olsgui.formats.reading.values.missing import without_missing_codes
from olsgui.formats.reading.values.styles import convention_of
from olsgui.i18n import N_, _
from olsgui.model.types import Ints

_DAYS = (
    *(N_("{day} January"), N_("{day} February"), N_("{day} March"), N_("{day} April")),
    *(N_("{day} May"), N_("{day} June"), N_("{day} July"), N_("{day} August")),
    *(N_("{day} September"), N_("{day} October"), N_("{day} November"), N_("{day} December")),
)


@dataclass(frozen=True, eq=False)
class ParsedColumns:
    columns: list[Column]
    options: ReadOptions  # with the decimal mark and the order of dates that were used
    doubts: list[Doubt]
    summary: list[str]  # short phrases, such as "decimal commas"


def read_values(
    raws: Sequence[RawColumn],
    names: Sequence[str],
    lines: Ints,
    options: ReadOptions,
    locale: Locale,
    progress: Progress,
) -> ParsedColumns:
    """A name gains the unit that its cells share. `lines` has each row's line in the file."""
    drafts: list[ColumnDraft] = []
    for number, (raw, name) in enumerate(zip(raws, names, strict=True), 1):
        progress(0.5 * len(drafts) / len(raws))
        drafts.append(ColumnDraft(raw, ColumnDoubts(name, number, options.overruled)))
    values = read_drafts(drafts, lambda row: int(lines[row]), options, locale, progress)
    taken, columns = set(names), []
    for column, draft, name in zip(values.columns, drafts, names, strict=True):
        if (full := with_unit(name, draft.unit)) != name:
            taken.add(name := unused_name(full, taken))
        columns.append(column.named(name))
    return replace(values, columns=columns)


def read_drafts(
    drafts: Sequence[ColumnDraft],
    line_of: Callable[[int], int],
    options: ReadOptions,
    locale: Locale,
    progress: Progress,
) -> ParsedColumns:
    """Make nameless columns, with the decimal mark and date order that the drafts share."""
    decimal = decimal_mark(drafts, options, locale)
    is_overruled = bool(decimal.doubtful) and "decimal" in options.overruled
    mark = OTHER_MARK[decimal.value] if is_overruled else decimal.value
    usual = OTHER_MARK[decimal.value] if decimal.is_local else mark
    order = date_order(drafts, replace(options, decimal=usual), locale)
    day_first = order.value != (bool(order.doubtful) and "day-first" in options.overruled)
    columns: list[Column] = []
    for draft in drafts:
        progress(0.5 + 0.5 * len(columns) / len(drafts))
        own_mark = mark if draft in decimal.doubtful else usual
        is_chosen = (is_overruled and draft in decimal.doubtful) or (
            day_first != order.value and draft in order.doubtful
        )
        shown = convention_of(draft, own_mark, day_first, is_chosen)
        if draft.target is None and shown.style == (MONTH_FIRST if locale.day_first else DAY_FIRST):
            shown = replace(shown, is_sure=False)  # the user need not type as the file's author did
        columns.append(draft.column(own_mark, day_first, shown))

    ids = {draft: column.id for draft, column in zip(drafts, columns, strict=True)}
    doubts = []
    for id, convention, readings in (
        ("decimal", decimal, decimal.doubtful and _as_numbers(decimal, locale)),
        ("day-first", order, order.doubtful and _as_dates(order)),
    ):
        if readings:
            concerned = tuple(ids[draft] for draft in convention.doubtful)
            both = _interpretations(convention.doubtful[0], *readings, line_of)
            doubts.append(Doubt.between(id, *both, options.overruled, concerned))
    doubts += [replace(doubt, columns=(ids[d],)) for d in drafts for doubt in d.doubts.raised]
    names = [draft.doubts.name for draft in drafts]
    columns, suspected = without_missing_codes(columns, names, options.overruled)

    summary = []
    if usual == "," and any(d.numbers.votes()[","] or d.numbers.doubtful() for d in drafts):
        summary.append(_("decimal commas"))
    if any(draft.kind is Kind.DATE and draft.dates.doubtful() for draft in drafts):
        summary.append(_("day first") if day_first else _("month first"))
    summary += dict.fromkeys(phrase for draft in drafts for phrase in draft.doubts.summary)
    used = replace(options, decimal=None if decimal.is_local else mark, day_first=day_first)
    return ParsedColumns(columns, used, doubts + suspected, summary)


def _as_numbers(decimal: Convention[str], locale: Locale) -> tuple[int, list[str]]:
    """The first doubtful cell's code, and its two meanings with the likelier first."""
    draft = decimal.doubtful[0]
    code = draft.numbers.doubtful()[0]
    marks = (decimal.value, OTHER_MARK[decimal.value])
    found = (parse_quantity(draft.raw.texts[code], LOCALES[mark]) for mark in marks)
    return code, [cell_text(each.number, locale) if each else "?" for each in found]


def _as_dates(order: Convention[bool]) -> tuple[int, list[str]]:
    dates = order.doubtful[0].dates
    code = dates.doubtful()[0]
    days = (moment_of(dates.trial(each)[code]) for each in (order.value, not order.value))
    return code, [_(_DAYS[day.month - 1]).format(day=day.day) for day in days]


def _interpretations(
    draft: ColumnDraft, code: int, meanings: list[str], line_of: Callable[[int], int]
) -> tuple[Interpretation, Interpretation]:
    raw, sentence = draft.raw, _("On line {line}, {cell} was read as {meaning}.")
    if draft.target is not None and len(raw.codes) == 1:
        sentence = _("In {column}, {cell} was read as {meaning}.")
    where = {"line": line_of(raw.first_row_of(code)), "cell": quoted(raw.texts[code])}
    likelier, other = (
        Interpretation(
            sentence.format(meaning=meaning, column=quoted(draft.doubts.name), **where),
            _("Read as {meaning}").format(meaning=meaning),
        )
        for meaning in meanings
    )
    return likelier, other
