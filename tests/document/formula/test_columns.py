"""Formula columns and filters in a document: edits, undo, fits, predictions and project files."""

import random
import zipfile
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from olsgui.document.cells import PLAIN, Cell, parse_cell
from olsgui.document.choice import ModelChoice
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.editing.edits import (
    DeleteColumn,
    DeleteRows,
    InsertRows,
    RenameColumn,
    SetFormula,
    SetIncluded,
    add_point,
    move_points,
    write_cells,
)
from olsgui.document.editing.formulas import (
    put_filter,
    read_formula,
    remove_filters,
    with_new_table,
)
from olsgui.document.editing.transpose import transpose
from olsgui.document.filters import CategoryFilter, RangeFilter
from olsgui.document.fit import NoFit, fit_document
from olsgui.document.fit.prediction import predict_case, predicted_rows
from olsgui.document.fit.refit import refit_row
from olsgui.document.formula.columns import evaluate
from olsgui.document.formula.tree import FormulaError
from olsgui.document.guess.choice import guess_choice
from olsgui.document.table import Table
from olsgui.explain.formulas import case_problem, definition_text, deletion_remark, filter_text
from olsgui.explain.notes import notes
from olsgui.explain.problems import problem_text
from olsgui.formats.project import ProjectError, load_project, save_project
from tests.document.formula.formulas import id_of, modelled, where, with_formulas
from tests.samples import contents, typed


def sales():
    return typed(
        {
            "area": [60, 80, 100, 120, 150, 90],
            "built": [1990, 2005, 1961, 2020, 1999, 1984],
            "district": ["North", "South", "North", "East", "South", "North"],
            "price": [120, 160, 200, 230, 280, 170],
        }
    )


def values(document, name):
    return document.table.column(id_of(document, name)).values.tolist()


def edited(document, name, row, text):
    cells = {id_of(document, name): [parse_cell(text)]}
    return write_cells(document.table, np.array([row]), cells).apply(document)[0]


def state(document):
    table = document.table
    formulas = [definition_text(column, table) for column in table.columns if column.formula]
    return contents(document), formulas, [filter_text(f, table) for f in document.filters]


def test_only_what_reads_the_edit_is_worked_out_again():
    before = with_formulas(sales(), age="2026 - built", rate="price / area", old="age > 30")
    after = edited(before, "built", 1, "1900")
    assert (values(after, "age")[1], values(after, "old")[1]) == (126, 1)
    assert after.table.column(id_of(after, "rate")) is before.table.column(id_of(after, "rate"))


def test_a_formula_follows_a_rename_and_takes_no_typing():
    document = with_formulas(sales(), age="2026 - built")
    document = RenameColumn(id_of(document, "built"), "Year Built").apply(document)[0]
    assert state(document)[1] == ["age = 2026 - [Year Built]"]
    assert values(edited(document, "age", 0, "5"), "age")[0] == 36


def test_a_circle_is_refused():
    document = with_formulas(sales(), b="area", a="b + 1")
    with pytest.raises(FormulaError, match="is a circle"):
        read_formula("=a + 1", document.table, id_of(document, "b"))


def test_deleting_a_column_that_is_read_loses_nothing():
    before = where(with_formulas(sales(), age="2026 - built"), "built > 1980")
    built = id_of(before, "built")
    assert deletion_remark(before, [built]) == (
        "age keeps its values, but no longer has a formula. 1 filter is removed."
    )
    after, undo = DeleteColumn(built).apply(before)
    assert values(after, "age") == values(before, "age")
    assert state(after)[1:] == ([], [])
    assert state(undo.apply(after)[0]) == state(before)


def random_edit(choose, document):
    table = document.table
    column, row = choose.choice(table.columns), choose.randrange(len(table))
    cell = parse_cell(choose.choice(["", "0", "7.5", "1/3", "North", "2000"]))
    edits = [
        write_cells(table, np.array([row + choose.randrange(2)]), {column.id: [cell]}),
        move_points(table, np.array([row]), {column.id: [Cell(choose.random())]}),
        add_point(table, {column.id: Cell(3.0)}),
        InsertRows(np.array([row])),
        put_filter(document, RangeFilter(column.id, 1.0, None)),
        remove_filters(document, document.filters[:1]),
        SetFormula(column.id, None),
    ]
    edits += [DeleteRows(np.array([row]))] * (len(table) > 2)
    edits += [DeleteColumn(column.id)] * (len(table.columns) > 7)
    return choose.choice(edits + edits[:4])


@pytest.mark.parametrize("seed", range(6))
def test_formulas_and_filters_follow_random_edits_undo_and_saving(seed, tmp_path):
    choose = random.Random(seed)
    document = with_formulas(
        sales(),
        rate="price / area",
        gap="rate - mean(rate)",
        step="gap - previous(gap) + row()",
        size='if(area > 85, district, "small")',
        score='(size = "North") + rate',
    )
    document, history = where(document, "gap < 0.01 or isblank(gap)"), []
    for _ in range(25):
        before = state(document)
        document, undo = random_edit(choose, document).apply(document)
        history.append((before, undo))
        table = document.table
        for column in table.columns:
            if column.formula:
                fresh = evaluate(column.formula, table.columns)
                assert [repr(column[r]) for r in range(len(table))] == [
                    repr(fresh[r]) for r in range(len(table))
                ]
        for each in document.filters:
            assert each.passing(table).tolist() == replace(each).passing(table).tolist()
        notes(fit_document(document))
    save_project(document, tmp_path / "a.olslab")
    assert state(load_project(tmp_path / "a.olslab")) == state(document)
    for before, undo in reversed(history):
        document = undo.apply(document)[0]
        assert repr(state(document)[1:]) == repr(before[1:])
        assert [(name, np.frombuffer(v).astype(str).tolist()) for name, v, _ in before[0][0]] == [
            (c.name, c.values.astype(str).tolist()) for c in document.table.columns
        ]


def test_the_fit_keeps_its_fractions_unless_a_formula_rounds():
    document = with_formulas(typed({"x": [2, 4, 6], "y": [3, 5, 7]}), third="x / 3", log="ln(x)")
    fit = fit_document(modelled(document, "y", "third"))
    assert fit.design.is_rational
    assert fit.design.exact_columns == [[Fraction(2, 3), Fraction(4, 3), 2]]
    assert fit.exact.beta == (1, 3)
    assert not fit_document(modelled(document, "y", "log")).design.is_rational


def test_filters_hide_rows_apart_from_the_ticks():
    document = modelled(sales(), "price", "area")
    area, district = id_of(document, "area"), id_of(document, "district")
    for each in (
        CategoryFilter(district, frozenset({"East"})),
        RangeFilter(area, 80, 150),
        CategoryFilter(district, frozenset({"North", "South"})),
    ):
        document = put_filter(document, each).apply(document)[0]
    document = SetIncluded(np.array([0, 5]), False).apply(document)[0]
    fit = fit_document(document)
    assert fit.design.rows.tolist() == [1, 2, 4]
    assert (document.filter_counts, document.passing_count) == ((5, 5), 4)
    assert notes(fit) == [
        "Filter: district is not East (5 of 6 rows).",
        "Filter: 80 ≤ area ≤ 150 (5 of 6 rows).",
        "Row 6 is left out: unticked.",
    ]
    assert fit_document(edited(document, "district", 3, "South")).design.rows.tolist() == [
        1,
        2,
        3,
        4,
    ]
    assert not len(predicted_rows(fit_document(edited(document, "price", 3, ""))).rows)
    assert InsertRows(np.array([0])).apply(document)[0].passing[0]


def test_a_range_of_dates_takes_in_its_last_day():
    table = typed({"sold": ["2024-03-01 18:00", "2024-03-02", ""], "y": [1, 2, 3]}).table
    last = parse_cell("2024-03-01").value
    assert RangeFilter(table.columns[0].id, None, last).passing(table).tolist() == [1, 0, 0]


def test_a_filter_that_leaves_too_few_rows_says_so():
    outcome = fit_document(where(modelled(sales(), "price", "area"), "area > 140"))
    assert isinstance(outcome, NoFit)
    assert problem_text(outcome).startswith("1 row passes the filters")


def test_a_row_left_out_has_its_formulas_reason():
    document = with_formulas(edited(sales(), "area", 2, "0"), rate="built / area")
    assert notes(fit_document(modelled(document, "price", "rate"))) == [
        "Row 3 is left out: rate has no value. built / area divides by zero."
    ]


@pytest.mark.parametrize(
    ("formula", "condition", "is_updated"),
    [
        ("x^2", "x < 900", True),
        ("x^2", "x < 2", False),
        ("x - mean(x)", "x < 900", False),
        ("x^2", "x < mean(x)", False),
    ],
)
def test_a_drag_updates_a_large_fit_only_if_no_other_row_changes(formula, condition, is_updated):
    x, y = (Column(name, np.random.default_rng(ord(name)).random(6000)) for name in "xy")
    document = with_formulas(Document(Table.of([x, y]), ModelChoice()), u=formula)
    document = where(modelled(document, "y", "u"), condition)
    fit = fit_document(document)
    row = fit.design.rows[:1]
    moved = move_points(document.table, row, {x.id: [Cell(9.0)]}).apply(document)[0]
    updated = refit_row(fit, moved, int(row[0]))
    assert (updated is not None) == is_updated
    if updated:
        assert updated.solution.beta == pytest.approx(fit_document(moved).solution.beta)


def test_predict_takes_the_original_columns():
    document = with_formulas(
        sales(), age="2026 - built", z="(ln(age) - mean(ln(age))) * area", n='district = "North"'
    )
    fit = fit_document(modelled(document, "price", "z", "n"))
    assert [v.name for v in fit.design.originals.variables] == ["built", "area", "district"]
    built, area, district = (v.column for v in fit.design.originals.variables)
    case = {built: 1961.0, area: 100.0, district: "North"}
    assert predict_case(fit, case).value == pytest.approx(fit.fitted[2])
    assert case_problem(fit.design, case) == ""
    assert predict_case(fit, {built: 2030.0}) is None
    assert case_problem(fit.design, {built: 2030.0}) == (
        "z cannot be worked out here. age has no logarithm, as it is not above zero."
    )


def test_a_lagged_column_is_asked_for_itself():
    fit = fit_document(modelled(with_formulas(sales(), last="previous(price)"), "price", "last"))
    assert [v.name for v in fit.design.originals.variables] == ["last"]


def test_the_first_guess_never_takes_a_formula_of_y():
    document = with_formulas(sales(), size="price * 2 + area", twice="size + 1", x="ln(price)")
    assert guess_choice(document.table) == modelled(document, "price", "area").choice


def test_fresh_data_keeps_the_formulas_and_filters_that_it_can():
    document = with_formulas(sales(), age="2026 - built", rate="price / area")
    document = where(where(document, "age > 1"), "rate > 1")
    fresh = with_new_table(document, typed({"built": [2000, 2026], "price": [1, 2]}).table)
    assert values(fresh, "age") == [26, 0]
    assert state(replace(fresh, choice=ModelChoice()))[1:] == (["age = 2026 - built"], ["age > 1"])
    assert transpose(document, PLAIN).apply(document)[0].filters == ()


def test_a_project_saves_no_deleted_category_and_refuses_a_damaged_formula(tmp_path):
    document, path = with_formulas(sales(), place="district", age="-built"), tmp_path / "a.olslab"
    ticked = CategoryFilter(id_of(document, "district"), frozenset({"East", "North"}))
    document = edited(put_filter(document, ticked).apply(document)[0], "district", 3, "")
    save_project(document, path)
    assert b"East" not in path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(b'"negate"', b'"eval"'))
    with pytest.raises(ProjectError, match="A formula is unknown"):
        load_project(path)


def test_the_longest_formula_is_explained_and_saved(tmp_path):
    document = with_formulas(edited(sales(), "area", 0, ""), long="area" + " + built" * 200)
    document = modelled(document, "price", "long")
    assert notes(fit_document(document)) == ["Row 1 is left out: long has no value. area is blank."]
    save_project(document, tmp_path / "a.olslab")
    assert state(load_project(tmp_path / "a.olslab")) == state(document)
