"""Carry out a declared action when its count comes up."""

from msgspec.structs import replace

from rules.fight import field, turns
from rules.fight.conditions import PRONE
from rules.fight.events import Lapsed
from rules.fight.intents import (
    Action,
    Aim,
    Attack,
    Cast,
    Defend,
    Equip,
    FieldAction,
    Flee,
    Mount,
    Move,
    Pass,
    Reload,
    Stand,
)
from rules.fight.targets import Course
from rules.ground import distance
from rules.mml.body import capacity, focus
from rules.mml.body.checks import check
from rules.mml.combat import dodging, melee, missiles, movement, posts, wrestling
from rules.mml.events import ActionLost, Equipped, Waited
from rules.mml.magic import casting, spell_checks, spells
from rules.mml.round import legality
from rules.mml.state import Fighter, Scene
from rules.refusal import Refusal


def perform(scene: Scene, fighter: Fighter, action: Action) -> None:
    """Move, then act."""
    turn = fighter.turn
    if isinstance(action, Aim) and not (fighter.aim or turn.actions_taken or turn.changes):
        scene.emit(ActionLost(who=fighter.id, reason="aim-spoilt"))
        return
    if legality.is_held_from(scene, fighter, action):
        scene.emit(ActionLost(who=fighter.id, reason="held"))
        return
    if fighter.sheet.nature.bears_rider and fighter.is_bot_run and _is_awaited(scene, fighter):
        scene.emit(Waited(who=fighter.id, doing="pass"))
        return
    _drop_other_business(scene, fighter, action)
    if legality.is_struggle(action):
        _struggle(scene, fighter)
        return
    if isinstance(action, Flee):
        _flee(scene, fighter)
        return
    start = fighter.at
    if turn.course:
        movement.move(scene, fighter, turn.course, turn.pace or "walk")
    elif isinstance(action, Attack) and action.weapon not in scene.tables.missiles:
        _close(scene, fighter, scene.fight.fighters[action.target or ""])
    if isinstance(action, Attack) and action.weapon not in scene.tables.missiles:
        action = _at_whoever_is_in_the_way(scene, fighter, action)
        turn.run_up = 0 if fighter.at == start else distance(start, fighter.at)
    if dodging.has_forfeited(fighter) and dodging.is_attack(scene, action):
        scene.emit(ActionLost(who=fighter.id, reason="dodged"))
    elif fighter.at == start or not _is_still_closing(scene, fighter, action):
        _act(scene, fighter, action)


def _is_awaited(scene: Scene, steed: Fighter) -> bool:
    """Return whether one of a mount's own side has declared that it will get on."""
    declared = (ally.turn.action for ally in scene.fight.standing() if ally.side == steed.side)
    return any(isinstance(action, Mount) and action.steed in (None, steed.id) for action in declared)


def _struggle(scene: Scene, fighter: Fighter) -> None:
    if wrestling.is_held(fighter):
        wrestling.break_free(scene, fighter)
    else:
        scene.emit(ActionLost(who=fighter.id, reason="already-free"))


def _is_still_closing(scene: Scene, fighter: Fighter, action: Action) -> bool:
    if (
        not isinstance(action, Attack)
        or action.weapon != fighter.sheet.held
        or action.weapon in scene.tables.missiles
    ):
        return False
    return not movement.in_reach(scene, fighter, scene.fight.fighters[action.target or ""])


def _act(scene: Scene, fighter: Fighter, action: Action) -> None:
    turn = fighter.turn
    if isinstance(action, FieldAction):
        _use_the_field(scene, fighter, action)
        return
    match action:
        case Attack():
            _attack(scene, fighter, action)
        case Cast():
            _cast(scene, fighter, action)
        case Aim(target=str(target)):
            _aim(scene, fighter, scene.fight.fighters[target])
        case Reload() if fighter.sheet.held in fighter.reloading:
            _reload(scene, fighter)
        case Equip(item=str(weapon)):
            _equip(scene, fighter, weapon)
        case Stand():
            _stand(scene, fighter)
        case Defend():
            turn.defences = max(0, turn.defences - 1)
            scene.emit(Waited(who=fighter.id, doing="defend"))
        case Pass(stunt=True):
            scene.emit(Waited(who=fighter.id, doing="stunt"))
        case Move() | Pass() if turn.course and turn.feet:
            pass
        case _:
            doing = "rest" if turn.resting else "observe" if turn.observing else "pass"
            scene.emit(Waited(who=fighter.id, doing=doing))


def _drop_other_business(scene: Scene, fighter: Fighter, action: Action) -> None:
    """Cancel the fighter's aim, unfinished spell or hold, unless `action` continues it."""
    if isinstance(action, legality.TARGETED):
        wrestling.let_go(scene, fighter, keeping=action.target)
    if fighter.aim:
        other_weapon = isinstance(action, Attack) and action.weapon != fighter.sheet.held
        if other_weapon or not (isinstance(action, Aim | Attack) and action.target == fighter.aim.target):
            focus.lose_aim(scene, fighter)
    if fighter.casting and not (isinstance(action, Cast) and action.spell == fighter.casting.cast.spell):
        focus.lose_spell(scene, fighter)


def _close(scene: Scene, fighter: Fighter, target: Fighter) -> None:
    if not (movement.in_reach(scene, fighter, target) or posts.is_kept_from(scene, fighter, target)):
        movement.move(scene, fighter, Course(target.id), movement.closing_pace(scene, fighter, target))


def _at_whoever_is_in_the_way(scene: Scene, fighter: Fighter, attack: Attack) -> Attack:
    """House: turn a blow that cannot reach its target on a foe who is in reach."""
    target = scene.fight.fighters[attack.target or ""]
    if not scene.fight.terms.house_tactics or movement.in_reach(scene, fighter, target):
        return attack
    if foe := posts.foe_at_hand(scene, fighter):
        fighter.last_target = foe.id
        return replace(attack, target=foe.id)
    return attack


def _use_the_field(scene: Scene, fighter: Fighter, action: FieldAction) -> None:
    start, feet = fighter.at, movement.feet_to_spare(scene, fighter)
    try:
        field.check(scene, fighter, action, feet)
    except Refusal as refusal:
        _lapse(scene, fighter, "too-late", refusal)
        return
    if not _keeps_footing(scene, fighter):
        return
    field.do(scene, fighter, action, feet)
    if fighter.at != start:
        way = field.survey(scene).route(start, fighter.at)
        gone = way.cost if way else distance(start, fighter.at)
        movement.spend(scene, fighter, gone, fighter.turn.pace or "walk")


def _attack(scene: Scene, fighter: Fighter, attack: Attack) -> None:
    target, held = scene.fight.fighters[attack.target or ""], fighter.sheet.held
    if attack.weapon and attack.weapon != held:
        _equip(scene, fighter, attack.weapon)
    elif held in fighter.reloading:
        _reload(scene, fighter)
    elif held in scene.tables.missiles:
        if _has_shot(scene, fighter, target) and _keeps_footing(scene, fighter):
            missiles.shoot(scene, fighter, target, attack)
    elif not movement.in_reach(scene, fighter, target):
        reason = "keeps-post" if fighter.guarding else "out-of-reach"
        scene.emit(ActionLost(who=fighter.id, target=target.id, reason=reason))
    elif _keeps_footing(scene, fighter):
        melee.strike(scene, fighter, field.step_in(scene, target, fighter), attack)


def _aim(scene: Scene, fighter: Fighter, target: Fighter) -> None:
    if fighter.sheet.held not in scene.tables.missiles:
        scene.emit(ActionLost(who=fighter.id, reason="cannot-wield"))
    elif _has_shot(scene, fighter, target) and _keeps_footing(scene, fighter):
        missiles.aim(scene, fighter, target)


def _has_shot(scene: Scene, fighter: Fighter, target: Fighter) -> bool:
    try:
        missiles.check_shot(scene, fighter, target, fighter.sheet.held, fighter.at)
    except Refusal as refusal:
        _lapse(scene, fighter, "no-shot", refusal)
        return False
    return True


def _cast(scene: Scene, fighter: Fighter, cast: Cast) -> None:
    if spells.actions_left(scene, fighter, cast.spell) <= 1:
        try:
            cast = spell_checks.checked(scene, fighter, cast, fighter.at)
        except Refusal as refusal:
            _lapse(scene, fighter, "no-spell", refusal)
            return
    if _keeps_footing(scene, fighter):
        casting.advance(scene, fighter, cast)


def _lapse(scene: Scene, fighter: Fighter, reason: str, refusal: Refusal) -> None:
    """Lose an action that has become impossible since it was declared. Its figures are for the player."""
    fighter.aim = fighter.casting = None
    scene.emit(ActionLost(who=fighter.id, reason=reason))
    if not fighter.is_bot_run:
        scene.confide(Lapsed(who=fighter.id, reason=str(refusal)))


def _reload(scene: Scene, fighter: Fighter) -> None:
    if _keeps_footing(scene, fighter):
        missiles.reload(scene, fighter)


def _equip(scene: Scene, fighter: Fighter, weapon: str) -> None:
    if weapon not in fighter.stats.weapons or not capacity.can_wield(fighter, weapon, scene.tables):
        scene.emit(ActionLost(who=fighter.id, reason="cannot-wield"))
    elif _keeps_footing(scene, fighter):
        fighter.sheet.held = weapon
        scene.emit(Equipped(who=fighter.id, weapon=weapon))


def _stand(scene: Scene, fighter: Fighter) -> None:
    if capacity.can_stand(fighter):
        fighter.shed(PRONE)
        scene.emit(Waited(who=fighter.id, doing="stand"))
    else:
        scene.emit(ActionLost(who=fighter.id, reason="cannot-stand"))


def _flee(scene: Scene, fighter: Fighter) -> None:
    if threat := scene.fight.nearest_foe(fighter):
        movement.move(scene, fighter, Course(threat.id, away=True), "run")
    turns.escape_if_clear(scene, fighter, scene.tables.value.escape_distance)


def _keeps_footing(scene: Scene, fighter: Fighter) -> bool:
    """Return whether the fighter's pace lets it act, rolling Coordination at a crawl or a jog."""
    if fighter.turn.pace in movement.UNSTEADY and not check(scene, fighter, "coordination", "act-moving"):
        scene.emit(ActionLost(who=fighter.id, reason="off-stride"))
        return False
    return True
