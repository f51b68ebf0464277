"""A student's entries, marked as a teacher would: with credit for following through."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from olsgui.explain.numbers import listed
from olsgui.explain.practice.answers import FEWEST_DIGITS, Answer, read_answer
from olsgui.explain.practice.blanks import Blank, Rule, Values, inputs_of
from olsgui.explain.practice.exercise import Exercise
from olsgui.explain.steps.nodes import Place
from olsgui.explain.steps.plain import node_text
from olsgui.i18n import _, ngettext

_MATRICES = {"XᵀX": "{XtX}", "inverse": "{inverse}", "Xᵀy": "{Xty}"}  # by the name of a place


class Correctness(Enum):
    EMPTY = "empty"
    RIGHT = "right"
    FOLLOWS = "follows"  # from an earlier entry
    WRONG = "wrong"
    SHOWN = "shown"


class Feedback(NamedTuple):
    verdict: Correctness
    remark: str = ""

    @property
    def is_settled(self) -> bool:
        return self.verdict in (Correctness.RIGHT, Correctness.SHOWN)


class Grader:
    """Marks the answers. One change re-marks them all, since later ones may follow from it."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.texts: dict[Place, str] = {}
        self._shown: set[Place] = set()
        self._mark_all()

    @property
    def is_complete(self) -> bool:
        return all(mark.is_settled for mark in self.marks.values())

    def count(self, verdict: Correctness) -> int:
        return sum(mark.verdict is verdict for mark in self.marks.values())

    def enter(self, place: Place, text: str) -> None:
        if place not in self._shown:
            self.texts[place] = text.strip()
            self._mark_all()

    def give_up(self, place: Place) -> None:
        if not self.marks[place].is_settled:
            self.texts[place] = self.exercise.answer_text(place)
            self._shown.add(place)
            self._mark_all()

    def sources(self, place: Place) -> list[Place]:
        """The data and the entries that this one is worked from."""
        return inputs_of(self.exercise.blanks[place].rule, self.exercise.value)

    def recall(self, places: Sequence[Place]) -> str:
        """These entries as the student has them, each with the rest of its matrix."""
        blanks, parts = self.exercise.blanks, []
        for place in places:
            if place.name in _MATRICES:
                kin = (p for p in blanks if p.name == place.name)
                rows = (row for _index, row in groupby(kin, key=lambda p: p.row))
                text = "; ".join("  ".join(self.texts.get(p) or "?" for p in row) for row in rows)
                parts.append(f"{self.exercise.letters.fill(_MATRICES[place.name])} = [{text}]")
            elif not place.name.startswith("table"):
                parts.append(f"{blanks[place].name} = {self.texts.get(place) or '?'}")
        entries = listed(list(dict.fromkeys(parts)))
        return _("You have {entries}.").format(entries=entries) if parts else ""

    def _mark_all(self) -> None:
        self.marks: dict[Place, Feedback] = {}
        # A student may go on from an entry as written, or from all the digits in the calculator.
        self._written: dict[Place, Fraction] = {}
        self._unrounded: dict[Place, Fraction] = {}
        for place, blank in self.exercise.blanks.items():
            text, truth = self.texts.get(place, ""), self.exercise.value(place)
            answer = (
                Answer(truth) if place in self._shown else read_answer(text, self.exercise.locale)
            )
            self.marks[place] = self._mark(blank, text, answer)
            carried = _results(blank.rule, [self._reader(self._unrounded)]) or [truth]
            if answer:
                self._written[place] = answer.value
                self._unrounded[place] = next(
                    filter(answer.matches, [truth, *carried]), answer.value
                )
            else:
                self._written[place] = self._unrounded[place] = carried[0]

    def _mark(self, blank: Blank, text: str, answer: Answer | None) -> Feedback:
        truth = self.exercise.value(blank.place)
        if blank.place in self._shown:
            return Feedback(Correctness.SHOWN, self._working(blank.place))
        if not text:
            return Feedback(Correctness.EMPTY)
        if answer is None:
            example = f"0{self.exercise.locale.decimal}375"
            message = _("Write one number or fraction, such as {decimal} or {fraction}.")
            return Feedback(Correctness.WRONG, message.format(decimal=example, fraction="3/8"))
        if answer.value == truth:
            return Feedback(Correctness.RIGHT, _("Right."))
        if answer.matches(truth):
            message = ngettext("Right to {count} digit.", "Right to {count} digits.", answer.digits)
            return Feedback(Correctness.RIGHT, message.format(count=answer.digits))
        own = [self._reader(self._written), self._reader(self._unrounded)]
        for rule in filter(None, [blank.rule, blank.shortcut]):
            if any(map(answer.matches, _results(rule, own))):
                return Feedback(Correctness.FOLLOWS, self._blame(rule))
        return Feedback(
            Correctness.WRONG, self._diagnosis(blank, answer, [*own, self.exercise.value])
        )

    def _diagnosis(self, blank: Blank, answer: Answer, workings: list[Values]) -> str:
        truth = self.exercise.value(blank.place)
        for words, rule in blank.slips:
            if any(map(answer.matches, _results(rule, workings))):
                return words
        if answer.is_within(0.5, truth):
            return ngettext(
                "That is rounded too far. Give {count} digit or more, or a fraction.",
                "That is rounded too far. Give {count} digits or more, or a fraction.",
                FEWEST_DIGITS,
            ).format(count=FEWEST_DIGITS)
        if answer.digits >= FEWEST_DIGITS and answer.unit < 1 and answer.is_within(1, truth):
            return _("Very nearly. Check how the last digit is rounded.")
        lead = _("Check the sign.") if answer.matches(-truth) else _("Not yet.")
        return f"{lead} {blank.hint}"

    def _blame(self, rule: Rule) -> str:
        """Names the entries that went wrong, and not those that only followed them."""
        suspects, slips = set(inputs_of(rule, self.exercise.value)), []
        for place, mark in reversed(self.marks.items()):
            if place not in suspects or self._written[place] == self.exercise.value(place):
                continue
            blank = self.exercise.blanks[place]
            if mark.verdict is Correctness.WRONG:
                slips.append(_("“{entry}”").format(entry=blank.name))
            elif not mark.is_settled:
                for way in filter(None, [blank.rule, blank.shortcut]):
                    suspects.update(inputs_of(way, self.exercise.value))
        if slips:
            message = _("Right method: this follows from your earlier slip at {entries}.")
            return message.format(entries=listed(slips[::-1], 2))
        return _(
            "Right method, but earlier rounding has moved it. Carry more digits, or use fractions."
        )

    def _working(self, place: Place) -> str:
        """The arithmetic, unless it would show other entries that are still to be found."""
        blanks, explain = self.exercise.blanks, self.exercise.entries[place].origin
        open_places = [
            p
            for p in blanks
            if p not in self._shown and not (p in self.marks and self.marks[p].is_settled)
        ]
        is_direct = not any(source in blanks for source in self.sources(place))
        if explain and (is_direct or not any(p in self.marks for p in open_places)):
            origin = explain()
            if not any(source.covers(p) for source in origin.sources for p in open_places):
                return node_text(origin.arithmetic, self.exercise.locale)
        return blanks[place].hint

    def _reader(self, entries: dict[Place, Fraction]) -> Values:
        return lambda place: entries[place] if place in entries else self.exercise.value(place)


def _results(rule: Rule, workings: list[Values]) -> list[Fraction]:
    results = []
    for values in workings:
        with suppress(ZeroDivisionError):  # a student's determinant may well be 0
            results.append(rule(values))
    return results
