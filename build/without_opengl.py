"""Runs first in a package. pyqtgraph imports Qt's OpenGL modules, but uses them only if asked."""

import sys
from types import ModuleType

for name in ("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"):
    sys.modules[name] = ModuleType(name)
vars(sys.modules["PySide6.QtOpenGLWidgets"])["QOpenGLWidget"] = object  # it derives a class
