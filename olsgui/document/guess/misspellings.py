"""Words of a column that are probably slips for a commoner one: Nroth for North."""

import re
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from olsgui.document.column import Column
from olsgui.document.formula.names import folded

MOST_GROUPS = 2000  # with more, the words are labels rather than categories
_SHORTEST_WORD = 4  # shorter ones, such as the A of "Grade A", differ by a letter on purpose
_FIRST_IDEOGRAPH = "\u2e80"  # from here on, another character makes another word
_RARE_SHARE = 0.02
_MOST_COMPARED = 200
_CODE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]")  # PosN and PosA differ by a letter on purpose


def word_counts(column: Column) -> dict[str, int]:
    """How often each word occurs, commonest first. Empty past `MOST_GROUPS` words."""
    if column.codes is None:
        return {}
    tallies = np.bincount(column.codes[column.has_word])
    counts: dict[str, int] = {}
    for code in map(int, np.flatnonzero(tallies)):
        counts[column.texts[code]] = counts.get(column.texts[code], 0) + int(tallies[code])
        if len(counts) > MOST_GROUPS:
            return {}
    return dict(sorted(counts.items(), key=lambda item: -item[1]))


def misspellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Each likely slip, with the commoner word that was meant."""
    common = [w for w in sorted(counts, key=lambda w: -counts[w])[:_MOST_COMPARED] if counts[w] > 1]
    found = {}
    for word, count in counts.items():
        rivals = {other: counts[other] for other in common if counts[other] > count}
        if meant := meant_word(word, rivals, count):
            found[word] = meant
    return found


def meant_word(word: str, counts: Mapping[str, int], count: int = 1) -> str | None:
    """The commonest of the counted words for which this one, seen `count` times, is a slip."""
    key = _key(word)
    for other in sorted(counts, key=lambda other: -counts[other])[:_MOST_COMPARED]:
        if other == word or counts[other] < count:
            continue
        if key == _key(other):
            return other
        is_rare = count == 1 or count <= _RARE_SHARE * counts[other]
        if is_rare and _is_slip(key, _key(other), counts[other] > 1 and not _CODE.search(other)):
            return other
    return None


@lru_cache(maxsize=2 * MOST_GROUPS)
def _key(word: str) -> str:
    return re.sub(r"(?<=[^\W\d])[-_](?=[^\W\d])", " ", folded(word)).rstrip(".,")


def _is_slip(typed: str, meant: str, is_established: bool) -> bool:
    """Two letters swapped; or, against a word seen twice, one added, dropped or changed."""
    if abs(len(typed) - len(meant)) > 1:
        return False
    start = _shared_start(typed, meant)
    end = _shared_start(typed[start:][::-1], meant[start:][::-1])
    wrong, right = typed[start : len(typed) - end], meant[start : len(meant) - end]
    if (wrong + right).isspace():
        return not re.search(r"\d", meant)
    part = meant[:start].rpartition(" ")[2] + meant[start:].partition(" ")[0]
    if len(part) < _SHORTEST_WORD or not (wrong + right).isalpha() or re.search(r"\d", part):
        return False
    is_swap = len(wrong) == 2 and wrong == right[::-1]
    is_letter = max(len(wrong), len(right)) == 1 and max(wrong, right) < _FIRST_IDEOGRAPH
    return is_swap or (is_established and is_letter)


def _shared_start(a: str, b: str) -> int:
    shorter = min(len(a), len(b))
    return next((index for index in range(shorter) if a[index] != b[index]), shorter)
