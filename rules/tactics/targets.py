"""Whom to go for, and whom to guard."""

import math
from collections.abc import Callable, Iterable

from rules.fight import field
from rules.fight.field.places import NEXT_TO
from rules.fight.intents import Guard
from rules.fight.scene import Scene
from rules.fight.state import F, Fight, Fighter
from rules.fight.system import AnyScene
from rules.ground import distance
from rules.sheets.sheet import Sheet
from rules.tables import Tables
from rules.tactics.temperaments import Reach, hangs_back, temperament_of

# What each thing is worth in a choice of target, as feet of walking.
_EACH_RIVAL = 8
_OLD_TARGET = 6
_SHELTER = 20
_WOUNDS = {"brute": 0, "skirmisher": 20, "coward": 25}
_USUAL_WOUNDS = 10

_MOST_ROUTES = 3
_DANGER = 60


def choose_target(
    scene: Scene[Fight[F], Tables[Sheet]],
    fighter: Fighter,
    reach: Reach,
    hurt: Callable[[F], float] | None = None,
) -> F | None:
    """Return the foe to go for, or None if none is in sight or remembered. `hurt` is as in `Reach`.

    One who can be hit from here comes first, and then one who can be got at. A foe that allies already
    beset is less of a draw, so that a side does not pile onto the weakest. One in the air comes last for
    those who cannot shoot. A mount that does not fight is attacked only if it may be blocking the way.
    """
    fight = scene.fight
    foes = [f for f in fight.foes_of(fighter) if f.id == fighter.last_target or field.sees(scene, fighter, f)]
    if not [foe for foe in foes if foe.aloft or foe.sheet.nature.bears_rider]:
        return _best_of(scene, fighter, foes, reach, hurt)
    fighting = [foe for foe in foes if fight.takes_turns(foe)]
    low = [foe for foe in fighting if reach.shooting or not field.is_overhead(fighter, foe)]
    best = _best_of(scene, fighter, low or fighting, reach, hurt)
    strays = [foe for foe in foes if foe.is_docile and not field.rider_of(scene, foe)]
    goals = [best] if best else list(filter(fight.takes_turns, fight.foes_of(fighter)))
    within = max(reach.melee, reach.shooting)
    if not strays or any(field.way_to(scene, fighter, foe, within) for foe in goals[:_MOST_ROUTES]):
        return best
    return min([*strays, best] if best else strays, key=lambda foe: distance(fighter.at, foe.at))


def _best_of(
    scene: Scene[Fight[F], Tables[Sheet]],
    fighter: Fighter,
    foes: list[F],
    reach: Reach,
    hurt: Callable[[F], float] | None,
) -> F | None:
    fight = scene.fight
    if len(foes) < 2:
        return foes[0] if foes else None
    temperament, shoots = temperament_of(fighter, reach), hangs_back(fighter, reach)
    rivals = [
        ally.last_target for ally in fight.standing() if ally.side == fighter.side and ally is not fighter
    ]

    def trouble(foe: F) -> float:
        feet = distance(fighter.at, foe.at) + _EACH_RIVAL * rivals.count(foe.id)
        if foe.id == fighter.last_target:
            feet -= _OLD_TARGET
        if hurt:
            feet -= _WOUNDS.get(temperament, _USUAL_WOUNDS) * hurt(foe)
        if field.has_cover(scene, fighter, foe) if shoots else field.guardian_of(scene, foe, fighter):
            feet += _SHELTER
        return feet

    foes.sort(key=trouble)
    for feet in (reach.melee, reach.shooting) if shoots else (reach.melee,):
        if at_hand := next((foe for foe in foes if field.in_reach(scene, fighter, foe, feet)), None):
            return at_hand
    within = reach.shooting if shoots else reach.melee
    ways = (foe for foe in foes[:_MOST_ROUTES] if field.way_to(scene, fighter, foe, within))
    return next(ways, None) or min(foes, key=lambda foe: distance(fighter.at, foe.at))


def should_guard(scene: AnyScene, fighter: Fighter, reach: Reach, casters: Iterable[Fighter]) -> Guard | None:
    """Return the action that guards one of `casters`, if a foe can get at her and she has no guard.

    A guard stands until its fighter leaves her side, so this is None for one who already has a post.
    """
    fight = scene.fight
    if not fight.terms.house_tactics or fighter.guarding or reach.caster or reach.shooting:
        return None
    if fighter.riding or fighter.sheet.nature.beast or field.is_held_fast(scene, fighter):
        return None
    if temperament_of(fighter, reach) in ("brute", "coward") or not field.threat(fighter, scene):
        return None
    guarded = {f.guarding.ally for f in fight.standing() if f.guarding}
    for ward in sorted(casters, key=lambda caster: distance(fighter.at, caster.at)):
        if ward.side != fighter.side or ward is fighter or ward.is_out or ward.hidden or ward.id in guarded:
            continue
        if is_threatened(scene, ward) and _gets_beside(scene, fighter, ward, reach):
            return Guard(what=ward.id)
    return None


def is_threatened(scene: AnyScene, fighter: Fighter) -> bool:
    """Return whether a foe has a short and open way to a fighter."""
    foes = sorted(scene.fight.foes_of(fighter), key=lambda foe: math.dist(foe.at, fighter.at))
    near = [foe for foe in foes[:_MOST_ROUTES] if distance(foe.at, fighter.at) <= _DANGER]
    ways = (field.way_to(scene, foe, fighter, NEXT_TO) for foe in near)
    return any(way and way.cost <= _DANGER for way in ways)


def _gets_beside(scene: AnyScene, fighter: Fighter, ward: Fighter, reach: Reach) -> bool:
    if field.in_reach(scene, fighter, ward, NEXT_TO):
        return True
    end = field.destination(scene, fighter, field.Course(ward.id), reach.feet, field.places.ARMS_LENGTH)
    return distance(end, ward.at) <= field.reach_between(fighter, ward, NEXT_TO) and field.survey(
        scene
    ).sight(end, ward.at)
