"""How an action or a menu is declared.

`places` lists the menus that hold it, as "menu id/group" with spaces between: "edit/2 rows/1".
A menu shows its groups in order with separators between, and each group in declared order.
"""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

Shortcut = str | QKeySequence.StandardKey


@dataclass(frozen=True)
class ActionSpec:
    id: str
    title: str
    places: str
    run: Callable[[], object]
    shortcut: Shortcut | tuple[Shortcut, ...] = ()
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    current_title: Callable[[], str] | None = None  # where it varies, as Undo's does


@dataclass(frozen=True)
class MenuSpec:
    id: str
    title: str
    places: str = "bar/1"
    fill: Callable[[QMenu], object] | None = None  # called whenever the menu holding it opens
