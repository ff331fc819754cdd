"""Carry out a declared action when its count comes up."""

from rules.ground import distance
from rules.intents import Action, Attack, Defend, Equip, Flee, Move, Stand
from rules.mml import body, melee, movement
from rules.mml.checks import check
from rules.mml.events import ActionLost, Equipped, Waited
from rules.mml.state import Fighter, Scene
from rules.targets import Course


def perform(scene: Scene, fighter: Fighter, action: Action) -> None:
    """Move, then act."""
    turn = fighter.turn
    if isinstance(action, Flee):
        _flee(scene, fighter)
        return
    if turn.course:
        movement.move(scene, fighter, turn.course, turn.pace or "walk")
    elif isinstance(action, Attack):
        _close(scene, fighter, scene.fight.fighters[action.target or ""])
    match action:
        case Attack():
            _attack(scene, fighter, action)
        case Equip(item=str(weapon)):
            _equip(scene, fighter, weapon)
        case Stand():
            _stand(scene, fighter)
        case Defend():
            turn.defences = max(0, turn.defences - 1)
            scene.emit(Waited(who=fighter.id, doing="defend"))
        case Move() if turn.feet:
            pass
        case _:
            doing = "rest" if turn.resting else "observe" if turn.observing else "pass"
            scene.emit(Waited(who=fighter.id, doing=doing))


def _close(scene: Scene, fighter: Fighter, target: Fighter) -> None:
    if not movement.in_reach(scene, fighter, target):
        movement.move(scene, fighter, Course(target.id), movement.closing_pace(scene, fighter, target))


def _attack(scene: Scene, fighter: Fighter, attack: Attack) -> None:
    target = scene.fight.fighters[attack.target or ""]
    if attack.weapon and attack.weapon != fighter.sheet.held:
        _equip(scene, fighter, attack.weapon)
    elif not movement.in_reach(scene, fighter, target):
        scene.emit(ActionLost(who=fighter.id, target=target.id, reason="out-of-reach"))
    elif _keeps_footing(scene, fighter):
        melee.strike(scene, fighter, target, attack)


def _equip(scene: Scene, fighter: Fighter, weapon: str) -> None:
    if weapon not in fighter.stats.weapons or not body.can_wield(fighter, weapon, scene.tables):
        scene.emit(ActionLost(who=fighter.id, reason="cannot-wield"))
    elif _keeps_footing(scene, fighter):
        fighter.sheet.held = weapon
        scene.emit(Equipped(who=fighter.id, weapon=weapon))


def _stand(scene: Scene, fighter: Fighter) -> None:
    if any(part in body.LEGS for part in body.disabled_parts(fighter)):
        scene.emit(ActionLost(who=fighter.id, reason="cannot-stand"))
    else:
        fighter.conditions.pop("prone", None)
        scene.emit(Waited(who=fighter.id, doing="stand"))


def _flee(scene: Scene, fighter: Fighter) -> None:
    if threat := scene.fight.nearest_foe(fighter):
        movement.move(scene, fighter, Course(threat.id, away=True), "run")
    if all(
        distance(fighter.at, foe.at) >= scene.tables.value.escape_distance
        for foe in scene.fight.foes_of(fighter)
    ):
        scene.withdraw(fighter, "fled")


def _keeps_footing(scene: Scene, fighter: Fighter) -> bool:
    """Return whether the fighter's pace lets it act, rolling Coordination at a crawl or a jog."""
    if fighter.turn.pace in movement.UNSTEADY and not check(scene, fighter, "coordination", "act-moving"):
        scene.emit(ActionLost(who=fighter.id, reason="off-stride"))
        return False
    return True
