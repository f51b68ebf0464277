"""Project files: a zip of JSON and raw numbers, described in docs/files.md."""

import json
import zipfile
import zlib
from dataclasses import replace
from fractions import Fraction
from math import isfinite
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np
from numpy.typing import NDArray

from olsgui import APP_NAME
from olsgui.document.choice import MAX_COEFFICIENTS, ModelChoice, Predictor, Scaling
from olsgui.document.column import Column
from olsgui.document.document import Document
from olsgui.document.opening import Opening
from olsgui.document.table import Mark, Table, size_problem
from olsgui.formats import FileError
from olsgui.formats.atomic import replacing

SUFFIX = ".olslab"
VERSION = 1
_FORMAT = "olsgui project"
_MANIFEST = "project.json"
_LARGEST_MANIFEST = 2**30

Checked = TypeVar("Checked")


class ProjectError(FileError):
    """One sentence on why the file cannot be opened."""


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save_project(document: Document, path: Path) -> None:
    with replacing(path) as file:
        write_project(document, file)


def write_project(document: Document, file: BinaryIO) -> None:
    table = document.table
    columns = [column.compacted() for column in table.columns]
    manifest = {
        "format": _FORMAT,
        "version": VERSION,
        "rows": len(table),
        "columns": [
            {"name": column.name, "dates": column.is_date, "texts": column.texts}
            for column in columns
        ],
        "model": _describe_choice(document.choice, table),
        "notes": document.notes,
        "opening": {k: getattr(document.opening, k) for k in ("tab", "switched_on", "my_line")},
    }
    with zipfile.ZipFile(file, "w") as archive:

        def store(name: str, array: NDArray[Any], dtype: str) -> None:
            data = np.ascontiguousarray(array, dtype).view(np.uint8).data
            archive.writestr(
                zipfile.ZipInfo(name), data
            )  # undated, so equal work gives equal files

        archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps(manifest, indent=1))
        store("included", table.included, "u1")
        store("marks", table.marks, "u1")
        for index, column in enumerate(columns):
            store(f"{index}.values", column.values, "<f8")
            if column.codes is not None:
                store(f"{index}.codes", column.codes, "<i4")


def load_project(path: Path) -> Document:
    try:
        with zipfile.ZipFile(path) as archive:
            _require(archive.getinfo(_MANIFEST).file_size <= _LARGEST_MANIFEST, "it is too large")
            manifest = json.loads(archive.read(_MANIFEST))
            _require(manifest["format"] == _FORMAT, "it is some other kind of file")
            if _typed(manifest["version"], int) > VERSION:
                raise ProjectError(
                    f"{path.name} was saved by a newer {APP_NAME} (format {manifest['version']}; "
                    f"this one reads up to {VERSION}): update {APP_NAME} to open it."
                )
            table = _read_table(archive, manifest)
            choice, notes = _read_choice(manifest["model"], table), _typed(manifest["notes"], str)
            return Document(table, choice, notes, _read_opening(manifest["opening"]))
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise ProjectError(f"{path.name} cannot be opened: {error.strerror}.") from error
    except KeyError as error:
        raise _damaged(path, f"a part is missing ({error.args[0]})") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise _damaged(path, "it is cut short, altered or some other kind of file") from error
    except (ValueError, TypeError, ArithmeticError) as error:
        raise _damaged(path, str(error)) from error


def _damaged(path: Path, reason: str) -> ProjectError:
    return ProjectError(f"{path.name} is not a whole {APP_NAME} project: {reason}.")


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)


def _typed(value: Any, kind: type[Checked]) -> Checked:
    _require(type(value) is kind, f"a {type(value).__name__} stands where a {kind.__name__} should")
    return value


def _read_table(archive: zipfile.ZipFile, manifest: dict[str, Any]) -> Table:
    rows, described = _typed(manifest["rows"], int), _typed(manifest["columns"], list)
    if problem := size_problem(rows, len(described)):
        raise ProjectError(problem)
    _require(described, "it has no columns")

    def array(name: str, dtype: str) -> NDArray[Any]:
        size = rows * np.dtype(dtype).itemsize
        _require(archive.getinfo(name).file_size == size, f"part {name} has the wrong length")
        return np.frombuffer(archive.read(name), dtype)

    columns = []
    for index, entry in enumerate(described):
        values = array(f"{index}.values", "<f8")
        _require(not np.isinf(values).any(), "a number is infinite")
        texts = tuple(_typed(text, str) for text in _typed(entry["texts"], list))
        codes = array(f"{index}.codes", "<i4") if texts else None
        if codes is not None:
            _require(((codes >= -1) & (codes < len(texts))).all(), "a cell's text is missing")
            for code in np.unique(codes[(codes >= 0) & ~np.isnan(values)]).tolist():
                _require(_is_number(texts[code]), "a number's exact form is no number")
        name, is_date = _typed(entry["name"], str), _typed(entry["dates"], bool)
        columns.append(Column(name, values, codes, texts, is_date))
    marks = array("marks", "u1")
    _require((marks <= max(Mark)).all(), "a row's mark is unknown")
    included = array("included", "u1") != 0
    return replace(Table.of(columns), included=included, marks=marks.astype(np.int8))


def _is_number(text: str) -> bool:
    exponent = text.lower().partition("e")[2]
    return len(exponent) <= 4 and isfinite(Fraction(text))


def _read_opening(entry: dict[str, Any]) -> Opening:
    names = tuple(_typed(name, str) for name in entry["switched_on"])
    if entry["my_line"] is None:
        return Opening(_typed(entry["tab"], str), names)
    intercept, slope = map(float, entry["my_line"])
    _require(isfinite(intercept) and isfinite(slope), "a line is out of range")
    return Opening(_typed(entry["tab"], str), names, (intercept, slope))


def _describe_choice(choice: ModelChoice, table: Table) -> dict[str, Any]:
    return {
        "y": None if choice.y is None else table.index_of(choice.y),
        "log_y": choice.log_y,
        "intercept": choice.intercept,
        "scaling": choice.scaling.value,
        "predictors": [{**vars(p), "column": table.index_of(p.column)} for p in choice.predictors],
        "interactions": [[table.index_of(c) for c in pair] for pair in choice.interactions],
    }


def _read_choice(model: dict[str, Any], table: Table) -> ModelChoice:
    def column(index: Any) -> int:
        _require(0 <= _typed(index, int) < len(table.columns), "the model names an unknown column")
        return table.columns[index].id

    def predictor(entry: dict[str, Any]) -> Predictor:
        degree, knot, baseline = _typed(entry["degree"], int), entry["knot"], entry["baseline"]
        _require(1 <= degree <= MAX_COEFFICIENTS, "a degree is out of range")
        _require(knot is None or isfinite(knot), "a bend is out of range")
        return Predictor(
            column=column(entry["column"]),
            degree=degree,
            log=_typed(entry["log"], bool),
            knot=None if knot is None else float(knot),
            as_category=_typed(entry["as_category"], bool),
            baseline=None if baseline is None else _typed(baseline, str),
        )

    choice = ModelChoice(
        y=None if model["y"] is None else column(model["y"]),
        predictors=tuple(map(predictor, model["predictors"])),
        interactions=tuple((column(a), column(b)) for a, b in model["interactions"]),
        intercept=_typed(model["intercept"], bool),
        log_y=_typed(model["log_y"], bool),
        scaling=Scaling(model["scaling"]),
    )
    used = {p.column for p in choice.predictors}
    _require(len(used - {choice.y}) == len(choice.predictors), "the model uses a column twice")
    pairs = (set(pair) for pair in choice.interactions)
    _require(all(len(pair & used) == 2 for pair in pairs), "an interaction lacks its predictors")
    return choice
