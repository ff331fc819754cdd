"""Check what a fighter declares, write it down, and give the receipt."""

from msgspec.structs import replace

from rules import names
from rules.events import Declared, RoundBegan
from rules.ground import distance
from rules.intents import (
    Action,
    Aim,
    Attack,
    Cast,
    Defend,
    Dodge,
    Equip,
    Flee,
    Move,
    Observe,
    Reload,
    Rest,
    Stand,
)
from rules.mml import body, melee, movement
from rules.mml.events import ActionChanged
from rules.mml.sheet import UNARMED
from rules.mml.state import RETARGET, SECOND_ACTION, Fighter, Scene
from rules.refusal import Refusal
from rules.rolls import check_faces
from rules.state import TURN
from rules.targets import course_of, target_of


def declare(scene: Scene, fighter: Fighter, action: Action) -> None:
    """Take an action: as a declaration, an answer in mid-round, a change of mind, or one for next round."""
    fight, turn = scene.fight, fighter.turn
    prompt = fight.prompts.get(fighter.id)
    action = checked(scene, fighter, action)
    changing = prompt is None and fighter.id in fight.queue and not turn.actions_taken
    if prompt is None and not changing:
        scene.keep(fighter, action)
        return
    _write_down(scene, fighter, action)
    if prompt:
        prompt.answered = turn.action is not None
        if prompt.answered and prompt.kind != TURN and scene.commanding:
            scene.emit(RoundBegan(round=fight.round, resumed=True))
    if changing or (prompt and prompt.kind == RETARGET):
        change_action(scene, fighter)
    if scene.commanding:
        scene.confide(receipt(scene, fighter, action))


def change_action(scene: Scene, fighter: Fighter) -> None:
    """Move a fighter that has changed its declared action to later in the round."""
    fighter.turn.changes += 1
    scene.emit(ActionChanged(who=fighter.id, delay=-scene.tables.value.changed_action))
    body.reassess(scene, fighter)


def checked(scene: Scene, fighter: Fighter, action: Action) -> Action:
    """Return `action` with its names resolved and its defaults filled in, or refuse it."""
    match action:
        case Attack():
            return _checked_attack(scene, fighter, action)
        case Move():
            course_of(scene.fight, fighter, action.where)
            return replace(action, pace=movement.checked_pace(fighter, action.pace))
        case Equip():
            return Equip(item=_checked_change(scene, fighter, action.item))
        case Cast() | Aim() | Dodge() | Reload():
            raise Refusal(f"{fighter.name} has nothing to do that with. Use /attack.")
        case Stand():
            _check_standing(fighter)
        case Flee() if scene.fight.terms.ground.radius is not None:
            raise Refusal("There is no way out of the arena. Give ground with /move away, or /act yield.")
        case Defend() if not _is_asked(scene, fighter, SECOND_ACTION):
            raise Refusal("Defending is a reflex, and costs no action. To do nothing else, use /act pass.")
    return action


def receipt(scene: Scene, fighter: Fighter, action: Action) -> Declared:
    """Say what an action will come to as things stand, with the exact odds of an attack."""
    if isinstance(action, Move):
        return Declared(who=fighter.id, action=action, notes=() if fighter.turn.action else ("add-action",))
    if not isinstance(action, Attack):
        return Declared(who=fighter.id, action=action)
    target, weapon = scene.fight.fighters[action.target or ""], action.weapon or UNARMED
    pace, notes = fighter.turn.pace, ["equip-first"] * (weapon != fighter.sheet.held)
    if not (fighter.turn.course or movement.in_reach(scene, fighter, target)):
        pace = movement.closing_pace(scene, fighter, target)
        short = distance(fighter.at, target.at) - scene.tables.value.reach
        notes.append("too-far" if short > movement.feet_now(scene, fighter, pace) else "closes")
    notes += ["unsteady"] * (pace in movement.UNSTEADY)
    chance = melee.attack_chance(scene, fighter, weapon, pace, action.modifier)
    odds = melee.odds_to_hit(scene, fighter, target, chance, pace)
    return Declared(
        who=fighter.id, target=target.id, action=action, chance=chance, odds=odds, notes=tuple(notes)
    )


def _write_down(scene: Scene, fighter: Fighter, action: Action) -> None:
    turn = fighter.turn
    if isinstance(action, Move):
        turn.course, turn.pace = course_of(scene.fight, fighter, action.where), action.pace or ""
        if action.only or action.pace == "run" or isinstance(turn.action, Move | Rest | Flee):
            turn.action = action
    else:
        # A run allows nothing else, and rest is no rest on the move: the later word holds.
        if not turn.feet and (isinstance(turn.action, Move) or isinstance(action, Rest)):
            turn.course, turn.pace = None, ""
        turn.action = action
    if isinstance(action, Attack):
        fighter.last_target = action.target or ""
    whole_round = scene.fight.phase == "declaring"
    turn.observing = whole_round and isinstance(turn.action, Observe)
    turn.resting = whole_round and isinstance(turn.action, Rest)


def _checked_attack(scene: Scene, fighter: Fighter, attack: Attack) -> Attack:
    target = target_of(scene.fight, fighter, attack.target)
    weapon = checked_weapon(scene, fighter, attack.weapon) if attack.weapon else fighter.sheet.held
    if attack.how:
        raise Refusal("A melee attack has no variants. Leave “how” out.")
    if fighter.turn.pace == "run" and fighter.turn.feet:
        raise Refusal(f"{fighter.name} is running, which allows nothing else this round. Use /move.")
    check_faces(attack.dice, ["d100", "d100", scene.tables.weapons[weapon].damage])
    return replace(attack, target=target.id, weapon=weapon)


def checked_weapon(scene: Scene, fighter: Fighter, typed: str) -> str:
    weapons = scene.tables.weapons
    carried = {key: weapons[key].name for key in fighter.stats.weapons}
    weapon = names.pick(typed, carried, f"weapon of {fighter.name}’s")
    if not body.can_wield(fighter, weapon, scene.tables):
        usable = [name for key, name in carried.items() if body.can_wield(fighter, key, scene.tables)]
        raise Refusal(f"{carried[weapon]} needs two sound arms. Choose {names.listed(usable, 'or')}.")
    return weapon


def _checked_change(scene: Scene, fighter: Fighter, typed: str | None) -> str:
    held = fighter.sheet.held
    others = (
        key for key in fighter.stats.weapons if key != held and body.can_wield(fighter, key, scene.tables)
    )
    weapon = checked_weapon(scene, fighter, typed) if typed else next(others, held)
    if weapon == held:
        raise Refusal(f"{fighter.name} is already using that. Name another weapon, or /attack.")
    return weapon


def _check_standing(fighter: Fighter) -> None:
    if "prone" not in fighter.conditions:
        raise Refusal(f"{fighter.name} is already standing. Choose another action.")
    if any(part in body.LEGS for part in body.disabled_parts(fighter)):
        raise Refusal(f"{fighter.name} cannot stand on a disabled leg. Fight from the ground, or /act yield.")


def _is_asked(scene: Scene, fighter: Fighter, kind: str) -> bool:
    prompt = scene.fight.prompts.get(fighter.id)
    return prompt is not None and prompt.kind == kind
