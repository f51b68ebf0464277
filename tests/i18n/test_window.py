"""The window shows nothing but whole, extracted messages and the user's own data."""

import pytest
from PySide6.QtWidgets import QApplication

from olsgui.formats.examples import examples
from olsgui.ui.theme import apply_theme
from olsgui.workspace.garbage import collect_on_this_thread
from tests.i18n.data import FILES, write
from tests.i18n.tour import QtPseudoLanguage, Tour, texts_in, watch_painting
from tests.samples import typed
from tests.user import User


@pytest.fixture
def user(qapp, language, monkeypatch):
    if not qapp.styleSheet():
        collect_on_this_thread(qapp)
        apply_theme(qapp, dark=False)
    watch_painting(monkeypatch, language.see)
    translator = QtPseudoLanguage()
    qapp.installTranslator(translator)
    made = User()
    yield made
    made.leave()
    qapp.removeTranslator(translator)


@pytest.fixture
def tour(user, language):
    made = Tour(user, language.see)
    yield made
    made.end()


def test_every_action(user, tour, language):
    document = examples()[0].load()
    for action in list(tour.actions()):
        user.open(document)
        user.workspace.set_view(presenting=False)
        user.click_cell(1, 0)
        action.trigger()
        tour.read()
    user.open(document)
    tour.open_context_menus()
    assert len(language.shown) > 300
    language.check()


def test_every_tab_and_button_with_good_and_bad_files(user, tour, language, tmp_path):
    tour.visit_tabs()
    for name in FILES:
        user.workspace.mark_saved(user.workspace.history.state)
        user.window.files.open(write(tmp_path, name))
        tour.visit_tabs()
    language.check()


def test_every_shape_of_model_and_every_field(user, tour, language, tmp_path):
    user.window.files.open(write(tmp_path, "δύσκολο.csv"))
    tour.read()
    tour.choose_from_buttons()
    for _tab in tour.tabs():
        tour.fill_fields()
    language.check()


def test_practice(user, tour, language):
    user.open(examples()[0].load())
    user.workspace.set_view(practising=True)
    tour.read()
    tour.fill_fields()
    tour.press_new_buttons()
    language.check()


def test_the_popups_of_columns_and_filters(user, language):
    groups = ["βορράς", "βορράς", "βρορράς", "βοράρς", "", "νότος"]
    user.open(typed({"ζώνη": groups, "εμβαδόν": [1, 2, 3, "ω", 5, 7], "τιμή": range(6)}))
    for keys in ("ζώ\nβορ", "ζώ\nψ", "εμ\n2\tω\n", "εμ\n2\t1\n", "εμβαδόν > 1\n"):
        user.choose("filter")
        language.see(*texts_in(QApplication.activePopupWidget()))
        user.type(keys)
        language.see(*texts_in(QApplication.activePopupWidget()))
        user.press("Esc")
    language.see(*texts_in(user.window))
    language.check()
