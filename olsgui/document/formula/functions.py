"""The functions that a formula can call: their arguments, and a line of help for each."""

from dataclasses import dataclass

from olsgui.document.formula.tree import MAX_OPERATIONS, PRECEDENCE
from olsgui.i18n import N_

_MANY = MAX_OPERATIONS


@dataclass(frozen=True)
class Function:
    example: str  # a call, with ", " between its arguments
    help: str
    fewest: int = 1
    most: int = 1


FUNCTIONS = {
    function.example.partition("(")[0]: function
    for function in (
        Function("ln(x)", N_("The natural logarithm of x.")),
        Function("log10(x)", N_("The logarithm of x to base 10.")),
        Function("log2(x)", N_("The logarithm of x to base 2.")),
        Function("exp(x)", N_("e to the power of x.")),
        Function("sqrt(x)", N_("The square root of x.")),
        Function("abs(x)", N_("x without its sign.")),
        Function("round(x, n)", N_("x to n decimals, or to a whole number without n."), 1, 2),
        Function("floor(x)", N_("x rounded down to a whole number.")),
        Function("ceiling(x)", N_("x rounded up to a whole number.")),
        Function("mod(x, n)", N_("The remainder when x is divided by n."), 2, 2),
        Function("sin(x)", N_("The sine of x, in radians.")),
        Function("cos(x)", N_("The cosine of x, in radians.")),
        Function("tan(x)", N_("The tangent of x, in radians.")),
        Function("pi()", N_("The number π."), 0, 0),
        Function("min(x, …)", N_("The least of one whole column, or of several values."), 1, _MANY),
        Function("max(x, …)", N_("The most of one whole column, or of several values."), 1, _MANY),
        Function("sum(x, …)", N_("The sum of one whole column, or of several values."), 1, _MANY),
        Function("mean(x, …)", N_("The mean of one whole column, or of several values."), 1, _MANY),
        Function("median(x)", N_("The median of a whole column.")),
        Function("sd(x)", N_("The standard deviation of a whole column.")),
        Function("if(x > 0, a, b)", N_("a where the condition holds, and b elsewhere."), 3, 3),
        Function("isblank(x)", N_("Whether x is blank.")),
        Function('contains(x, "a")', N_("Whether x has this text in it, in any case."), 2, 2),
        Function("number(x)", N_("The first number in a text: 3 from “3 rooms”.")),
        Function("year(x)", N_("The year of a date.")),
        Function("month(x)", N_("The month of a date, from 1 to 12.")),
        Function("day(x)", N_("The day of the month of a date.")),
        Function("previous(x, n)", N_("x from n rows earlier, or one row without n."), 1, 2),
        Function("row()", N_("The number of the row."), 0, 0),
    )
}
# What spreadsheets, R and Python call them.
OTHER_NAMES = {
    **{"average": "mean", "stdev": "sd", "stdev.s": "sd", "std": "sd", "ceil": "ceiling"},
    **{"ifelse": "if", "is.na": "isblank", "lag": "previous", "lg": "log10", "π": "pi"},
    **{"power": "^", "pow": "^", "pmin": "min", "pmax": "max"},
}


def takes(name: str, count: int) -> bool:
    """Whether there is such a function or operator, with this many arguments."""
    if name in FUNCTIONS:
        return FUNCTIONS[name].fewest <= count <= FUNCTIONS[name].most
    return name in PRECEDENCE and count == (1 if name in ("not", "negate") else 2)
