"""Writes the project files in resources/examples."""

from collections.abc import Iterable

from olsgui.document.cells import parse_cell
from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.table import Table
from olsgui.formats.examples import FOLDER
from olsgui.formats.project import SUFFIX, save_project


def document(columns: dict[str, Iterable[object]]) -> Document:
    """The last column is y, and the others are x."""
    made = [Column.of(name, [parse_cell(str(c)) for c in cells]) for name, cells in columns.items()]
    return Document(
        Table.of(made), ModelChoice(made[-1].id, tuple(Predictor(c.id) for c in made[:-1]))
    )


EXAMPLES = {
    "Five houses": document(
        {"area (m²)": [60, 80, 100, 120, 150], "price (10,000 CNY)": [120, 160, 200, 230, 280]}
    ),
    "The exercise": document({"x": [2, 4, 6], "y": [3, 5, 7]}),
}

if __name__ == "__main__":
    for position, (title, example) in enumerate(EXAMPLES.items(), 1):
        save_project(example, FOLDER / f"{position:02} {title}{SUFFIX}")
