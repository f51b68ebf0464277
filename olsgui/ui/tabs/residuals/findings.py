"""Beside the plots: the checklist, and the rows that move the fit most."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QToolButton, QWidget

from olsgui.analysis.checks import CheckStatus, Topic
from olsgui.document.cells import Locale
from olsgui.document.editing.edits import SetIncluded
from olsgui.document.fit.prediction import indispensable
from olsgui.explain.checks.checklist import Item, influence_tip
from olsgui.explain.names import one_line
from olsgui.explain.numbers import fixed_text, number_text, row_fields
from olsgui.i18n import N_, _, ngettext
from olsgui.model.types import Ints
from olsgui.ui.tabs.residuals.report import Report
from olsgui.ui.theme import colors, scaled
from olsgui.ui.widgets.basic import (
    STRETCH,
    caption,
    clear,
    column,
    label,
    row,
    tool_button,
    tooltip,
)
from olsgui.ui.widgets.painting import LEFT, RIGHT
from olsgui.workspace.workspace import Workspace

_LONGEST_REMEDY = 31  # in characters
_MOST_EXPLAINED = 2
_COOK = N_(
    "Cook’s distance: how far the fit would move without this row. "
    "Above 1 is large, but with many rows far less can stand out."
)


class Line(QToolButton):
    """A button drawn as a list item: a mark, an elided text and a number."""

    def __init__(
        self, mark: str, color: str, text: str, figure: str = "", bold: bool = False
    ) -> None:
        super().__init__()
        self._mark, self._color, self._figure, self._bold = mark, color, figure, bold
        self.title = one_line(text)
        self.setAccessibleName(f"{text} {figure}".strip())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(round(self.fontMetrics().height() * 1.35))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        align, box = Qt.AlignmentFlag, self.rect().adjusted(2, 0, -4, 0)
        indent = self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setPen(self._color)
            painter.setFont(scaled(self.font(), 1, bold=True))
            painter.drawText(
                box.adjusted(0, 0, indent - box.width(), 0), align.AlignCenter, self._mark
            )
            painter.setFont(scaled(self.font(), 1, bold=self._bold))
            painter.setPen(self._color if self._color == colors().muted else colors().text)
            painter.drawText(box, RIGHT, self._figure)
            metrics = painter.fontMetrics()
            box.adjust(indent + 3, 0, -metrics.horizontalAdvance(self._figure + " "), 0)
            text = metrics.elidedText(self.title, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, LEFT, text)


class Findings(QWidget):
    topic_chosen = Signal(Topic)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._layout = column(spacing=0)
        self._layout.setContentsMargins(4, 4, 6, 2)
        self.setLayout(self._layout)
        self._lines: dict[int, Line] = {}  # by row id
        self._advice: dict[Topic, QWidget] = {}
        self._is_cramped = False
        self._opened: Topic | None = None

    def present(self, report: Report) -> None:
        clear(self._layout)
        self._lines, self._advice = {}, {}
        self._layout.addWidget(label(report.checklist.question, "heading", wrap=True))
        self._layout.addWidget(label(report.checklist.answer, wrap=True))
        self._layout.addSpacing(4)
        for item in report.checklist.items:
            self._add_item(item, report)
        if report.influence:
            self._add_rows(report)
        self._layout.addStretch(1)
        self.show_selection()
        self._fold()

    def set_cramped(self, is_cramped: bool) -> None:
        """With little room and many problems, one is explained at a time."""
        self._is_cramped = is_cramped
        self._fold()

    def _fold(self) -> None:
        shows_all = not self._is_cramped or len(self._advice) <= _MOST_EXPLAINED
        opened = self._opened if self._opened in self._advice else next(iter(self._advice), None)
        for topic, advice in self._advice.items():
            advice.setVisible(shows_all or topic is opened)

    def _open(self, topic: Topic) -> None:
        self._opened = topic
        self._fold()
        self.topic_chosen.emit(topic)

    def show_selection(self) -> None:
        for row_id, line in self._lines.items():
            line.setChecked(row_id in self._workspace.selection)

    def _add_item(self, item: Item, report: Report) -> None:
        scheme = colors()
        marks = {
            CheckStatus.CLEAR: ("✓", scheme.y),
            CheckStatus.SLIGHT: ("✓", scheme.y),
            CheckStatus.POSSIBLE: ("?", scheme.residual),
            CheckStatus.PROBLEM: ("!", scheme.residual),
        }
        mark, color = marks.get(item.verdict, ("–", scheme.muted))
        line = Line(mark, color, item.title, bold=item.verdict is CheckStatus.PROBLEM)
        line.setToolTip(
            tooltip("\n".join(filter(None, [item.advice, item.tip, _("Click for its plot.")])))
        )
        line.clicked.connect(lambda: self._open(item.topic))
        self._layout.addWidget(line)
        if not item.advice:
            return
        choose = self._workspace.choose
        buttons = [_button(r.label, partial(choose, r.choice, r.label)) for r in item.remedies]
        if item.topic is Topic.INFLUENCE and len(report.flagged):
            text = ngettext("Select it", "Select them", len(report.flagged))
            buttons.append(_button(text, partial(self._select, report.row_ids[report.flagged])))
        self._advice[item.topic] = label(item.advice, "muted", wrap=True)
        body = column(self._advice[item.topic], spacing=3)
        is_short = sum(len(button.text()) for button in buttons) < _LONGEST_REMEDY + 3
        for group in [buttons] if is_short else [[button] for button in buttons]:
            if group:
                body.addLayout(row(*group, STRETCH, spacing=4))
        body.setContentsMargins(self.fontMetrics().height() + 5, 0, 0, 3 * bool(buttons))
        self._layout.addLayout(body)

    def _add_rows(self, report: Report) -> None:
        fit, influence, locale = report.fit, report.influence, self._workspace.locale
        assert influence
        cook = label(_("Cook’s D"), "muted")
        cook.setToolTip(tooltip(_(_COOK)))
        heading = row(label(_("Most influential"), "heading"), STRETCH, cook)
        self._layout.addSpacing(8)
        self._layout.addLayout(heading)
        names = fit.document.table.label_column
        for index in influence.leading.tolist():
            position, row_id = int(fit.design.rows[index]), int(report.row_ids[index])
            name = "" if names is None else names[position].text
            title, is_flagged = _("Row {row}").format(row=position + 1), index in report.flagged
            distance = _distance_text(float(influence.cooks[index]), locale)
            text = f"{title} · {name}" if name else title
            line = Line("◆" * is_flagged, colors().text, text, distance)
            line.setCheckable(True)
            line.setToolTip(tooltip(f"{text}\n{influence_tip(fit, influence, index, locale)}"))
            line.clicked.connect(partial(self._select, np.array([row_id])))
            self._lines[row_id] = line
            button = self._leave_button(np.array([position]))
            self._layout.addLayout(row(line, button, spacing=2))
        heading.addSpacing(button.sizeHint().width())
        if len(rows := fit.design.rows[indispensable(fit)]):
            text = ngettext(
                "Cook’s D is undefined for row {rows}: at leverage 1, the fit must meet it.",
                "Cook’s D is undefined for {count} rows ({rows}): "
                "at leverage 1, the fit must meet them.",
                len(rows),
            )
            note = label(text.format(**row_fields(rows)), "muted", wrap=True)
            layout = row(note, self._leave_button(rows), spacing=2)
            layout.setStretch(0, 1)
            self._layout.addSpacing(4)
            self._layout.addLayout(layout)

    def _leave_button(self, rows: Ints) -> QToolButton:
        tip = ngettext(
            "See the fit without row {rows}. Tick it in the table, or undo, to bring it back.",
            "See the fit without {count} rows ({rows}). "
            "Tick them in the table, or undo, to bring them back.",
            len(rows),
        ).format(**row_fields(rows))
        button = tool_button(_("Leave out"), tip, partial(self._leave_out, rows))
        button.setAccessibleName(_leaving_out(rows))
        button.setStyleSheet(f"QToolButton {{ color: {colors().fitted}; padding: 0 2px }}")
        return button

    def _select(self, row_ids: Ints, *_checked: object) -> None:
        self._workspace.select(row_ids)
        self.show_selection()

    def _leave_out(self, rows: Ints) -> None:
        self._workspace.apply(_leaving_out(rows), SetIncluded(rows, False))
        text = ngettext(
            "Left out row {rows}. Undo to bring it back.",
            "Left out {count} rows ({rows}). Undo to bring them back.",
            len(rows),
        )
        self._workspace.message_posted.emit(text.format(**row_fields(rows)))


def _leaving_out(rows: Ints) -> str:
    text = ngettext("Leave out row {rows}", "Leave out {count} rows ({rows})", len(rows))
    return text.format(**row_fields(rows))


def _distance_text(distance: float, locale: Locale) -> str:
    if distance < 1e-12:
        return "0"
    if distance < 0.001 or distance >= 100:
        return number_text(distance, 2, locale)
    return fixed_text(distance, 3, locale)


def _button(text: str, clicked: Callable[[], object]) -> QPushButton:
    button = QPushButton()
    metrics = button.fontMetrics()
    room = _LONGEST_REMEDY * metrics.horizontalAdvance("x")
    button.setText(caption(metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)))
    button.setToolTip(tooltip(text))
    button.setAccessibleName(text)
    button.setStyleSheet("QPushButton { padding: 2px 8px }")
    button.clicked.connect(lambda: clicked())
    return button
