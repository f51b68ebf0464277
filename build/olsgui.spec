# One folder, since a one-file build unpacks itself at every start.
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

root = Path(SPECPATH).parent

analysis = Analysis(
    [str(root / "main.py")],
    pathex=[str(root)],
    datas=[(str(root / "resources"), "resources"), *collect_data_files("chardet")],
    # chardet is compiled, so its own imports cannot be seen.
    hiddenimports=collect_submodules("chardet"),
    excludes=[
        # Development tools that the libraries would pull in where they are installed.
        "hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools", "sklearn", "statsmodels",
        # Parts of the libraries that OLS Lab never reaches.
        "pyqtgraph.examples", "pyqtgraph.opengl", "tkinter",
    ],
)
executable = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="olsgui", console=False)
COLLECT(executable, analysis.binaries, analysis.datas, name="olsgui")
