"""The words of dates and amounts in many languages, which build/locale_data.py takes from CLDR."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any
from unicodedata import normalize

from olsgui import RESOURCES

Vocabulary = dict[str, int]


@cache
def locale_data() -> dict[str, Any]:
    return dict(json.loads((RESOURCES / "locale_data.json").read_text("utf-8")))


def word_key(word: str) -> str:
    """The form in which words are looked up."""
    return normalize("NFKC", word).casefold().strip(" .")


def merged(languages: Sequence[Vocabulary]) -> Vocabulary:
    """Where they disagree on a word, the first wins."""
    return {word: number for language in reversed(languages) for word, number in language.items()}


def best_language(languages: Sequence[Vocabulary], counts: Mapping[str, int]) -> Vocabulary:
    """The one that knows the most of these words, as it decides between "mil" and "mil"."""
    return max(languages, key=lambda known: sum(n for word, n in counts.items() if word in known))
