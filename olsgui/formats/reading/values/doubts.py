"""Collects the doubts that arise while one column is read, and applies the user's answers."""

from collections.abc import Collection
from dataclasses import dataclass, field

from olsgui.document.doubt import Doubt, Interpretation
from olsgui.formats.reading.types import quoted


@dataclass
class ColumnDoubts:
    name: str = ""
    number: int = 1  # the column's place, from 1
    overruled: Collection[str] = ()
    raised: list[Doubt] = field(default_factory=list)
    summary: list[str] = field(default_factory=list)

    def choose(
        self,
        kind: str,
        is_likelier: bool,
        yes: tuple[str, str],
        no: tuple[str, str],
        **fields: object,
    ) -> bool:
        """Whether `yes` applies, and list the doubt.

        Each reading is a sentence and a caption, which may hold these fields and {column}.
        """
        fields["column"] = quoted(self.name)
        readings = [Interpretation(*(text.format(**fields) for text in each)) for each in (yes, no)]
        likelier, other = readings if is_likelier else readings[::-1]
        id = f"{kind}-{self.number}"
        self.raised.append(Doubt.between(id, likelier, other, self.overruled))
        return is_likelier != (id in self.overruled)
