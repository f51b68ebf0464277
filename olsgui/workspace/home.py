"""The one folder that OLS Lab writes to unasked: settings, recovery copies and the log."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def data_folder() -> Path:
    place = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("OLSGUI_HOME") or Path(place, "olsgui"))


def settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
