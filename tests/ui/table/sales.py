"""Fifteen made-up sales, as someone would type them."""

from olsgui.document.cells import parse_cell
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.guess.choice import guess_choice
from olsgui.document.table import Table

NAMES = ["address", "sold", "district", "area (m²)", "built", "beds", "baths", "price ($)"]


def sales():
    return [
        [
            f"{3 + 7 * i} {('Oak', 'Elm', 'Mill', 'Lake')[i % 4]} St",
            f"2025-{1 + i % 12:02}-{3 + i:02}",
            ("North", "South", "Riverside")[i % 3],
            str(area := 100 + i * 37 % 90),
            str(1955 + i * 23 % 60),
            str(2 + i % 4),
            str(1 + i % 2),
            f"${100_000 + 2000 * area + 4500 * (i * 5 % 7):,}",
        ]
        for i in range(15)
    ]


def type_sales(user):
    user.press("Ctrl+N")
    user.type("".join("\t".join(row) + "\n" for row in [[*NAMES[:-1], "price"], *sales()]))


def open_sales(user):
    cells = zip(*sales(), strict=True)
    table = Table.of(
        [
            Column.of(name, [parse_cell(text.replace("$", "")) for text in texts])
            for name, texts in zip(NAMES, cells, strict=True)
        ]
    )
    user.open(Document(table, guess_choice(table)))
    user.click_cell(0, 0)
