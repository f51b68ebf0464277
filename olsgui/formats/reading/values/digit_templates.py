"""A column's texts grouped by where their digits are, so that each group is parsed once.

$1,250 and $7,305 both have the template $1,111. The digits of a group are then read together.
"""

from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from olsgui.formats.reading.grid import RawColumn
from olsgui.formats.reading.pool import Pool, in_parts
from olsgui.model.types import Ints

_IS_IN_A_NUMBER = np.isin(np.arange(256), list(b"0123456789.,"))
_ENDS_A_LENGTH = np.isin(np.arange(256), list(b"mtnd^\xbc"))  # the last is the end of м
_TO_ONES = bytes.maketrans(b"23456789", b"11111111")


@dataclass(frozen=True, eq=False)
class TemplateGroup:
    template: str
    codes: Ints
    count: int  # of rows


def groups_of(raw: RawColumn) -> list[TemplateGroup]:
    templates = Pool[bytes]()
    places = templates.codes(chain.from_iterable(map(_templates, in_parts(raw.texts))))
    used = np.flatnonzero(raw.counts)
    used = used[np.argsort(places[used], kind="stable")]
    ends = [0, *np.bincount(places[used]).cumsum().tolist()]
    rows = np.append(0, raw.counts[used].cumsum())[ends].tolist()
    return [
        TemplateGroup(template.decode(), used[start:end], after - before)
        for template, (start, end), (before, after) in zip(
            templates.listed(), pairwise(ends), pairwise(rows), strict=False
        )
        if start < end
    ]


def digits_of(texts: list[str]) -> NDArray[np.int8]:
    """A row for each text of one template. Only the places of digits mean anything."""
    letters = np.array(texts).view(np.uint32).reshape(len(texts), -1)
    return (letters & 15).astype(np.int8)  # which suits full-width digits too


def _templates(texts: list[str]) -> list[bytes]:
    """Ones for digits, except for a zero that starts a number and the power in m2."""
    joined = "\0".join(texts)
    if joined.count("\0") >= len(texts):
        joined = "\0".join(text.replace("\0", "?") for text in texts)
    data = joined.encode(errors="replace")
    written = np.frombuffer(data, np.uint8)
    letters = np.frombuffer(data.translate(_TO_ONES), np.uint8).copy()
    letters[1:] += (written[1:] == ord("0")) & _IS_IN_A_NUMBER[written[:-1]]
    np.copyto(letters[1:], written[1:], where=_ENDS_A_LENGTH[written[:-1]])
    return letters.tobytes().split(b"\0")
