"""Which encoding a file is in."""

import codecs
import locale

from olsgui.formats.reading.types import ReadError, quoted

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "mac-roman": "Western European (old Mac)",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_DETECTED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "gb18030", "cp932"]


def detect_encoding(sample: bytes) -> str:
    import chardet

    own = locale.getencoding()
    likely = [*_DETECTED, own] if own in ENCODINGS else _DETECTED
    found = chardet.detect(
        sample, max_bytes=len(sample) + 1, include_encodings=likely, compat_names=False
    )["encoding"]
    if found is None:
        raise ReadError("This file is not a table: it is neither text nor a spreadsheet.")
    return "utf-8" if found == "ascii" else codec_name(found)


def codec_name(encoding: str) -> str:
    try:
        b"\n".decode(encoding, "replace")
    except (LookupError, ValueError):
        raise ReadError(f"{quoted(encoding)} is not an encoding: try utf-8 or cp1252.") from None
    return codecs.lookup(encoding).name.removesuffix("-sig")
