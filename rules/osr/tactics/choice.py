"""How the bot fights, by the same odds that the rules roll against."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from rules.fight import field
from rules.fight.conditions import PRONE, ConditionName
from rules.fight.field import breath
from rules.fight.intents import Action, Attack, Breathe, Cast, Dodge, Flee, Goal, Move, Pass, Reload, Stand
from rules.ground import distance
from rules.osr import stats
from rules.osr.combat import equipment, guard, movement
from rules.osr.combat.blow import Blow, line_up
from rules.osr.conditions import MOUNTED
from rules.osr.magic import spells
from rules.osr.round import actions
from rules.osr.state import Fighter, Scene
from rules.osr.tactics import stance
from rules.osr.tactics.worth import worth
from rules.refusal import Refusal

_MOST_FOES = 3


def choose(scene: Scene, fighter: Fighter, *, cast: bool = True) -> Action:
    """Return the fighter's best action. If it may not `cast`, that is one that ends its turn."""
    return next(action for action in _wishes(scene, fighter, cast) if actions.allows(scene, fighter, action))


def after_moving(scene: Scene, fighter: Fighter) -> Action:
    """Return the best action that ends the turn of one who has just taken up a position."""
    action = choose(scene, fighter)
    return Pass() if isinstance(action, Move) else action


def best_attack(scene: Scene, fighter: Fighter) -> Attack | None:
    """Return the most damaging attack that can land this round: on the usual foe, or else on the nearest."""
    return _best_on(scene, fighter, _ranked(scene, fighter))


def _ranked(scene: Scene, fighter: Fighter) -> list[Fighter]:
    return sorted(scene.fight.foes_of(fighter), key=lambda foe: _priority(scene, fighter, foe))


def _best_on(
    scene: Scene, fighter: Fighter, foes: Iterable[Fighter], *, stays: bool = False
) -> Attack | None:
    for foe in foes:
        rated = [(worth(scene, blow), blow) for blow in _blows(scene, fighter, foe, stays=stays)]
        best, blow = max(rated, key=lambda pair: pair[0], default=(0, None))
        if best and blow:
            how = ", ".join(sorted(blow.ways & {"charge", "throw", "club", "fan"}))
            return Attack(target=foe.id, weapon=blow.carried, how=how or None)
    return None


def is_empty(scene: Scene, fighter: Fighter) -> bool:
    """Return whether the weapon in hand is one to reload, and has nothing in it."""
    key = equipment.held(fighter)
    return bool(scene.tables.weapons[key].capacity) and not equipment.loaded(scene.tables, fighter.sheet, key)


def has_spell_for(scene: Scene, fighter: Fighter, foe: Fighter) -> bool:
    """Return whether the fighter has a use left of a spell against `foe`, in range or not."""
    known = spells.known(scene.tables, fighter.sheet)
    return any(
        known[cast.spell].range and not spells.is_kind(scene.tables, known[cast.spell])
        for cast in _spells(scene, fighter, foe)
    )


def _wishes(scene: Scene, fighter: Fighter, cast: bool) -> Iterator[Action]:
    """Yield what the fighter would like to do, best first. The last is always legal."""
    if PRONE in fighter.conditions:
        yield Stand()
    if fighter.fleeing or fighter.retreating:
        yield Flee()
    foe = scene.fight.nearest_foe(fighter)
    if cast and foe and breath.is_ready(scene, fighter):
        yield from _breath(scene, fighter, foe)
    if foe and stance.uses_the_ground(scene):
        yield from _wishes_on_the_ground(scene, fighter, foe, cast)
    elif foe:
        if cast:
            yield from _spells(scene, fighter, foe)
        if is_empty(scene, fighter):
            yield Reload()
        attack = best_attack(scene, fighter)
        if (attack is None or attack.how == "charge") and _awaits_the_charge(scene, fighter, foe):
            yield Attack(how="set")
            yield Dodge(mode="shield-wall")
        if cast and attack and attack.how == "charge" and has_spell_for(scene, fighter, foe):
            yield Move.to(Goal(foe.id), pace="walk", only=True)
        if attack:
            yield attack
        yield Reload()
        yield _approach(scene, fighter, foe)
    yield Pass()


def _wishes_on_the_ground(scene: Scene, fighter: Fighter, nearest: Fighter, cast: bool) -> Iterator[Action]:
    target, steps, stays = stance.stance_of(scene, fighter, cast=cast)
    yield from (step for step in steps if isinstance(step, Move))
    if cast:
        yield from _spells(scene, fighter, target or nearest)
    yield from (step for step in steps if not isinstance(step, Move))
    if is_empty(scene, fighter):
        yield Reload()
    seen = [foe for foe in _ranked(scene, fighter) if foe is not target and field.sees(scene, fighter, foe)]
    foes = sorted([target, *seen] if target else seen, key=lambda foe: _is_no_danger(scene, foe))
    attack = _best_on(scene, fighter, foes[:_MOST_FOES], stays=stays)
    if (attack is None or attack.how == "charge") and target and _awaits_the_charge(scene, fighter, target):
        yield Attack(how="set")
        yield Dodge(mode="shield-wall")
    if attack:
        yield attack
    yield Reload()
    yield Dodge() if stays else _approach(scene, fighter, target or nearest)


def _breath(scene: Scene, fighter: Fighter, foe: Fighter) -> Iterator[Action]:
    """Yield the best breath, or else the move that would bring `foe` within its range."""
    if blast := field.best_blast(scene, fighter):
        yield Breathe(at=blast.target.id)
    short_by = movement.gap_between(fighter, foe) - fighter.sheet.nature.breath.feet
    if fighter.turn.start is None and 0 < short_by <= movement.feet_left(scene, fighter):
        yield Move.to(Goal(foe.id), pace="walk")


def _approach(scene: Scene, fighter: Fighter, foe: Fighter) -> Move:
    far = distance(fighter.at, foe.at) > movement.feet_left(scene, fighter, "run")
    return Move.to(Goal(foe.id), pace="run" if far else "walk", only=True)


def _awaits_the_charge(scene: Scene, fighter: Fighter, foe: Fighter) -> bool:
    """Return whether to stand and let the foe come. That is for one round only, or both might wait."""
    if scene.fight.round > 1 or scene.tables.weapons[equipment.held(foe)].shoots:
        return False
    spear = scene.tables.weapons[equipment.held(fighter)]
    would_charge = fighter.riding or (spear.charge and MOUNTED in fighter.conditions)
    return bool(spear.set and not would_charge) or guard.in_wall(scene, fighter)


def _spells(scene: Scene, fighter: Fighter, foe: Fighter) -> Iterator[Cast]:
    for key, spell in spells.known(scene.tables, fighter.sheet).items():
        if not spells.uses_left(fighter.sheet, key):
            continue
        if spell.healing and not spell.damage:
            for ally in scene.fight.fighters.values():
                if ally.side == fighter.side and 2 * ally.sheet.hit_points_left < ally.sheet.hit_points:
                    yield Cast(spell=key, target=ally.id)
        elif (
            ConditionName(spell.condition)
            not in (fighter if spells.is_kind(scene.tables, spell) else foe).conditions
        ):
            yield Cast(spell=key)


def _priority(scene: Scene, fighter: Fighter, foe: Fighter) -> tuple[bool, bool, bool, float]:
    """Rank foes: those who still fight, then those at hand, then the last target, then the nearest."""
    gap, idle = movement.gap_between(fighter, foe), _is_no_danger(scene, foe)
    return idle, gap > scene.tables.value.reach, foe.id != fighter.last_target, gap


def _is_no_danger(scene: Scene, foe: Fighter) -> bool:
    return stats.is_idle(scene, foe) or not scene.fight.takes_turns(foe)


def _blows(scene: Scene, fighter: Fighter, foe: Fighter, *, stays: bool) -> Iterator[Blow]:
    """Yield each way to hurt `foe` this round. One who can shoot, or who `stays`, does not close in."""
    weapons = equipment.at_hand(fighter)
    gap = movement.gap_between(fighter, foe)
    overhead = foe.aloft and field.is_overhead(fighter, foe)
    far = overhead or gap > scene.tables.value.reach + movement.feet_left(scene, fighter)
    shooting = scene.tables.weapons[equipment.held(fighter)].shoots and actions.allows(
        scene, fighter, Attack(target=foe.id)
    )
    for key in weapons:
        weapon = scene.tables.weapons[key]
        options = {
            "": True,
            "fan": weapon.fan,
            "club": weapon.club,
            "charge": far and not weapon.shoots,
            "throw": far and weapon.range and not weapon.shoots and key != weapons[0],
        }
        for way in (way for way, worth_a_look in options.items() if worth_a_look):
            melee = way in ("club", "charge") or not (way or weapon.shoots or "hurled" in weapon.traits)
            if melee and (shooting or stays) and gap > scene.tables.value.second_rank_reach:
                continue  # It would take a walk, which is costly to plan.
            with suppress(Refusal):
                blow = line_up(scene, fighter, foe, key, frozenset([way] if way else []))
                if not (blow.short or ((shooting or stays) and blow.run_up)):
                    yield blow
