"""Which columns would help a model: a whole suggested model, and the candidates for a fit."""

from olsgui.analysis.suggestion.candidates import Candidate, candidates
from olsgui.analysis.suggestion.screening import Exclusion
from olsgui.analysis.suggestion.search import HeldOutError, SearchStep, Suggestion, suggest

__all__ = [
    "Candidate",
    "Exclusion",
    "HeldOutError",
    "SearchStep",
    "Suggestion",
    "candidates",
    "suggest",
]
