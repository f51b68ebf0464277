"""The pages of the worksheets and of their key. A version fills both sides of one sheet."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPagedPaintDevice, QPainter

from olsgui.document.cells import Locale
from olsgui.document.fit import Fit
from olsgui.explain.equation import Equation
from olsgui.explain.names import Notation
from olsgui.explain.numbers import number_text
from olsgui.explain.practice.blanks import DATA, blanked, is_in_table
from olsgui.explain.practice.exercise import Exercise, exercise_for
from olsgui.explain.steps import Route, Step, Steps, steps_for
from olsgui.explain.steps.letters import LETTERS
from olsgui.explain.steps.nodes import Gap, Grid, Num, Place, Tone
from olsgui.explain.steps.writing import PLUS, chain, row
from olsgui.i18n import N_, _, ngettext
from olsgui.ui.printing.paper import GAP, Paper
from olsgui.ui.printing.worksheets.drawings import draw_grid, draw_name_line, draw_working_space
from olsgui.ui.theme import LIGHT, scaled
from olsgui.ui.typeset.boxes import paint
from olsgui.ui.typeset.maths import Typesetter

TITLE, KEY_TITLE = N_("Least squares by hand"), N_("Least squares by hand: answer key")
_MATRICES = N_("B. Find the line {y_hat} = {b} + {w}·{x} with matrices")
_CHECK = N_("D. Find the residuals {e} = {y} − {y_hat}")
_TASK = N_(
    "Plot the five points on the grid. Once you have found the least-squares line, draw it too, "
    "and mark the residuals.\n\nGive exact answers, as whole numbers or fractions."
)
_GRID_SHARE, _GRID_HEIGHT, _KEY_GRID_HEIGHT = 0.56, 290, 250
_GAP, _TABLE_GAP = Gap(width=3.4, height=2.1), Gap(width=3.2, height=1.55)


def write_sheets(device: QPagedPaintDevice, fits: Sequence[Fit], locale: Locale) -> None:
    with Paper(device, _name(1)) as paper:
        for number, fit in enumerate(fits, 1):
            if number > 1:
                paper.new_page(_name(number))
            paper.title(_name(number))
            paper.block(24, draw_name_line)
            _plot(paper, fit, locale, _(_TASK), is_key=False)
            paper.heading(LETTERS.fill(_(_MATRICES)))
            paper.steps(_to_fill(fit, Route.MATRICES, locale))
            paper.block(paper.room, draw_working_space)
            paper.new_page()
            paper.heading(_("C. Find it again with sums"))
            paper.steps(_to_fill(fit, Route.SUMS, locale))
            paper.heading(LETTERS.fill(_(_CHECK)))
            rows = range(len(fit.design.rows))
            gaps = {Place("check", i, j): _TABLE_GAP for i in rows for j in (1, 2)}
            check = steps_for(fit, Route.SUMS, locale=locale).steps[-1:]
            paper.steps(Steps(blanked(check, gaps | {Place("SSE", 0, 0): _GAP}), locale))
            paper.block(paper.room, draw_working_space)


def write_key(device: QPagedPaintDevice, fits: Sequence[Fit], seed: int, locale: Locale) -> None:
    footer = _("Least squares by hand: answer key, seed {seed}").format(seed=seed)
    about = ngettext(
        "{count} version of made-up data, from seed {seed}. The same seed makes the same version "
        "again. The full working follows this table.",
        "{count} versions of made-up data, from seed {seed}. The same seed makes the same versions "
        "again. The full working follows this table.",
        len(fits),
    )
    with Paper(device, footer) as paper:
        paper.title(_(KEY_TITLE))
        paper.paragraph(about.format(count=len(fits), seed=seed), LIGHT.muted)
        rows = [_summary(number, fit, locale) for number, fit in enumerate(fits, 1)]
        heads = _("Version"), LETTERS.x, LETTERS.y, _("Line"), _("Residuals"), LETTERS.SSE
        paper.table(heads, rows, names=5)
        for number, fit in enumerate(fits, 1):
            paper.new_page()
            paper.title(_("Answers to version {number}").format(number=number))
            answer = _("The least-squares line is {equation}.").format(equation=_line(fit, locale))
            _plot(paper, fit, locale, answer, is_key=True)
            *matrices, _check = steps_for(fit, Route.MATRICES, locale=locale).steps
            *sums, _equation, check = steps_for(fit, Route.SUMS, locale=locale).steps
            _section(paper, LETTERS.fill(_(_MATRICES)), matrices, locale)
            paper.new_page()
            _section(
                paper,
                _("C. Find it again with sums (version {number})").format(number=number),
                sums,
                locale,
            )
            _section(paper, LETTERS.fill(_(_CHECK)), [check], locale)


def _name(number: int) -> str:
    return _("Least squares by hand: version {number}").format(number=number)


def _line(fit: Fit, locale: Locale) -> str:
    return Equation.of(fit).text(Notation(4, locale))


def _summary(number: int, fit: Fit, locale: Locale) -> list[str]:
    x, y, e = (
        ", ".join(number_text(value, locale=locale) for value in values)
        for values in (fit.design.columns[0], fit.design.y, fit.residuals)
    )
    return [str(number), x, y, _line(fit, locale), e, number_text(fit.statistics.sse, 6, locale)]


def _section(paper: Paper, heading: str, steps: Sequence[Step], locale: Locale) -> None:
    paper.heading(heading)
    paper.steps(Steps(tuple(steps), locale))


def _to_fill(fit: Fit, route: Route, locale: Locale) -> Steps:
    exercise = exercise_for(fit, route, locale)
    assert isinstance(exercise, Exercise)
    gaps = {p: _TABLE_GAP if is_in_table(p) else _GAP for p in exercise.blanks}
    line = chain(LETTERS.symbols.y_hat, row(_GAP, PLUS, _GAP, LETTERS.symbol(" {x}")))
    equation = [Step(_("The equation"), ((line,),))] if route is Route.MATRICES else []
    return Steps((*blanked(exercise.steps, gaps, DATA), *equation), locale)


def _plot(paper: Paper, fit: Fit, locale: Locale, words: str, is_key: bool) -> None:
    """The data and a few words, beside the grid."""
    design = fit.design
    pairs = zip(design.exact_columns[0], design.exact_y, strict=True)
    cells = tuple((Num(x), Num(y, tone=Tone.Y)) for x, y in pairs)
    grid = Grid(cells, (LETTERS.symbols.x, LETTERS.symbols.y), brackets=False)
    table = Typesetter(scaled(paper.font, 1.2), locale).box(grid)

    def draw(painter: QPainter, area: QRectF) -> None:
        split = area.width() * (1 - _GRID_SHARE)
        text_area = QRectF(0, area.top(), split - 2 * GAP, area.height())
        used = painter.boundingRect(text_area, Qt.TextFlag.TextWordWrap, words)
        painter.drawText(text_area, Qt.TextFlag.TextWordWrap, words)
        draw_grid(painter, area.adjusted(split, -3 * GAP, 0, 0), fit if is_key else None)
        paint(painter, table, 0, used.bottom() + 2 * GAP + table.up, LIGHT)

    paper.heading(_("A. Plot the points"))
    paper.block(_KEY_GRID_HEIGHT if is_key else _GRID_HEIGHT, draw)
