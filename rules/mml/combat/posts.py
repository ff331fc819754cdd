"""Holding a line: who can bar the way, and how a guard fights from its post. These are house rules."""

from rules.fight import field
from rules.fight.conditions import PRONE
from rules.fight.field.places import NEXT_TO
from rules.ground import distance
from rules.mml.body import capacity
from rules.mml.combat import movement, wrestling
from rules.mml.sheet import UNARMED
from rules.mml.state import Fighter, Scene


@field.threat.register
def _(fighter: Fighter, scene: Scene) -> float:
    held, conditions = fighter.sheet.held, fighter.conditions
    armed = held != UNARMED and held in scene.tables.weapons
    if not armed or PRONE in conditions or wrestling.is_held(fighter) or capacity.why_idle(scene, fighter):
        return 0
    return scene.tables.value.reach


def is_kept_from(scene: Scene, fighter: Fighter, target: Fighter) -> bool:
    """Return whether a guard would have to leave its post to strike `target`."""
    if fighter.guarding is None or movement.in_reach(scene, fighter, target):
        return False
    ward = scene.fight.fighters.get(fighter.guarding.ally)
    if ward is None:
        return True
    return not ward.is_out and distance(movement.closing(scene, fighter, target).end, ward.at) > NEXT_TO


def foe_at_hand(scene: Scene, fighter: Fighter) -> Fighter | None:
    """Return the nearest foe that the fighter can strike from where it stands. Riders come before mounts."""
    near = (foe for foe in scene.fight.foes_of(fighter) if movement.in_reach(scene, fighter, foe))
    return min(
        near, key=lambda foe: (not scene.fight.takes_turns(foe), distance(fighter.at, foe.at)), default=None
    )


def struck_by(scene: Scene, fighter: Fighter, target: Fighter) -> Fighter:
    """Return whom a blow at `target` would fall on: a foe who bars the way, a guard, or the target."""
    if is_kept_from(scene, fighter, target) and not fighter.turn.course:
        target = foe_at_hand(scene, fighter) or target
    elif not (fighter.turn.course or movement.in_reach(scene, fighter, target)):
        target = scene.fight.fighters.get(movement.closing(scene, fighter, target).stopped_by, target)
    return field.guardian_of(scene, target, fighter) or target
