"""Where the shared tactics would have an old-school fighter stand, given what it can do."""

from typing import NamedTuple

from rules import tactics
from rules.fight import field
from rules.fight.intents import Action
from rules.osr.combat import equipment, movement
from rules.osr.combat.blow import bands, reach
from rules.osr.magic import spells
from rules.osr.state import Fighter, Scene


class Stance(NamedTuple):
    """The foe to go for, and the `steps` to try first. One who `stays` does not walk up to anyone."""

    target: Fighter | None
    steps: list[Action]
    stays: bool


def uses_the_ground(scene: Scene) -> bool:
    terms = scene.fight.terms
    return bool(terms.ground.map) or (terms.house_tactics and not movement.is_open_duel(scene))


def stance_of(scene: Scene, fighter: Fighter, *, cast: bool) -> Stance:
    """Return how the fighter would use the ground. If it may `cast`, it may first change place once."""
    able = _reach_of(scene, fighter, cast=cast)
    target = tactics.choose_target(scene, fighter, able, _hurt)
    steps: list[Action] = []
    if not movement.in_melee_with(scene, fighter):
        casters = [f for f in scene.fight.standing() if f.side == fighter.side and _spell_range(scene, f)]
        if casters and (guard := tactics.should_guard(scene, fighter, able, casters)):
            steps.append(guard)
    moved = fighter.turn.start is not None
    step = tactics.best_place(scene, fighter, target, able, moved=moved)
    if not isinstance(step, field.Course):
        # A shooter with no shot from where it stands must not wait there for ever.
        return Stance(target, [*steps, step] if step else steps, stays=not able.shooting)
    if step.target and not step.away:
        return Stance(scene.fight.fighters[step.target], steps, stays=False)
    if cast and not moved:
        steps.append(tactics.move_for(step))
    return Stance(target, steps, stays=cast)


def _reach_of(scene: Scene, fighter: Fighter, *, cast: bool) -> tactics.Reach:
    casting = _spell_range(scene, fighter) if cast else 0
    return tactics.Reach(
        melee=reach(scene, frozenset(fighter.conditions)),
        shooting=max(casting, _missile_range(scene, fighter)),
        caster=bool(casting),
        feet=movement.feet_left(scene, fighter),
        hurt=_hurt(fighter),
    )


def _hurt(fighter: Fighter) -> float:
    sheet = fighter.sheet
    return 1 - (sheet.hit_points_left - sheet.stun) / sheet.hit_points


def _spell_range(scene: Scene, fighter: Fighter) -> int:
    """Return how far the fighter's spells against foes carry, of those that it has a use left of."""
    known = spells.known(scene.tables, fighter.sheet)
    left = (spell for key, spell in known.items() if spells.uses_left(fighter.sheet, key))
    return max((spell.range for spell in left if not spells.is_kind(scene.tables, spell)), default=0)


def _missile_range(scene: Scene, fighter: Fighter) -> int:
    """Return how far the fighter's first weapon shoots, or 0 if it has nothing left for it."""
    sheet = fighter.sheet
    key = next(iter(sheet.weapons), None)
    if key is None or not (weapon := scene.tables.weapons[key]).shoots or equipment.is_broken(sheet, key):
        return 0
    loaded = weapon.capacity and equipment.loaded(scene.tables, sheet, key)
    return bands(scene, weapon)["long"] if loaded or equipment.spare(sheet, weapon) != 0 else 0
