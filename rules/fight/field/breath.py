"""A creature's breath: whom it catches, where it does most, and what it does to them."""

import math
from typing import NamedTuple

from rules import names
from rules.fight import creatures, events
from rules.fight.field.angles import angle
from rules.fight.field.bulk import reach_between
from rules.fight.field.mounts import set_aloft
from rules.fight.field.sight import sees
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.ground import distance
from rules.ground.squares import SQUARE
from rules.refusal import Refusal

_HALF_A_CONE = 30


class Blast(NamedTuple):
    """A breath that is aimed at `target`, and all who are in its way."""

    target: Fighter
    caught: list[Fighter]


def is_ready(scene: AnyScene, fighter: Fighter) -> bool:
    return bool(fighter.sheet.nature.breath.damage) and scene.fight.round >= fighter.breath_at


def best_blast(scene: AnyScene, fighter: Fighter) -> Blast | None:
    """Return the breath that catches the most foes, less friends, if it is ready and worth using."""
    if not is_ready(scene, fighter):
        return None

    def worth(blast: Blast) -> int:
        return sum(-1 if other.side == fighter.side else 1 for other in blast.caught if not other.hidden)

    best = max(_blasts(scene, fighter), key=worth, default=None)
    return best if best and worth(best) > 0 else None


def aimed(scene: AnyScene, fighter: Fighter, typed: str | None) -> Blast:
    """Return the breath at the foe that `typed` names, or else the best, or refuse it."""
    breath = fighter.sheet.nature.breath
    if not breath.damage:
        raise Refusal(f"{fighter.name} has no breath to attack with. Use /attack.")
    if not is_ready(scene, fighter):
        raise Refusal(f"{fighter.name} has no breath again until round {fighter.breath_at}. Use /attack.")
    blasts = {blast.target.id: blast for blast in _blasts(scene, fighter)}
    if typed:
        foes = {foe.id: foe.name for foe in scene.fight.foes_of(fighter)}
        blast = blasts.get(names.pick(typed, foes, "foe"))
    else:
        blast = best_blast(scene, fighter) or next(iter(blasts.values()), None)
    if blast is None:
        raise Refusal(
            f"{fighter.name}’s breath carries {breath.feet} ft, in plain sight. /move nearer first."
        )
    return blast


def breathe(scene: AnyScene, fighter: Fighter, blast: Blast) -> None:
    """Roll the damage once. Each who is caught takes it, or half if they resist."""
    breath = fighter.sheet.nature.breath
    fighter.breath_at = scene.fight.round + breath.every
    set_aloft(scene, fighter, aloft=False)
    scene.reveal(fighter)
    roll = scene.dice.roll("breath", breath.damage)
    scene.emit(events.Breathed(who=fighter.id, target=blast.target.id, element=breath.element, roll=roll))
    for victim in blast.caught:
        scene.emit(events.Endangered(who=victim.id, danger="breath"))
        halved = creatures.resists(victim, scene, "breath", breath.potency)
        creatures.suffer(victim, scene, max(0, roll.total // 2 if halved else roll.total), breath.element)


def _blasts(scene: AnyScene, fighter: Fighter) -> list[Blast]:
    feet = fighter.sheet.nature.breath.feet
    near = [
        other
        for other in scene.fight.standing()
        if other is not fighter
        and fighter.id != other.riding
        and other.id != fighter.riding
        and distance(fighter.at, other.at) <= reach_between(fighter, other, feet)
        and sees(scene, fighter, other)
    ]
    return [
        Blast(target, [other for other in near if _is_in_the_way(fighter, target, other)])
        for target in near
        if target.side != fighter.side and not target.hidden
    ]


def _is_in_the_way(fighter: Fighter, target: Fighter, other: Fighter) -> bool:
    degrees = angle(fighter.at, target.at, other.at)
    if fighter.sheet.nature.breath.shape == "cone":
        return degrees <= _HALF_A_CONE
    aside = distance(fighter.at, other.at) * math.sin(math.radians(degrees))
    return degrees < 90 and aside <= other.sheet.nature.span * SQUARE / 2
