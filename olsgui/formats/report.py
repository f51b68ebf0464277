"""A fit as the command line prints it: text for people, JSON for programs."""

import json
from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

from olsgui.document.cells import date_text
from olsgui.document.fit import Fit
from olsgui.document.terms import Factor, Term, Variable
from olsgui.explain.equation import Equation
from olsgui.explain.meaning import baselines_text
from olsgui.explain.names import Notation, coefficient_names, one_line, value_text
from olsgui.explain.notes import few_rows_text, r_squared_statement, rows_used_text
from olsgui.explain.numbers import number_text, p_text, rounded
from olsgui.model.types import Number

_IN_FULL = Notation(None)


def text_report(fit: Fit, notation: Notation) -> str:
    statistics = fit.statistics
    table = [["term", "estimate", "std. error", "t", "p"]] + [
        [
            one_line(name),
            _shown(b, 8),
            _shown(error, 6),
            _shown(t, 4),
            "–" if p is None else p_text(p),
        ]
        for name, b, error, t, p in _coefficients(fit, coefficient_names(fit.design))
    ]
    summary = [r_squared_statement(fit), rows_used_text(fit.design)]
    if statistics.residual_sd is not None:
        summary.append(f"residual SD {number_text(statistics.residual_sd, 6)}")
    equation = Equation.of(fit).text(notation)
    lines = [one_line(equation), "   ".join(summary), ""]
    remarks = filter(None, [baselines_text(fit), few_rows_text(fit)])
    return "\n".join([*lines, *_aligned(table), *map(one_line, remarks)])


def json_report(fit: Fit, notes: Sequence[str], notation: Notation = _IN_FULL) -> str:
    """The notation shapes the equation and the estimates; the statistics are always in full."""
    design, statistics, exact = fit.design, fit.statistics, fit.exact
    # A script knows a column by its header, unit and all.
    headers = {variable.symbol: variable.name for variable in design.variables}
    names = [headers.get(name, name) for name in coefficient_names(design)]
    terms = [Term(())] * design.intercept + list(design.terms)
    report: dict[str, Any] = {
        "y": design.y_variable.name,
        "response": _factor(design.response.factors[0]),
        "predictors": [_predictor(variable) for variable in design.variables],
        "equation": Equation.of(fit).text(notation),
        "rows_total": design.document.table.filled_count,
        "rows_used": len(design.rows),
        "r_squared": _float(statistics.r_squared),
        "r_squared_centred": design.intercept,
        "adjusted_r_squared": _float(statistics.adjusted_r_squared),
        "residual_sd": statistics.residual_sd,
        "residual_df": statistics.residual_df,
        "sse": float(statistics.sse),
        "f": statistics.f,
        "f_p": statistics.f_p_value,
        "coefficients": [
            {
                "term": name,
                "estimate": b if notation.digits is None else float(rounded(b, notation.digits)),
                "std_error": error,
                "t": t,
                "p": p,
                "interval": interval,
                "factors": [_factor(factor) for factor in term.factors],
                **({"centre": term.centre, "scale": term.scale} if term.is_scaled else {}),
            }
            for (name, b, error, t, p), interval, term in zip(
                _coefficients(fit, names), statistics.intervals, terms, strict=True
            )
        ],
        "baselines": {v.name: v.levels[v.baseline] for v in design.variables if v.levels},
        "notes": list(notes),
    }
    if exact and design.is_rational:
        report["steps"] = {
            "xtx": exact.xtx,
            "det": exact.determinant,
            "inverse": exact.inverse,
            "xty": exact.xty,
            "beta": exact.beta,
        }
        if notation.fractions:
            for coefficient, fraction in zip(report["coefficients"], exact.beta, strict=True):
                coefficient["fraction"] = fraction
    return json.dumps(report, indent=1, default=str)


def _predictor(variable: Variable) -> dict[str, Any]:
    described: dict[str, Any] = {"column": variable.name}
    if variable.levels is not None:
        described["levels"] = variable.levels
    return described


def _factor(factor: Factor) -> dict[str, Any]:
    variable = factor.variable
    described: dict[str, Any] = {"column": variable.name}
    if factor.level is not None:
        described["level"] = value_text(variable, factor.level)
    if variable.origin is not None:
        described |= {"origin": date_text(variable.origin), "unit": variable.unit}
    if factor.log:
        described["log"] = True
    if factor.knot is not None:
        described["knot"] = date_text(factor.knot) if variable.is_date else factor.knot
    if factor.power > 1:
        described["power"] = factor.power
    return described


def _coefficients(fit: Fit, names: list[str]) -> list[tuple[Any, ...]]:
    s = fit.statistics
    return list(zip(names, s.estimates, s.standard_errors, s.t_values, s.p_values, strict=True))


def _float(value: Number | None) -> float | None:
    return None if value is None else float(value)


def _shown(value: float | None, digits: int) -> str:
    return "–" if value is None else number_text(value, digits)


def _aligned(table: list[list[str]]) -> list[str]:
    def width(text: str) -> int:
        return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)

    widths = [max(map(width, cells)) for cells in zip(*table, strict=True)]
    return [
        "  ".join(
            padding + cell if place else cell + padding
            for place, cell in enumerate(row)
            for padding in [" " * (widths[place] - width(cell))]
        )
        for row in table
    ]
