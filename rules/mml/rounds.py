"""The round: fatigue, declarations, initiative, and then each action in order of its count."""

from msgspec.structs import replace

from rules.chance import Chance
from rules.events import RoundBegan
from rules.intents import Action, Attack, Defend, Equip, Flee, Move, Pass, Stand
from rules.mml import actions, body, fatigue
from rules.mml.declarations import change_action
from rules.mml.events import ActionCameUp, ActionLost, InitiativeRolled
from rules.mml.state import RETARGET, SECOND_ACTION, Fighter, Scene, Turn


def advance(scene: Scene) -> None:
    """Take the next step of the round."""
    fight = scene.fight
    if fight.phase == "between":
        fight.phase = "declaring"
        scene.ask(fighter for fighter in fight.standing() if not body.why_idle(scene, fighter))
    elif fight.phase == "declaring":
        fight.phase = "running"
        fight.prompts = {}
        _roll_initiative(scene)
    elif fighter := _next_up(scene):
        _come_up(scene, fighter)
    else:
        _end_round(scene)


def count_of(scene: Scene, fighter: Fighter) -> int:
    """Return the count at which the fighter's next action comes up. At 0 or less it never does."""
    turn = fighter.turn
    return turn.total - turn.actions_taken * scene.tables.value.second_action


def _roll_initiative(scene: Scene) -> None:
    fight = scene.fight
    scene.emit(RoundBegan(round=fight.round))
    totals = {f.id: body.initiative_total(f, scene.tables) for f in fight.standing() if f.turn.action}
    for key, total in totals.items():
        fighter = fight.fighters[key]
        roll = scene.dice.die("initiative", 10)
        chance = Chance.of(total, **body.initiative_modifiers(scene, fighter))
        fighter.turn.rolled, fighter.turn.total = total + roll.total, chance.total + roll.total
        scene.emit(InitiativeRolled(who=key, roll=roll, total=chance))
    # Ties go to the higher total on the sheet, then to whoever joined first.
    fight.queue = sorted(totals, key=lambda key: -totals[key])


def _next_up(scene: Scene) -> Fighter | None:
    fighters = scene.fight.fighters
    return max((fighters[key] for key in scene.fight.queue), key=lambda f: count_of(scene, f), default=None)


def _come_up(scene: Scene, fighter: Fighter) -> None:
    fight, turn = scene.fight, fighter.turn
    fight.prompts = {}
    count = count_of(scene, fighter)
    if fighter.is_out or body.why_idle(scene, fighter) or count <= 0:
        fight.queue.remove(fighter.id)
        if count <= 0 and not (turn.actions_taken or fighter.is_out):
            scene.emit(ActionLost(who=fighter.id, reason="too-slow"))
        return
    if "fumbled" in fighter.conditions:
        del fighter.conditions["fumbled"]
        scene.emit(ActionCameUp(who=fighter.id, count=count))
        scene.emit(ActionLost(who=fighter.id, reason="fumbled"))
        _spend_action(scene, fighter, turn.action)
    elif action := _action_now(scene, fighter):
        scene.emit(ActionCameUp(who=fighter.id, count=count))
        actions.perform(scene, fighter, action)
        _spend_action(scene, fighter, action)


def _spend_action(scene: Scene, fighter: Fighter, action: Action | None) -> None:
    turn = fighter.turn
    turn.actions_taken += 1
    turn.action, turn.last_action = None, action
    # There is never a third action, and observing or resting takes the whole round.
    if turn.actions_taken == 2 or turn.observing or turn.resting:
        scene.fight.queue.remove(fighter.id)


def _action_now(scene: Scene, fighter: Fighter) -> Action | None:
    """Return what the fighter does at this count, or None if it is being asked or has been put back."""
    turn, orders = fighter.turn, fighter.sheet.orders
    if turn.action is None:
        if fighter.is_bot_run or orders.get(SECOND_ACTION) == "ask":
            scene.ask([fighter], SECOND_ACTION)
            return None
        turn.action = Defend() if orders.get(SECOND_ACTION) == "defend" else second_action(scene, fighter)
    if not isinstance(turn.action, Attack) or not scene.fight.fighters[turn.action.target or ""].is_out:
        return turn.action
    foe = scene.fight.nearest_foe(fighter)
    if foe is None or orders.get(RETARGET) == "never":
        return Pass()
    if orders.get(RETARGET) == "ask" and not fighter.is_bot_run:
        turn.action = None
        scene.ask([fighter], RETARGET)
    else:
        turn.action, fighter.last_target = replace(turn.action, target=foe.id), foe.id
        change_action(scene, fighter)
    return None


def second_action(scene: Scene, fighter: Fighter) -> Action:
    """Return the natural sequel to a fighter's first action."""
    first, foe = fighter.turn.last_action, scene.fight.usual_foe(fighter)
    if isinstance(first, Move | Flee):
        return first
    if foe is None or not isinstance(first, Attack | Equip | Stand):
        return Pass()
    if isinstance(first, Attack):
        usable = first.weapon and body.can_wield(fighter, first.weapon, scene.tables)
        return replace(first, target=foe.id, weapon=first.weapon if usable else fighter.sheet.held, dice=())
    return Attack(target=foe.id, weapon=fighter.sheet.held)


def _end_round(scene: Scene) -> None:
    fight = scene.fight
    for fighter in fight.standing():
        if fighter.turn.observing:
            scene.afflict(fighter, "watchful", 1, delay=1)
    if not scene.next_round():
        return
    fight.phase = "between"
    for fighter in fight.fighters.values():
        turn, fighter.turn = fighter.turn, Turn()
        fighter.last_pace = turn.pace if turn.feet else ""
        if not fighter.gone and fighter.down in ("", "collapsed"):
            rested = turn.resting or bool(body.why_helpless(scene, fighter))
            fatigue.take_toll(scene, fighter, rested=rested)
        if not fighter.gone:
            body.reassess(scene, fighter)
