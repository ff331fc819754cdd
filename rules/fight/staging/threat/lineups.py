"""Pick foes that belong together, and as many as make a fight easy, fair, hard or deadly."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from rules.fight.staging.threat.law import LEVELS, Level, Side, level_of
from rules.fight.staging.threat.scales import Scales
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet

MOST_FOES = 30
_MOST_UNLISTED = 3
"""How many of a campaign's own foes a mix draws from, besides those asked for. Each has to be measured."""
_CROWD_FOR_EACH, _CROWD_BESIDES = 2, 2
"""A mix has at most this many foes for each of the party, and this many besides, so that it plays quickly."""


class Lineup(NamedTuple):
    """The id of each foe to add, the strongest first, and the party's chance with them and without."""

    foes: tuple[str, ...]
    chance: float
    chance_before: float

    @property
    def level(self) -> Level:
        return level_of(self.chance)


def pick(
    scales: Scales,
    party: Sequence[Sheet],
    level: Level,
    rng: Random,
    *,
    like: Sequence[str] = (),
    band: str = "",
    habitat: str = "",
    present: Sequence[Sheet] = (),
) -> Lineup:
    """Return at least one foe, and as near to a `level` for this party as can be. Check the lineup's own.

    It is led by one of the ids in `like`, or else by any foe of the `band` and the `habitat`. With none of
    those, it is kin to the foes that are `present`, if they have any that will do. Lesser kin make up the
    rest. The same arguments, and a generator in the same state, give the same lineup.
    """
    if not party:
        raise Refusal("A threat is measured against the party, and it has nobody standing.")
    ours, theirs = scales.side(party, as_foe=False), scales.side(present, as_foe=True)
    pool = _pool(scales, rng, band, habitat)
    leaders = rng.sample(like or pool, len(like or pool))
    if not leaders:
        raise Refusal(f"No foe belongs to “{' and '.join(filter(None, (band, habitat)))}”. Name the foes.")
    met = [key for sheet in present if (key := scales.id_of(sheet))]
    kin = [key for key in leaders if any(are_kin(scales, key, other) for other in met)]
    crowd = min(MOST_FOES, max(1, _CROWD_FOR_EACH * ours.size + _CROWD_BESIDES - theirs.size))
    searches = [(leaders, MOST_FOES)] if like else [(kin, crowd), (leaders, crowd), (leaders, MOST_FOES)]
    wanted, before = LEVELS[level], scales.law.chance(ours, theirs)
    aim = math.log(wanted.aim / (1 - wanted.aim))
    tried: list[tuple[bool, float, Lineup]] = []
    for kinds, most in searches:
        for leader, follower in _pairs(scales, rng, kinds, pool, like):
            for foes, side in _counts(scales, ours, theirs, leader, follower, aim, most):
                lineup = Lineup(foes, scales.law.chance(ours, side), before)
                if abs(lineup.chance - wanted.aim) <= wanted.leeway:
                    return lineup
                tried.append((lineup.level != level, abs(scales.law.lead(ours, side) - aim), lineup))
        if any(lineup.level == level for *_, lineup in tried):
            break
    return min(tried)[-1]


def _pool(scales: Scales, rng: Random, band: str, habitat: str) -> list[str]:
    """Return the foes that a mix may have. A band of nothing but mounts comes only if it is asked for."""
    foes = scales.tables.foes
    hostile = {name for foe in foes.values() if not foe.sheet.nature.bears_rider for name in foe.band}
    bands = {band} if band else hostile | {""}
    fitting = [
        key
        for key, foe in foes.items()
        if bands.intersection(foe.band or [""]) and habitat in ("", *foe.habitat)
    ]
    unlisted = [key for key in fitting if key not in scales.listed]
    left_out = set(rng.sample(unlisted, max(0, len(unlisted) - _MOST_UNLISTED)))
    return [key for key in fitting if key not in left_out]


def are_kin(scales: Scales, one: str, other: str) -> bool:
    first, second = (scales.tables.foes.get(key) for key in (one, other))
    return one == other or bool(first and second and set(first.band) & set(second.band))


def _pairs(
    scales: Scales, rng: Random, leaders: list[str], pool: list[str], like: Sequence[str]
) -> Iterator[tuple[str, str | None]]:
    """Yield each leader with each lesser kind that may follow it, or none. Those asked for come first."""

    def lesser(leader: str, kinds: Sequence[str]) -> list[str | None]:
        return [key for key in rng.sample(kinds, len(kinds)) if scales.foe(key) < scales.foe(leader)]

    def kin(leader: str) -> list[str | None]:
        return lesser(leader, [key for key in pool if key not in like and are_kin(scales, leader, key)])

    for leader in leaders:
        for follower in [*(lesser(leader, like) if like else kin(leader)), None]:
            yield leader, follower
    for leader in leaders if like else ():
        for follower in kin(leader):
            yield leader, follower


def _counts(
    scales: Scales, ours: Side, theirs: Side, leader: str, follower: str | None, aim: float, most: int
) -> Iterator[tuple[tuple[str, ...], Side]]:
    """Yield the lineups of two kinds that lie on either side of the aim, with the side that each makes."""

    def around_aim(side: Side, key: str, room: int) -> range:
        threat, numbers = scales.foe(key), range(1, room + 1)
        enough = next((n for n in numbers if scales.law.lead(ours, side.joined_by(threat, n)) <= aim), room)
        return range(max(1, enough - 1), enough + 1)

    alone = around_aim(theirs, leader, most)
    for leading in range(1, alone[-1]) if follower else alone:
        led = theirs.joined_by(scales.foe(leader), leading)
        if follower is None:
            yield (leader,) * leading, led
        else:
            for n in around_aim(led, follower, most - leading):
                yield (leader,) * leading + (follower,) * n, led.joined_by(scales.foe(follower), n)
