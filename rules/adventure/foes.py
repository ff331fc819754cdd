"""Choose the foes of an adventure's fight, to suit the party."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from rules.fight.staging.threat.law import Chances, Side, shipped
from rules.fight.staging.threat.lineups import are_kin
from rules.fight.staging.threat.scales import Scales

Foes = tuple[str, ...]

_MOST_EXTRA = 2
"""Foes outnumber the party by no more than this, so that a fight is soon over."""
_MOST_FOR_EACH_VETERAN, _MOST_AGAINST_VETERANS = 2, 10


class Match(NamedTuple):
    """A party as it stands, and the chance that a fight is meant to give it."""

    scales: Scales
    party: Side
    wanted: Chances

    def usual(self, kinds: Foes) -> Foes:
        """Return foes that come near to the aim, under the strongest leader that allows it."""
        most, least = self.party.size + _MOST_EXTRA, self.wanted.aim - self.wanted.leeway
        best = [self._nearest(_lineups(kinds[first:], most)) for first in range(len(kinds))]
        return next((foes for foes in best if self.chance(foes) >= least), best[-1])

    def for_veterans(self, kinds: Foes) -> Foes:
        """Return the usual foes if they can be enough, or else more of them, or else add stronger kin.

        The first kind still leads, since the story may name it. The weakest kin that will do are chosen.
        """
        leader, size = kinds[0], self.party.size
        if not all(map(self._is_too_easy, _lineups(kinds, size + _MOST_EXTRA))):
            return self.usual(kinds)
        most = min(_MOST_AGAINST_VETERANS, _MOST_FOR_EACH_VETERAN * size + _MOST_EXTRA)
        bands = [kinds, *((leader, kin) for kin in self._stronger_kin(leader))]
        best = [self._nearest(_lineups(band, most)) for band in bands]
        return next((foes for foes in best if not self._is_too_easy(foes)), best[-1])

    def chance(self, foes: Foes) -> float:
        return self.scales.law.chance(self.party, Side(sum(map(self.scales.foe, foes)), len(foes)))

    def _is_too_easy(self, foes: Foes) -> bool:
        return self.chance(foes) > self.wanted.aim + self.wanted.leeway

    def _nearest(self, lineups: Iterable[Foes]) -> Foes:
        """Of those that are near enough, return the one with the fewest foes."""

        def miss(foes: Foes) -> tuple[float, int]:
            return max(abs(self.chance(foes) - self.wanted.aim), self.wanted.leeway / 2), len(foes)

        return min(lineups, key=miss)

    def _stronger_kin(self, leader: str) -> list[str]:
        scales = self.scales
        kin = (kind for kind in scales.listed if are_kin(scales, leader, kind))
        return sorted((kind for kind in kin if scales.foe(kind) > scales.foe(leader)), key=scales.foe)


def are_veterans(game: str, threats: Sequence[float]) -> bool:
    """Return whether heroes of these threats are stronger than as many of the best ready-made ones."""
    best = sorted(shipped(game).characters.values(), reverse=True)
    return math.fsum(threats) > math.fsum(islice(cycle(best), len(threats)))


def _lineups(kinds: Foes, most: int) -> Iterator[Foes]:
    """Yield some of the first kind, alone or with some of one other kind."""
    leader, *others = kinds
    for leading in range(1, most + 1):
        yield (leader,) * leading
        for follower in others:
            yield from ((leader,) * leading + (follower,) * n for n in range(1, most - leading + 1))
