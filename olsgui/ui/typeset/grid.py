"""Matrices and tables: aligned columns, and brackets that stretch."""

from collections.abc import Sequence
from functools import lru_cache

from olsgui.explain.steps.nodes import Entry, Grid, Tone
from olsgui.ui.typeset.boxes import Box, rule

ONE_LINE = 1.3  # ems; anything taller holds a stacked fraction


def grid_box(grid: Grid, cells: list[list[Box]], heads: list[Box], em: int, stroke: int) -> Box:
    tallest = max([box.up + box.down for row in cells for box in row])
    is_stacked = tallest > ONE_LINE * em
    pitch = round(tallest + (0.2 if is_stacked else 0.04) * em)
    height = pitch * len(cells) + 2
    top, half = -(height // 2), pitch / 2
    middles = [top + 1 + pitch * i + pitch // 2 for i in range(len(cells))]
    above = max(head.height for head in heads) + 2 if heads else 0
    edge = round(0.12 * em) if grid.brackets else 0
    # The entries of a square matrix differ too much in size for their points to line up.
    by_point = bool(heads) or len(cells[0]) == 1

    parts: list[tuple[float, float, Box]] = []
    x = float(edge + stroke)
    for j, column in enumerate(zip(*cells, strict=True)):
        inner, offsets = _aligned(column, by_point, ONE_LINE * em)
        pad = (0.5 if not grid.brackets else 0.42 if inner > 3 * em else 0.3) * em
        room = max(inner + 2 * pad, heads[j].width + 0.7 * em if heads else 0)
        if j == grid.divider:
            parts.append((x + pad, top + 2, rule(stroke, height - 4, Tone.MUTED)))
            x += 2 * pad
        inset = (room - inner) / 2
        for box, offset, y, nodes in zip(column, offsets, middles, grid.cells, strict=True):
            if isinstance(node := nodes[j], Entry):
                parts.append((x, y, Box(room, half, half, ((inset + offset, 0, box),), entry=node)))
            else:
                parts.append((x + inset + offset, y, box))
        if heads:
            parts.append((x + (room - heads[j].width) / 2, top - above / 2, heads[j]))
        x += room
    width = round(x + edge + stroke)

    for y, table_row in zip(middles, grid.table_rows, strict=False):
        if table_row is not None:
            parts.append((edge, y, Box(width - 2 * edge, half, half, table_row=table_row)))
    if grid.brackets:
        serif = round(0.3 * em)
        parts.append((edge, top, _bracket(serif, height, stroke, opens=True)))
        parts.append((width - edge - serif, top, _bracket(serif, height, stroke, opens=False)))
    elif heads:
        parts.append((0, top, rule(width, stroke, Tone.MUTED)))
    if grid.has_totals:
        parts.append((0, top + height - pitch - 2, rule(width, stroke, Tone.MUTED)))
    return Box(width, above - top, top + height, parts)


def _aligned(column: Sequence[Box], by_point: bool, one_line: float) -> tuple[float, list[float]]:
    """A column's width, and each box's offset in it: by the decimal point, or else centred."""
    width = before = after = 0.0
    is_stacked = False
    for box in column:
        width = max(width, box.width)
        if box.point is None:
            is_stacked = is_stacked or box.height > one_line
        else:
            before, after = max(before, box.point), max(after, box.width - box.point)
    if is_stacked or (after and not by_point):
        return width, [(width - box.width) / 2 for box in column]
    width = max(width, before + after)
    point = before + (width - before - after) / 2
    return width, [(width - b.width) / 2 if b.point is None else point - b.point for b in column]


@lru_cache(128)
def _bracket(width: int, height: int, stroke: int, opens: bool) -> Box:
    """A square bracket whose origin is at its top."""
    serif, stem = rule(width, stroke, Tone.PLAIN), rule(stroke, height, Tone.PLAIN)
    x = 0 if opens else width - stroke
    return Box(width, 0, height, [(0, 0, serif), (x, 0, stem), (0, height - stroke, serif)])
