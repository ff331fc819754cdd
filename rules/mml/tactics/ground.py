"""How the bot uses the ground: whom it goes for, where it stands, and what it guards."""

from rules import tactics
from rules.fight import field
from rules.fight.intents import Action, Attack, Goal, Move, Pass
from rules.fight.targets import Course
from rules.ground import distance
from rules.mml.body import capacity
from rules.mml.combat import missiles, movement, posts
from rules.mml.grades import Level
from rules.mml.state import Fighter, Scene
from rules.mml.tactics import appraisal
from rules.mml.tactics.options import Option, free_feet
from rules.tactics import Reach

_FOES_FOR_A_SPELL = 3


def matters(scene: Scene) -> bool:
    """Return whether there are walls to mind, or a line to hold."""
    terms = scene.fight.terms
    return bool(terms.ground.map) or (terms.house_tactics and len(scene.fight.fighters) > 2)


def likely_foes(scene: Scene, fighter: Fighter) -> list[Fighter]:
    """Return the few foes that are worth weighing, the likeliest first."""
    target = tactics.choose_target(scene, fighter, _reach_of(scene, fighter), _hurt)
    if target is None:
        return []
    if not fighter.sheet.spells:
        return [target]
    others = (f for f in scene.fight.foes_of(fighter) if f is not target and field.sees(scene, fighter, f))
    return [target, *sorted(others, key=lambda foe: distance(fighter.at, foe.at))][:_FOES_FOR_A_SPELL]


def step_for(scene: Scene, fighter: Fighter, plan: Option | None) -> Action | None:
    """Return what should come before the plan, or before there can be one: a move, a door or a guard."""
    if fighter.turn.course or fighter.aim or not movement.feet_now(scene, fighter, "walk"):
        return None
    reach, target = _reach_of(scene, fighter), plan.target if plan else None
    if plan and not isinstance(plan.action, Attack) and not _needs_range(scene, fighter, plan):
        return None
    strikes = plan is not None and plan.reach <= movement.reach_to(scene, fighter, plan.target)
    if plan:
        reach = reach._replace(shooting=0 if strikes else plan.reach)
    if strikes and posts.foe_at_hand(scene, fighter):
        return None
    if strikes and target and _waits_in_vain(scene, fighter, target):
        return _go_after(scene, fighter, target)
    casters = (ally for ally in scene.fight.standing() if ally.sheet.spells)
    step = tactics.should_guard(scene, fighter, reach, casters) or tactics.best_place(
        scene, fighter, target, reach
    )
    if step is None:
        return _stand_fast(scene, fighter, target) if strikes and target else None
    if not isinstance(step, Course):
        return step
    if strikes and step.target and not (step.away or fighter.guarding):
        return _advance(scene, fighter, scene.fight.fighters[step.target])
    if plan is None:
        return tactics.move_for(step, pace=_brisk(scene, fighter), only=True)
    end = field.destination(scene, fighter, step, free_feet(scene, fighter), reach.melee)
    arrives = distance(end, plan.target.at) <= plan.reach and movement.in_sight(scene, end, plan.target)
    return tactics.move_for(step, only=not arrives)


def _needs_range(scene: Scene, fighter: Fighter, plan: Option) -> bool:
    return not field.in_reach(scene, fighter, plan.target, plan.reach)


def _waits_in_vain(scene: Scene, fighter: Fighter, target: Fighter) -> bool:
    """Return whether no foe will come, and there is a way to `target`.

    Those who fight from afar will not. Nor will those who are busy elsewhere come to a guard.
    """
    foes = scene.fight.foes_of(fighter)
    coming = (foe for foe in foes if not appraisal.fights_from_afar(scene, foe))
    if not all(fighter.guarding and posts.foe_at_hand(scene, foe) for foe in coming):
        return False
    return field.way_to(scene, fighter, target, scene.tables.value.reach) is not None


def _go_after(scene: Scene, fighter: Fighter, target: Fighter) -> Move | None:
    """Return the move toward a foe, or None if the attack will close. Only a move leaves a post."""
    if not fighter.guarding:
        return _advance(scene, fighter, target)
    return Move.to(Goal(target.id), pace=movement.closing_pace(scene, fighter, target))


def _stand_fast(scene: Scene, fighter: Fighter, target: Fighter) -> Action:
    """Wait for the foe. A guard can declare its blow, for that will not draw it off its post."""
    return Attack(target=target.id) if fighter.guarding else Pass()


def _advance(scene: Scene, fighter: Fighter, target: Fighter) -> Move | None:
    """Return a walk toward a foe who is two walks off, since a blow at a jog is seldom struck or parried."""
    walk = movement.feet_now(scene, fighter, "walk")
    return Move.to(Goal(target.id)) if walk < movement.feet_to(scene, fighter, target) <= 2 * walk else None


def _brisk(scene: Scene, fighter: Fighter) -> str:
    return movement.slower("jog", movement.speed_limit(scene, fighter)[0])


def _reach_of(scene: Scene, fighter: Fighter) -> Reach:
    tables, sheet = scene.tables, fighter.sheet
    missile = tables.missiles.get(sheet.held)
    ranges = [tables.spells[key].range for key in sheet.spells] if fighter.ep > 0 else []
    caster = bool(ranges)
    if missile and missiles.shots_left(fighter, missile):
        ranges.append(missile.ranges[-1] * missiles.FEET_A_YARD)
    feet = movement.feet_now(scene, fighter, "walk")
    return Reach(tables.value.reach, max(ranges, default=0), caster, feet, _hurt(fighter))


def _hurt(fighter: Fighter) -> float:
    worst = max((capacity.level_at(fighter, part) for part in fighter.sheet.wounds), default=Level.UNHURT)
    return min(1, worst / Level.DISABLING)
