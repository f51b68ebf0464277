"""The letters in which the working is written. Every formula and sentence takes them from here."""

from dataclasses import asdict, dataclass
from functools import cached_property

from olsgui.explain.steps.nodes import Row, Symbol, Tone


@dataclass(frozen=True)
class Letters:
    """One notation. A field's name is also its name in a message: "Invert {XtX}"."""

    X: str = "X"
    x: str = "x"
    y: str = "y"
    beta: str = "β"
    y_hat: str = "ŷ"
    e: str = "e"
    n: str = "n"
    w: str = "w"  # the slope
    b: str = "b"  # the intercept
    x_bar: str = "x̄"
    y_bar: str = "ȳ"
    S: str = "S"  # of Sxx and Sxy
    SSE: str = "SSE"
    SST: str = "SST"
    R2: str = "R²"
    transpose: str = "ᵀ"
    det: str = "det"
    identity: str = "I"
    row_letter: str = "R"  # in row operations
    L: str = "L"  # the likelihood
    variance: str = "σ²"

    def fill(self, text: str, **values: object) -> str:
        """A message or formula with its fields filled by these letters and by `values`."""
        return text.format_map(self._fields | values if values else self._fields)

    def symbol(self, formula: str, tone: Tone = Tone.PLAIN) -> Symbol:
        return Symbol(self.fill(formula), tone)

    @cached_property
    def symbols(self) -> "Symbols":
        return Symbols(self)

    @cached_property
    def _fields(self) -> dict[str, object]:
        x, y, xt = self.x, self.y, self.X + self.transpose
        return asdict(self) | {
            "Xt": xt,
            "XtX": xt + self.X,
            "Xty": xt + y,
            "inverse": f"({xt}{self.X})⁻¹",
            "determinant": f"{self.det} {xt}{self.X}",
            "dx": f"{x} − {self.x_bar}",
            "dy": f"{y} − {self.y_bar}",
            "Sxx": self.S + x + x,
            "Sxy": self.S + x + y,
        }


class Symbols:
    """The letters that several steps share, each in its concept's colour."""

    def __init__(self, letters: Letters) -> None:
        symbol = letters.symbol
        self.X, self.Xt, self.x = symbol("{X}"), symbol("{Xt}"), symbol("{x}")
        self.y, self.beta = symbol("{y}", Tone.Y), symbol("{beta}", Tone.FITTED)
        self.y_hat, self.e = symbol("{y_hat}", Tone.FITTED), symbol("{e}", Tone.RESIDUAL)
        self.XtX, self.Xty = symbol("{XtX}"), Row((self.Xt, self.y))
        self.inverse, self.determinant = symbol("{inverse}"), symbol("{determinant}")
        self.SSE, self.SST = symbol("{SSE}", Tone.RESIDUAL), symbol("{SST}")
        self.w, self.b = symbol("{w}", Tone.FITTED), symbol("{b}", Tone.FITTED)
        self.x_bar, self.y_bar = symbol("{x_bar}"), symbol("{y_bar}", Tone.Y)
        self.Sxx = Symbol(letters.S, subscript=letters.x * 2)
        self.Sxy = Symbol(letters.S, subscript=letters.x + letters.y)
        self.sum_xx, self.sum_xy = symbol("Σ{x}²"), symbol("Σ{x}{y}")


LETTERS = Letters()
