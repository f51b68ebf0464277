"""What the pictures of the Geometry tab show, in words."""

from olsgui.document.cells import Locale
from olsgui.document.fit import Fit
from olsgui.explain.numbers import count_text, number_text


def projection_text(fit: Fit, centred: bool, locale: Locale) -> str:
    """Why ŷ is where it is."""
    design = fit.design
    rows, place = len(design.rows), "on the line" if design.size == 1 else "in the plane"
    if rows == design.size:
        return "With as many coefficients as rows, Xβ can reach any y. So ŷ = y and e = 0."
    if centred and not fit.statistics.sst:
        return "y does not vary, so nothing is left of it once its mean is taken away."
    if not fit.statistics.sse:
        return f"The fit is perfect: y already lies {place}, so e = 0. Move a point to lift y off."
    nearest = "The nearest to y is ŷ, straight below it, so e is at a right angle to every column."
    if design.size > 2:
        space = count_text(design.size, "dimension", locale)
        return f"The points Xβ fill {space}, of which the plane is a slice. {nearest}"
    return f"Each β gives a point Xβ {place}. {nearest}"


def axes_text(fit: Fit, centred: bool, locale: Locale) -> str:
    """What space the picture is of."""
    y = fit.design.y
    if len(y) > 3:
        dimensions = count_text(len(y), "dimension", locale)
        return f"y has {dimensions}, one for each row; three are enough to draw it."
    name, vector = ("y − ȳ", y - y.mean()) if centred else ("y", y)
    comma = ";\N{NO-BREAK SPACE}" if locale.decimal == "," else ",\N{NO-BREAK SPACE}"
    return (
        f"Each row is one axis: {name} = ({comma.join(number_text(v, 4, locale) for v in vector)})."
    )


def surface_text(fit: Fit, shown_rows: int, locale: Locale) -> str:
    design = fit.design
    terms = (design.response, *design.terms)
    is_flat = all(
        len(term.factors) == 1 and (f.power, f.log, f.knot) == (1, False, None)
        for term in terms
        for f in term.factors
    )
    text = (
        f"The fit is the {'plane' if is_flat else 'surface'} with the least sum of squared "
        f"residuals. Each runs straight up or down, along {design.y_variable.symbol}."
    )
    if shown_rows < len(design.rows):
        shown, rows = (count_text(n, locale=locale) for n in (shown_rows, len(design.rows)))
        text += f" The picture shows {shown} of the {rows} rows."
    return text
