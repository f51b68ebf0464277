"""Raw columns as numbers, dates or text, with what had to be guessed on the way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from olsgui.document.cells import Locale
from olsgui.document.column import Column, Kind
from olsgui.document.doubt import Doubt, Interpretation
from olsgui.document.table import unused_name
from olsgui.formats import Progress
from olsgui.formats.reading import conventions
from olsgui.formats.reading.columns import Draft
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.types import ReadOptions, quoted
from olsgui.i18n import _
from olsgui.model.types import Ints


@dataclass(frozen=True, eq=False)
class Values:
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
) -> Values:
    """A name gains the unit that its cells share. `lines` has each row's line in the file."""
    drafts: list[Draft] = []
    for raw, name in zip(raws, names, strict=True):
        progress(0.5 * len(drafts) / len(raws))
        drafts.append(Draft(raw, name))
    decimal = conventions.decimal_mark(drafts, options, locale)
    is_flipped = decimal.doubt and "decimal" in options.overruled
    mark = {".": ",", ",": "."}[decimal.value] if is_flipped else decimal.value
    order = conventions.date_order(drafts, replace(options, decimal=mark), locale)
    day_first = order.value != bool(order.doubt and "day-first" in options.overruled)
    columns: list[Column] = []
    taken = set(names)
    for draft, name in zip(drafts, names, strict=True):
        progress(0.5 + 0.5 * len(columns) / len(raws))
        unit = draft.kind is Kind.NUMBER and draft.numbers.unit_as_written
        if unit and not Column.blank(name, 0).unit and not name.endswith(f" {unit}"):
            taken.add(name := unused_name(f"{name} ({unit})", taken))
        columns.append(draft.column(name, mark, day_first))

    ids = {draft: column.id for draft, column in zip(drafts, columns, strict=True)}
    found = {"decimal": decimal.doubt, "day-first": order.doubt}
    doubts = [_doubt(id, doubt, options, ids, lines) for id, doubt in found.items() if doubt]
    summary = []
    if mark == "," and any(d.numbers.votes()[","] or d.numbers.doubtful() for d in drafts):
        summary.append(_("decimal commas"))
    if any(draft.kind is Kind.DATE and draft.dates.doubtful() for draft in drafts):
        summary.append(_("day first") if day_first else _("month first"))
    return Values(columns, replace(options, decimal=mark, day_first=day_first), doubts, summary)


def _doubt(
    id: str, found: conventions.Doubt, options: ReadOptions, ids: dict[Draft, int], lines: Ints
) -> Doubt:
    raw = found.drafts[0].raw
    likelier, other = (
        Interpretation(
            _("On line {line}, {cell} was read as {meaning}.").format(
                line=lines[raw.first_row_of(found.code)],
                cell=quoted(raw.texts[found.code]),
                meaning=meaning,
            ),
            _("Read as {meaning}").format(meaning=meaning),
        )
        for meaning, _value in found.answers
    )
    columns = tuple(ids[draft] for draft in found.drafts)
    return Doubt.between(id, likelier, other, options.overruled, columns)
