"""The files that were last opened or saved, shared by all windows."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths

from olsgui.workspace.home import settings

_MOST_RECENT = 8


def recent_files() -> list[Path]:
    return [Path(text) for text in str(settings().value("recent", "")).split("\n") if text]


def remember(path: Path) -> None:
    paths = list(dict.fromkeys([path.absolute(), *recent_files()]))[:_MOST_RECENT]
    settings().setValue("recent", "\n".join(map(str, paths)))


def starting_folder() -> Path:
    """Where a file dialog opens."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = [*(path.parent for path in recent_files()[:1]), Path(documents)]
    return next((folder for folder in folders if folder.is_dir()), Path.home())
