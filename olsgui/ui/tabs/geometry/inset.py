"""A small copy of the fit plot, so that points can be dragged while the geometry is watched."""

from PySide6.QtCore import Qt

from olsgui.document.fit import Outcome
from olsgui.i18n import _
from olsgui.ui.plots.axis import Scale
from olsgui.ui.plots.canvas import Canvas
from olsgui.ui.plots.editing import EditablePlot
from olsgui.ui.plots.plot import padded
from olsgui.ui.tabs.fit.projection import Projection
from olsgui.ui.tabs.fit.scene import Scene
from olsgui.ui.theme import colors, scaled
from olsgui.workspace.view import LOCKED_ABOVE_ROWS, View
from olsgui.workspace.workspace import Workspace


class Inset(EditablePlot):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setAccessibleName(_("Small plot of the data and the fit"))
        self.setProperty("picture", False)
        self.grid.setContentsMargins(1, 1, 1, 1)
        self.x_axis.hide()
        self.y_axis.hide()

    def present(self, outcome: Outcome) -> None:
        """Hides itself where there is nothing to plot, or too much to edit by hand."""
        workspace, design = self.workspace, outcome.design
        x = design and workspace.view.x_variable(design)
        if not (design and x and 0 < len(design.rows) <= LOCKED_ABOVE_ROWS):
            self.hide()
            return
        projection = self.projection = Projection(design, workspace.fit, x, {})
        scene = Scene(projection, View(residuals=True, my_line=workspace.view.my_line), {})
        self.set_axes(Scale(), Scale())
        self.show_picture(scene.clouds(), scene.paint_under, self._paint_over)
        across, up = projection.points
        if not workspace.in_gesture and not (
            self.is_editing and self.frame.shows(across, up).all()
        ):
            self.set_ranges(padded(across, 0.15), padded(up, 0.3))
        self.show()

    def _paint_over(self, canvas: Canvas) -> None:
        projection = self.projection
        assert projection
        painter, area, side = canvas.painter, self.box.rect(), Qt.AlignmentFlag
        painter.setPen(colors().border)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), 5, 5)
        painter.setFont(scaled(self.font(), 0.9))
        painter.setPen(colors().muted)
        y_name = projection.design.y_variable.symbol
        if projection.held:
            y_name = _("{name}, adjusted").format(name=y_name)
        for name, corner in (
            (y_name, side.AlignLeft | side.AlignTop),
            (projection.x.symbol, side.AlignRight | side.AlignBottom),
        ):
            painter.drawText(area.adjusted(6, 3, -6, -3), corner | Qt.TextFlag.TextSingleLine, name)
