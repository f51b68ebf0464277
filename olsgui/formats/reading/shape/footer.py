"""The footnotes under the data, and the notes that say which lines were left out."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from olsgui.formats.reading.forms import VALUES, Form, form_of
from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.types import quoted
from olsgui.i18n import ngettext
from olsgui.model.types import Ints

_MOST_FOOTNOTES = 60
_FOOTNOTE = re.compile(
    r"(?i)[*†‡©※]+ ?\w|# |\(?\d\) |\[\d\] |_{3}|\(\d+ rows?\)"
    r"|(?:sources?|notes?|quelle|stand|fuente|fonte|来源|数据来源|注|资料来源|出典|資料) ?[:：]"
)


def split_footnotes(columns: Sequence[RawColumn], filled: Ints) -> tuple[Ints, list[str]]:
    """Of the rows that hold anything: those that are data, and the text of the rest."""
    has_values = [holds_values(column, filled) for column in columns]
    if not any(has_values):
        return filled, []
    end, lines = len(filled), {}
    for place in range(len(filled) - 1, max(len(filled) - _MOST_FOOTNOTES, 0), -1):
        cells = [column.text_at(filled[place]) for column in columns]
        first = next(index for index, cell in enumerate(cells) if cell)
        is_marked = bool(_FOOTNOTE.match(cells[first]))
        has_value = any(form_of(cell) in VALUES for cell in cells)
        # A sentence that was split at its spaces has words where the values belong.
        forms = [form_of(cell) for cell in compress(cells, has_values)]
        is_prose = forms.count(Form.WORD) > max(sum(form in VALUES for form in forms), 1)
        if has_value and not ((is_marked or is_prose) and has_values[first]):
            break
        lines[place] = " ".join(filter(None, cells))
        is_apart = filled[place] - filled[place - 1] > 1
        is_sentence = has_values[first] and cells[first].count(" ") >= 2
        if is_marked or is_sentence or (is_apart and form_of(cells[first]) is Form.WORD):
            end = place
    return filled[:end], [lines[place] for place in range(end, len(filled))]


def holds_values(column: RawColumn, filled: Ints) -> bool:
    """Judged by the first rows, as far as any empty line after the second."""
    rows = filled[:20]
    gaps = np.flatnonzero(np.diff(rows[1:]) > 1)
    rows = rows[: gaps[0] + 2] if len(gaps) else rows
    forms = np.array([form_of(column.text_at(row)) in VALUES for row in rows], bool)
    return 2 * int(forms.sum()) >= max(int(column.filled(rows).sum()), 1)


def set_aside_notes(titles: list[str], footnotes: list[str]) -> list[str]:
    above = ngettext(
        "Left out a line above the table: {first}.",
        "Left out {count} lines above the table, from {first} on.",
        len(titles),
    )
    below = ngettext(
        "Left out a line below the table: {first}.",
        "Left out {count} lines below the table, from {first} on.",
        len(footnotes),
    )
    return [
        text.format(count=len(lines), first=quoted(lines[0]))
        for text, lines in ((above, titles), (below, footnotes))
        if lines
    ]
