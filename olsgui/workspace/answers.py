"""Keeps the answers given in Practice in the view, and so in the project."""

from collections.abc import Hashable

from olsgui.document.opening import SavedAnswer
from olsgui.explain.practice.exercise import Exercise
from olsgui.explain.practice.marking import Correctness, Grader
from olsgui.explain.steps.nodes import Place
from olsgui.workspace.view import answers_key
from olsgui.workspace.workspace import Workspace


def restored_attempt(workspace: Workspace, exercise: Exercise) -> Grader:
    """An attempt at the current fit's exercise, with whatever has been answered so far."""
    attempt = Grader(exercise)
    for answer in workspace.view.answers.get(_key(workspace), ()):
        if (place := Place(*answer.place)) not in attempt.marks:
            continue
        if answer.is_shown:
            attempt.give_up(place)
        else:
            attempt.enter(place, answer.text)
    return attempt


def keep_attempt(workspace: Workspace, attempt: Grader | None) -> None:
    """`attempt` is at the current fit's exercise. None forgets the answers to it."""
    key = _key(workspace)
    answers = {k: given for k, given in workspace.view.answers.items() if k != key}
    if attempt and any(attempt.texts.values()):
        answers[key] = tuple(
            SavedAnswer(place, attempt.texts[place], mark.verdict is Correctness.SHOWN)
            for place, mark in attempt.marks.items()
            if attempt.texts.get(place)
        )
    workspace.set_view(answers=answers)


def _key(workspace: Workspace) -> Hashable:
    return answers_key(workspace.outcome.design, workspace.view.practice_route)
