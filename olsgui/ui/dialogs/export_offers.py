"""What the export dialog offers. Its texts are messages, to be shown through `_`."""

from dataclasses import dataclass

from olsgui.i18n import N_


@dataclass(frozen=True)
class Subject:
    title: str
    saving: str
    file_name: str
    copied: str


@dataclass(frozen=True)
class Offer:
    subject: Subject
    format: str
    title: str
    suffix: str
    hint: str


EQUATION = Subject(
    N_("Equation"), N_("Save the equation"), N_("{name} equation"), N_("Copied the equation.")
)
COEFFICIENTS = Subject(
    N_("Coefficients"),
    N_("Save the coefficients"),
    N_("{name} coefficients"),
    N_("Copied the coefficients."),
)
SCRIPT = Subject(N_("Script that refits"), N_("Save the script"), N_("{name} fit"), "")
STEPS = Subject(N_("Steps"), N_("Save the steps"), N_("{name} steps"), N_("Copied the steps."))

_FOR_SLIDES = N_("For slides and documents.")
_CALL = N_("The function takes the predictors in order, and gives y in its own units.")
_WITH_DATA = N_("The rows of the fit are saved beside it as a CSV file, which it reads.")
OFFERS = (
    Offer(EQUATION, "text", N_("Text"), ".txt", N_("For an email or a note.")),
    Offer(EQUATION, "picture", N_("Picture"), ".png", _FOR_SLIDES),
    Offer(
        EQUATION,
        "latex",
        N_("LaTeX"),
        ".tex",
        N_("A display formula. It needs the amsmath package."),
    ),
    Offer(EQUATION, "spreadsheet", N_("Spreadsheet formula"), ".txt", N_("Paste it into row 2.")),
    Offer(EQUATION, "python", N_("Python function"), ".py", _CALL),
    Offer(EQUATION, "r", N_("R function"), ".r", _CALL),
    Offer(
        EQUATION, "json", N_("JSON"), ".json", N_("The model and its statistics, for a program.")
    ),
    Offer(COEFFICIENTS, "table", N_("Table"), ".html", N_("Pastes into Word or a spreadsheet.")),
    Offer(SCRIPT, "numpy", N_("Python with NumPy"), ".py", _WITH_DATA),
    Offer(SCRIPT, "statsmodels", N_("Python with statsmodels"), ".py", _WITH_DATA),
    Offer(SCRIPT, "lm", N_("R with lm"), ".r", _WITH_DATA),
    Offer(STEPS, "picture", N_("Picture"), ".png", _FOR_SLIDES),
    Offer(STEPS, "latex", N_("LaTeX"), ".tex", N_("A whole document, ready to compile.")),
    Offer(STEPS, "markdown", N_("Markdown"), ".md", N_("For Jupyter, GitHub or your notes.")),
)
