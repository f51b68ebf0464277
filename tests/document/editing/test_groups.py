from dataclasses import replace

import pytest

from olsgui.document.editing.formulas import add_formula_column, read_formula
from olsgui.document.editing.groups import rename_groups
from olsgui.document.filters import CategoryFilter, ConditionFilter
from olsgui.document.fit import fit_document
from olsgui.document.formula.parser import parse_condition
from tests.samples import contents, shaped, typed


def sales():
    groups = ["East", "North", "Nroth", "North", "East", "West", "West"]
    return typed({"g": groups, "y": [1, 5, 6, 8, 2, 11, 13]})


def renamed(document, **names):
    changed, undo = rename_groups(document, document.table.columns[0].id, names).apply(document)
    restored = undo.apply(changed)[0]
    assert (contents(restored), restored.filters) == (contents(document), document.filters)
    return changed


def test_a_merged_name_is_gone():
    column = renamed(sales(), Nroth="North").table.columns[0]
    assert [column[row].text for row in (1, 2, 3)] == ["North"] * 3
    assert "Nroth" not in column.texts


@pytest.mark.parametrize(("baseline", "old"), [(None, "East"), ("North", "North"), (None, "West")])
@pytest.mark.parametrize("new", ["Zenith", "Abbey", "12"])
def test_a_new_name_keeps_the_baseline(baseline, old, new):
    before = shaped(sales(), "g", baseline=baseline)
    fits = [fit_document(each) for each in (before, renamed(before, **{old: new}))]
    assert sorted(fits[0].rational_beta) == sorted(fits[1].rational_beta)


@pytest.mark.parametrize(
    ("ticked", "names", "rows"),
    [
        ({"North"}, {"North": "N"}, 2),
        ({"North"}, {"Nroth": "North"}, 3),
        ({"Nroth"}, {"Nroth": "North"}, 3),
        ({"Nroth", "East"}, {"Nroth": "North"}, 2),
    ],
)
def test_ticks_follow(ticked, names, rows):
    document = sales()
    chosen = CategoryFilter(document.table.columns[0].id, frozenset(ticked))
    assert renamed(replace(document, filters=(chosen,)), **names).passing_count == rows


@pytest.mark.parametrize(
    ("condition", "names", "rows"),
    [
        ('g = "East" or "West" = g', {"East": "E", "West": "W"}, 4),
        ('g <> "East"', {"East": "E"}, 5),
        ('g <> "Nroth"', {"Nroth": "North"}, 7),
    ],
)
def test_conditions_follow(condition, names, rows):
    document = sales()
    chosen = ConditionFilter(parse_condition(condition, document.table.columns))
    assert renamed(replace(document, filters=(chosen,)), **names).passing_count == rows


def test_formulas_follow():
    document = sales()
    formula = read_formula('if(g = "East", 1, 0)', document.table, None)
    document = add_formula_column(document.table, "east", formula).apply(document)[0]
    assert renamed(document, East="E").table.columns[-1].values.tolist() == [1, 0, 0, 0, 1, 0, 0]
