"""Messages are written so that Babel can extract them and a translator can reorder them."""

import ast
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

import olsgui
from tests.i18n.pseudo import extracted

PACKAGE = Path(olsgui.__file__).parent
TRANSLATING = ("_", "ngettext", "pgettext")


@cache
def modules():
    return {path: ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}


def is_call(node, names=TRANSLATING):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in names


def is_message(node):
    is_filled = isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "format"
    return is_call(node.func.value if is_filled else node)


def underscore_as_a_variable(tree):
    nodes = list(ast.walk(tree))
    if any(isinstance(node, ast.alias) and node.name == "_" for node in nodes):
        for node in nodes:
            is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
            if getattr(node, "arg", "") == "_" or (is_stored and getattr(node, "id", "") == "_"):
                yield node


def message_built_before_translation(tree):
    for node in ast.walk(tree):
        if is_call(node, (*TRANSLATING, "N_")):
            for text in node.args[:2]:
                is_formatted = getattr(getattr(text, "func", None), "attr", "") == "format"
                if is_formatted or isinstance(text, ast.JoinedStr | ast.BinOp):
                    yield node


def translation_at_import_time(node):
    if is_call(node):
        yield node
    is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
    for child in [node.args] if is_function else ast.iter_child_nodes(node):
        yield from translation_at_import_time(child)


def message_added_to_or_recased(tree):
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(left, ast.Add(), right) if is_message(left) or is_message(right):
                yield node
            case ast.Attribute(text, "lower" | "upper" | "capitalize" | "title") if is_message(
                text
            ):
                yield node


@pytest.mark.parametrize(
    ("find", "example"),
    [
        (underscore_as_a_variable, "from i18n import _\nfor _ in rows: pass"),
        (message_built_before_translation, "_(f'Row {row}')"),
        (translation_at_import_time, "def ask(title=_('Open')): pass"),
        (message_added_to_or_recased, "_('Row {row}').format(row=1) + rest"),
    ],
)
def test_the_source_has_no(find, example):
    assert list(find(ast.parse(example)))
    assert not [
        f"{path.relative_to(PACKAGE)}:{node.lineno}"
        for path, tree in modules().items()
        for node in find(tree)
    ]


def test_every_field_has_a_plain_name():
    assert not [
        text
        for _context, id in extracted()
        for text in ([id] if isinstance(id, str) else id)
        for _literal, field, _format, _conversion in Formatter().parse(text)
        if field is not None and not field.isidentifier()
    ]
