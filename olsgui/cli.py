"""The command line: a thin front on the same layers as the window. It imports no Qt."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from olsgui import APP_NAME, __version__
from olsgui.document.choice import ModelChoice, Predictor
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.fit import NoFit, fit_document
from olsgui.document.guess import guess_choice
from olsgui.document.table import Table
from olsgui.explain.notes import notes
from olsgui.explain.numbers import listed
from olsgui.explain.problems import problem_text
from olsgui.formats.export import FORMATS, ExportError, Precision, equation_as
from olsgui.formats.project import ProjectError, is_project, load_project
from olsgui.formats.reading import Question, ReadError, ReadOptions, read_table
from olsgui.formats.report import text_report

COMMANDS = ("fit", "worksheet", "-h", "--help", "--version")


class UsageError(Exception):
    pass


def main(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (UsageError, ReadError, ProjectError, ExportError) as error:
        print(" ".join(str(error).split()), file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="olsgui",
        usage="olsgui [FILE]\n       olsgui COMMAND ...",
        description=f"{APP_NAME}. With no command, opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"{APP_NAME} {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND", prog="olsgui")
    fit = commands.add_parser(
        "fit",
        help="fit a table or a project and print the result",
        epilog="A COLUMN is a name, in any letter case, or else a position from 1.",
    )
    fit.set_defaults(run=_fit)
    fit.add_argument("file", type=Path, metavar="FILE")
    fit.add_argument("--y", metavar="COLUMN", help="the column to predict")
    fit.add_argument("--x", metavar="COLUMN", action="append", help="a predictor; repeatable")
    fit.add_argument("--degree", metavar="N", type=int, help="powers of each numeric x up to N")
    fit.add_argument("--no-intercept", action="store_true", help="fit through the origin")
    fit.add_argument("--format", choices=FORMATS, default="text")
    fit.add_argument("--digits", metavar="N", type=int, help="round the equation to N digits")
    fit.add_argument("--fractions", action="store_true", help="give the equation in fractions")
    reading = fit.add_argument_group("how to read the file, where it is not plain from the file")
    reading.add_argument("--sheet", metavar="NAME")
    reading.add_argument("--encoding", metavar="NAME")
    reading.add_argument("--separator", metavar="CHARACTER")
    reading.add_argument("--decimal", choices=(".", ","), metavar="MARK")
    reading.add_argument("--day-first", action="store_const", const=True)
    reading.add_argument("--month-first", action="store_const", const=False, dest="day_first")

    worksheet = commands.add_parser("worksheet", help="write worksheets, their key and their data")
    worksheet.set_defaults(run=_worksheet)
    worksheet.add_argument("--versions", metavar="N", type=int, required=True)
    worksheet.add_argument("--seed", metavar="S", type=int, required=True)
    worksheet.add_argument("--out", metavar="FOLDER", type=Path, required=True)
    return parser


def _worksheet(options: argparse.Namespace) -> None:
    from olsgui.ui.worksheets import write_headless

    try:
        paths = write_headless(options.out, options.versions, options.seed)
    except (OSError, ValueError) as error:
        raise UsageError(error) from error
    print(*paths, sep="\n")


def _fit(options: argparse.Namespace) -> None:
    questions: tuple[Question, ...] = ()
    if is_project(options.file):
        saved = load_project(options.file)
        table, choice, remarks = saved.table, saved.choice, []
    else:
        names = ("sheet", "encoding", "separator", "decimal", "day_first")
        reading = read_table(options.file, ReadOptions(**{n: getattr(options, n) for n in names}))
        table, choice = reading.table, None
        remarks, questions = list(reading.notes), reading.questions
    chosen = _choice(table, choice, options)
    outcome = fit_document(Document(table, chosen))
    if isinstance(outcome, NoFit):
        raise UsageError(problem_text(outcome))

    used = {chosen.y, *(predictor.column for predictor in chosen.predictors)}
    remarks += [
        f"{question.text} {_SETTLED_BY.get(question.option, '')}".rstrip()
        for question in questions
        if used.intersection(question.columns)
    ]
    unused = [c for c in table.columns if c.id not in used and c.has_value.any()]
    if choice is None and unused and not (options.x and options.y):
        xs = listed([variable.name for variable in outcome.design.variables], 6)
        remarks.append(f"y is {outcome.design.y_variable.name} and x is {xs}: see --y and --x.")
    remarks += notes(outcome)
    precision = Precision(options.digits, options.fractions)
    output = equation_as(outcome, options.format, precision, notes=remarks)
    if options.format == "text":
        output = text_report(outcome, precision.notation())
    for remark in remarks:
        print(remark, file=sys.stderr)
    print(output)


_SETTLED_BY = {
    "decimal": "Say which with --decimal . or --decimal ,",
    "day_first": "Say which with --day-first or --month-first.",
}


def _choice(table: Table, saved: ModelChoice | None, options: argparse.Namespace) -> ModelChoice:
    y = None if options.y is None else _column(table, options.y).id
    xs = list(dict.fromkeys(_column(table, name).id for name in options.x or ()))
    if y in xs:
        raise UsageError(f"{table.column(y).name} cannot be both y and x.")
    if y is None and saved and saved.y not in xs:
        y = saved.y
    if xs:
        rest = replace(table, columns=tuple(c for c in table.columns if c.id not in xs))
        choice = ModelChoice(y or guess_choice(rest).y, tuple(map(Predictor, xs)))
    else:
        choice = saved if saved and saved.y == y else guess_choice(table, y)
    if options.degree is not None:
        if options.degree < 1:
            raise UsageError(f"--degree must be 1 or more, not {options.degree}.")
        raised = (replace(predictor, degree=options.degree) for predictor in choice.predictors)
        choice = replace(choice, predictors=tuple(raised))
    return replace(choice, intercept=False) if options.no_intercept else choice


def _column(table: Table, wanted: str) -> Column:
    folded = wanted.strip().casefold()
    for found in (
        [column for column in table.columns if column.name == wanted],
        [column for column in table.columns if column.name.casefold() == folded],
        [column for column in table.columns if column.symbol.casefold() == folded],
    ):
        if len(found) == 1:
            return found[0]
        if found:
            names = listed([f"“{column.name}”" for column in found])
            raise UsageError(f"“{wanted}” fits {names}: give the exact name or the position.")
    if folded.isdecimal() and 1 <= int(folded) <= len(table.columns):
        return table.columns[int(folded) - 1]
    names = listed([f"“{column.name}”" for column in table.columns], 12)
    raise UsageError(f"There is no column “{wanted}”: the columns are {names}.")
