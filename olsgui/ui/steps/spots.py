"""Hit testing: where each entry and data row is on a page of steps."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from olsgui.explain.steps.nodes import Entry, Place
from olsgui.ui.typeset.boxes import marked
from olsgui.ui.typeset.flow import Block


@dataclass(slots=True)
class Spot:
    rect: QRectF
    entry: Entry


class Spots:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self._entries: list[Spot] = []
        self.rows: list[tuple[QRectF, int]] = []  # with their positions in the table
        for block in blocks:
            for rect, box in marked(block.body, *block.body_origin):
                if box.entry:
                    self._entries.append(Spot(rect, box.entry))
                elif box.table_row is not None:
                    self.rows.append((rect, box.table_row))
        self.explained = [spot for spot in self._entries if spot.entry.origin]

    def at(self, point: QPointF) -> Spot | None:
        return next((spot for spot in self.explained if spot.rect.contains(point)), None)

    def row_at(self, point: QPointF) -> int | None:
        return next((row for rect, row in self.rows if rect.contains(point)), None)

    def find(self, place: Place | None) -> Spot | None:
        return next((spot for spot in self.explained if spot.entry.place == place), None)

    def area(self, place: Place) -> QRectF:
        """The rectangle around an entry, row, column or matrix; null if it is not shown."""
        area = QRectF()
        for spot in self._entries:
            if place.covers(spot.entry.place):
                area = area.united(spot.rect)
        return area

    def neighbour(self, start: Spot, dx: int, dy: int) -> Spot:
        """The nearest entry in that direction, or at a line's end the next in reading order."""

        def distance(spot: Spot) -> float | None:
            offset = spot.rect.center() - start.rect.center()
            ahead, aside = offset.x() * dx + offset.y() * dy, abs(offset.x() * dy + offset.y() * dx)
            is_in_line = dy or aside < 8 * start.rect.height()
            return ahead + 3 * aside if ahead > start.rect.height() / 3 and is_in_line else None

        reachable = [(d, i) for i, s in enumerate(self.explained) if (d := distance(s)) is not None]
        index = min(reachable)[1] if reachable else self.explained.index(start) + dx
        return self.explained[min(max(index, 0), len(self.explained) - 1)]
