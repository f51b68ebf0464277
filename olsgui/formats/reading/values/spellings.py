"""Spellings of one category that differ only in case, spaces or the like, or as M and Male do."""

import re
from collections import Counter
from collections.abc import Mapping
from unicodedata import normalize

from olsgui.formats.reading.types import quoted
from olsgui.formats.reading.values.doubts import ColumnDoubts
from olsgui.i18n import _

MOST_CATEGORIES = 5000
_FEW = 20
_NO_DIFFERENCE = re.compile(r"(?<!\d)[\s.]+(?!\d)|(?<=\d)[\s.]+(?!\d)|(?<=[^\W\d])[\s.]+")
_GENOTYPE = re.compile(r"(?:([a-z])/?\1)+")  # AA, Aa and aa are three
_INITIALS = {"male": "m", "female": "f", "yes": "y", "no": "n"}


def usual_spellings(
    counts: Mapping[str, int], existing: Mapping[str, int], doubts: ColumnDoubts
) -> dict[str, str]:
    """What to write for each rarer spelling. `existing` counts those already in the column."""
    everything = Counter(existing) + Counter(counts)
    if len(everything) > max(_FEW, everything.total() / 2):  # names or titles, not categories
        return {}
    usual: dict[str, str] = {}
    changes = {}
    for text in sorted(everything, key=lambda t: (existing.get(t, 0), everything[t]), reverse=True):
        key = _NO_DIFFERENCE.sub("", normalize("NFKC", text))
        key = key if _GENOTYPE.fullmatch(key.casefold()) else key.casefold()
        key = _INITIALS.get(key, key)
        if key and usual.setdefault(key, text) != text and text in counts and text not in existing:
            changes[text] = usual[key]
    if not changes:
        return {}
    rare = next(iter(changes))
    are_one = doubts.choose(
        "spellings",
        True,
        (
            _("In {column}, spellings such as {rare} and {usual} were read as one group."),
            _("Merge them"),
        ),
        (
            _("In {column}, spellings such as {rare} and {usual} are separate groups."),
            _("Keep them apart"),
        ),
        rare=quoted(rare),
        usual=quoted(changes[rare]),
    )
    return changes if are_one else {}
