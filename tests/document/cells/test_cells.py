from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from olsgui.document.cells import PLAIN, Cell, Locale, cell_text, parse_cell

GERMAN, FRENCH = Locale(",", ".", True), Locale(",", "\u202f", True)


@pytest.mark.parametrize(
    ("text", "locale", "number"),
    [
        ("3 ", PLAIN, "3"),
        ("$250,000", PLAIN, "250000"),
        ("-$1,250.50", PLAIN, "-1250.5"),
        ("(40)", PLAIN, "-40"),
        ("−1.5e3", PLAIN, "-1500"),
        ("1,00,000", PLAIN, "100000"),
        ("１２．５", PLAIN, "12.5"),
        ("1/3", PLAIN, "1/3"),
        ("-1 1/2", PLAIN, "-3/2"),
        ("0.12345678901234567890123", PLAIN, "0.12345678901234567890123"),
        ("250.000", GERMAN, "250000"),
        ("1.250,5 €", GERMAN, "1250.5"),
        ("1 250,5", FRENCH, "1250.5"),
    ],
)
def test_numbers_are_exactly_as_typed(text, locale, number):
    assert parse_cell(text, locale).fraction == Fraction(number)


@pytest.mark.parametrize(
    ("text", "locale"),
    [
        ("2.o", PLAIN),
        ("1,5", PLAIN),
        ("0,123", PLAIN),
        ("1.5", GERMAN),
        ("1/0", PLAIN),
        ("nan", PLAIN),
        ("inf", PLAIN),
        ("1e999", PLAIN),
        ("1_000", PLAIN),
        ("--1", PLAIN),
        ("2²", PLAIN),
    ],
)
def test_anything_else_stays_a_word(text, locale):
    cell = parse_cell(text, locale)
    assert (cell.has_value, cell.text) == (False, text)


def test_dates_follow_the_locale():
    assert cell_text(parse_cell("03/04/2024")) == "2024-03-04"
    assert cell_text(parse_cell("03.04.2024", GERMAN)) == "2024-04-03"


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from([PLAIN, GERMAN, FRENCH]))
def test_retyping_a_cell_changes_nothing(value, locale):
    assert parse_cell(cell_text(Cell(value), locale), locale) == Cell(value)
