"""Reads each sentence on a random model back, and holds its numbers to the model's predictions."""

import re
from dataclasses import replace
from datetime import date, timedelta
from math import exp, log

import numpy as np
import pytest

from olsgui.analysis.breakdown import standardised_coefficients
from olsgui.document.cells import parse_cell
from olsgui.document.choice import Scaling
from olsgui.document.fit import Fit, fit_document
from olsgui.explain.meaning.effects import meaning
from olsgui.explain.meaning.importance import importance_text
from olsgui.explain.notes import few_rows_text
from tests.samples import shaped, typed

DAYS = {"year": 365.25, "day": 1, "hour": 1 / 24, "minute": 1 / 1440, "second": 1 / 86_400}
FROM_SUPERSCRIPT = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")


def random_document(random):
    rows = int(random.integers(9, 24))

    def dates(span):
        days = random.choice(span, rows, replace=False).tolist()
        return [date(2001, 1, 1) + timedelta(day) for day in days]

    columns, shapes, signal = {}, {}, np.zeros(rows)
    for name in "abcd"[: random.choice([1, 1, 1, 2, 2, 3, 4])]:
        kind = random.choice(["signed", "positive", "group", "date"], p=[0.3, 0.35, 0.2, 0.15])
        if kind == "group":
            values = random.permutation(rows) % random.integers(2, 6)
            columns[name] = [f"g{value}" for value in values]
            shapes[name] = {"baseline": f"g{random.integers(2)}"}
        else:
            values = random.uniform(-1, 1, rows) + (kind == "positive") * random.choice([1.2, 900])
            cells = (values * 10.0 ** random.integers(-4, 8)).tolist()
            columns[name] = dates(random.choice([40, 9000])) if kind == "date" else cells
            values = np.array([parse_cell(str(cell)).value for cell in columns[name]])
            shapes[name] = {
                "log": kind == "positive" and random.random() < 0.5,
                "knot": float(np.sort(values)[rows // 2]) if random.random() < 0.35 else None,
                "degree": 1 + (random.random() < 0.12),
            }
        signal += random.normal() * (values - values.mean()) / values.std()
    y = np.exp(signal + random.normal(0, 0.3, rows))
    is_dated = random.random() < 0.1
    y_name = "y" if is_dated else str(random.choice(["y", "y (%)", "y (years)", "y ($)"]))
    document = typed(
        columns | {y_name: dates(400) if is_dated else y},
        intercept=random.random() < 0.75,
        log_y=random.random() < 0.35,
        scaling=random.choice([Scaling.NONE, Scaling.NONE, Scaling.SD, Scaling.Z]),
    )
    for name, shape in shapes.items():
        document = shaped(document, name, **shape)
    if len(columns) > 1 and random.random() < 0.3:
        pair = (column.id for column in document.table.columns[:2])
        document = replace(document, choice=document.choice.with_interaction(*pair))
    return document


def number(text):
    """The figure in −1.2×10⁻⁷, +$5, 3 hours (in days), 12% or 2024-01-01."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d.*", text):
        return parse_cell(text).value
    text = text.replace("×10⁻", "e-").replace("$", "").replace(",", "")
    text = re.sub("×10(?=[⁰¹²³⁴-⁹])", "e", text).translate(FROM_SUPERSCRIPT)
    figure, *words = text.lstrip("×").rstrip("%").split()
    return float(figure) * (DAYS.get(words[0].rstrip("s"), 1) if words else 1)


class Reader:
    """Has a method for each kind of sentence, whose docstring is the pattern that it reads."""

    def __init__(self, fit, focus, random):
        self.fit, self.design, self.focus, self.random = fit, fit.design, focus, random
        self.named = {variable.symbol: variable for variable in fit.design.variables}
        self.values = fit.design.inputs[focus.column]

    def check(self, sentence):
        for name, method in vars(Reader).items():
            if name.startswith("read_") and (found := re.fullmatch(method.__doc__, sentence)):
                method(self, *found.groups())
                return name
        assert not re.search(r"\d", sentence), f"A number that nothing checks: {sentence}"
        return None

    def predict(self, case):
        """On the model's scale."""
        return self.fit.predict_precisely({c: np.array([float(v)]) for c, v in case.items()})[0]

    def difference(self, start, end):
        """As the focus moves, with the others as in some row."""
        row = self.random.integers(len(self.values))
        case = {v.column: self.design.inputs[v.column][row] for v in self.design.variables}
        before, after = (self.predict(case | {self.focus.column: x}) for x in (start, end))
        return after - before

    def stepped(self, step, low, high):
        """The difference over a step, which must fit between these values."""
        end = low * (1 + number(step) / 100) if step.endswith("%") else low + number(step)
        assert end <= high + 1e-9 * abs(high)
        return self.difference(low, end)

    def assert_change(self, text, change, sign=1):
        if self.design.log_y:
            assert "%" in text or text[0] == "×"
            assert not re.fullmatch("−100%", "−" * (sign < 0) + text)
            change = exp(change) if text[0] == "×" else 100 * (exp(change) - 1)
        else:
            assert ("percentage point" in text) == (self.design.y_variable.unit == "%")
        assert sign * number(text) == pytest.approx(change, rel=7e-3)

    def assert_y(self, text, value):
        value = self.fit.in_y_units(np.array([value]))[0]
        slack = {"abs": 0.501} if self.design.y_variable.is_date else {"rel": 6e-4}
        assert number(text) == pytest.approx(value, **slack)

    def case(self, text):
        case = {}
        for name, value in re.findall(r"(\w) = ((?:[^ ,]|,\d)+)", text):
            levels = self.named[name].levels
            case[self.named[name].column] = levels.index(value) if levels else number(value)
        return case

    def zero_case(self):
        """Each predictor where its first term is 0, found from the terms' own values."""
        case = {}
        for variable in self.design.variables:
            case[variable.column] = variable.baseline
            if not variable.is_category:
                term = next(t for t in self.design.terms if t.columns == (variable.column,))
                is_log, x = term.factors[0].log, self.design.inputs[variable.column]
                u = np.log(x) if is_log else x
                zero = u.mean() if term.centre else variable.origin or 0.0
                case[variable.column] = exp(zero) if is_log else zero
        return case

    def terms_vanish(self):
        case = {column: np.array([float(x)]) for column, x in self.zero_case().items()}
        return np.abs(self.design.columns_at(case)).max() < 1e-9

    def read_slope(self, step, direction, change):
        r"Each rise of (.+) in \w goes with a (rise|fall) of (.+) in y.*\."
        found = self.stepped(step, self.values.min(), self.values.max())
        self.assert_change(change, found, 1 if direction == "rise" else -1)

    def read_factor(self, step, factor):
        r"Each rise of (.+) in \w multiplies the typical y by (.+)\."
        self.assert_change("×" + factor, self.stepped(step, self.values.min(), self.values.max()))

    def read_bend(self, step, before, knot, after):
        r"Each rise of (.+?) in \w .* of (.+) up to the bend at (.+), and of (.+) beyond it\."
        self.assert_change(before, self.stepped(step, self.values.min(), number(knot)))
        self.assert_change(after, self.stepped(step, number(knot), self.values.max()))

    def read_groups(self, baseline, groups):
        r"Against (\w+), the differences? in y.* (?:is|include) (.+)\."
        for group in re.split(", | and ", groups):
            change, level = group.split(" for ")
            self.assert_change(
                change, self.difference(*map(self.focus.levels.index, (baseline, level)))
            )

    def read_intercept(self, value, case, outside):
        r"The intercept, (.+), is the predicted .+ where (\w = .+?)( \(outside the data\))?\."
        case, inputs = self.case(case), self.design.inputs
        assert number(value) == pytest.approx(self.predict(case), rel=6e-4)
        assert bool(outside) != all(
            inputs[c].min() <= x <= inputs[c].max() for c, x in case.items()
        )

    def read_intercept_at_zero(self, value):
        r"The intercept, (.+), is the predicted .+ where every term is 0.*"
        assert self.terms_vanish()
        assert number(value) == pytest.approx(self.predict(self.zero_case()), rel=6e-4)

    def read_intercept_at_means(self, value, terms):
        r"The intercept, (.+), is the predicted .+ at the mean of (.+)\."
        logged = {f.variable.symbol for t in self.design.terms for f in t.factors if f.log}
        assert set(re.findall(r"ln\((\w)\)", terms)) == logged
        assert number(value) == pytest.approx(self.predict(self.zero_case()), rel=6e-4)

    def read_intercept_in_y_units(self, value):
        r"(?:That is a typical y of|As a date, that is) (.+)\."
        self.assert_y(value, self.predict(self.zero_case()))

    def read_level_only(self):
        r"The intercept only sets the overall level: the terms are never all 0 at once\."
        assert not self.terms_vanish()

    def read_prediction(self, case, value):
        r"Where (.+), the predicted y is (.+)\."
        self.assert_y(value, self.predict(self.case(case)))

    def read_forced(self, value, case):
        r"With no intercept, the fit is forced through y = (\S+) where (.+)\."
        self.assert_y(value, self.predict(self.case(case) or self.zero_case()))

    def read_few_rows(self, rows, size):
        r"Few rows: (\d+) for (\d+) coefficients?\."
        assert (int(rows), int(size)) == (len(self.values), len(self.fit.solution.beta))

    def matrix(self):
        x = np.array([np.ones(len(self.values))] * self.design.intercept + self.design.columns).T
        return np.linalg.qr(x / np.abs(x).max(axis=0))[0]

    def read_misses(self, typical, worst):
        r"Predicted from the others, a row is typically missed by (.+), and at worst by (.+)\."
        x, y = self.matrix(), self.design.y
        refitted = [
            x[row] @ np.linalg.lstsq(np.delete(x, row, 0), np.delete(y, row))[0]
            for row in range(len(y))
        ]
        misses = np.abs(self.fit.in_y_units(y) - self.fit.in_y_units(np.array(refitted)))
        assert number(typical) == pytest.approx(np.median(misses), rel=7e-3)
        assert number(worst) == pytest.approx(misses.max(), rel=7e-3)

    def read_indispensable(self, rows):
        r"The model cannot be fitted without .*rows? (.+?):? \(?leverage 1\)?\."
        x = self.matrix()
        for row in re.findall(r"\d+", rows):
            assert np.linalg.svdvals(np.delete(x, int(row) - 1, 0)).min() < 1e-4

    def read_largest(self, term, size, direction):
        r"(.+) has the largest effect: one SD more goes with (.+) SD (more|less) .+\."
        name = re.search(r"\b([a-d])\b", term)
        if name:  # a lone date is not named
            self.focus = self.named[name[1]]
            x, is_log = self.design.inputs[self.focus.column], "ln(" in term
            end = exp(log(x[0]) + np.log(x).std()) if is_log else x[0] + x.std()
            found = self.difference(x[0], end) / self.design.y.std()
            assert number(size) * (1 if direction == "more" else -1) == pytest.approx(
                found, abs=6e-3
            )

    def read_largest_level(self, name, level, size):
        r"(\w) = (\w+) has the largest standardised coefficient: (.+) SD of .+\."
        self.focus = self.named[name]
        if self.design.intercept:
            level = self.focus.levels.index(level)
            sd = np.std(self.design.inputs[self.focus.column] == level)
            found = self.difference(self.focus.baseline, level) * sd / self.design.y.std()
            assert number(size) == pytest.approx(found, abs=6e-3)

    def read_none_clear(self, start):
        r"(.+): every interval includes 0\."
        statistics = self.fit.statistics
        assert min(statistics.p_values[self.design.intercept :]) >= 0.05
        assert ("matter together" in start) == (statistics.f_p_value < 0.05)

    def read_largest_unclear(self):
        r".+ has the largest estimate, but its interval includes 0\."
        p_values = self.fit.statistics.p_values[self.design.intercept :]
        sizes = [abs(entry.estimate) for entry in standardised_coefficients(self.fit)]
        assert p_values[np.argmax(sizes)] >= 0.05

    def read_largest_clear(self):
        r"Of the terms whose intervals do not, .+ has the largest\."
        assert min(self.fit.statistics.p_values[self.design.intercept :]) < 0.05


def test_every_number_in_every_sentence_is_the_models_own():
    read = set()
    for seed in range(800):
        random = np.random.default_rng(seed)
        fit = fit_document(random_document(random))
        if not (isinstance(fit, Fit) and fit.statistics.residual_df):
            continue
        ranked = sorted(standardised_coefficients(fit), key=lambda entry: -abs(entry.estimate))
        texts = [(focus, meaning(fit, focus)) for focus in fit.design.variables]
        texts += [(texts[0][0], few_rows_text(fit)), (texts[0][0], importance_text(fit, ranked))]
        for focus, text in texts:
            for sentence in re.split(r"(?<=\.) ", text):
                try:
                    read.add(Reader(fit, focus, random).check(sentence))
                except AssertionError as error:
                    error.add_note(f"Seed {seed}: {sentence}")
                    raise
    assert read >= {name for name in vars(Reader) if name.startswith("read_")}
