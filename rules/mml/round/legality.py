"""Resolve the names in an action, fill in its defaults, and refuse what cannot be done."""

from msgspec.structs import replace

from rules import names
from rules.dice.game_dice import check_faces
from rules.fight import field, turns
from rules.fight.conditions import PRONE
from rules.fight.intents import (
    Action,
    Aim,
    Attack,
    Breathe,
    Cast,
    Defend,
    Equip,
    FieldAction,
    Flee,
    Move,
    Reload,
    Stand,
)
from rules.fight.state import PromptKind
from rules.fight.targets import course_for, target_of
from rules.ground import distance
from rules.mml.body import capacity
from rules.mml.combat import dodging, missiles, movement, styles, wrestling
from rules.mml.combat.missiles import POP_UP
from rules.mml.magic import spell_checks
from rules.mml.state import SECOND_ACTION, Fighter, Scene
from rules.refusal import Refusal

TARGETED = Attack | Aim | Cast


def checked(scene: Scene, fighter: Fighter, action: Action) -> Action:
    """Return `action` resolved, or refuse it, as one to take in this round."""
    turn, action = fighter.turn, resolved(scene, fighter, action)
    if scene.fight.phase != "running":
        return action
    if (
        turn.pace == "run"
        and turn.feet
        and isinstance(action, Attack | Cast | Aim | Reload | Equip | FieldAction)
    ):
        raise Refusal(f"{fighter.name} is running, which allows nothing else this round. Use /move.")
    if is_struggle(action):
        return action
    if dodging.has_forfeited(fighter) and dodging.is_attack(scene, action):
        raise Refusal(f"{fighter.name} dodged, and cannot attack again this round. Use /move, or /act pass.")
    if isinstance(action, Attack) and action.how == POP_UP and not turn.popping_up:
        raise Refusal("A pop-up attack is declared at the start of a round. Leave “how” out.")
    if isinstance(action, Attack) and action.weapon in scene.tables.weapons:
        how = styles.in_stance(scene, fighter, action.how)
        return action if how == action.how else replace(action, how=how)
    return action


def is_struggle(action: Action) -> bool:
    return isinstance(action, Attack) and action.how == styles.BREAK_FREE


def is_held_from(scene: Scene, fighter: Fighter, action: Action) -> bool:
    """Return whether a foe's hold rules out `action`."""
    if not (fighter.conditions and wrestling.is_held(fighter)) or is_struggle(action):
        return False
    shoots = isinstance(action, Attack) and (action.weapon or fighter.sheet.held) in scene.tables.missiles
    takes_room = isinstance(action, FieldAction) and not isinstance(action, Breathe)
    return shoots or takes_room or isinstance(action, Aim | Cast | Reload | Move | Flee)


def resolved(scene: Scene, fighter: Fighter, action: Action) -> Action:
    """Return `action` resolved, or refuse it, whatever the fighter has done in this round."""
    action = _attack(scene, fighter, action) if isinstance(action, Attack) else action
    if is_held_from(scene, fighter, action):
        raise Refusal(f"{fighter.name} is held, and cannot move, shoot or cast. Use /attack how:break-free.")
    if isinstance(action, Attack):
        return action
    if isinstance(action, FieldAction):
        moved = replace(fighter, at=movement.after_moving(scene, fighter))
        return field.check(scene, moved, action, movement.feet_to_spare(scene, fighter))
    match action:
        case Cast():
            return spell_checks.checked(scene, fighter, action, movement.after_moving(scene, fighter))
        case Aim():
            return _aim(scene, fighter, action)
        case Move():
            course_for(scene.fight, fighter, action)
            return replace(action, pace=movement.checked_pace(scene, fighter, action.pace))
        case Equip():
            return Equip(item=_change(scene, fighter, action.item))
        case Reload() if fighter.sheet.held not in fighter.reloading:
            raise Refusal(f"{fighter.name} holds no spent crossbow. A bow loads as it shoots: use /attack.")
        case Stand():
            _check_standing(fighter)
        case Flee():
            turns.check_way_out(scene)
            movement.checked_pace(scene, fighter, None)
        case Defend() if not _is_asked(scene, fighter, SECOND_ACTION):
            raise Refusal("Defending is a reflex, and costs no action. To do nothing else, use /act pass.")
    return action


def has_lost_its_targets(scene: Scene, action: Attack | Aim | Cast) -> bool:
    """Return whether all whom a checked attack, aim or hostile spell was meant for are out."""
    if isinstance(action, Cast) and not dodging.is_attack(scene, action):
        return False
    fighters = scene.fight.fighters
    if only := fighters.get(action.target or ""):
        return only.is_out
    return all(key in fighters and fighters[key].is_out for key in (action.target or "").split(","))


def weapon_named(scene: Scene, fighter: Fighter, typed: str) -> str:
    arms = scene.tables.arms
    carried = {key: arms[key].name for key in fighter.stats.weapons}
    weapon = names.pick(typed, carried, f"weapon of {fighter.name}’s")
    if not capacity.can_wield(fighter, weapon, scene.tables):
        usable = [name for key, name in carried.items() if capacity.can_wield(fighter, key, scene.tables)]
        too_big = scene.tables.is_too_big(weapon, fighter.sheet.race)
        cause = "is too big for one of size S" if too_big else "needs two sound arms"
        raise Refusal(f"{carried[weapon]} {cause}. Choose {names.listed(usable, 'or')}.")
    return weapon


def _attack(scene: Scene, fighter: Fighter, attack: Attack) -> Attack:
    target = target_of(scene.fight, fighter, attack.target)
    weapon = weapon_named(scene, fighter, attack.weapon) if attack.weapon else fighter.sheet.held
    how = None
    if attack.how and wrestling.is_held(fighter) and _names_a_struggle(scene, attack.how):
        return Attack(target=fighter.held_by or target.id, weapon=fighter.sheet.held, how=styles.BREAK_FREE)
    if missile := scene.tables.missiles.get(weapon):
        start = movement.after_moving(scene, fighter)
        missiles.check_shot(scene, fighter, target, weapon, start)
        damage = missile.damage[missiles.band_at(missile, distance(start, target.at))]
        if attack.how:
            how = names.pick_word(attack.how, [POP_UP], "way to shoot")
        elif scene.fight.phase == "declaring" and capacity.effect(scene, fighter, "unseen"):
            how = POP_UP
    else:
        how = styles.checked(scene, fighter, target, weapon, attack.how) if attack.how else None
        damage = scene.tables.weapons[weapon].damage
    check_faces(attack.dice, ["d100", "d100", damage])
    return replace(attack, target=target.id, weapon=weapon, how=how)


def _names_a_struggle(scene: Scene, typed: str) -> bool:
    ways = styles.choices(scene.tables) | {POP_UP: "Pop-up"}
    return names.pick(typed, ways, "way to attack") == styles.BREAK_FREE


def _aim(scene: Scene, fighter: Fighter, aim: Aim) -> Aim:
    held = fighter.sheet.held
    missile = scene.tables.missiles.get(held)
    if missile is None or missile.kind == "thrown":
        raise Refusal(f"Aiming takes a bow or a crossbow in hand. {fighter.name} can /attack, or /act equip.")
    if held in fighter.reloading:
        raise Refusal(f"The {missile.name.lower()} is not loaded. Use /act reload first.")
    target = target_of(scene.fight, fighter, aim.target)
    missiles.check_shot(scene, fighter, target, held, fighter.at)
    return Aim(target=target.id)


def _change(scene: Scene, fighter: Fighter, typed: str | None) -> str:
    held = fighter.sheet.held
    others = (
        key for key in fighter.stats.weapons if key != held and capacity.can_wield(fighter, key, scene.tables)
    )
    weapon = weapon_named(scene, fighter, typed) if typed else next(others, held)
    if weapon == held:
        raise Refusal(f"{fighter.name} is already using that. Name another weapon, or /attack.")
    return weapon


def _check_standing(fighter: Fighter) -> None:
    if PRONE not in fighter.conditions:
        raise Refusal(f"{fighter.name} is already standing. Choose another action.")
    if not capacity.can_stand(fighter):
        raise Refusal(f"{fighter.name} cannot stand on a disabled leg. Fight from the ground, or /act yield.")


def _is_asked(scene: Scene, fighter: Fighter, kind: PromptKind) -> bool:
    prompt = scene.fight.prompts.get(fighter.id)
    return prompt is not None and prompt.kind == kind
