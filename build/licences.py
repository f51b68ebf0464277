"""One text with the licence of everything that a package holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from olsgui import APP_NAME, RESOURCES

NAME = "Third-party licences.txt"

_NOTICES = Path(__file__).parent / "notices"  # for Qt, whose wheels have no licence text
_IN_NOTICES = re.compile("pyside6|shiboken6|olsgui", re.IGNORECASE)
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING)")
_COMMON = Path("/usr/share/common-licenses")


def write(path: Path, entries: list[tuple[str, str, str]]) -> None:
    """`entries` are PyInstaller's, each starting with a module's name or a file's place."""
    parts = [
        *_python(),
        ("The fonts", _text(RESOURCES / "fonts" / "LICENSE.txt")),
        *((file.stem, _text(file)) for file in sorted(_NOTICES.iterdir(), reverse=True)),
        *_distributions({re.split(r"[./\\]", place)[0] for place, _, _ in entries}),
        *_debian_packages([source for _, source, kind in entries if kind == "BINARY"]),
    ]
    contents = "".join(f"  {title}\n" for title, _ in parts)
    texts = "".join(f"\n\n{'=' * 80}\n{title}\n{'=' * 80}\n\n{text}" for title, text in parts)
    path.write_text(f"{APP_NAME} includes the work of others:\n\n{contents}{texts}", "utf-8")


def _python() -> Iterator[tuple[str, str]]:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    file = next(file for folder in folders for file in Path(folder).glob("LICENSE*.txt"))
    yield f"Python {sys.version.split()[0]}", _text(file)


def _distributions(modules: set[str]) -> Iterator[tuple[str, str]]:
    owners = packages_distributions()
    names = {name.lower() for module in modules for name in owners.get(module, ())}
    for name in sorted(names | {"pyinstaller"}):
        found = distribution(name)
        files = [file for file in found.files or () if _LICENCE_FILE.search(file.as_posix())]
        if files:
            texts = dict.fromkeys(_text(Path(file.locate())) for file in files)
            yield f"{found.name} {found.version}", "\n\n".join(texts)
        elif not _IN_NOTICES.match(name):
            raise SystemExit(f"{name} is in the package, but its licence was not found.")


def _debian_packages(libraries: list[str]) -> Iterator[tuple[str, str]]:
    """Those that the system's libraries came from, and the licences that they refer to."""
    # dpkg knows a library by its place in /lib or in /usr/lib, so the start is left open.
    system = [Path(file) for file in libraries if file.startswith(("/lib", "/usr/lib"))]
    patterns = [f"*/{file.parent.name}/{file.name}" for file in system]
    if not (patterns and shutil.which("dpkg-query")):
        return
    listing = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    packages: dict[str, list[str]] = {}
    for name in sorted(set(re.findall(r"^([^\s:]+):", listing.stdout, re.MULTILINE))):
        packages.setdefault(_text(Path("/usr/share/doc", name, "copyright")), []).append(name)
    for text, names in packages.items():
        yield ", ".join(names), text
    cited = set(re.findall(rf"{_COMMON}/([\w.-]*\w)", "".join(packages)))
    for file in sorted({(_COMMON / name).resolve() for name in cited}):
        if file.exists():
            yield str(file), _text(file)


def _text(file: Path) -> str:
    return file.read_text("utf-8", errors="replace")
