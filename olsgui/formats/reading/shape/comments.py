"""The lines of comment that start a text, and the names that the last of them may hold."""

import re
from itertools import pairwise, takewhile

from olsgui.formats.reading.splitting import ALIGNED, COMMENT, SPACES, split_rows, usual_width
from olsgui.formats.reading.types import Rows

_MARKER = re.compile(r"\s*(?:#+|//+|%+|!|;|/\*)\s*(?:(?:columns?|fields?|names) ?: *)?", re.I)
_PART_OF_A_NAME = re.compile(r"[#%] of |% \w+[,;\t]")
_WORD = re.compile(r"\S+")
_MOST_LINES_OF_NAMES = 3
_MOST_WORDS_IN_A_NAME = 4
_SAMPLE_LINES = 30


def count_comments(lines: list[str]) -> int:
    """How many lines lie before the first that is neither a comment nor blank."""
    return next((n for n, line in enumerate(lines) if line.strip() and not COMMENT.match(line)), 0)


def uncommented(line: str, separator: str) -> list[str]:
    marker = None if _PART_OF_A_NAME.match(line) else _MARKER.match(line)
    cells = split_rows(line[marker.end() if marker else 0 :], separator)[0]
    return [cell.rstrip(",") for cell in cells]


def names_in_comments(lines: list[str], count: int, separator: str) -> dict[int, list[str]]:
    """The rows that the first `count` lines hold above the data, by their index, the last first."""
    data = [line for line in lines[count : count + _SAMPLE_LINES] if line.strip()]
    rows = split_rows("\n".join(data), separator)
    width = usual_width(rows)[0]
    above = [n for n in range(count - 1, -1, -1) if any(map(str.isalnum, lines[n]))]
    above = above[:_MOST_LINES_OF_NAMES]
    if not above:
        return {}
    last = above[0]
    above = list(takewhile(lambda n: n == last - above.index(n), above))
    split = {n: uncommented(lines[n], separator) for n in above}
    if named := list(takewhile(lambda n: _are_names(split[n], width, count), above[:2])):
        return {n: split[n] for n in named}
    as_written = split_rows(lines[last], separator)[0]
    if len(as_written) == width and as_written[0] == "#" and rows[0][0] in ("0", "1"):
        return {last: as_written}
    if separator in (SPACES, ALIGNED):
        spaced = takewhile(lambda n: re.search(r"\w\S* {2,}\S", lines[n][1:]), above)
        names = _by_position([lines[n] for n in spaced][::-1], data, width)
        if 2 * sum(map(bool, names)) >= width:
            return {last: names}
    return {}


def _are_names(cells: list[str], width: int, comments: int) -> bool:
    """A lone line may be a header that starts with # or %; among others, it must not be prose."""
    is_prose = any(len(cell.split()) > _MOST_WORDS_IN_A_NAME or cell[-1:] == ":" for cell in cells)
    return len(cells) == width and (comments == 1 or not is_prose)


def _by_position(headings: list[str], data: list[str], width: int) -> list[str]:
    """Each word names the column that it stands over, where the columns are lined up."""
    places = [[word.span() for word in _WORD.finditer(line)] for line in data]
    columns = list(zip(*(row for row in places if len(row) == width), strict=True))
    edges = [(min(start for start, _ in spans), max(end for _, end in spans)) for spans in columns]
    if not edges or any(left[1] > right[0] for left, right in pairwise(edges)):
        return []
    names: Rows = [[] for _ in edges]
    for heading in headings:
        for word in _WORD.finditer(heading, len(heading) - len(heading.lstrip("#%/!;* "))):
            overlaps = [min(end, word.end()) - max(start, word.start()) for start, end in edges]
            names[overlaps.index(max(overlaps))].append(word[0])
    return [" ".join(words).rstrip(",") for words in names]
