"""Files in and out: tables, project files and reports. No Qt."""

from collections.abc import Callable

# Takes the share done, from 0 to 1. Raises once the task is cancelled, which ends it.
Progress = Callable[[float], None]


class FileError(Exception):
    """Why a file could not be read, in one sentence for the user."""
