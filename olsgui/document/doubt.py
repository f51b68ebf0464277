"""Something in a file that had to be guessed, with the reading that was not taken."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Interpretation:
    sentence: str  # says what was done, while this interpretation applies
    caption: str  # a few words for the button that switches to it


@dataclass(frozen=True, eq=False)
class Doubt:
    """`id` is the same at each reading of a file: `hidden-rows`, `missing-code-3` for column 3."""

    id: str
    applied: Interpretation
    other: Interpretation
    columns: tuple[int, ...] = ()  # the ids of the columns concerned; none for the whole table
    is_entered: bool = False  # about cells that were typed or pasted into a table

    @classmethod
    def between(
        cls,
        id: str,
        likelier: Interpretation,
        other: Interpretation,
        overruled: Collection[str],
        columns: tuple[int, ...] = (),
    ) -> Self:
        """An overruled doubt is still listed, so that the user can switch back."""
        applied, other = (other, likelier) if id in overruled else (likelier, other)
        return cls(id, applied, other, columns)
