"""Take a fighter's action: check it, give the receipt, and do it."""

from functools import partial

from msgspec.structs import replace

from rules import names
from rules.dice.game_dice import check_faces
from rules.fight import targets, turns
from rules.fight.conditions import DODGING, PRONE
from rules.fight.events import Declared, Lapsed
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
    Pass,
    Reload,
    Stand,
)
from rules.osr.combat import angles, attacks, equipment, guard, loading, movement
from rules.osr.combat.blow import read_ways, striking_row
from rules.osr.conditions import SHIELD_WALL
from rules.osr.events import Acted, ActionBegan
from rules.osr.magic import spells
from rules.osr.state import CheckedAction, Fighter, Scene, Turn
from rules.refusal import Refusal

DODGES = ("dodge", "shield-wall")


def take(scene: Scene, fighter: Fighter, action: Action) -> None:
    """Do an action on the fighter's turn, or keep it until then."""
    if fighter.id not in scene.fight.prompts:
        scene.keep(fighter, _checked_ahead(scene, fighter, action))
        return
    if not scene.commanding:
        action = _retargeted(scene, fighter, action)
    try:
        checked = plan(scene, fighter, action, appraised=scene.commanding)
    except Refusal as refusal:
        # One command can be for several. What an earlier one's kill has spoiled must not void that kill.
        if not (scene.commanding and turns.just_fell(scene)):
            raise
        if scene.fight.foes_of(fighter):
            scene.confide(Lapsed(who=fighter.id, reason=str(refusal)))
        return
    if scene.commanding:
        turns.resume_round(scene, fighter)
        scene.confide(_receipt(fighter, checked))
    scene.emit(ActionBegan(who=fighter.id))
    checked.do()
    guard.break_walls(scene, fighter.side)
    if not isinstance(action, Stand | Equip):
        fighter.fleeing = isinstance(action, Flee)
    if not checked.free or (
        movement.has_outrun(scene, fighter, "walk") and not allows(scene, fighter, Reload())
    ):
        fighter.turn.done = True
        turns.end_turn(scene, fighter)


def plan(scene: Scene, fighter: Fighter, action: Action, *, appraised: bool = True) -> CheckedAction:
    """Return an action with its names resolved, and its odds if `appraised`, or refuse it. Change nothing."""
    if movement.has_outrun(scene, fighter, "walk") and not isinstance(action, Move | Flee | Reload | Pass):
        raise Refusal(
            f"{fighter.name} has come too far to do more than reload. Use /act reload or /act pass."
        )
    if isinstance(action, FieldAction):
        return movement.plan_field_action(scene, fighter, action)
    match action:
        case Attack():
            return attacks.plan(scene, fighter, action, appraised=appraised)
        case Cast():
            return spells.plan(scene, fighter, action)
        case Move():
            return movement.plan_move(scene, fighter, action)
        case Flee():
            return movement.plan_flight(scene, fighter, party=action.party)
        case Reload():
            return loading.plan(scene, fighter, action)
        case Aim():
            return _plan_aim(scene, fighter, action)
        case Dodge() | Defend():
            return _plan_dodge(scene, fighter, action.mode if isinstance(action, Dodge) else None)
        case Equip():
            return _plan_equip(scene, fighter, action.item)
        case Stand():
            return _plan_stand(scene, fighter)
    return CheckedAction(action, partial(scene.emit, Acted(who=fighter.id, doing=turns.doing(action))))


def allows(scene: Scene, fighter: Fighter, action: Action) -> bool:
    try:
        plan(scene, fighter, action, appraised=False)
    except Refusal:
        return False
    return True


def _retargeted(scene: Scene, fighter: Fighter, action: Action) -> Action:
    """Turn a kept action on the nearest foe if its own are all gone, and the standing order says so."""
    if not (isinstance(action, Attack | Aim | Cast) and action.target and turns.retargets(fighter)):
        return action
    fight = scene.fight
    meant = [fight.fighters[key] for key in action.target.split(",") if key in fight.fighters]
    if not meant or any(other.side == fighter.side for other in meant):
        return action
    if left := [other.id for other in meant if not (other.is_out or other.hidden)]:
        return replace(action, target=",".join(left))
    foe = fight.nearest_foe(fighter)
    turned = replace(action, target=foe.id) if foe else action
    if isinstance(turned, Attack) and not allows(scene, fighter, turned):
        # A charge or a disarm that was meant for one foe may not suit the next.
        plain = replace(turned, how=None)
        return plain if allows(scene, fighter, plain) else turned
    return turned


def _receipt(fighter: Fighter, checked: CheckedAction) -> Declared:
    return Declared(
        who=fighter.id,
        target=checked.target,
        action=checked.action,
        chance=checked.chance,
        odds=checked.odds,
        goal=checked.goal,
        notes=checked.notes,
    )


def _checked_ahead(scene: Scene, fighter: Fighter, action: Action) -> Action:
    """Refuse what will be as wrong on the fighter's turn as it is now. Range and the like can change."""
    fight, tables = scene.fight, scene.tables
    if isinstance(action, Attack | Aim | Cast) and action.target:
        named = targets.find(targets.known_to(fight, fighter), action.target)
        action = replace(action, target=",".join(other.id for other in named))
    match action:
        case Attack():
            carried = equipment.pick(tables, fighter, action.weapon)
            striking_row(scene, fighter, carried, read_ways(action.how))
            check_faces(action.dice[:1], ["d20"])
            return replace(action, weapon=carried)
        case Cast():
            return replace(action, spell=spells.pick(tables, fighter, action)[0])
        case Move():
            course = targets.course_for(fight, fighter, action)
            return turns.spelt_out(action, course, movement.pick_pace(scene, fighter, action.pace))
        case Reload():
            loading.read_detail(scene, fighter, action.detail)
        case Dodge() | Equip():
            return plan(scene, replace(fighter, turn=Turn()), action).action
        case Flee():
            turns.check_way_out(scene)
    return action


def _plan_aim(scene: Scene, fighter: Fighter, aim: Aim) -> CheckedAction:
    target = attacks.target_for(scene, fighter, aim.target)
    angles.check_sight(scene, fighter, target)
    if not any(scene.tables.weapons[key].range for key in equipment.at_hand(fighter)):
        raise Refusal(f"{fighter.name} has nothing to shoot or throw. Use /attack.")

    def take_aim() -> None:
        fighter.aiming_at = fighter.last_target = target.id
        scene.emit(Acted(who=fighter.id, target=target.id, doing="aim"))

    return CheckedAction(Aim(target=target.id), take_aim, target.id, notes=("aim",))


def _plan_dodge(scene: Scene, fighter: Fighter, typed: str | None) -> CheckedAction:
    in_wall = names.pick_word(typed or "dodge", DODGES, "way to dodge") == "shield-wall"
    if in_wall:
        guard.check_wall(scene.tables, fighter, equipment.held(fighter))

    def dodge() -> None:
        scene.emit(Acted(who=fighter.id, doing="wall" if in_wall else "dodge"))
        scene.afflict(fighter, DODGING)
        if in_wall:
            scene.afflict(fighter, SHIELD_WALL)

    return CheckedAction(Dodge(mode="shield-wall" if in_wall else None), dodge, notes=("dodge",))


def _plan_equip(scene: Scene, fighter: Fighter, typed: str | None) -> CheckedAction:
    held = equipment.held(fighter)
    key = equipment.pick(
        scene.tables, fighter, typed or next((k for k in equipment.at_hand(fighter) if k != held), held)
    )
    if key == held:
        raise Refusal(f"{fighter.name} is already using that. Name another weapon, or /attack.")
    equipment.check_use(scene.tables, fighter, key)

    def equip() -> None:
        fighter.sheet.held = key
        scene.emit(Acted(who=fighter.id, doing="equip", weapon=key))

    return CheckedAction(Equip(item=key), equip, notes=("free",), free=True)


def _plan_stand(scene: Scene, fighter: Fighter) -> CheckedAction:
    if PRONE not in fighter.conditions:
        raise Refusal(f"{fighter.name} is already standing. Choose another action.")
    return CheckedAction(Stand(), partial(scene.lift, fighter, PRONE))
