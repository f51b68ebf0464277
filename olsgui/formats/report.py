"""A fit as the command line prints it: text for people, JSON for programs."""

import json
from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

from olsgui.document.fit import Fit
from olsgui.explain.equation import Equation, digits_needed
from olsgui.explain.meaning import baselines_text
from olsgui.explain.names import Notation, coefficient_names
from olsgui.explain.notes import few_rows_text, r_squared_statement, rows_used_text
from olsgui.explain.numbers import number_text, p_text
from olsgui.model.types import Number


def text_report(fit: Fit) -> str:
    statistics = fit.statistics
    table = [["term", "estimate", "std. error", "t", "p"]] + [
        [name, _shown(b, 8), _shown(error, 6), _shown(t, 4), "–" if p is None else p_text(p)]
        for name, b, error, t, p in _coefficients(fit, coefficient_names(fit.design))
    ]
    summary = [r_squared_statement(fit), rows_used_text(fit.design)]
    if statistics.residual_sd is not None:
        summary.append(f"residual SD {number_text(statistics.residual_sd, 6)}")
    lines = [Equation.of(fit).text(Notation(digits_needed(fit))), "   ".join(summary), ""]
    remarks = filter(None, [baselines_text(fit), few_rows_text(fit)])
    return "\n".join([*lines, *_aligned(table), *remarks])


def json_report(fit: Fit, notes: Sequence[str]) -> str:
    design, statistics, exact = fit.design, fit.statistics, fit.exact
    # A script knows a column by its header, unit and all.
    headers = {variable.symbol: variable.name for variable in design.variables}
    names = [headers.get(name, name) for name in coefficient_names(design)]
    report: dict[str, Any] = {
        "y": design.y_variable.name,
        "equation": Equation.of(fit).text(Notation(None)),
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
            {"term": name, "estimate": b, "std_error": error, "t": t, "p": p, "interval": interval}
            for (name, b, error, t, p), interval in zip(
                _coefficients(fit, names), statistics.intervals, strict=True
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
    return json.dumps(report, indent=1, default=str)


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
