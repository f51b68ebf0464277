"""OLS Lab: ordinary least squares that you can see, touch and check by hand."""

from pathlib import Path

__version__ = "0.1.0"

APP_NAME = "OLS Lab"

_PACKAGE = Path(__file__).parent
# A wheel holds these inside the package; a checkout and the executable, beside it.
_DATA = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
RESOURCES, DOCS = _DATA / "resources", _DATA / "docs"
