"""Files in and out: tables, project files and reports. No Qt."""


class FileError(Exception):
    """Why a file could not be read, in one sentence for the user."""
