"""A handful of like dice, and what is done to them.

Each die is rerolled, then may explode into another that is treated alike, then is held to its minimum and
maximum. Of all those, some are kept; and the kept dice are added up or counted.
"""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Faces:
    """Some faces of a die, as runs that do not overlap: a die may have a million."""

    runs: tuple[range, ...] = ()

    def __contains__(self, face: int) -> bool:
        return any(face in run for run in self.runs)

    def __len__(self) -> int:
        return sum(map(len, self.runs))

    def __or__(self, other: "Faces") -> "Faces":
        merged: list[range] = []
        for run in sorted(filter(None, self.runs + other.runs), key=lambda run: run.start):
            if merged and run.start <= merged[-1].stop:
                merged[-1] = range(merged[-1].start, max(merged[-1].stop, run.stop))
            else:
                merged.append(run)
        return Faces(tuple(merged))


class Cut(NamedTuple):
    """Keep, or else drop, some of the highest or lowest dice."""

    keeps: bool
    highest: bool
    dice: int


@dataclass(frozen=True, slots=True)
class Pool:
    """If it `counts`, its total is its `successes` less its `failures`."""

    spelling: str
    count: int
    faces: range
    rerolls: Faces | None = None
    rerolls_once: bool = True
    explodes: Faces | None = None
    bounds: tuple[int, int] | None = None
    cuts: tuple[Cut, ...] = ()
    successes: Faces | None = None
    failures: Faces | None = None
    counts: bool = False

    def held(self, face: int) -> int:
        """Return what a face is raised or lowered to."""
        return min(max(face, self.bounds[0]), self.bounds[1]) if self.bounds else face

    def worth(self, face: int) -> int:
        """Return what a kept die adds to the total."""
        face = self.held(face)
        return (face in (self.successes or ())) - (face in (self.failures or ())) if self.counts else face

    def kept(self, size: int) -> tuple[int, int]:
        """Return the slice that is kept of `size` dice, sorted from the lowest."""
        low, high = 0, size
        for keeps, highest, dice in self.cuts:
            dropped = high - low - dice if keeps else dice
            if highest == keeps:
                low += dropped
            else:
                high -= dropped
        return low, high
