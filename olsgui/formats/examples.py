"""The examples: ordinary project files named "<position> <title>", some in folders named alike."""

from dataclasses import dataclass, replace
from pathlib import Path

from olsgui import RESOURCES
from olsgui.document.column import Column, Kind
from olsgui.document.document import Document
from olsgui.formats.project import SUFFIX, load_project
from olsgui.i18n import _

FOLDER = RESOURCES / "examples"


@dataclass(frozen=True)
class Example:
    group: str
    title: str
    path: Path

    def load(self) -> Document:
        """The project, with its notes and names in the user's language."""
        saved = load_project(self.path)
        table = replace(saved.table, columns=tuple(map(_translated, saved.table.columns)))
        models = saved.models
        if len(models) > 1:
            models = tuple(replace(model, name=_(model.name)) for model in models)
        return replace(saved, table=table, notes=_(saved.notes), models=models)


def examples() -> list[Example]:
    """In the menu's order. The first is what a new window shows."""
    return [
        Example(
            "" if path.parent == FOLDER else _(_unnumbered(path.parent.name)),
            _(_unnumbered(path.stem)),
            path,
        )
        for path in sorted(FOLDER.rglob(f"*{SUFFIX}"))
    ]


def example_messages() -> list[str]:
    """The examples' texts, for extraction: they are in project files, which Babel cannot read."""
    texts = []
    for example in examples():
        saved = load_project(example.path)
        texts += [example.group, example.title, saved.notes]
        texts += [column.name for column in saved.table.columns]
        texts += [model.name for model in saved.models if saved.models[1:]]
        texts += [t for c in saved.table.columns if c.kind is Kind.TEXT for t in c.texts]
    return list(filter(None, texts))


def _translated(column: Column) -> Column:
    texts = tuple(map(_, column.texts)) if column.kind is Kind.TEXT else column.texts
    return replace(column, name=_(column.name), texts=texts)


def _unnumbered(name: str) -> str:
    return name.partition(" ")[2]
