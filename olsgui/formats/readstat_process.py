"""pyreadstat in a process of its own, since a damaged file can crash it, and the window with it."""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

# Names the folder with the request. The packaged program then runs `main` instead of the window.
FOLDER_VARIABLE = "OLSGUI_READSTAT_FOLDER"
_POLL_SECONDS = 0.05


def read(
    function: str, file: BinaryIO, most_rows: int, most_cells: int, poll: Callable[[], object]
) -> tuple[Any, dict[str, Any]] | None:
    """The columns, unless they are too many cells, and the metadata. None for a damaged file."""
    script = [] if getattr(sys, "frozen", False) else ["-P", __file__]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "request").write_bytes(pickle.dumps((function, most_rows, most_cells)))
        with (folder / "data").open("wb") as copy:
            file.seek(0)
            shutil.copyfileobj(file, copy)
        environment = os.environ | {FOLDER_VARIABLE: name, "PYINSTALLER_RESET_ENVIRONMENT": "1"}
        with subprocess.Popen([sys.executable, *script], env=environment) as process:
            try:
                while process.returncode is None:
                    poll()  # which raises to cancel
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_POLL_SECONDS)
            finally:
                process.kill()
        return None if process.returncode else pickle.loads((folder / "answer").read_bytes())


def main() -> None:
    import pyreadstat

    folder = Path(os.environ[FOLDER_VARIABLE])
    function, most_rows, most_cells = pickle.loads((folder / "request").read_bytes())

    def call(**arguments: Any) -> Any:
        with (folder / "data").open("rb") as file:
            return getattr(pyreadstat, function)(file, output_format="dict", **arguments)

    try:
        data, about = None, call(metadataonly=True)[1]
        if min(about.number_rows or 0, most_rows) * about.number_columns <= most_cells:
            limit = min(most_rows, most_cells // max(about.number_columns, 1) + 1)
            data, about = call(row_limit=limit)
    except Exception:  # of many kinds, and all mean that the file cannot be read
        sys.exit(1)
    (folder / "answer").write_bytes(pickle.dumps((data, vars(about))))


if __name__ == "__main__":
    main()
