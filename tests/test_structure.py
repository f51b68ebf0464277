"""The layout of the source: what keeps it easy to find one's way in."""

import ast
from collections import defaultdict
from pathlib import Path

import grimp

TESTS = Path(__file__).parent
SOURCE = TESTS.parent / "olsgui"
MOST_FILES = 16


def packages():
    return {path.parent.relative_to(SOURCE) for path in SOURCE.rglob("__init__.py")}


def folders_of_tests():
    return {path.parent.relative_to(TESTS) for path in TESTS.rglob("test_*.py")}


def test_no_class_name_is_used_twice():
    files = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                files[node.name].append(str(path.relative_to(SOURCE)))
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}


def test_no_folder_is_crowded():
    folders = [SOURCE / package for package in packages()]
    folders += [TESTS / folder for folder in folders_of_tests()]
    assert [str(folder) for folder in folders if len(list(folder.glob("*.py"))) > MOST_FILES] == []


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("olsgui", cache_dir=None)
    circles = set()
    for module in graph.modules:
        for imported in graph.find_modules_directly_imported_by(module):
            if way_back := graph.find_shortest_chain(imported, module):
                circles.add(" ".join(sorted(way_back)))
    assert sorted(circles) == []


def test_each_package_has_a_folder_of_tests():
    assert sorted({str(p) for p in packages() - folders_of_tests()}) == []


def test_each_folder_of_tests_has_a_package():
    assert sorted(map(str, folders_of_tests() - packages() - {Path("i18n")})) == []
