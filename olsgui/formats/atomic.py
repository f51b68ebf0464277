"""Writing a file so that it is either the old one or the new one, whatever happens."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from olsgui.i18n import _


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended and the disk has it all."""
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, _("The file is read-only"), str(path))
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # no old file, or a drive that has no permissions
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
