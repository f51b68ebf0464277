"""Random use of the real window. OLSGUI_STEPS sets how many steps are taken in all."""

import os
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from PySide6.QtWidgets import QComboBox, QLabel

from olsgui.document.cells import cell_text
from olsgui.document.fit import Fit, fit_document
from olsgui.document.opening import Tab
from olsgui.document.prediction import case_inputs
from olsgui.explain.equation import Equation, digits_needed
from olsgui.explain.names import Notation
from olsgui.explain.problems import problem_text
from tests.samples import contents, five_houses, typed
from tests.user import LEFT, RIGHT, User

STEPS, STEPS_A_RUN = int(os.environ.get("OLSGUI_STEPS", 300)), 50
CELLS = ["0", "1", "2", "7", "-3.5", "1/3", "$1,200", "1e12", "2.o", "flat", "<b>", "2024-01-05"]
PASTES = [
    "5",
    "1\t2\n3\t5\n8\t1",
    "a\nb\na",
    "size\tkind\tcost\n1\tp\t4\n2\tq\t9\n4\tp\t7\n5\tq\t6",
]
COMMANDS = [
    "Undo", "Undo", "Redo", "Cut", "Copy", "Insert row", "Delete rows", "Leave out or include rows",
    "Include all rows", "Delete column", "Sort ascending", "Sort descending", "Entry order",
    "Residuals", "95% prediction band", "Huber line", "Least absolute deviations line",
    "Pin this fit to compare", "Zoom to fit", "Reveal next step", "Copy equation",
]  # fmt: skip
MIXED = {"a": [1, 2, 3, 4, 5, 6, 7, 9], "g": list("pqpqrrpq"), "y": [3, 4, 8, 7, 12, 9, 15, 14]}
shares, picks = st.floats(0.05, 0.95), st.integers(0, 1000)


def pick(items, number):
    return items[number % len(items)]


class Use(RuleBasedStateMachine):
    user: User
    folder: Path
    taken = 0

    def __init__(self):
        super().__init__()
        self.workspace, self.window = self.user.workspace, self.user.window
        self.window.files.finish_typing()
        self.begin()

    def begin(self, document=None):
        self.user.open(document or five_houses())
        self.start = contents(self.workspace.document)

    def place(self, across, up):
        frame = self.user.plot.frame
        (left, right), (bottom, top) = frame.x_range, frame.y_range
        return left + across * (right - left), bottom + up * (top - bottom)

    def visible_points(self):
        self.user.choose("Fit tab")
        frame = self.user.plot.frame
        clouds = self.user.plot.clouds
        return [p for c in clouds for p in zip(c.x, c.y, strict=True) if frame.shows(*p)]

    def go_to_cell(self, line, column):
        model = self.window.table.model
        self.user.click_cell(line % model.rowCount(), column % model.columnCount())

    @rule()
    def start_with_groups(self):
        self.teardown()
        self.begin(typed(MIXED))

    @rule(line=picks, column=picks, text=st.sampled_from(CELLS), end=st.sampled_from("\t\n"))
    def type_in_a_cell(self, line, column, text, end):
        self.go_to_cell(line, column)
        self.user.type(text + end)

    @rule(line=picks, column=picks, text=st.sampled_from(PASTES))
    def paste(self, line, column, text):
        self.go_to_cell(line, column)
        self.user.paste(text)

    @rule(name=st.sampled_from(["", "x", "<i>z</i> (m²)"]))
    def add_a_column(self, name):
        self.user.click(self.window.table.add_button)
        self.user.type(name + "\n")

    @rule(across=shares, up=shares)
    def click_the_plot(self, across, up):
        self.user.choose("Fit tab")
        self.user.click_plot(*self.place(across, up))

    @rule(which=picks, across=shares, up=shares, cancelled=st.booleans())
    def drag_a_point(self, which, across, up, cancelled):
        if points := self.visible_points():
            self.user.drag(pick(points, which), self.place(across, up), release=False)
            if cancelled:
                self.user.press("Esc")
            self.user.release()

    @rule(
        which=picks,
        button=st.sampled_from([LEFT, RIGHT]),
        key=st.sampled_from(["Up", "Left", "Del"]),
    )
    def click_a_point(self, which, button, key):
        if points := self.visible_points():
            self.user.click_plot(*pick(points, which), button)
            self.user.press(key)

    @rule(name=st.sampled_from(["y", "x 1", "Add x", "Logarithm of y", "Remove x 1"]), which=picks)
    def change_the_model(self, name, which):
        control = self.window.model.control(name)
        if isinstance(control, QComboBox):
            if control.count():
                self.user.pick(name, control.itemText(which % control.count()))
        elif control is not self.window.model:
            control.click()

    @rule(name=st.sampled_from(["Shape of x 1", "Shape of x 2", "Options"]), which=picks)
    def pick_from_a_model_menu(self, name, which):
        control = self.window.model.control(name)
        menu = self.window.model.options if control is self.window.model else control.menu()
        menu.aboutToShow.emit()
        if actions := [action for action in menu.actions() if action.text() and not action.menu()]:
            pick(actions, which).trigger()

    @rule(name=st.sampled_from(COMMANDS))
    def use_a_command(self, name):
        self.user.choose(name)

    @rule(tab=st.sampled_from(["Residuals", "Geometry", "Squares", "Samples"]), more=st.booleans())
    def look_elsewhere(self, tab, more):
        self.user.choose(f"{tab} tab")
        self.window.result.details.set_open(more)
        self.window.result.importance.set_open(more)

    @rule(text=st.sampled_from(CELLS))
    def predict(self, text):
        for field in list(self.window.predict.fields.values())[:1]:
            if field.isVisible():
                field.setFocus()
                self.user.press("Ctrl+A")
                self.user.type(text)

    @rule()
    def save_and_reopen(self):
        saved, path = contents(self.workspace.document), self.folder / "work.olslab"
        assert self.window.files.save_to(path)
        self.teardown()
        self.workspace.mark_saved(self.workspace.history.state)
        self.window.files.open(path)
        self.start = contents(self.workspace.document)
        assert self.start == saved

    @invariant()
    def the_panels_agree_with_a_fresh_fit(self):
        Use.taken += 1
        self.user.settle()
        if self.errors:
            raise self.errors[0]
        document, view = self.workspace.document, self.workspace.view
        columns = tuple(replace(column) for column in document.table.columns)
        fresh = fit_document(replace(document, table=replace(document.table, columns=columns)))
        if not self.window.result.isVisible():
            assert view.tab in (Tab.SQUARES, Tab.SAMPLES)
        elif isinstance(fresh, Fit):
            digits = digits_needed(
                fresh, case_inputs(fresh.design, view.case) if view.case else None
            )
            shown = self.window.result.equation.accessibleDescription()
            assert shown == Equation.of(fresh).text(Notation(digits))
            assert self.user.equation is not None
        else:
            assert self.user.equation is None
            assert self.window.result.problem.text().startswith(problem_text(fresh))
        model = self.window.table.model
        assert model.rowCount() == len(document.table) + 1
        for line in range(len(document.table)):
            cells = [cell_text(column[model.row_at(line)]) for column in columns]
            assert [model.index(line, i).data() for i in range(model.columnCount())] == cells
        assert sorted(self.window.table.commands.rows()) == self.workspace.selected_rows().tolist()
        if view.tab == Tab.FIT and fresh.design and fresh.design.variables:
            drawn = np.concatenate([cloud.row_ids for cloud in self.user.plot.clouds])
            assert np.isin(document.table.row_ids[fresh.design.rows], drawn).all()
        labels = [each.text() for each in self.window.findChildren(QLabel) if each.isVisible()]
        assert not re.search(r"(?i)\b(nan|inf|infinity)\b", " ".join(labels))

    def teardown(self):
        self.window.files.finish_typing()
        while self.workspace.history.undo_label:
            self.workspace.undo()
        assert contents(self.workspace.document) == self.start


def test_random_use(user, tmp_path, monkeypatch):
    Use.user, Use.folder, Use.errors = user, tmp_path, []
    monkeypatch.setattr(sys, "excepthook", lambda _, error, trace: Use.errors.append(error))
    chosen = settings(
        max_examples=STEPS // STEPS_A_RUN,
        stateful_step_count=STEPS_A_RUN,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # shrinking would replay the window thousands of times
    )
    run_state_machine_as_test(Use, settings=chosen)
    print(f"{Use.taken} steps")
    assert Use.taken >= STEPS // 2
