"""Draws a plot's clouds, and counts the very large ones without keeping the window waiting."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtWidgets import QWidget

from olsgui.ui.plots.canvas import Canvas
from olsgui.ui.plots.density import Density
from olsgui.ui.plots.points import MOST_MARKERS, Cloud
from olsgui.workspace.cost import ANALYSE, is_quick
from olsgui.workspace.scope import Scope
from olsgui.workspace.tasks import TaskRunner

_counter = ThreadPoolExecutor(1)  # six plots at once would leave the window no processor
drawn_in_full = Scope()  # as for an export: nothing is left to be drawn later


class DensityPainter:
    """While a density is being computed, the last one is drawn, stretched to the new axes."""

    def __init__(self, screen: QWidget) -> None:
        self._screen, self._tasks = screen, TaskRunner(screen, _counter)
        self._last: dict[int, Density] = {}  # by a cloud's place in the list

    def forget(self) -> None:
        """Drop the kept images, since the axes now measure something else."""
        self._tasks.cancel()
        self._last = {}

    def draw(self, canvas: Canvas, clouds: Sequence[Cloud]) -> None:
        frame, last, self._last = canvas.frame, self._last, {}
        waiting = {i: cloud for i, cloud in enumerate(clouds) if cloud.needs_counting(frame)}
        if drawn_in_full.is_on or is_quick(ANALYSE * sum(len(c.x) for c in waiting.values())):
            waiting = {}
        for index, cloud in enumerate(clouds):
            density = cloud.density or last.get(index)
            if index not in waiting:
                cloud.draw(canvas)
                density = cloud.density
            elif density and density.total > MOST_MARKERS:
                density.draw(canvas)
            elif density:  # so few were in sight that they are markers
                cloud.draw_markers(canvas.painter, frame, canvas.unit)
            if density:
                self._last[index] = density

        def receive(densities: list[Density]) -> None:
            for (index, cloud), density in zip(waiting.items(), densities, strict=True):
                cloud.density = self._last[index] = density
            self._screen.update()

        # One under way is left to finish, or a steady pan would never see any.
        if waiting and not self._tasks.is_busy:
            self._tasks.start(lambda _: [c.counted(frame) for c in waiting.values()], receive)
