"""A band of the bot's fighters breaks when its losses mount. It is a house rule."""

import math

from rules.fight import field
from rules.fight.conditions import PRONE
from rules.fight.targets import PARTY
from rules.mml.body import capacity, injury
from rules.mml.body.checks import check
from rules.mml.combat import movement
from rules.mml.events import SideBroke
from rules.mml.state import Fighter, Scene


def check_sides(scene: Scene) -> bool:
    """Check the morale of each band with heavy losses and fresh ones, and return whether anyone left."""
    fight, value = scene.fight, scene.tables.value
    if not fight.terms.house_tactics or len(fight.fighters) <= value.morale_group:
        return False
    before = len(fight.standing())
    for side in fight.sides:
        band = [fighter for fighter in fight.present() if fighter.side == side and not fighter.hidden]
        band = [fighter for fighter in band if not (fighter.master or fighter.is_docile)]
        unplayed = side != PARTY and all(fighter.owner is None for fighter in band)
        if unplayed and len(band) >= value.morale_group:
            _check_band(scene, side, band)
    return len(fight.standing()) < before


def _check_band(scene: Scene, side: str, band: list[Fighter]) -> None:
    fight, value = scene.fight, scene.tables.value
    lost = sum(fighter.is_out for fighter in band)
    fresh, past = lost > fight.losses.get(side, 0), lost - math.ceil(value.morale_losses * len(band))
    if lost:
        fight.losses[side] = lost
    awake = [fighter for fighter in band if not (fighter.is_out or capacity.why_helpless(scene, fighter))]
    shaken = [fighter for fighter in awake if _could_give_up(scene, fighter)]
    if not (fresh and shaken) or past < 0 or not fight.foes_of(shaken[0]):
        return
    leader = max(awake, key=lambda fighter: fighter.stats.willpower)
    if check(scene, leader, "willpower", "morale", losses=past * value.morale_step):
        return
    scene.emit(SideBroke(who=leader.id))
    for fighter in band:
        if injury.may_yield(fighter) and not fighter.is_out:
            injury.give_up(scene, fighter, runs=_can_run(scene, fighter))


def _could_give_up(scene: Scene, fighter: Fighter) -> bool:
    """A beast does not yield, so with no way out it has nothing to check for."""
    return injury.may_yield(fighter) and (not fighter.sheet.nature.beast or field.has_way_out(scene))


def _can_run(scene: Scene, fighter: Fighter) -> bool:
    walled_in = not field.has_way_out(scene)
    cornered = any(movement.in_reach(scene, foe, fighter) for foe in scene.fight.foes_of(fighter))
    mobile = PRONE not in fighter.conditions and movement.feet_a_round(scene, fighter, "jog") > 0
    return mobile and not (walled_in or cornered or capacity.why_helpless(scene, fighter))
