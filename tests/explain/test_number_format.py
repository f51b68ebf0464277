from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from olsgui.document.cells import PLAIN, Locale, parse_cell
from olsgui.document.column import Column
from olsgui.explain.number_format import column_format, unit_format, values_format
from olsgui.explain.numbers import row_fields

GERMAN = Locale(",", ".")


def shown(name, *typed, locale=PLAIN):
    column = Column.of(name, [parse_cell(str(text)) for text in typed])
    style = column_format(column, locale)
    return [style.cell_text(column[row]).replace("\u00a0", " ") for row in range(len(column))]


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        ("price ($)", [412500, 9500, -300], ["$412,500", "$9,500", "−$300"]),
        ("fee (£)", [12.5, 3], ["£12.50", "£3.00"]),
        ("price ($k)", [412.5, 300], ["$412.5k", "$300.0k"]),
        ("rent (€)", [1250], ["€1,250"]),
        ("pris (kr)", [2500000], ["2,500,000 kr"]),
        ("share (%)", [12.5, 7], ["12.5%", "7.0%"]),
        ("price (10,000 CNY)", [120, 280], ["120", "280"]),
        ("SalePrice", [215000, 9000], ["215,000", "9,000"]),
        ("area", [1710, 896], ["1710", "896"]),
        ("Year Built", [1998, 19885], ["1998", "19885"]),
        ("a", [1998, 2004, 1971, 1950, 19885], ["1998", "2004", "1971", "1950", "19885"]),
        ("zip", [98101, "02134"], ["98101", "02134"]),
        ("PID", [526301100, 5263], ["526301100", "5263"]),
        ("a", [20240331, 20231201], ["20240331", "20231201"]),
        ("address", ["Elm", "Oak", 12345], ["Elm", "Oak", "12345"]),
        ("a", [1.5, 2, "1/3", "n/a", ""], ["1.500", "2.000", "1/3", "n/a", ""]),
        ("a", [0.1 + 0.2, 1.25], ["0.30", "1.25"]),
        ("a", [1, 2, 3, 4, 5.123456], ["1", "2", "3", "4", "5.123456"]),
        ("a", [1e-9, 2.5e-9], ["1×10⁻⁹", "2.5×10⁻⁹"]),
        ("sold", ["2024-03-31"], ["2024-03-31"]),
    ],
)
def test_a_column_reads_as_its_user_would_write_it(name, typed, expected):
    assert shown(name, *typed) == expected


def test_the_locale_gives_the_marks_and_the_side_of_the_euro():
    assert shown("Preis (€)", 412500, 1250.5, locale=GERMAN) == ["412.500,00 €", "1.250,50 €"]


def test_long_decimals_are_rounded_and_known_to_be():
    values = np.linspace(-5, 5, 100)
    style = column_format(Column("x", values), PLAIN)
    assert [style.text(value) for value in values[:2]] == ["−5.000", "−4.899"]
    assert style.is_whole_in("−5.000", -5.0)
    assert not style.is_whole_in("−4.899", values[1])
    assert style.full(values[1]) == "−4.898989898989899"


def test_computed_values_are_rounded_however_short():
    values = np.array([3010.948905, 2500.5, 4100.25])
    assert values_format("each", "$/m²", values, PLAIN, True).text(2500.5) == "$2,501"


def test_a_value_outside_the_sample_keeps_its_decimals():
    values = np.arange(100_000.0)
    values[1] = 0.125
    assert column_format(Column("x", values), PLAIN).text(0.125) == "0.125"


def test_cents_in_a_sentence_are_the_values_own():
    dollars = unit_format("price", "$", PLAIN)
    assert dollars.significant(120.53) == "$120.53"
    assert replace(dollars, locale=GERMAN).significant(-1766.2) == "−$1.766"


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.integers(-(10**13), 10**13), min_size=1, max_size=8, unique=True),
    st.lists(st.integers(-14, 3), min_size=8, max_size=8),
    st.sampled_from([0, 10**13]),
)
def test_typed_values_that_differ_never_look_alike(digits, powers, offset):
    values = {float(f"{each + offset}e{p}") for each, p in zip(digits, powers, strict=False)}
    style = column_format(Column("x", np.array(list(values))), PLAIN)
    assert len(set(map(style.text, values))) == len(values)


def test_many_rows_are_counted_before_they_are_named():
    assert row_fields(np.arange(4, 41)) == {"count": "37", "rows": "5, 6, 7, …"}
    assert row_fields(np.array([1, 4])) == {"count": "2", "rows": "2 and 5"}
