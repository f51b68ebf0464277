"""The menus and the toolbar, as built from the declared actions."""

from tests.samples import five_houses


def ids_in(user, widget):
    ids = {action: id for id, action in user.window.menus.actions.items()}
    return ["|" if a.isSeparator() else ids.get(a) for a in widget.actions()]


def test_a_menu_shows_its_groups_in_order_whichever_was_declared_first(user):
    assert ids_in(user, user.window.menus.menus["edit"]) == [
        *("undo", "redo", "|", "cut", "copy", "paste", "select_all", "fill_down", "mend", "keep"),
        *("|", "copy_equation", "|", "find", "replace", "go_to_column"),
    ]
    assert ids_in(user, user.window.table.row_menu) == [
        *(
            "cut",
            "copy",
            "paste",
            "fill_down",
            "|",
            "insert_row",
            "delete_rows",
            "toggle_rows",
            "predict_row",
        )
    ]


def test_every_action_is_in_a_menu(user):
    menus = user.window.menus
    assert {id for menu in menus.menus.values() for id in ids_in(user, menu)} >= set(menus.actions)


def test_undo_names_its_step_in_the_menu_but_not_on_the_toolbar(user):
    user.open(five_houses())
    undo, delete = (user.window.menus.actions[id] for id in ("undo", "delete_rows"))
    assert (undo.isEnabled(), undo.text(), delete.isEnabled()) == (False, "&Undo", False)
    user.click_cell(0, 0)
    user.choose("delete_rows")
    assert (undo.isEnabled(), undo.text(), undo.iconText()) == (True, "&Undo Delete 1 row", "Undo")


def test_a_tick_follows_the_view_however_that_is_changed(user):
    user.open(five_houses())
    user.click(user.window.fit_panel.lock)
    assert user.window.menus.actions["locked"].isChecked()
    user.choose("locked")
    assert not user.workspace.view.locked
