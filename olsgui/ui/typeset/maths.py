"""Nodes as boxes: stacked fractions, aligned columns and brackets that stretch."""

from fractions import Fraction
from functools import lru_cache

from PySide6.QtGui import QFont, QPainterPath

from olsgui.document.cells import Locale
from olsgui.explain.numbers import MINUS
from olsgui.explain.steps.nodes import (
    Bracketed,
    Entry,
    Grid,
    Name,
    Node,
    Num,
    Quotient,
    Row,
    Symbol,
    Tone,
)
from olsgui.explain.steps.plain import node_text
from olsgui.ui.typeset.boxes import Box, Shape, beside, rule
from olsgui.ui.typeset.text import Type

_SIZE, _SMALL_SIZE = 1.16, 1.0  # of the widget's font; STIX is small for its size
_HEAD_EMS, _NAME_EMS = 9, 24


class Typesetter:
    def __init__(self, font: QFont, locale: Locale) -> None:
        self.locale = locale
        self.type, self._small = Type(font, _SIZE), Type(font, _SMALL_SIZE)
        self.em = self.type.em
        self._bracket = lru_cache(128)(self._square_bracket)

    def box(self, node: Node) -> Box:
        if isinstance(node, Symbol):
            return self.type.symbol(*node)
        if isinstance(node, Num):
            return self._number(node)
        if isinstance(node, Row):
            return beside(map(self.box, node.items))
        if isinstance(node, Grid):
            return self._grid(node)
        if isinstance(node, Name):
            return self.type.name(node.text, node.tone, _NAME_EMS)
        if isinstance(node, Quotient):
            return self._fraction(self.box(node.top), self.box(node.bottom), Tone.PLAIN)
        if isinstance(node, Bracketed):
            return self._bracketed(node)
        inner, pad = self._number(node.number), 0.15 * self.em
        spot = Box(inner.width + 2 * pad, inner.up, inner.down, [(pad, 0, inner)], entry=node)
        return Box(inner.width, inner.up, inner.down, [(-pad, 0, spot)])

    def _number(self, number: Num) -> Box:
        value, tone = number.value, number.tone
        if number.digits is None and isinstance(value, Fraction) and value.denominator != 1:
            top = self._small.upright(str(abs(value.numerator)), tone)
            box = self._fraction(top, self._small.upright(str(value.denominator), tone), tone)
            return beside([self.type.upright(MINUS, tone), box]) if value.numerator < 0 else box
        return self.type.upright(node_text(number, self.locale), tone, self.locale.decimal)

    def _fraction(self, top: Box, bottom: Box, tone: Tone) -> Box:
        margin = 0.1 * self.em
        inner = max(top.width, bottom.width) + margin
        width = inner + 2 * margin
        # A bar within a bar needs clearance that digits have built in.
        above, below = (margin * (2 if b.height > 1.3 * self.em else 0) for b in (top, bottom))
        parts = [
            ((width - top.width) / 2, -top.down - above, top),
            (margin, -self.type.stroke / 2, rule(inner, self.type.stroke, tone)),
            ((width - bottom.width) / 2, bottom.up + below + 1, bottom),
        ]
        return Box(width, top.height + above, bottom.height + below, parts)

    def _bracketed(self, node: Bracketed) -> Box:
        inner = self.box(node.inner)
        square = self.type.symbol("²" * node.squared, Tone.PLAIN)
        if inner.height < 1.3 * self.em:
            left, right = (self.type.symbol(mark, Tone.PLAIN) for mark in "()")
            return beside([left, inner, right, square])
        raised = Box(square.width, inner.up, 0, [(0, square.up - inner.up, square)])
        return beside(
            [self._parenthesis(inner, True), inner, self._parenthesis(inner, False), raised]
        )

    def _parenthesis(self, inner: Box, opens: bool) -> Box:
        width = 0.42 * self.em
        tip, back, belly = (x * width if opens else (1 - x) * width for x in (0.9, -0.5, -0.1))
        path = QPainterPath()
        path.moveTo(tip, -inner.up)
        path.quadTo(back, 0, tip, inner.down)
        path.quadTo(belly, 0, tip, -inner.up)
        return Box(width, inner.up, inner.down, ink=Shape(path, Tone.PLAIN))

    def _square_bracket(self, height: int, opens: bool) -> Box:
        """Hangs from its origin."""
        stroke, width = self.type.stroke, round(0.3 * self.em)
        serif, stem = rule(width, stroke, Tone.PLAIN), rule(stroke, height, Tone.PLAIN)
        x = 0 if opens else width - stroke
        return Box(width, 0, height, [(0, 0, serif), (x, 0, stem), (0, height - stroke, serif)])

    def _head(self, node: Node) -> Box:
        if isinstance(node, Name):
            return self._small.name(node.text, node.tone, _HEAD_EMS)
        return self.box(node)

    def _grid(self, grid: Grid) -> Box:
        em, stroke = self.em, self.type.stroke
        cells = [
            [self._number(c.number) if isinstance(c, Entry) else self.box(c) for c in row]
            for row in grid.cells
        ]
        heads = [self._head(head) for head in grid.heads]
        pad = (0.3 if grid.brackets else 0.5) * em
        edge = round(0.12 * em) if grid.brackets else 0
        parts: list[tuple[float, float, Box]] = []

        x, columns = float(edge + stroke), []
        for j, column in enumerate(zip(*cells, strict=True)):
            width, point = _measure(column, heads[j].width - pad if heads else 0)
            x += pad * (j == grid.divider)
            columns.append((x, width + 2 * pad, point))
            x += width + 2 * pad + pad * (j + 1 == grid.divider)
        width = round(x + edge + stroke)

        tallest = max(box.height for row in cells for box in row)
        pitch = round(tallest + (0.2 * em if tallest > 1.3 * em else 0.04 * em))
        height = pitch * len(cells) + 2
        top, half = -(height // 2), pitch / 2
        for i, (row, nodes) in enumerate(zip(cells, grid.cells, strict=True)):
            y = top + 1 + pitch * i + half
            if i < len(grid.table_rows) and grid.table_rows[i] is not None:
                parts.append(
                    (edge, y, Box(width - 2 * edge, half, half, table_row=grid.table_rows[i]))
                )
            for box, node, (left, room, point) in zip(row, nodes, columns, strict=True):
                aligned = point is not None and box.point is not None
                dx = pad + point - box.point if aligned else (room - box.width) / 2  # type: ignore[operator]
                entry = node if isinstance(node, Entry) else None
                parts.append((left, y, Box(room, half, half, ((dx, 0, box),), entry=entry)))

        if grid.brackets:
            closing = self._bracket(height, False)
            parts += [
                (edge, top, self._bracket(height, True)),
                (width - edge - closing.width, top, closing),
            ]
        elif heads:
            parts.append((0, top, rule(width, stroke, Tone.MUTED)))
        if grid.has_totals:
            parts.append((0, top + height - pitch - 1, rule(width, stroke, Tone.MUTED)))
        if grid.divider is not None:
            parts.append(
                (columns[grid.divider][0] - pad, top + 2, rule(stroke, height - 4, Tone.MUTED))
            )
        above = max((head.height for head in heads), default=-2) + 2
        for head, (left, room, _) in zip(heads, columns, strict=False):
            parts.append((left + (room - head.width) / 2, top - above / 2, head))
        return Box(width, above - top, top + height, parts)


def _measure(column: tuple[Box, ...], least: float) -> tuple[float, float | None]:
    """A column's width, and where its decimal points line up unless it is centred."""
    widest = max(least, *(box.width for box in column))
    points = [(box.point, box.width - box.point) for box in column if box.point is not None]
    if not points or any(
        box.height > 1.2 * column[0].height or box.height * 1.2 < column[0].height
        for box in column
        if box.height
    ):
        return widest, None
    before, after = map(max, zip(*points, strict=True))
    width = max(widest, before + after)
    return width, before + (width - before - after) / 2
