"""Roll!: from the parts of an Action to its rating, its dice and its exact odds."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from rules.chance import Chance
from rules.dice.game_dice import Dice, check_faces
from rules.refusal import Refusal
from rules.third.tables import Values

HIGHEST_ACTION = 300
_SIDES = 6
_MOST_STEPS = 30


class Edges(Struct, frozen=True):
    """The Bonuses and Penalties on one Action. Each Bonus is its rating, or 0 if it has none."""

    bonuses: tuple[int, ...] = ()
    penalties: int = 0

    def __add__(self, other: "Edges") -> "Edges":
        return Edges(self.bonuses + other.bonuses, self.penalties + other.penalties)


class Throw(Struct, frozen=True, omit_defaults=True, gc=False):
    """One Roll!. `physical` marks faces that a player read off real dice."""

    action: Chance
    faces: tuple[int, ...]
    remainder: int
    result: int
    physical: bool = False

    @property
    def sixes(self) -> int:
        """What the glossary calls the bonus of a result. It is the GM's to use."""
        return self.faces.count(_SIDES)


def rate(
    value: Values,
    attribute: int,
    *,
    proficiency: int = 0,
    hits: int = 0,
    lacking: int = 0,
    edges: Edges | None = None,
    added: Mapping[str, int] | None = None,
) -> Chance:
    """Return an Action, with what each step did to it.

    `lacking` counts the Proficiencies that it needs and the creature has not got. What is `added`
    (equipment, Luck) comes last, so nothing halves it.
    """
    hits = min(hits, attribute + proficiency)
    whole = attribute + proficiency - hits
    trained = whole * (value.untrained_percent / 100) ** lacking
    # Ruling: round once, at the end. The steps in between are rounded only to be shown.
    edged = _down(_with_edges(value, trained, edges) if edges else trained)
    steps = {
        "Proficiency": proficiency,
        "Hits": -hits,
        "untrained": _down(trained) - whole,
        "Bonus" if edged > trained else "Penalty": edged - _down(trained),
    }
    action = Chance.of(attribute, **steps, **added or {})
    return Chance(attribute, action.modifiers, min(max(0, action.total), HIGHEST_ACTION))


def pool(value: Values, action: int) -> tuple[int, int]:
    """Return the dice and the remainder of an Action."""
    return divmod(action, value.points_per_die)


def throw(value: Values, dice: Dice, purpose: str, action: Chance) -> Throw:
    count, remainder = pool(value, action.total)
    if not count:
        return Throw(action, (), remainder, remainder)
    roll = dice.roll(purpose, f"{count}d{_SIDES}")
    kept = sum(face for face in roll.faces if face > value.highest_dropped)
    return Throw(action, roll.faces, remainder, kept + remainder, roll.physical)


def check_own_dice(value: Values, faces: Sequence[int], action: Chance) -> None:
    """Refuse a player's physical dice if this Action could not have rolled them."""
    count, _ = pool(value, action.total)
    if faces and not count:
        raise Refusal(f"Action {action.total} rolls no dice. Leave “dice” out.")
    check_faces(faces, [f"{count}d{_SIDES}"])


@lru_cache(maxsize=4096)
def odds_to_beat(value: Values, action: int, against: int = 0, margin: int = 0) -> float:
    """Return the chance that a Roll! of `action` is more than `margin` over a Roll! of `against`."""
    (our_dice, our_remainder), (their_dice, their_remainder) = pool(value, action), pool(value, against)
    ours, theirs = _kept(our_dice, value.highest_dropped), _kept(their_dice, value.highest_dropped)
    lead = our_remainder - their_remainder - margin
    under = [0, *accumulate(theirs)]
    wins = sum(ways * under[min(max(0, total + lead), len(theirs))] for total, ways in enumerate(ours))
    return wins / (sum(ours) * under[-1])


@lru_cache(maxsize=256)
def _kept(count: int, highest_dropped: int) -> tuple[int, ...]:
    """Return in how many ways `count` dice keep each total, from 0 up.

    The ways are the digits of one power, in a base so large that none carries. For a hundred dice
    that is far quicker than adding a die at a time.
    """
    width = (_SIDES**count).bit_length()
    die = sum(1 << width * face * (face > highest_dropped) for face in range(1, _SIDES + 1))
    power, digit = die**count, (1 << width) - 1
    return tuple(power >> width * total & digit for total in range(_SIDES * count + 1))


def _with_edges(value: Values, action: float, edges: Edges) -> float:
    # Ruling: a Penalty cancels a Bonus without a rating first, and then the lowest rated.
    bonuses = sorted(edges.bonuses)[edges.penalties :]
    if bonuses:
        return action * (1 + _steps(value, bonuses.count(0))) + sum(bonuses)
    return action * max(0, 1 - _steps(value, edges.penalties - len(edges.bonuses)))


def _steps(value: Values, count: int) -> float:
    """Return 50% + 25% + 12.5% and so on, for `count` terms."""
    return sum((value.step_percent / 100) ** step for step in range(1, min(count, _MOST_STEPS) + 1))


def _down(rating: float) -> int:
    return math.floor(rating + 1e-12)
