"""A small table of every sort of column, and formulas worked out on it."""

from dataclasses import replace

from olsgui.document.cells import PLAIN, cell_text, parse_cell
from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.editing.formulas import add_formula_column, put_filter
from olsgui.document.filters import ConditionFilter
from olsgui.document.formula.columns import evaluate
from olsgui.document.formula.parser import parse_condition, parse_formula


def columns_of(**named):
    return [
        Column.of(name, [parse_cell(str(text)) for text in texts]) for name, texts in named.items()
    ]


HOUSES = columns_of(
    **{
        "price ($)": [412500, 300000, 250000, ""],
        "area (m²)": [137, 100, 0, 80],
        "Year Built": [1990, 2005, 1961, 2020],
        "sold": ["2024-03-15", "2023-12-31", "", "2024-02-29 18:00"],
        "district": ["North", "South", "North", ""],
        "户型": ["3室2厅", "１２室", "studio", "about 1,250.5 ft"],
        "x": [1, 2, 3, 4],
        "zip": ["007", 7, 98103, "n/a"],
    }
)


def cells(text, columns=HOUSES, locale=PLAIN):
    column = evaluate(parse_formula(text, columns, locale), columns)
    return [cell_text(column[row]) for row in range(len(column))]


def id_of(document, name):
    return next(column.id for column in document.table.columns if column.name == name)


def with_formulas(document, **formulas):
    for name, text in formulas.items():
        formula = parse_formula(text, document.table.columns)
        document = add_formula_column(document.table, name, formula).apply(document)[0]
    return document


def where(document, text):
    condition = ConditionFilter(parse_condition(text, document.table.columns))
    return put_filter(document, condition).apply(document)[0]


def modelled(document, y, *xs):
    predictors = tuple(Predictor(id_of(document, x)) for x in xs)
    return replace(document, choice=ModelChoice(id_of(document, y), predictors))
