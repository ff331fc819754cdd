"""The round: fatigue, declarations, initiative, and then each action in order of its count."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.chance import Chance
from rules.fight import creatures
from rules.fight.events import RoundBegan
from rules.fight.intents import Action, Aim, Attack, Cast, Defend, Pass
from rules.ground import distance
from rules.mml.body import capacity, fatigue, focus, lasting_spells
from rules.mml.combat import movement, styles, wrestling
from rules.mml.conditions import FUMBLED, WATCHFUL
from rules.mml.events import ActionCameUp, ActionLost, InitiativeRolled, StanceTaken
from rules.mml.round import actions, incoming, legality, morale
from rules.mml.round.declarations import change_action
from rules.mml.state import RETARGET, SECOND_ACTION, Fighter, Scene, Turn

PressOn = Callable[[Scene, Fighter], Action | None]
"""Chooses the second action of a player whose standing order is to carry on, or leaves it to them."""


def step(scene: Scene, press_on: PressOn) -> None:
    """Take the next step of the round."""
    fight = scene.fight
    if fight.phase == "between":
        _ask_everyone(scene)
    elif fight.phase == "declaring":
        fight.phase = "running"
        fight.prompts = {}
        _roll_initiative(scene)
    elif fight.incoming:
        incoming.advance(scene)
    elif fighter := _next_up(scene):
        _come_up(scene, fighter, press_on)
    else:
        _end_round(scene)
    wrestling.review(scene)


def count_of(scene: Scene, fighter: Fighter) -> int:
    """Return the count at which the fighter's next action comes up. At 0 or less it never does."""
    return fighter.turn.count(scene.tables.value.second_action)


def _ask_everyone(scene: Scene) -> None:
    """Ask for declarations. A spell under way goes on by itself, unless its caster says otherwise."""
    fight = scene.fight
    fight.phase = "declaring"
    scene.ask(fighter for fighter in fight.standing() if not capacity.why_idle(scene, fighter))
    for fighter in fight.awaited():
        if fighter.casting and not fighter.kept:
            fighter.turn.action = fighter.casting.cast
            fight.prompts[fighter.id].answered = True


def _initiative_total(scene: Scene, fighter: Fighter) -> int:
    """Return the sheet's total for what the fighter has declared. An aim leaves out the weapon's share."""
    action = fighter.turn.action
    if isinstance(action, Cast):
        return fighter.stats.casting_initiative
    total = capacity.initiative_total(fighter, scene.tables)
    return total - scene.tables.arms[fighter.sheet.held].initiative if isinstance(action, Aim) else total


def _roll_initiative(scene: Scene) -> None:
    fight = scene.fight
    scene.emit(RoundBegan(round=fight.round))
    totals = {f.id: _initiative_total(scene, f) for f in fight.standing() if f.turn.action}
    for key, total in totals.items():
        fighter = fight.fighters[key]
        roll = scene.dice.die("initiative", 10)
        chance = Chance.with_all(total, capacity.initiative_modifiers(scene, fighter))
        fighter.turn.rolled, fighter.turn.total = total + roll.total, chance.total + roll.total
        scene.emit(InitiativeRolled(who=key, roll=roll, total=chance))
        if isinstance(aim := fighter.turn.action, Aim):
            focus.begin_aim(scene, fighter, aim.target or "")
        elif (
            isinstance(blow := fighter.turn.action, Attack)
            and blow.how
            and styles.style_of(scene.tables, blow.how).stance
        ):
            fighter.turn.stance = blow.how
            scene.emit(StanceTaken(who=key, style=blow.how))
    # Ties go to the higher total on the sheet, then to whoever joined first.
    fight.queue = sorted(totals, key=lambda key: -totals[key])


def _next_up(scene: Scene) -> Fighter | None:
    """Return the first in the queue of those whose count is highest."""
    first, highest, gap = None, 0, scene.tables.value.second_action
    for key in scene.fight.queue:
        fighter = scene.fight.fighters[key]
        count = fighter.turn.count(gap)
        if first is None or count > highest:
            first, highest = fighter, count
    return first


def _come_up(scene: Scene, fighter: Fighter, press_on: PressOn) -> None:
    fight, turn = scene.fight, fighter.turn
    fight.prompts = {}
    count = count_of(scene, fighter)
    ridden = fighter.sheet.nature.bears_rider and not fight.takes_turns(fighter)
    if fighter.is_out or ridden or capacity.why_idle(scene, fighter) or count <= 0:
        fight.queue.remove(fighter.id)
        if count <= 0 and not (turn.actions_taken or fighter.is_out):
            scene.emit(ActionLost(who=fighter.id, reason="too-slow"))
        return
    if FUMBLED in fighter.conditions:
        fighter.shed(FUMBLED)
        scene.emit(ActionCameUp(who=fighter.id, count=count))
        scene.emit(ActionLost(who=fighter.id, reason="fumbled"))
        _spend_action(scene, fighter, turn.action)
    elif action := _action_now(scene, fighter, press_on):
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


def _action_now(scene: Scene, fighter: Fighter, press_on: PressOn) -> Action | None:
    """Return what the fighter does at this count, or None if it is being asked or has been put back."""
    turn, order = fighter.turn, fighter.sheet.orders.get(RETARGET)
    turn.action = action = turn.action or _second_action(scene, fighter, press_on)
    if action is None:
        scene.ask([fighter], SECOND_ACTION)
        return None
    if not isinstance(action, legality.TARGETED) or not legality.has_lost_its_targets(scene, action):
        return action
    foe = min(
        scene.fight.foes_of(fighter),
        key=lambda foe: (not movement.in_sight(scene, fighter.at, foe), distance(fighter.at, foe.at)),
        default=None,
    )
    if foe is None or order == "never":
        return Pass()
    if isinstance(action, Cast) if fighter.is_bot_run else order == "ask":
        turn.action = None
        scene.ask([fighter], RETARGET)
    else:
        turn.action, fighter.last_target = replace(action, target=foe.id), foe.id
        change_action(scene, fighter)
    return None


def _second_action(scene: Scene, fighter: Fighter, press_on: PressOn) -> Action | None:
    """Return the second action, or None if the fighter is to be asked for it."""
    order = fighter.sheet.orders.get(SECOND_ACTION)
    if fighter.casting:
        return fighter.casting.cast
    if fighter.is_bot_run or order == "ask":
        return None
    if order == "defend":
        return Defend()
    return press_on(scene, fighter) or (None if scene.fight.has_one_player else Pass())


def _end_round(scene: Scene) -> None:
    fight = scene.fight
    standing = fight.standing()
    for fighter in standing:
        if fighter.turn.observing:
            scene.afflict(fighter, WATCHFUL, 1, delay=1)
            fighter.observed = True
    creatures.end_round(scene)
    morale.check_sides(scene)
    left = fight.standing()
    if len(left) < len(standing) and len({fighter.side for fighter in left}) < 2:
        return
    if not scene.next_round():
        return
    fight.phase = "between"
    for fighter in fight.fighters.values():
        turn, fighter.turn = fighter.turn, Turn()
        fighter.last_pace = turn.pace if turn.feet else ""
        if fighter.aim and not fighter.aim.actions:
            fighter.aim = None
        if fighter.gone:
            continue
        lasting_spells.end_round(scene, fighter)
        if fighter.down in ("", "collapsed"):
            exerted = turn.exerted or fighter.last_pace in ("jog", "run")
            rested = turn.resting or bool(capacity.why_helpless(scene, fighter))
            fatigue.check_before_round(scene, fighter, rested=rested, exerted=exerted)
        capacity.reassess(scene, fighter)
