"""What formulas give, against answers worked by hand and a row-by-row evaluation in fractions."""

import math
import random
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

import numpy as np
import pytest

from olsgui.document.column import Column
from olsgui.document.formula.blanks import blank_reason, blank_rows
from olsgui.document.formula.columns import evaluate, exact_values, in_order, recomputed
from olsgui.document.formula.parser import parse_formula
from olsgui.document.formula.texts import first_number
from olsgui.document.formula.tree import FormulaError
from olsgui.document.formula.writing import formula_text
from tests.document.formula.formulas import HOUSES, cells, columns_of

# Past the size that is worked in fractions, and past one block of floats.
LONG = [column.take(np.arange(40_000) % 4) for column in HOUSES]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("-2^2", "-4|-4|-4|-4"),
        ("2^3^2", "512|512|512|512"),
        ("2^-x", "0.5|0.25|0.125|0.0625"),
        ("price^0", "1|1|1|"),
        ("round(price / area, 1)", "3010.9|3000||"),
        ("2026 - [Year Built]", "36|21|65|6"),
        ("x / 10 + 0.2", "0.3|0.4|0.5|0.6"),
        ("100 + x / 10 - 100 >= 0.1", "1|1|1|1"),
        ("floor(x * 0.1 / 0.1)", "1|2|3|4"),
        ("round(x - 2.5)", "-2|-1|1|2"),
        ("round(x + 0.005, 2)", "1.01|2.01|3.01|4.01"),
        ("round(price, -5)", "400000|300000|300000|"),
        ("mod(-x / 10, 0.3)", "0.2|0.1|0|0.2"),
        ("x - mean(x) + max(x) - min(x) + median(x)", "4|5|6|7"),
        ("max(x, 3) + mean(x, 1)", "4|4.5|5|6.5"),
        ("min(x, price)", "1|2|3|"),
        ('sold - "2024-01-01"', "74|-1||59.75"),
        ("sold + 1", "2024-03-16|2024-01-01||2024-03-01 18:00:00"),
        ("max(sold) - sold", "0|75||14.25"),
        ("year(sold) * 10000 + month(sold) * 100 + day(sold)", "20240315|20231231||20240229"),
        ('sold < "2024-03-01"', "0|1||1"),
        ('district = "North"', "1|0|1|"),
        ('district <> "North" or x = 4', "0|1|0|1"),
        ("price > 0 and x < 4", "1|1|1|0"),
        ("not price > 300000", "0|1|1|"),
        ('if(area > 90, "large", if(area > 0, district, ""))', "large|large||"),
        ('if(price > 260000, x, "cheap")', "1|2|cheap|"),
        ("if(isblank(price), 0, price)", "412500|300000|250000|0"),
        ("if(area = 0, 0, 100 / area) > 0", "1|1|0|1"),
        ('contains(district, "OR")', "1|0|1|"),
        ("contains(zip, x)", "0|0|1|0"),
        ("number(户型)", "3|12||1250.5"),
        ("zip = 7", "1|1|0|0"),
        ('zip = "007"', "1|0|0|0"),
        ("zip + 1", "8|8|98104|"),
        ("x - previous(x)", "|1|1|1"),
        ("previous(district, 2)", "||North|South"),
        ("row() * 2", "2|4|6|8"),
    ],
)
def test_small_and_large_tables_give_the_same(formula, expected):
    assert cells(formula) == expected.split("|")
    long = evaluate(parse_formula(formula, LONG), LONG)
    assert cells("[r]", [replace(long.take(np.arange(4)), name="r")]) == expected.split("|")
    if "previous" not in formula and "row" not in formula:
        assert np.array_equal(long.values[-4:], long.values[:4], equal_nan=True)
    assert len(evaluate(parse_formula(formula, HOUSES), HOUSES, np.zeros(0, int))) == 0


def test_summaries_skip_blanks():
    assert float(cells("sd(price)")[0]) == pytest.approx(np.std([412500, 3e5, 25e4], ddof=1))
    assert cells("sum(price)")[3] == "962500"


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[
            ("3室2厅", 3),
            ("85,5 m²", 85.5),
            ("1,250,000円", 1250000),
            ("A-3", 3),
            ("at -2.5", -2.5),
        ],
        *[("0,125 l", 0.125), ("No.5", 5), (".5 acre", 0.5), ("३ कमरे", 3), ("1234,567", 1234.567)],
    ],
)
def test_the_first_number(text, number):
    assert first_number(text) == number


@pytest.mark.parametrize(
    ("formula", "row", "reason"),
    [
        ("1/0", 0, "1 / 0 divides by zero."),
        ("ln(-1)", 0, "-1 has no logarithm, as it is not above zero."),
        ("1 + price / area", 3, "price is blank."),
        ("1 + price / area", 2, "price / area divides by zero."),
        ("1 + price / area", 0, ""),
        ("sqrt(1 - x)", 1, "sqrt(1 - x) takes a root of a negative number."),
        ("(-x)^0.5", 1, "(-x)^0.5 takes a root of a negative number."),
        ("exp(price)", 0, "exp(price) is too large."),
        ("9^9^9^9", 0, "9^(9^9) is too large."),
        ("sold + 1e9", 0, "sold + 1000000000 is too large."),
        ("zip * 2", 3, "zip is not a number."),
        ("number(户型)", 2, "户型 has no number in it."),
        ("previous(x)", 0, "previous(x) has no earlier row to read."),
        ("previous(sold)", 3, "previous(sold) is blank."),
        ('if(x > 3, "", price)', 3, "The formula gives a blank here."),
        ("if(x > 3, price, 1 / 0)", 3, "price is blank."),
    ],
)
def test_each_blank_has_its_reason(formula, row, reason):
    assert blank_reason(parse_formula(formula, HOUSES), HOUSES, row) == reason


def derived(columns, **formulas):
    columns = [*columns, *(Column.blank(name, len(columns[0])) for name in formulas)]
    return [
        replace(c, formula=parse_formula(formulas[c.name], columns)) if c.name in formulas else c
        for c in columns
    ]


def test_a_circle_is_named():
    with pytest.raises(FormulaError, match=r"(a → b → a|b → a → b) is a circle"):
        in_order(derived(HOUSES, a="b + 1", b="a + 1", c="a"))


def test_fractions_pass_through_other_formula_columns():
    columns = derived(HOUSES, b="a * 3 + mean(a)", a="x / 3", c="ln(x) + a", d="sqrt(x^2 / 9)")
    b, a, c, d = (column.id for column in columns[-4:])
    columns, rows = recomputed(columns, {a, b, c, d}), np.array([0, 3])
    assert exact_values(columns, b, rows) == [Fraction(11, 6), Fraction(29, 6)]
    assert exact_values(columns, d, rows) == [Fraction(1, 3), Fraction(4, 3)]
    assert exact_values(columns, c, rows) is None


def test_digits_beyond_a_float_count():
    assert cells("n - 100000000000000000000", columns_of(n=["100000000000000000007"])) == ["7"]


def test_calendar_fields_match_pythons():
    days = np.random.default_rng(0).integers(-700_000, 2_900_000, 1500)
    for some in (days, days % 900):
        columns = [Column("d", some + 0.5, is_date=True)]
        found = evaluate(parse_formula("year(d)*10000 + month(d)*100 + day(d)", columns), columns)
        dates = [date(1970, 1, 1) + timedelta(n) for n in some.tolist()]
        assert found.values.tolist() == [d.year * 10000 + d.month * 100 + d.day for d in dates]


def _strict(operation):
    def apply(*values):
        try:
            return None if None in values else Fraction(operation(*values))
        except ZeroDivisionError:
            return None

    return apply


def _either(a, b):
    return 1 if 1 in (a, b) else None if None in (a, b) else 0


NUMERIC = {
    "({} + {})": _strict(lambda a, b: a + b),
    "({} - {})": _strict(lambda a, b: a - b),
    "({} * {})": _strict(lambda a, b: a * b),
    "({} / {})": _strict(lambda a, b: a / b),
    "(-{}^2)": _strict(lambda a: -(a**2)),
    "abs({})": _strict(abs),
    "floor({})": _strict(math.floor),
    "round({})": _strict(lambda a: int(a + Fraction(1 if a > 0 else -1, 2))),
    "max({}, {})": _strict(max),
    "({} <= {})": _strict(lambda a, b: a <= b),
    "({} = {})": _strict(lambda a, b: a == b),
    "({} > 0 or {} > 0)": lambda *both: _either(*(v if v is None else int(v > 0) for v in both)),
    "if({} > 1, {}, {})": lambda c, a, b: None if c is None else a if c > 1 else b,
}


def random_formula(choose, depth):
    """Its text, and a function that works it out for one row."""
    if not depth or choose.random() < 0.15:
        leaf = choose.choice(["a", "b", "a", "b", "0.1", "3", "2.5"])
        return leaf, lambda row: row[leaf] if leaf in row else Fraction(leaf)
    form, operation = choose.choice(list(NUMERIC.items()))
    texts, parts = zip(
        *(random_formula(choose, depth - 1) for _ in range(form.count("{}"))), strict=True
    )
    return form.format(*texts), lambda row: operation(*(part(row) for part in parts))


@pytest.mark.parametrize("seed", range(5))
def test_random_formulas_match_a_row_by_row_evaluation(seed):
    choose = random.Random(seed)
    pool = ["", "0", "1", "-2", "0.1", "0.3", "2.5", "-0.7", "12.25"]
    typed = {name: choose.choices(pool, k=20) for name in "ab"}
    rows = [{n: Fraction(t[i]) if t[i] else None for n, t in typed.items()} for i in range(20)]
    small = columns_of(**typed)
    large = [column.take(np.arange(1100) % 20) for column in small]
    for _ in range(40):
        text, work_out = random_formula(choose, 3)
        formula, expected = parse_formula(text, small), [work_out(row) for row in rows]
        floats = np.array([np.nan if value is None else float(value) for value in expected])
        assert parse_formula(formula_text(formula, small), small) == formula
        assert np.array_equal(evaluate(formula, small).values, floats, equal_nan=True), text
        assert evaluate(formula, large).values[:20] == pytest.approx(floats, nan_ok=True), text
        explained = sorted(r for g in blank_rows(formula, small, np.arange(20)) for r in g.rows)
        assert explained == np.flatnonzero(np.isnan(floats)).tolist()
        known, columns = np.flatnonzero(~np.isnan(floats)), derived(small, c=text)
        if len(known):
            assert exact_values(columns, columns[-1].id, known) == [expected[r] for r in known]
