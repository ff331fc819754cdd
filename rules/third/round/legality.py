"""Check what a fighter means to do, fill in the defaults, and say what its odds are."""

from msgspec.structs import replace

from rules import names
from rules.fight import field, targets, turns
from rules.fight.events import Declared
from rules.fight.intents import (
    Action,
    Aim,
    Attack,
    Cast,
    Defend,
    Dodge,
    Equip,
    FieldAction,
    Flee,
    Move,
    Reload,
    Stand,
)
from rules.ground import distance
from rules.refusal import Refusal
from rules.third import how, stats
from rules.third.body import luck
from rules.third.combat import approach, attacks, equipment, mending
from rules.third.combat.approach import feet_left as feet_left
from rules.third.state import AIMING, PRONE, Fighter, Scene
from rules.third.tables import names_of


def checked(scene: Scene, fighter: Fighter, action: Action) -> Action:
    """Return the action with ids in place of typed names, or refuse it. Nothing is changed."""
    if isinstance(action, FieldAction):
        return field.check(scene, fighter, action, feet_left(scene, fighter))
    match action:
        case Cast() if mending.is_meant(scene, fighter, action):
            return mending.checked(scene, fighter, action)
        case Attack() | Cast():
            return _attack(scene, fighter, action)
        case Aim():
            return _aim(scene, fighter, action)
        case Defend():
            return Dodge()
        case Dodge():
            way = how.read(action.mode, how.DODGE)
            return Dodge(
                mode="luck" if "luck" in way.words and luck.is_used(scene, fighter, "defend", way) else None
            )
        case Move():
            return _move(scene, fighter, action)
        case Equip():
            return _equip(scene, fighter, action.item)
        case Flee():
            turns.check_way_out(scene)
        case Reload():
            raise Refusal("Loading is part of a Shoot! in 3rd, so there is nothing to reload. Use /attack.")
        case Stand() if PRONE not in fighter.conditions:
            raise Refusal(f"{fighter.name} is already standing. Choose another action.")
    return action


def receipt(scene: Scene, fighter: Fighter, action: Action) -> Declared:
    """Return the receipt for a checked action."""
    if not isinstance(action, Attack | Cast) or mending.is_meant(scene, fighter, action):
        free = isinstance(action, Equip) or (isinstance(action, Move) and not takes_the_turn(action))
        return Declared(who=fighter.id, action=action, notes=(("still-to-act",) if free else ()))
    attack, way = planned(scene, fighter, action)
    if way is None:
        seen = field.sees(scene, fighter, scene.fight.fighters[action.target or ""])
        return Declared(who=fighter.id, action=action, notes=("too-far" if seen else "out-of-sight",))
    notes = {
        "closes" if attack.kind == "strike" else "finds-a-shot": way.walks,
        "barred": way.foe.id != action.target,
        "guarded": way.defender is not way.foe,
        way.edge: bool(way.edge),
        "charge": attack.charge,
        "several": bool(equipment.further_attacks(fighter.sheet, attack.key)),
        "untrained": "untrained" in attack.action.modifiers,
        "luck-by-order": attack.luck and "luck" not in how.read(action.how).words,
    }
    return Declared(
        who=fighter.id,
        action=action,
        chance=attack.action,
        odds=attacks.odds(scene, attack, way.defender),
        notes=tuple(note for note, applies in notes.items() if applies),
    )


def planned(
    scene: Scene, fighter: Fighter, action: Attack | Cast
) -> tuple[attacks.Attempt, approach.Approach | None]:
    """Return an attack on a settled target as the ground makes it, and the way there if there is one."""
    kind, _, means = attacks.means_of(scene, fighter, action)
    way = approach.plan(scene, fighter, scene.fight.fighters[action.target or ""], kind, means.reach)
    return attempt_by(scene, fighter, action, way), way


def attempt_by(
    scene: Scene, fighter: Fighter, action: Attack | Cast, way: approach.Approach | None
) -> attacks.Attempt:
    if way is None:
        return attacks.attempt(scene, fighter, action)
    return attacks.attempt(scene, fighter, action, way.edge, charge=way.charge)


def can_reach(scene: Scene, fighter: Fighter, target: Fighter, reach: float) -> bool:
    """Return whether a fighter can get within `reach` of a target and still act."""
    way = approach.plan(scene, fighter, target, "strike", reach)
    return way is not None and way.foe is target


def foe_at_hand(scene: Scene, fighter: Fighter, reach: float) -> Fighter | None:
    """Return a foe that can be attacked without a step: the last target, or else the nearest."""
    reach = approach.standing_reach(fighter, reach)
    foes = (foe for foe in scene.fight.foes_of(fighter) if field.in_reach(scene, fighter, foe, reach))
    return min(foes, key=lambda f: (f.id != fighter.last_target, distance(fighter.at, f.at)), default=None)


def takes_the_turn(move: Move) -> bool:
    return move.only or move.pace == "run"


def dying_foes(scene: Scene, fighter: Fighter) -> list[Fighter]:
    """Return the foes that could be finished off, the nearest first."""
    foes = (other for other in targets.known_to(scene.fight, fighter) if other.side != fighter.side)
    return sorted(filter(_is_dying, foes), key=lambda foe: distance(fighter.at, foe.at))


def _attack(scene: Scene, fighter: Fighter, action: Attack | Cast) -> Attack | Cast:
    _, key, means = attacks.means_of(scene, fighter, action)
    action = _aimed(scene, fighter, action, means.reach)
    _check_unhindered(scene, fighter, action)
    if action.dice:  # The ground decides how many of a player's own dice the Roll! takes.
        planned(scene, fighter, action)
    else:
        attacks.attempt(scene, fighter, action)
    return replace(action, **{"spell" if isinstance(action, Cast) else "weapon": key})


def _check_unhindered(scene: Scene, fighter: Fighter, action: Attack | Cast) -> None:
    """Refuse an attack that would only waste the turn, since the fighter cannot run to its target."""
    if not scene.commanding or fighter.id not in scene.fight.prompts:
        return
    target = scene.fight.fighters[action.target or ""]
    why = approach.hindrance(scene, fighter, target, attacks.means_of(scene, fighter, action)[0])
    if why == "overhead":
        raise Refusal(f"{target.name} is in the air. Shoot! or cast at it, or /dodge until it comes down.")
    if why and planned(scene, fighter, action)[1] is None:
        raise Refusal(
            f"{fighter.name} is held fast, and {target.name} is out of reach. Attack a nearer foe, or /dodge."
        )


def _is_dying(fighter: Fighter) -> bool:
    return fighter.down == "dying" and not fighter.gone


def _aimed(scene: Scene, fighter: Fighter, action: Attack | Cast, reach: float) -> Attack | Cast:
    """Settle the target. The Dying are attacked only on purpose, never by an order from before they fell."""
    finishing = how.FINISH in how.read(action.how).words
    action = replace(action, target=_unless_gone(scene, fighter, action.target))
    if action.target:
        named = targets.find(targets.known_to(scene.fight, fighter), action.target)
        meant = finishing or (scene.commanding and named[0].id not in turns.just_fell(scene))
        if meant and len(named) == 1 and _is_dying(named[0]):
            marked = action.how if finishing else ", ".join(filter(None, [action.how, how.FINISH]))
            return replace(action, target=named[0].id, how=marked)
    elif finishing:
        if not (dying := dying_foes(scene, fighter)):
            raise Refusal("No foe is Dying, so there is nobody to finish. Leave “how” out.")
        return replace(action, target=dying[0].id)
    elif (fighter.guarding or scene.fight.terms.ground.map) and (foe := foe_at_hand(scene, fighter, reach)):
        return replace(action, target=foe.id)
    return replace(action, target=turns.target_now(scene, fighter, action.target).id)


def _unless_gone(scene: Scene, fighter: Fighter, target: str | None) -> str | None:
    """Return a kept action's target or, by the standing order, the nearest foe if it is no longer there."""
    meant = scene.fight.fighters.get(target or "")
    lost = not scene.commanding and meant is not None and bool(meant.gone or meant.hidden)
    if lost and turns.retargets(fighter) and (foe := scene.fight.nearest_foe(fighter)):
        return foe.id
    return target


def _aim(scene: Scene, fighter: Fighter, aim: Aim) -> Aim:
    if equipment.shooting_weapon(fighter.sheet, scene.tables) is None:
        raise Refusal(
            f"Aiming gives a Bonus to Shoot!, and {fighter.name} has nothing to Shoot! with. Use /attack."
        )
    if AIMING in fighter.conditions and fighter.id in scene.fight.prompts:
        raise Refusal(f"{fighter.name} already has the Bonus for aiming. Shoot! with /attack.")
    return Aim(target=turns.target_now(scene, fighter, _unless_gone(scene, fighter, aim.target)).id)


def _move(scene: Scene, fighter: Fighter, move: Move) -> Move:
    pace = names.pick_word(move.pace or "walk", stats.paces(fighter.sheet, scene.tables), "pace")
    course = targets.course_for(scene.fight, fighter, move)
    if not feet_left(scene, fighter, pace):
        raise Refusal(
            f"{fighter.name} has walked as far as a turn allows. Act now, or go on with the pace “run”."
        )
    return turns.spelt_out(move, course, pace)


def _equip(scene: Scene, fighter: Fighter, typed: str | None) -> Equip:
    sheet, tables = fighter.sheet, scene.tables
    others = [key for key in equipment.weapons(sheet, tables) if key != sheet.held]
    for key, name in names_of(tables.armour).items():
        if typed and names.slug(typed) in (key, names.slug(name)):
            slow = "Changing armour takes longer than a turn. Do it with /character set armour."
            raise Refusal(equipment.why_unusable(sheet, tables, key) or slow)
    key = equipment.pick_weapon(sheet, tables, typed or next(iter(others), None))
    if key == sheet.held:
        raise Refusal(f"{fighter.name} has that ready already. Use /attack.")
    return Equip(item=key)
