"""Shoves and holds: strength against strength, once an attack has got past the defence."""

from rules.chance import half_up
from rules.fight.conditions import PRONE, ConditionName
from rules.fight.creatures import is_stuck
from rules.mml.body import capacity, focus, injury
from rules.mml.body.checks import attribute_odds, check
from rules.mml.combat import creatures, movement, perils, shoving
from rules.mml.conditions import GRAPPLED
from rules.mml.state import Fighter, Scene


def odds_to_resist(scene: Scene, fighter: Fighter, rival: Fighter | None) -> float:
    """Return the exact chance of the Strength check that stands firm against `rival`, or breaks its hold."""
    if capacity.why_helpless(scene, fighter):
        return 0
    return attribute_odds(fighter, "strength", bulk(scene, fighter, rival))


def bulk(scene: Scene, fighter: Fighter, rival: Fighter | None) -> int:
    """Return what being bigger and stronger than `rival` adds to a Strength check."""
    if rival is None:
        return 0
    ours, theirs = fighter.sheet.attributes, rival.sheet.attributes
    lead = ours.stature + ours.strength - theirs.stature - theirs.strength
    return half_up(lead / scene.tables.value.bulk_divisor)


def is_held(fighter: Fighter) -> bool:
    """Return whether a fighter is grappled, seized or webbed."""
    return GRAPPLED in fighter.conditions or is_stuck(fighter)


def odds_to_break_free(scene: Scene, fighter: Fighter) -> float:
    if GRAPPLED not in fighter.conditions and (snare := creatures.snare_of(fighter)):
        return perils.odds_to_resist(scene, fighter, snare[1].kind, snare[1].potency)
    return odds_to_resist(scene, fighter, holder_of(scene, fighter))


def holder_of(scene: Scene, fighter: Fighter) -> Fighter | None:
    return scene.fight.fighters.get(fighter.held_by)


def overpower(scene: Scene, attacker: Fighter, defender: Fighter, condition: ConditionName) -> None:
    """Give the defender `condition`, unless it passes a Strength check."""
    if not capacity.why_helpless(scene, defender) and check(
        scene, defender, "strength", "stand-firm", bulk=bulk(scene, defender, attacker)
    ):
        return
    if condition == PRONE:
        shoving.push_back(scene, attacker, defender)
        injury.fall(scene, defender)
    else:
        scene.afflict(defender, condition)
        focus.lose_all(scene, defender)
    if condition == GRAPPLED:
        defender.held_by = attacker.id
    capacity.reassess(scene, defender)


def break_free(scene: Scene, fighter: Fighter) -> None:
    fighter.turn.exerted = True
    if GRAPPLED not in fighter.conditions and (snare := creatures.snare_of(fighter)):
        creatures.struggle(scene, fighter, *snare)
    elif check(
        scene, fighter, "strength", "break-free", bulk=bulk(scene, fighter, holder_of(scene, fighter))
    ):
        _release(scene, fighter)


def let_go(scene: Scene, holder: Fighter, *, keeping: str | None) -> None:
    """Free whoever `holder` holds, unless that is the fighter whose id is `keeping`."""
    for held in scene.fight.fighters.values():
        if held.held_by == holder.id and held.id != keeping:
            _release(scene, held)


def review(scene: Scene) -> None:
    """End each hold whose holder has fallen or moved off, or whose captive is out."""
    for held in scene.fight.fighters.values():
        if not held.held_by:
            continue
        holder = scene.fight.fighters[held.held_by]
        unable = holder.is_out or PRONE in holder.conditions or capacity.why_helpless(scene, holder)
        if held.is_out:
            held.shed(GRAPPLED)
        if unable or GRAPPLED not in held.conditions or not movement.in_reach(scene, holder, held):
            _release(scene, held)


def _release(scene: Scene, held: Fighter) -> None:
    held.held_by = ""
    scene.lift(held, GRAPPLED)
