"""Reading formulas as people type them, writing them back, and pointing at mistakes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from olsgui.document.cells import Locale
from olsgui.document.column import Column
from olsgui.document.formula.completion import call_help, completions
from olsgui.document.formula.parser import parse_condition, parse_formula
from olsgui.document.formula.tree import Call, FormulaError, Reference
from olsgui.document.formula.writing import formula_text
from tests.document.formula.formulas import HOUSES, columns_of

GERMAN = Locale(",", ".", True)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("=price/area", "price / area"),
        ("＝２０２６－［year built］", "2026 - [Year Built]"),
        ("2026 − Year Built", "2026 - [Year Built]"),
        ("2026-year_built", "2026 - [Year Built]"),
        ("【PRICE ($)】 ÷ area (m²) × 2", "price / area * 2"),
        ("[area (m2)]", "area"),
        ("x² + x**3 + √x + x⁻¹", "x^2 + x^3 + sqrt(x) + x^(-1)"),
        ("x ≤ 3 AND x ≥ 1 Or x ≠ 2", "x <= 3 and x >= 1 or x <> 2"),
        ("x == 1 && !(x != 2) || x => 3", "x = 1 and not x <> 2 or x >= 3"),
        ("AND(x>1, x<4, NOT(x=2))", "x > 1 and x < 4 and not x = 2"),
        ("1 < x <= 3", "1 < x and x <= 3"),
        ("district = “north”", 'district = "North"'),
        ("district = 'South'", 'district = "South"'),
        ("contains（户型，「室」）", 'contains(户型, "室")'),
        ('district = "a ""b"" ×"', 'district = "a ""b"" ×"'),
        ('district <> ""', "not isblank(district)"),
        ('sold >= "March 1, 2024"', 'sold >= "2024-03-01"'),
        ('price > "$300,000"', "price > 300000"),
        ("price > $300,000", "price > 300000"),
        ("if(price>300,000,1,0)", "if(price > 300000, 1, 0)"),
        ("if(price > 312,500, 1, 0)", "if(price > 312500, 1, 0)"),
        ("min(area*2,500)", "min(area * 2, 500)"),
        ("IF(x>1,100,200)", "if(x > 1, 100, 200)"),
        ("round(x; 2)", "round(x, 2)"),
        ("price * 5%", "price * (5 / 100)"),
        ("AVERAGE(x) + Power(x, 2) + π", "mean(x) + x^2 + pi()"),
        ("x * ١٫٥ + .5 + 1e-3", "x * 1.5 + 0.5 + 0.001"),
        ("(-2)^2 - (1 - x) / (2 * x)", "(-2)^2 - (1 - x) / (2 * x)"),
    ],
)
def test_typed_forms(typed, written):
    formula = parse_formula(typed, HOUSES)
    assert formula_text(formula, HOUSES) == written
    assert parse_formula(written, HOUSES) == formula
    assert parse_formula(formula_text(formula, HOUSES, GERMAN), HOUSES, GERMAN) == formula


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("x * 1,5", "x * 1.5"),
        ("x * 1.5", "x * 1.5"),
        ("price > 300.000,50", "price > 300000.5"),
        ("round(x * 1,5; 2)", "round(x * 1.5, 2)"),
        ("round(x, 2)", "round(x, 2)"),
        ("ln(x + 0,5)", "ln(x + 0.5)"),
        ("if(x>1,2,3)", "if(x > 1, 2, 3)"),
        ("round((x * 1,5))", "round(x * 1.5)"),
        ('sold > "01.02.2024"', 'sold > "2024-02-01"'),
    ],
)
def test_a_decimal_comma(typed, plain):
    assert parse_formula(typed, HOUSES, GERMAN) == parse_formula(plain, HOUSES)


def test_a_comma_that_can_be_read_both_ways_is_refused():
    with pytest.raises(FormulaError, match="“1,0” could be one number or two"):
        parse_formula("max(x-1,0)", HOUSES, GERMAN)
    with pytest.raises(FormulaError, match="“312,500” could be one number or two"):
        parse_formula("max(price, 312,500)", HOUSES)


@pytest.mark.parametrize(
    ("typed", "place", "message"),
    [
        ("prcie / area", "prcie", "There is no column “prcie”. Did you mean price?"),
        ("1 + Year Biult", "Year Biult", "Did you mean [Year Built]?"),
        ("district = North", "North", 'write "North" in quotes'),
        ("sqr(x)", "sqr", "Did you mean sqrt?"),
        ("log(x)", "log", "Use ln or log10"),
        ("ln x", "ln x", "There is no column"),
        ("(x + 1", "(", "never closed"),
        ("x + 1)", ")", "closes nothing"),
        ("[Year Built", "[Year Built", "no closing bracket"),
        ('district = "No', '"No', "no closing quote"),
        ("x +", "", "ends too soon"),
        ("x * / 2", "/", "A value is missing"),
        ("2x", "x", "An operator such as"),
        ("x * 1,5", ",", "Write decimals with a point"),
        ("1.2.3", "1.2.3", "cannot be read as a number"),
        ("1e999", "1e999", "cannot be read as a number"),
        ("x @ 2", "@", "has no meaning"),
        ("=", "", "empty"),
        ("1 + ln(x, 2)", "ln(x, 2)", "Write it as ln(x)"),
        ("户型 * 2", "户型", "write number(户型)"),
        ('district < "M"', "district", "only = and <>"),
        ("district = 3", "district", "is text"),
        ("sold > 2024-01-01", "2024-01-01", "Put a date in quotes"),
        ('sold > "2024-13-45"', '"2024-13-45"', "is not a date"),
        ("2026 - sold", "sold", "year(sold)"),
        ("year(x)", "x", "is not a date"),
        ('district = "North" or "South"', '"South"', "is not a condition"),
        ("previous(x, x)", "x", "whole number"),
        ("mean(3)", "mean(3)", "needs a column"),
        ('__import__("os")', "__import__", "There is no function"),
    ],
)
def test_a_mistake_is_pointed_at(typed, place, message):
    with pytest.raises(FormulaError) as caught:
        parse_formula(typed, HOUSES)
    assert message in str(caught.value)
    assert typed[caught.value.start : caught.value.end] == place


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("x" + " " * 4000, "4000 characters"),
        ("(" * 1000 + "x" + ")" * 1000, "30 deep"),
        ("-" * 3000 + "x", "30 deep"),
        ("x^" * 1500 + "x", "30 deep"),
        ("x+" * 1500 + "x", "200 operations"),
        ("1<(" * 25 + "x" + ")<5" * 25, "200 operations"),
    ],
    ids=range(6),
)
def test_limits(typed, message):
    with pytest.raises(FormulaError, match=message):
        parse_formula(typed, HOUSES)


def test_a_condition_gives_yes_or_no():
    with pytest.raises(FormulaError, match="not a condition"):
        parse_condition("x + 1", HOUSES)
    (garage,) = columns = columns_of(garage=[0, 1, ""])
    assert parse_condition("garage", columns) == Reference(garage.id)


def test_the_exact_name_wins_and_an_ambiguous_one_is_refused():
    columns = columns_of(**{name: [1] for name in ("t", "T", "area (m²)", "area (ft²)", "year")})
    assert parse_formula("T", columns) == Reference(columns[1].id)
    assert formula_text(parse_formula("area (ft²) + year", columns), columns) == (
        "[area (ft²)] + year"
    )
    with pytest.raises(FormulaError, match=r"could be any of these columns: \[area \(m²\)\]"):
        parse_formula("area", columns)


NAMES = st.text("ab [](),\\`\"'²_.1é面कि【】×", min_size=1, max_size=6) | st.sampled_from(
    ["and", "NOT", "ln", "pi", "true", "2019", "1e3", "a b", "a", "b", "क्षेत्रफल", "ราคา"]
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(NAMES, min_size=2, max_size=4, unique=True))
def test_any_names_read_back(names):
    columns = [Column.blank(name, 1) for name in names]
    first, second = (Reference(column.id) for column in columns[:2])
    formula = Call("and", (first, Call("<", (Call("max", (second, first)), second))))
    assert parse_formula(formula_text(formula, columns), columns) == formula


PIECES = ["x", "sold", "district", "[", "]", '"', "(", ")", ",", ";", "1", "0", ".", " ", "²", "%"]
PIECES += ["if(", "max(", "previous(", "and", "not", "-", "^", "<", "=", "$", "e", "½", "\n", "{"]


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), st.booleans())
def test_any_text_is_read_or_refused_with_a_span(text, is_german):
    locale = GERMAN if is_german else Locale()
    for cursor in (len(text) // 2, len(text)):
        assert all(c.start <= cursor <= c.end for c in completions(text, cursor, HOUSES, locale))
        call_help(text, cursor, HOUSES, locale)
    try:
        formula = parse_formula(text, HOUSES, locale)
    except FormulaError as error:
        assert 0 <= error.start <= error.end <= len(text)
    else:
        assert parse_formula(formula_text(formula, HOUSES, locale), HOUSES, locale) == formula


def completed(typed):
    """What each offer makes of the text, whose cursor is at the bar."""
    cursor, text = typed.index("|"), typed.replace("|", "")
    return [text[: c.start] + c.text + text[c.end :] for c in completions(text, cursor, HOUSES)]


def test_completions():
    assert completed("=pr|") == ["=price", "=previous("]
    assert completed("=2026-[ye|") == ["=2026-[Year Built]"]
    assert completed("=[ye|ar] + 1") == ["=[Year Built] + 1"]
    assert completed("=year b|") == ["=[Year Built]"]
    assert completed("=1+bui|") == ["=1+[Year Built]"]
    assert completed("户|") == ["户型"]
    assert completed('district = "s|') == ['district = "South"']
    assert completed("district = |")[:2] == ['district = "North"', 'district = "South"']
    assert completed("x > 1 a|") == ["x > 1 and "]
    assert completed("x + 1|") == []


def test_help_is_for_the_innermost_open_call():
    assert call_help("round(ln(x) + (1", 16, HOUSES, GERMAN).startswith("round(x; n): x to n")
    assert call_help("round(ln(x", 10, HOUSES).startswith("ln(x): The natural")
    assert call_help("ln(x) + 1", 9, HOUSES) == ""


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("rate > 5%", "rate > 5"),
        ("-2.5% < rate", "-2.5 < rate"),
        ("share > 5%", "share > 5 / 100"),
        ("price < $300,000", "price < 300"),
        ('price < "$1.2M"', "price < 1200"),
        ("price < 300", "price < 300"),
        ("price < $300 * 2", "price < 300 * 2"),
    ],
)
def test_an_amount_takes_the_unit_of_the_column_that_it_is_compared_with(typed, written):
    columns = columns_of(**{"rate (%)": [4, 6], "share": [0.04, 0.06], "price ($k)": [250, 410]})
    assert formula_text(parse_formula(typed, columns), columns) == written
