"""Several attacks in one action, such as two claws and a bite. All of it is house."""

from collections.abc import Iterator

from rules.fight import turns
from rules.osr import stats
from rules.osr.combat import equipment, movement
from rules.osr.combat.blow import MANNERS, Blow, line_up
from rules.osr.state import Fighter, Scene
from rules.refusal import Refusal


def rest_of(scene: Scene, first: Blow) -> list[str]:
    """Return the weapons of `nature.attacks` that follow a plain blow with one of them.

    Missiles follow a shot, and the others follow a melee blow.
    """
    keys, weapons = list(first.attacker.sheet.nature.attacks), scene.tables.weapons
    if first.carried not in keys or not first.ways.isdisjoint(MANNERS):
        return []
    keys.remove(first.carried)
    return [key for key in keys if weapons[key].shoots == first.weapon.shoots]


def blows(scene: Scene, first: Blow) -> Iterator[Blow]:
    """Yield each blow of an action. Strike one before asking for the next, which depends on how it went."""
    fighter = first.attacker
    rest = rest_of(scene, first) if fighter.sheet.nature.attacks else []
    for _ in range(1 if first.band or rest else fighter.sheet.attacks):
        if _can_strike(scene, fighter) and not first.target.is_out:
            yield first
    for key in rest:
        if _can_strike(scene, fighter) and (blow := _next_blow(scene, first, key)):
            yield blow


def _can_strike(scene: Scene, fighter: Fighter) -> bool:
    return not (fighter.is_out or stats.is_idle(scene, fighter))


def _next_blow(scene: Scene, first: Blow, key: str) -> Blow | None:
    """Return a blow that needs no further step: at the same foe, or at another in melee if that one fell."""
    fighter, foes = first.attacker, [first.target]
    if first.target.is_out:
        foes = movement.in_melee_with(scene, fighter) if turns.retargets(fighter) else []
    if not foes or key not in equipment.at_hand(fighter):
        return None
    try:
        blow = line_up(scene, fighter, foes[0], key, frozenset(), first.modifier)
    except Refusal:
        return None
    return None if blow.run_up or blow.short else blow._replace(closed=0)
