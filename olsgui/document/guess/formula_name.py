"""A name and a unit for a formula column: "price per m² ($/m²)" for price / area."""

from olsgui.document.cells.units import split_scale
from olsgui.document.column import with_unit
from olsgui.document.formula.tree import Call, Constant, Formula, Reference, columns_read
from olsgui.document.guess.roles import Role, roles_of
from olsgui.document.table import Table
from olsgui.i18n import _

_KEEPING_UNIT = ("negate", "abs", "round", "floor", "ceiling", "previous", "median", "sd")
_OF_LIKE_UNITS = ("+", "-", "min", "max", "sum", "mean")
_LONGEST = 40


def suggested_name(formula: Formula, table: Table) -> str:
    name = _name(formula, table)
    if not 0 < len(name) <= _LONGEST:
        read = columns_read(formula)
        name = _("from {name}").format(name=table.column(read[0]).symbol) if read else _("formula")
    return with_unit(name, unit_of(formula, table))


def unit_of(formula: Formula, table: Table) -> str:
    """Empty where it cannot be told, as after multiplying by a number, which may convert it."""
    if not isinstance(formula, Call):
        return table.column(formula.column).unit if isinstance(formula, Reference) else ""
    name, parts = formula.name, formula.arguments
    if name == "-" and all(_is_year(part, table) for part in parts):
        return _("years")
    if name == "-" and all(
        isinstance(p, Reference) and table.column(p.column).is_date for p in parts
    ):
        return _("days")
    units = [unit_of(part, table) for part in parts]
    if name in _KEEPING_UNIT:
        return units[0]
    if name in (*_OF_LIKE_UNITS, "if"):
        pairs = list(zip(parts, units, strict=True))[name == "if" :]
        stated = {unit for part, unit in pairs if not isinstance(part, Constant)}
        return stated.pop() if len(stated) == 1 else ""
    if name == "/" and all(units) and units[0] != units[1] and "/" not in "".join(units):
        return "/".join(units)
    if name == "/" and not units[1] and "/" not in units[0] and split_scale(units[0])[0]:
        return _money_per(units[0], parts[1], table)
    if name == "*" and units[0] == units[1] and units[0].isalpha():
        return f"{units[0]}²"
    return ""


def _money_per(currency: str, divisor: Formula, table: Table) -> str:
    """Money over a size with no unit is still money. Over anything else, it may be a ratio."""
    symbol = table.column(divisor.column).symbol if isinstance(divisor, Reference) else ""
    return currency if Role.SIZE in (roles := roles_of(symbol)) and Role.PRICE not in roles else ""


def _name(formula: Formula, table: Table) -> str:
    """In words, since an operator in a name would be misread in the equation."""
    if isinstance(formula, Constant):
        return formula.cell.text or f"{formula.cell.value:g}"
    if isinstance(formula, Reference):
        return table.column(formula.column).symbol
    name, parts = formula.name, formula.arguments
    if name == "-" and all(_is_year(part, table) for part in parts):
        is_age = not isinstance(parts[1], Constant)
        return _("age") if is_age else _("since {year}").format(year=_name(parts[1], table))
    if name == "round" and isinstance(parts[0], Call):
        return _name(parts[0], table)
    names = [_name(part, table) for part in parts]
    if not all(names):
        return ""
    if name.isalnum() and len(parts) < 2 and name != "negate":
        return " ".join([name, *names])
    if name == "/" and isinstance(parts[1], Reference):
        unit = unit_of(parts[1], table)
        is_measure = unit.endswith("²") and unit != unit_of(parts[0], table)
        return _("{a} per {b}").format(a=names[0], b=unit if is_measure else names[1])
    if name == "^" and names[1] == "2":
        return _("{name} squared").format(name=names[0])
    forms = {
        "+": _("{a} plus {b}"),
        "-": _("{a} minus {b}"),
        "*": _("{a} times {b}"),
        "/": _("{a} over {b}"),
        "=": _("{a} is {b}"),
        ">": _("{a} above {b}"),
        "<": _("{a} below {b}"),
    }
    is_simple = name in forms and not any(isinstance(part, Call) for part in parts)
    return forms[name].format(a=names[0], b=names[1]) if is_simple else ""


def _is_year(formula: Formula, table: Table) -> bool:
    if isinstance(formula, Call):
        return formula.name == "year"
    if isinstance(formula, Constant):
        return 1500 < formula.cell.value < 2200 and not formula.cell.is_date
    column = table.column(formula.column)
    values = column.values[:200][column.has_value[:200]]
    years = (values > 1500) & (values < 2100) & (values == values.round())
    return not (column.is_date or column.unit) and years.sum() > 0.8 * len(values)
