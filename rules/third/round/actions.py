"""One fighter's turn: a walk, if it likes, and one action."""

from msgspec.structs import replace

from rules.fight import field, targets, turns
from rules.fight.field.places import NEXT_TO
from rules.fight.intents import Action, Aim, Attack, Cast, Dodge, Equip, FieldAction, Flee, Guard, Move, Stand
from rules.third import events, how
from rules.third.combat import approach, attacks, equipment, mending
from rules.third.round import legality, rounds
from rules.third.round.legality import feet_left
from rules.third.state import AIMING, DODGING, PRONE, Fighter, Scene
from rules.third.tables import Weapon

_ARMS_LENGTH = 5


def take(scene: Scene, fighter: Fighter, intent: Action) -> None:
    """Do an action now if it is the fighter's turn, or else keep it until it is."""
    action = legality.checked(scene, fighter, intent)
    # Whoever named no target means the usual foe as it will be when the turn comes.
    untargeted = isinstance(intent, Attack | Cast | Aim) and intent.target is None
    if fighter.id not in scene.fight.prompts:
        scene.keep(fighter, replace(action, target=None) if untargeted else action)
        return
    if scene.commanding:
        if not _opens_the_round(scene, fighter):
            turns.resume_round(scene, fighter)
        scene.confide(legality.receipt(scene, fighter, action))
    if isinstance(action, Equip):
        _draw(scene, fighter, action.item)
        return
    if isinstance(action, Move):
        _move(scene, fighter, action)
        if not legality.takes_the_turn(action):
            return
    else:
        _act(scene, fighter, action)
    fighter.fleeing, fighter.kept = isinstance(action, Flee), None
    turns.end_turn(scene, fighter)


def _opens_the_round(scene: Scene, fighter: Fighter) -> bool:
    """Return whether nothing of this round has been told yet. The first begins with the order."""
    fight = scene.fight
    first = next(key for key in fight.order if rounds.has_turns(fight, key))
    return fight.round > 1 and first == fighter.id and not fighter.moved


def _act(scene: Scene, fighter: Fighter, action: Action) -> None:
    match action:
        case Cast() if mending.is_meant(scene, fighter, action):
            mending.cast(scene, fighter, action)
        case Attack() | Cast():
            _attack(scene, fighter, action)
        case Aim(target=str(target)):
            _draw(scene, fighter, equipment.shooting_weapon(fighter.sheet, scene.tables))
            fighter.last_target = target
            scene.afflict(fighter, AIMING)
            scene.emit(events.Waited(who=fighter.id, target=target, doing="aim"))
        case Dodge():
            fighter.braced = action.mode == "luck"
            scene.afflict(fighter, DODGING)
            scene.emit(events.Waited(who=fighter.id, doing="dodge"))
        case Flee():
            if action.party:  # The call is heard before the caller runs.
                field.heed(scene, fighter, action)
            scene.emit(events.Waited(who=fighter.id, doing="flee"))
            turns.flee(scene, fighter, feet_left(scene, fighter, "run"), scene.tables.value.escape_distance)
        case Stand():
            scene.lift(fighter, PRONE)
            scene.emit(events.Waited(who=fighter.id, doing="stand"))
        case _ if isinstance(action, FieldAction):
            field.do(scene, fighter, action, feet_left(scene, fighter))
            if isinstance(action, Guard):  # House: a turn spent taking up a post is also one spent dodging.
                scene.afflict(fighter, DODGING)
        case _:
            scene.emit(events.Waited(who=fighter.id, doing=turns.doing(action)))


def _attack(scene: Scene, fighter: Fighter, action: Attack | Cast) -> None:
    """Walk into reach and attack or, if that is too far, spend the turn running there."""
    attack, way = legality.planned(scene, fighter, action)
    target = scene.fight.fighters[action.target or ""]
    reach, course = attack.means.reach, targets.Course(target.id)
    fighter.last_target = target.id
    if isinstance(attack.means, Weapon) and not attack.means.natural:
        _draw(scene, fighter, attack.key)
    elif isinstance(action, Attack) and not attack.is_harmless:
        fighter.sheet.held = attack.key  # Nobody is seen to draw teeth.
    if way is None and approach.hindrance(scene, fighter, target, attack.kind):
        _act(scene, fighter, Dodge())
        return
    if way is None:
        targets.follow(scene, fighter, course, feet_left(scene, fighter, "run"), reach, "run")
        return
    if fighter.hidden:
        scene.emit(events.TurnBegan())  # To everyone else, the turn begins here.
        scene.reveal(fighter)
    if way.walks:
        turns.close_in(scene, fighter, target, feet_left(scene, fighter), reach)
    _land(scene, fighter, attack, way)
    if fighter.sheet.nature.attacks and isinstance(action, Attack):
        _follow_up(scene, fighter, action, way.foe)


def _follow_up(scene: Scene, fighter: Fighter, first: Attack, foe: Fighter) -> None:
    """House: make the rest of several attacks without a step, at the same foe while it stands.

    Luck that was asked for, and a player's own dice, go on the first alone.
    """
    for key in equipment.further_attacks(fighter.sheet, first.weapon or ""):
        reach = max(scene.tables.weapons[key].reach, NEXT_TO)
        within = not foe.is_out and field.in_reach(scene, fighter, foe, reach)
        target = foe if within else legality.foe_at_hand(scene, fighter, reach)
        if target and (way := approach.plan(scene, fighter, target, "strike", reach)):
            blow = replace(first, weapon=key, dice=(), how=how.without_luck(first.how))
            scene.emit(events.TurnBegan())  # Each blow is told by itself.
            _land(scene, fighter, attacks.attempt(scene, fighter, blow, way.edge), way)


def _land(scene: Scene, fighter: Fighter, attack: attacks.Attempt, way: approach.Approach) -> None:
    if not approach.is_plain_duel(scene):
        fighter.last_target, fighter.facing = way.foe.id, way.foe.at
    if way.defender is not way.foe:
        field.step_in(scene, way.foe, fighter)
    attacks.resolve(scene, fighter, attack, way.defender)


def _move(scene: Scene, fighter: Fighter, move: Move) -> None:
    course, pace = targets.course_for(scene.fight, fighter, move), move.pace or "walk"
    gone = targets.follow(scene, fighter, course, feet_left(scene, fighter, pace), _ARMS_LENGTH, pace)
    fighter.moved += gone
    if not gone:
        scene.emit(events.Waited(who=fighter.id, doing="stay"))


def _draw(scene: Scene, fighter: Fighter, weapon: str | None) -> None:
    """House: changing weapons is free, but a shield is of no use while the new one takes both hands."""
    if weapon and weapon != fighter.sheet.held:
        fighter.sheet.held = weapon
        scene.emit(events.Drew(who=fighter.id, weapon=weapon))
