"""The Practice panel: the steps of the current fit, for the student to fill in."""

import secrets
from collections.abc import Hashable
from itertools import pairwise

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QWidget

from olsgui.explain.equation import Equation, digits_needed
from olsgui.explain.names import Notation
from olsgui.explain.practice.exercise import exercise_for
from olsgui.explain.practice.generator import problems
from olsgui.explain.practice.marking import Attempt, Mark, Verdict
from olsgui.explain.steps import Route
from olsgui.explain.steps.nodes import Place
from olsgui.ui.panel import Panel
from olsgui.ui.practice.field import LOOKS, Field
from olsgui.ui.practice.sheet import BlankSheet
from olsgui.ui.steps.panel import ROUTE_TIPS
from olsgui.ui.widgets import STRETCH, column, label, row, tool_button
from olsgui.workspace.workspace import Change, Workspace

_INSTRUCTION = "Type a fraction or a decimal, then press Enter. Type ? for a hint."
_TONES = {Verdict.WRONG: "error", Verdict.FOLLOWS: "warning"}
_EMS_FOR_ONE_LINE = 80  # in a panel this wide, remarks go between the buttons


class PracticePanel(Panel):
    document_made = Signal(object, str)  # a Document to open, and its title

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.attempt: Attempt | None = None
        self.current: Place | None = None
        self._attempts: dict[Hashable, Attempt] = {}  # so that undo brings the entries back too
        self._problems = enumerate(problems(secrets.randbits(64)), 1)
        self._has_news = False  # a remark that must outlast the move to the next blank

        self.sheet = BlankSheet(workspace.locale)
        self.sheet.field_made.connect(self._connect)
        self.sheet.room_changed.connect(self._fit_to_room)
        routes = QButtonGroup(self)
        self.route_buttons = {}
        for route in (Route.MATRICES, Route.SUMS):
            button = tool_button(route.value, ROUTE_TIPS[route], self._change_route)
            button.setCheckable(True)
            button.setChecked(route is Route.MATRICES)
            routes.addButton(button)
            self.route_buttons[route] = button
        self.hint_button = tool_button("Hint", "Where this entry comes from (?)", self.hint)
        self.answer_button = tool_button(
            "Show answer", "Give up on this one entry (Ctrl+Enter)", self.give_up
        )
        self.again_button = tool_button("Start again", "Empty every blank", self.start_again)
        self.new_button = tool_button(
            "New problem", "Made-up data whose answer is in whole numbers", self.new_problem
        )
        self.finish_button = tool_button(
            "Finish", "Show the fit and its working", lambda: workspace.set_view(practising=False)
        )
        self._buttons = (
            *(self.hint_button, self.answer_button, self.again_button),
            *(self.new_button, self.finish_button),
        )
        for button in (*self.route_buttons.values(), *self._buttons):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the caret where it is
        self.remark, self.progress = label(wrap=True), label(tone="muted")
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.remark.setContentsMargins(8, 0, 8, 0)
        self.progress.setContentsMargins(0, 0, 8, 0)

        self._header = row(label("Practice", "heading"), spacing=2)
        self._header.setContentsMargins(8, 0, 0, 0)
        self._header.addSpacing(12)
        self._between = row(STRETCH)
        for button in self.route_buttons.values():
            self._header.addWidget(button)
        self._header.addLayout(self._between, 1)
        for widget in (self.progress, *self._buttons):
            self._header.addWidget(widget)
        self._below = row(self.remark)
        layout = column(self._header, self._below, self.sheet, spacing=2)
        layout.setStretchFactor(self.sheet, 1)
        self.setLayout(layout)

    @property
    def route(self) -> Route:
        return next(route for route, button in self.route_buttons.items() if button.isChecked())

    def hint(self) -> None:
        if self.attempt and self.current:
            blank = self.attempt.exercise.blanks[self.current]
            self._go_to(self.current)
            self._say(f"{blank.name}: {blank.hint}")
            self.sheet.light(self.attempt.sources(self.current))

    def give_up(self) -> None:
        if self.attempt and (place := self.current):
            self._hand_in(place)
            self.attempt.give_up(place)
            self._show_marks()
            self.sheet.lay_out(steady=True)
            self._go_to(place)
            self._remark_on(place)

    def start_again(self) -> None:
        if self.attempt:
            del self._attempts[self.attempt.exercise.key]
            self.attempt = None
            self._change_route()

    def new_problem(self) -> None:
        number, problem = next(self._problems)
        self.document_made.emit(problem.document, f"Made-up problem {number}")
        self._go_to(self._next_open())

    def sizeHint(self) -> QSize:
        return QSize(60 * self.sheet.em, round(14.3 * self.sheet.em))

    def refresh(self, change: Change) -> None:
        if Change.OPENED in change:
            self.attempt, self._attempts = None, {}
        workspace, earlier = self.workspace, self.attempt
        if earlier and self.current:
            self._hand_in(self.current)
        exercise = exercise_for(workspace.outcome, self.route, workspace.locale)
        self._attempts = {k: a for k, a in self._attempts.items() if a.texts or a is earlier}
        self.attempt = None
        if not isinstance(exercise, str):
            key = exercise.key
            self.attempt = self._attempts[key] = self._attempts.get(key) or Attempt(exercise)
        attempt, self.attempt = self.attempt, None  # a field that is hidden hands nothing in
        self.sheet.show_exercise(exercise)
        self.attempt = attempt
        self._show_marks()
        self.sheet.lay_out()
        if attempt is not earlier or attempt is None:
            self.sheet.verticalScrollBar().setValue(0)
            stops: list[QWidget] = [*self.route_buttons.values(), *self.sheet.fields.values()]
            for first, second in pairwise([*stops, *self._buttons]):
                self.setTabOrder(first, second)
            focused = (place for place, field in self.sheet.fields.items() if field.hasFocus())
            self.current = None
            self.current = next(focused, None) or self._next_open()
            self._remark_on(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._go_to(self.current)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_remark()

    def _place_remark(self) -> None:
        is_wide = self.width() >= _EMS_FOR_ONE_LINE * self.sheet.em
        home = self._between if is_wide else self._below
        if home.indexOf(self.remark) < 0:
            (self._below if is_wide else self._between).removeWidget(self.remark)
            home.insertWidget(0, self.remark, 1000)
        # Room for two lines, so that the blanks do not jump as remarks come and go.
        self.remark.setFixedHeight(2 * self.fontMetrics().lineSpacing())

    def _connect(self, place: Place, field: Field) -> None:
        place = Place(*place)
        field.entered.connect(lambda: self._arrive(place))
        field.left.connect(lambda: self._hand_in(place))
        field.textEdited.connect(lambda: self._edit(field))
        field.returnPressed.connect(lambda: self._advance(place))
        field.moved.connect(lambda down: self._go_to(self.sheet.neighbour(place, down)))
        field.hint_wanted.connect(self.hint)
        field.answer_wanted.connect(self.give_up)

    def _fit_to_room(self) -> None:
        if self.isVisible():
            self._place_remark()
            self.sheet.lay_out()

    def _change_route(self) -> None:
        self.refresh(Change.FIT)
        self._go_to(self.current)

    def _edit(self, field: Field) -> None:
        field.show_mark(Mark(Verdict.EMPTY))
        self.sheet.lay_out(steady=True)
        if self.current:
            self.sheet.bring_into_view(self.current)

    def _hand_in(self, place: Place) -> None:
        if self.attempt and place in self.sheet.fields:
            text = self.sheet.fields[place].text().strip()
            is_new = text != self.attempt.texts.get(place, "")
            if is_new:
                self.attempt.enter(place, text)
            self._show_marks()
            if is_new:
                self._remark_on(place)
                self._has_news = bool(text)

    def _advance(self, place: Place) -> None:
        self._hand_in(place)
        if self.attempt and self.attempt.marks[place].verdict is Verdict.WRONG:
            self._remark_on(place)
            self.sheet.fields[place].selectAll()
        elif self.attempt and self.attempt.is_complete:
            self._remark_on(None)
            self.new_button.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._go_to(self._next_open())
        self._has_news = False

    def _arrive(self, place: Place) -> None:
        if self.attempt and place in self.attempt.marks:
            is_move, self.current = place != self.current, place
            self.sheet.bring_into_view(place)
            if is_move and not self._has_news:
                self._remark_on(place)
            self._has_news = False

    def _next_open(self) -> Place | None:
        """The first blank after the current one that is not settled, going round if need be."""
        if not self.attempt:
            return None
        places = list(self.attempt.marks)
        start = places.index(self.current) + 1 if self.current in places else 0
        ahead = (p for p in places[start:] + places[:start] if not self.attempt.marks[p].is_settled)
        return next(ahead, places[0])

    def _go_to(self, place: Place | None) -> None:
        target = self.sheet.fields[place] if place else self.new_button
        target.setFocus(Qt.FocusReason.TabFocusReason)

    def _show_marks(self) -> None:
        attempt = self.attempt
        is_complete = bool(attempt and attempt.is_complete)
        self.again_button.setVisible(is_complete)
        for button in (self.hint_button, self.answer_button):
            button.setVisible(bool(attempt) and not is_complete)
        self.progress.setText("")
        if attempt:
            self.progress.setText(f"{attempt.count(Verdict.RIGHT)} of {len(attempt.marks)} right")
            for place, field in self.sheet.fields.items():
                if field.text() != (text := attempt.texts.get(place, "")):
                    field.setText(text)
                field.show_mark(attempt.marks[place])

    def _remark_on(self, place: Place | None) -> None:
        attempt, fit = self.attempt, self.workspace.fit
        self.sheet.light(())
        if not attempt or not fit:
            self._say("")
        elif attempt.is_complete and not (place and attempt.marks[place].verdict is Verdict.SHOWN):
            equation = Equation.of(fit).text(Notation(digits_needed(fit), self.workspace.locale))
            praise = "Done" if attempt.count(Verdict.SHOWN) else "All right, well done"
            self._say(f"✓ {praise}: {equation}. Finish shows the fit.", "fitted")
        elif place is None or attempt.marks[place].verdict is Verdict.EMPTY:
            self._say(_INSTRUCTION, "muted")
        else:
            verdict, remark = attempt.marks[place]
            sign = LOOKS[verdict][0] if verdict is not Verdict.SHOWN else ""
            name = attempt.exercise.blanks[place].name
            self._say(f"{sign} {name}: {remark}".strip(), _TONES.get(verdict, ""))
            self.sheet.light(() if verdict is Verdict.RIGHT else attempt.sources(place))

    def _say(self, text: str, tone: str = "") -> None:
        if text != self.remark.text():
            self.remark.setText(text)
            self.remark.setProperty("tone", tone)
            self.remark.style().polish(self.remark)
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.remark, text))
