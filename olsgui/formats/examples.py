"""The examples: ordinary project files named "<position> <title>", some in folders named alike."""

from dataclasses import dataclass
from pathlib import Path

from olsgui import RESOURCES
from olsgui.formats.project import SUFFIX

FOLDER = RESOURCES / "examples"


@dataclass(frozen=True)
class Example:
    group: str
    title: str
    path: Path


def examples() -> list[Example]:
    """In the menu's order. The first is what a new window shows."""
    return [
        Example(
            "" if path.parent == FOLDER else _unnumbered(path.parent.name),
            _unnumbered(path.stem),
            path,
        )
        for path in sorted(FOLDER.rglob(f"*{SUFFIX}"))
    ]


def _unnumbered(name: str) -> str:
    return name.partition(" ")[2]
