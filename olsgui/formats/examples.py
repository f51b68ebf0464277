"""The examples: ordinary project files, named "<position> <title>"."""

from dataclasses import dataclass
from pathlib import Path

from olsgui import RESOURCES
from olsgui.formats.project import SUFFIX

FOLDER = RESOURCES / "examples"


@dataclass(frozen=True)
class Example:
    title: str
    path: Path


def examples() -> list[Example]:
    """In the menu's order. The first is what a new window shows."""
    return [
        Example(path.stem.partition(" ")[2], path) for path in sorted(FOLDER.glob(f"*{SUFFIX}"))
    ]
