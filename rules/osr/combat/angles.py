"""Who is in front of whom, as the ground shows it."""

from itertools import combinations

from msgspec.structs import replace

from rules.fight import field
from rules.fight.conditions import BEHIND, EXPOSED, FRONT
from rules.fight.field.angles import angle
from rules.fight.field.line import holds_a_place
from rules.ground import Spot
from rules.ground.route import gap_to_line
from rules.ground.squares import SQUARE, square_at
from rules.ground.survey import landmarks_of
from rules.osr import stats
from rules.osr.combat import movement
from rules.osr.conditions import FLANK, FLANKED, REAR, ROUTED
from rules.osr.state import Fighter, Scene
from rules.refusal import Refusal


def check_sight(scene: Scene, fighter: Fighter, target: Fighter) -> None:
    if not field.sees(scene, fighter, target):
        raise Refusal(f"{fighter.name} cannot see {target.name} from here. /move, or choose another target.")


def has_cover(scene: Scene, shooter: Fighter, target: Fighter) -> bool:
    """Return whether the ground shelters a target, or a guard in a doorway does: itself, and those behind."""
    if field.has_cover(scene, shooter, target):
        return True
    return EXPOSED not in target.conditions and any(
        ally.side == target.side
        and _holds_a_doorway(scene, ally)
        and gap_to_line(ally.at, shooter.at, target.at) <= SQUARE / 2
        for ally in scene.fight.standing()
        if ally.guarding and ally is not shooter
    )


def _holds_a_doorway(scene: Scene, fighter: Fighter) -> bool:
    plan = field.chart(scene)
    if plan is None or not holds_a_place(fighter) or stats.is_helpless(scene, fighter):
        return False
    return any(mark.hold and square_at(mark.at) == square_at(fighter.at) for mark in landmarks_of(plan))


def outflanking(scene: Scene, fighter: Fighter, target: Fighter, spot: Spot) -> frozenset[str]:
    """Return the flank or the rear, as a way to attack, if a blow from `spot` comes from there."""
    if movement.is_open_duel(scene):
        return frozenset()
    side = field.side_of(scene, fighter if spot == fighter.at else replace(fighter, at=spot), target)
    return frozenset({side} - {"front"})


def check_position(scene: Scene, fighter: Fighter, target: Fighter, ways: frozenset[str]) -> None:
    """Refuse an attack from the flank or rear that neither the GM nor the ground allows."""
    behind = REAR in ways or BEHIND in ways
    if not (behind or FLANK in ways) or REAR in fighter.conditions or BEHIND in fighter.conditions:
        return
    if not behind and (FLANK in fighter.conditions or FLANKED in target.conditions):
        return
    if fighter.hidden or target.fleeing or ROUTED in target.conditions or stats.is_helpless(scene, target):
        return
    value, side = scene.tables.value, field.side_of(scene, fighter, target)
    if side == "rear" or (side == "flank" and not behind):
        return
    degrees = angle(target.at, field.faced(scene, target) or fighter.at, fighter.at)
    if FRONT in fighter.conditions or round(degrees) < (value.rear_angle if behind else value.flank_angle):
        raise Refusal(
            f"{fighter.name} is not {'behind' if behind else 'on the flank of'} {target.name}. "
            f"/move round while an ally holds the front, or ask the GM for “{REAR if behind else FLANK}”."
        )


def is_surrounded(scene: Scene, fighter: Fighter, attackers: list[Fighter]) -> bool:
    """Return whether the fighter has several foes in melee, or `attackers` on more than one side."""
    return len(movement.in_melee_with(scene, fighter)) > 1 or any(
        round(angle(fighter.at, one.at, other.at)) >= scene.tables.value.flank_angle
        for one, other in combinations(attackers, 2)
    )
