from hypothesis import given
from hypothesis import strategies as st

from olsgui.workspace.history import History
from tests.samples import exercise
from tests.workspace.edits import first_y, first_y_set


@given(st.lists(st.sampled_from(["edit", "continue", "undo", "redo"]), max_size=25))
def test_undo_and_redo_walk_the_list_of_past_documents(moves):
    history, document = History(), exercise()
    past, place = [(3, history.state)], 0
    for value, move in enumerate(moves, 10):
        if move == "undo":
            document = history.undo(lambda edit, d=document: edit.apply(d)) or document
            place = max(place - 1, 0)
        elif move == "redo":
            document = history.redo(lambda edit, d=document: edit.apply(d)) or document
            place = min(place + 1, len(past) - 1)
        else:
            document, inverse = first_y_set(document, value).apply(document)
            history.record("Type", inverse, move == "continue")
            place += move == "edit" or not place
            past[place:] = [(value, history.state)]
        assert (first_y(document), history.state) == past[place]
        assert bool(history.undo_label) == (place > 0)
        assert bool(history.redo_label) == (place < len(past) - 1)
