"""A text file as pieces of UTF-8 that each end with a record."""

import codecs
import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from olsgui.formats import Progress
from olsgui.formats.reading.sources.encoding import codec_name, detect_encoding
from olsgui.formats.reading.splitting import with_plain_line_ends
from olsgui.formats.reading.types import Pasted, ReadError, check_size
from olsgui.i18n import _

HEAD_BYTES = 1 << 14
_BLOCK_BYTES = 3 << 20
_LONGEST_LINE = 1 << 22
# A quote that follows a letter closes a cell or stands for inches, so counting can start there.
_NO_OPENING, _NEAR = re.compile(rb'[\w.)!?]"(?!")'), 4096


class Blocks:
    """Can be gone through once. The first piece is short."""

    def __init__(self, file: BinaryIO, encoding: str | None, progress: Progress) -> None:
        self._file, self._progress = file, progress
        self.size = file.seek(0, 2)
        self._encoding = codec_name(encoding) if encoding else None
        self.is_finished = self.has_quotes = False  # as far as the pieces so far show
        self._pieces = self._records()

    @property
    def encoding(self) -> str:
        """UTF-8 until a piece has shown otherwise."""
        return self._encoding or "utf-8"

    def __iter__(self) -> Iterator[bytes]:
        return self._pieces

    def count_lines(self, width: int, spare: int) -> int:
        """Count without parsing, and refuse a file that is over the limit by more than `spare`."""
        place, feeds, returns = self._file.tell(), 0, 0
        self._file.seek(0)
        while data := self._file.read(_BLOCK_BYTES):
            self._progress(0)
            letters = np.frombuffer(data, np.uint8)
            feeds += int(np.count_nonzero(letters == 10))
            returns += int(np.count_nonzero((letters[:-1] == 13) & (letters[1:] != 10)))
            check_size(max(feeds, returns) - spare, width)
        self._file.seek(place)
        return max(feeds, returns)

    def _records(self) -> Iterator[bytes]:
        rest = b""
        for data in self._in_utf_8():
            rest += data
            self.has_quotes = self.has_quotes or b'"' in data
            if self._file.tell() == self.size:
                continue
            if end := _end_of_last_record(rest):
                yield rest[:end]
                rest = rest[end:]
            elif len(rest) > _LONGEST_LINE:
                raise ReadError(_("This is not a table: it has a line of millions of characters."))
        self.is_finished = True
        if rest:
            yield rest

    def _in_utf_8(self) -> Iterator[bytes]:
        file, size, decoder = self._file, HEAD_BYTES, None
        file.seek(0)
        while data := self._lines(size):
            self._progress(min(file.tell() / self.size, 1))
            if not self._encoding:
                self._encoding = self._shown_by(data)
            if self.encoding != "utf-8":
                decoder = decoder or codecs.getincrementaldecoder(self.encoding)("replace")
                try:
                    data = decoder.decode(data, file.tell() == self.size).encode(errors="replace")
                except UnicodeError:
                    raise ReadError(
                        _("This file is not in the encoding {name}.").format(name=self.encoding)
                    ) from None
            yield data
            size = min(4 * size, _BLOCK_BYTES)

    def _lines(self, size: int) -> bytes:
        """On to the end of a line, where one is near, so that the piece need not be cut."""
        start = self._file.tell()
        self._file.seek(start + size)
        size += len(self._file.readline(HEAD_BYTES))
        self._file.seek(start)
        return self._file.read(size)

    def _shown_by(self, data: bytes) -> str | None:
        """Plain ASCII reads the same in every encoding, so it settles nothing."""
        end = self._file.tell()
        if end == len(data):
            found = detect_encoding(data)
            return None if data.isascii() and found == "utf-8" else found
        if data.isascii():
            return None
        first = end - len(data) + int(np.argmax(np.frombuffer(data, np.uint8) > 127))
        self._file.seek(first - 200)
        sample = self._file.read(HEAD_BYTES)
        self._file.seek(end)
        return detect_encoding(sample)


def as_utf_8(pasted: Pasted) -> bytes:
    return pasted.encode(errors="replace") if isinstance(pasted, str) else pasted


def as_text(block: bytes) -> str:
    return with_plain_line_ends(block.decode(errors="replace"))


def _end_of_last_record(data: bytes) -> int:
    """After the last line end that is outside quotes, or the very last if a quote never closes."""
    last = end = _end_of_last_line(data, len(data))
    for _attempt in range(200 * (b'"' in data)):
        closing = [0, *(m.end() for m in _NO_OPENING.finditer(data, max(end - _NEAR, 0), end))]
        if data.count(b'"', closing[-1], end) % 2 == 0:
            return end or last
        end = _end_of_last_line(data, end - 1)
    return last


def _end_of_last_line(data: bytes, limit: int) -> int:
    """A return just before the limit may yet be followed by its line feed."""
    feed = data.rfind(b"\n", 0, limit)
    return max(feed, data.rfind(b"\r", max(feed, 0), max(limit - 2, 0))) + 1
