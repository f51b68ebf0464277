"""The six plots of the residuals."""

from math import pi, sqrt

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from olsgui.analysis.rounding import round_step
from olsgui.document.table import among
from olsgui.explain.numbers import number_text
from olsgui.i18n import N_, _
from olsgui.model.types import Floats, Ints
from olsgui.ui.plots.axis import Scale
from olsgui.ui.plots.box_selection import is_adding
from olsgui.ui.plots.canvas import Canvas
from olsgui.ui.plots.plot import Plot, Range, padded
from olsgui.ui.plots.points import Cloud, Marker, MarkerShape, data_marker
from olsgui.ui.tabs.residuals.report import Report
from olsgui.ui.theme import colors, scaled, translucent

_CROWD = 400
_FEW = 16
_DASHED = Qt.PenStyle.DashLine
_MOST_LABELS = 10


class CheckPlot(Plot):
    """Flagged rows are numbered diamonds in every plot."""

    tab = ""
    description = ""
    hint = ""
    report: Report

    def present(self, report: Report) -> None:
        self.report = report
        self._labels: list[tuple[float, float, str]] = []
        self.setAccessibleName(_(self.description))
        self.arrange()

    def arrange(self) -> None:
        raise NotImplementedError

    def guides(self, canvas: Canvas) -> None:
        """Draws the reference lines."""
        self.line(canvas, slope=0)

    def scatter(self, x: Floats, y: Floats, color: str, marker: Marker | None = None) -> None:
        report, scheme = self.report, colors()
        flagged = report.flagged
        usual = marker or data_marker(color, scheme.surface, len(x))
        marked = Marker(scheme.text, scheme.surface, max(usual.radius, 4.5), MarkerShape.DIAMOND)
        rows = report.fit.design.rows
        self._labels = [(x[i], y[i], str(rows[i] + 1)) for i in flagged[:_MOST_LABELS].tolist()]
        clouds = [
            Cloud(x, y, usual, report.row_ids),
            Cloud(x[flagged], y[flagged], marked, report.row_ids[flagged]),
        ]
        if marker is None and len(x) > _CROWD:  # many points would hide the guides
            self.show_picture(clouds, over=self._draw_guides_and_labels)
        else:
            self.show_picture(clouds, self.guides, self._draw_labels)

    def line(self, canvas: Canvas, slope: float) -> None:
        """Draws a reference line through the origin."""
        x = np.array(canvas.frame.x_range)
        canvas.curve(x, slope * x, canvas.pen(colors().fitted, 1.6))

    def y_scale(self, plain: str, logged: str) -> tuple[Scale, float]:
        """An axis in y's own units, and what to add to the model's values to place them on it."""
        design = self.report.fit.design
        y = design.y_variable
        title = (logged if design.log_y else plain).format(name=y.symbol)
        return Scale.of(y, title, design.log_y), y.origin or 0.0

    @property
    def residual_scale(self) -> Scale:
        design = self.report.fit.design
        if design.log_y:
            return Scale(_("residual (log scale)"))
        unit = design.y_variable.unit
        title = _("residual ({unit})").format(unit=unit) if unit else _("residual")
        return Scale(title, column=("residual", unit))

    def _draw_guides_and_labels(self, canvas: Canvas) -> None:
        self.guides(canvas)
        self._draw_labels(canvas)

    def _draw_labels(self, canvas: Canvas) -> None:
        painter, gap = canvas.painter, 10 * canvas.unit
        corner = QPointF(gap, gap) / 2
        centres = [canvas.frame.pixel(x, y) for x, y, _text in self._labels]
        taken = [QRectF(centre - corner, centre + corner) for centre in centres]
        painter.setFont(scaled(self.font(), 0.85))
        painter.setPen(QColor(colors().text))
        inside = QRectF(0, 0, canvas.frame.width, canvas.frame.height)
        for centre, (_x, _y, text) in zip(centres, self._labels, strict=True):
            size = painter.fontMetrics().size(0, text)
            for left in (gap, -gap - size.width()):
                box = QRectF(centre + QPointF(left, -size.height() / 2), size)
                if inside.contains(box) and not any(box.intersects(other) for other in taken):
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
                    taken.append(box)
                    break


def _ends(*arrays: Floats) -> Floats:
    """The least and the greatest of each, or NaN."""
    return np.array([f.reduce(a, initial=np.nan) for a in arrays for f in (np.fmin, np.fmax)])


def _about_zero(*arrays: Floats) -> Range:
    """Shows both sides of zero, without giving half the plot to one outlier's mirror image."""
    ends = _ends(*arrays)
    return padded(np.concatenate([ends, -ends / 2, [0.0]]))


def _moved(values: Floats, amount: float) -> Floats:
    return values + amount if amount else values


def _counting(title: str, most: float) -> Scale:
    """A scale for counts, whose ticks stay on whole numbers."""
    return Scale(title, levels=tuple(map(str, range(int(most) + 1))) if most < _FEW else None)


class FittedPlot(CheckPlot):
    tab, description = N_("Fitted"), N_("Residuals against fitted values")
    hint = N_(
        "Hope for a shapeless band about zero. An arc is a missed curve; a fan, unequal spread."
    )

    def arrange(self) -> None:
        scale, origin = self.y_scale(_("fitted {name}"), _("fitted {name} (log scale)"))
        fitted, residuals = _moved(self.report.fit.fitted, origin), self.report.residuals
        self.set_axes(scale, self.residual_scale, colors().residual)
        self.set_ranges(padded(fitted), _about_zero(residuals))
        self.scatter(fitted, residuals, colors().residual)


class ActualPlot(CheckPlot):
    tab, description = N_("Actual"), N_("Actual against predicted")
    hint = N_(
        "A perfect model would put every point on the diagonal. Above it, the model guessed low."
    )

    def arrange(self) -> None:
        across, origin = self.y_scale(_("predicted {name}"), _("predicted {name} (log scale)"))
        up, origin = self.y_scale(_("actual {name}"), _("actual {name} (log scale)"))
        fit = self.report.fit
        predicted, actual = _moved(fit.fitted, origin), _moved(fit.design.y, origin)
        both = padded(_ends(predicted, actual))
        self.set_axes(across, up, colors().y)
        self.set_ranges(both, both)
        self.scatter(predicted, actual, colors().y)

    def guides(self, canvas: Canvas) -> None:
        self.line(canvas, slope=1)


class OrderPlot(CheckPlot):
    tab, description = N_("Order"), N_("Residuals in the order entered")
    hint = N_(
        "Hope for no pattern. Long runs on one side of zero mean that neighbours move together."
    )

    def arrange(self) -> None:
        self._numbers = self.report.row_numbers
        self.set_axes(
            _counting(_("row"), self._numbers[-1]), self.residual_scale, colors().residual
        )
        self.set_ranges(padded(self._numbers, 0.05), _about_zero(self.report.residuals))
        self.scatter(self._numbers, self.report.residuals, colors().residual)

    def guides(self, canvas: Canvas) -> None:
        super().guides(canvas)
        if len(self._numbers) <= _CROWD:
            pen = canvas.pen(translucent(colors().residual, 0.4), 1)
            canvas.curve(self._numbers, self.report.residuals, pen)


class HistogramPlot(CheckPlot):
    tab, description = N_("Histogram"), N_("Histogram of the residuals")
    hint = N_(
        "Hope for one hump at zero, like the dashed normal curve. Click a bar to select its rows."
    )

    def arrange(self) -> None:
        histogram, residuals = self.report.histogram, self.report.residuals
        self._sd = sqrt(self.report.fit.statistics.sse / len(residuals)) * residuals.any()
        width = histogram.edges[1] - histogram.edges[0]
        self._peak = len(residuals) * width / (self._sd * sqrt(2 * pi)) if self._sd else 0.0
        top = max(histogram.counts.max(), self._peak) * 1.08
        self.set_axes(self.residual_scale, _counting(_("rows"), top))
        across = padded(histogram.edges, 0.05) if self._sd else (-1.0, 1.0)
        self.set_ranges(across, (-0.07 * top, top))
        rug = Marker(colors().residual, None, 2.8, opacity=0.6)
        self.scatter(
            residuals, np.broadcast_to(-0.035 * top, len(residuals)), colors().residual, rug
        )
        self._labels.clear()  # they would run into each other

    def show_selection(self) -> None:
        histogram = self.report.histogram
        chosen = among(self.report.row_ids, self.workspace.selection)
        self._chosen = np.bincount(histogram.bar_of_row[chosen], None, len(histogram.counts))
        super().show_selection()

    def guides(self, canvas: Canvas) -> None:
        scheme, histogram, frame = colors(), self.report.histogram, canvas.frame
        edges = histogram.edges.tolist()
        for counts, color in (
            (histogram.counts, translucent(scheme.residual, 0.55)),
            (self._chosen, translucent(scheme.text, 0.6)),
        ):
            for left, right, count in zip(edges, edges[1:], counts.tolist(), strict=False):
                bar = QRectF(frame.pixel(left, count), frame.pixel(right, 0))
                gap = 0.5 * (bar.width() > 4)  # thinner bars would fade away
                if count:
                    canvas.painter.fillRect(bar.adjusted(gap, -0.5, -gap, 0), color)
        canvas.curve(np.zeros(2), np.array(frame.y_range), canvas.pen(scheme.fitted, 1.6))
        if self._sd:
            x = np.linspace(*frame.x_range, 300)
            bell = self._peak * np.exp(-0.5 * (x / self._sd) ** 2)
            canvas.curve(x, bell, canvas.pen(scheme.muted, 1.4, _DASHED))

    def rows_in(self, area: QRectF) -> list[Ints]:
        """Those of each bar that it touches, as well as of the dots beneath."""
        histogram, part = self.report.histogram, self.frame.part(area)
        (left, right), (bottom, top) = part.x_range, part.y_range
        is_touched = (histogram.edges[1:] > left) & (histogram.edges[:-1] < right)
        is_touched &= (histogram.counts >= bottom) & (top > 0)
        return [self.report.row_ids[is_touched[histogram.bar_of_row]], *super().rows_in(area)]

    def clicked(self, pixel: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        histogram, (x, y) = self.report.histogram, self.frame.point(pixel)
        bar = int(np.searchsorted(histogram.edges, x)) - 1
        if not (0 <= bar < len(histogram.counts) and 0 <= y <= histogram.counts[bar]):
            super().clicked(pixel, modifiers)
            return
        rows = self.report.row_ids[histogram.bar_of_row == bar]
        if is_adding(modifiers):
            rows = np.union1d(self.workspace.selection, rows)
        self.workspace.select(rows)


class _StandardisedPlot(CheckPlot):
    @property
    def standardised_scale(self) -> Scale:
        return Scale(_("std. residual"))

    @property
    def standardised(self) -> Floats:
        influence = self.report.influence
        return influence.standardised if influence else self.report.normal_scores

    def guides(self, canvas: Canvas) -> None:
        if self.report.influence is None:
            canvas.painter.setPen(QColor(colors().muted))
            canvas.painter.drawText(
                QRectF(0, 0, canvas.frame.width, canvas.frame.height),
                Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                _("Undefined: the fit is perfect."),
            )


class NormalPlot(_StandardisedPlot):
    tab, description = N_("Q–Q"), N_("Normal Q–Q plot of the residuals")
    hint = N_(
        "Normal residuals follow the line. Ends that peel away are unusually big or small misses."
    )

    def arrange(self) -> None:
        scores = self.report.normal_scores
        self.set_axes(Scale(_("expected if normal")), self.standardised_scale, colors().residual)
        self.set_ranges(_about_zero(scores), _about_zero(self.standardised, scores))
        self.scatter(scores, self.standardised, colors().residual)

    def guides(self, canvas: Canvas) -> None:
        super().guides(canvas)
        if self.report.influence:
            self.line(canvas, slope=1)


class LeveragePlot(_StandardisedPlot):
    tab, description = N_("Leverage"), N_("Leverage and Cook’s distance")
    hint = N_(
        "Far right is an unusual x. Cook’s distance D, the pull on the fit, grows past the dashes."
    )

    def arrange(self) -> None:
        leverage = self.report.fit.leverage
        reach = 1.12 * float(leverage.max(where=~np.isnan(self.standardised), initial=0)) or 1.0
        self.set_axes(Scale(_("leverage")), self.standardised_scale, colors().residual)
        self.set_ranges((-0.02 * reach, reach), _about_zero(self.standardised))
        self.scatter(leverage, self.standardised, colors().residual)

    def guides(self, canvas: Canvas) -> None:
        super().guides(canvas)
        influence, frame = self.report.influence, canvas.frame
        if influence is None or frame.x_range[1] <= 0:
            return
        self.line(canvas, slope=0)
        largest = float(influence.cooks[influence.leading[0]])
        level = min(round_step(max(largest, 1e-12) / 2.5), 1.0)
        leverage = np.linspace(0, min(frame.x_range[1], 1), 200)[1:]
        height = np.sqrt(level * self.report.fit.design.size * (1 - leverage) / leverage)
        for side in (1, -1):
            canvas.curve(leverage, side * height, canvas.pen(colors().muted, 1.2, _DASHED))
        text = f"D = {number_text(level, 2, self.workspace.locale)}"
        end, metrics = frame.pixel(leverage[-1], height[-1]), canvas.painter.fontMetrics()
        canvas.painter.setPen(QColor(colors().muted))
        offset = QPointF(-metrics.horizontalAdvance(text) - 4, -metrics.height() / 2)
        start = QPointF(end.x() + offset.x(), max(end.y() + offset.y(), metrics.ascent()))
        backing = QRectF(metrics.boundingRect(text)).translated(start).adjusted(-2, 0, 2, 0)
        canvas.painter.fillRect(backing, translucent(colors().surface, 0.85))
        canvas.painter.drawText(start, text)


PLOTS = (FittedPlot, ActualPlot, OrderPlot, HistogramPlot, NormalPlot, LeveragePlot)
