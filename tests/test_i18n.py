import ast
from pathlib import Path

import olsgui


def test_no_module_that_translates_uses_the_underscore_as_a_variable():
    offenders = []
    for path in Path(olsgui.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        if any(isinstance(node, ast.alias) and node.name == "_" for node in nodes):
            offenders += [
                f"{path.name}:{node.lineno}"
                for node in nodes
                if (isinstance(node, ast.arg) and node.arg == "_")
                or (isinstance(node, ast.Name) and node.id == "_" and type(node.ctx) is ast.Store)
            ]
    assert not offenders
