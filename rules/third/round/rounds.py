"""Whose turn it is: one Mind Roll! each at the start, and then highest first, round after round."""

from rules.fight import creatures, turns
from rules.fight.conditions import BURNT
from rules.fight.events import Joined, RoundBegan
from rules.fight.state import LEFT, REMOVED
from rules.third import events, roll, stats
from rules.third.body import conditions, health
from rules.third.combat import action_ratings
from rules.third.round import morale
from rules.third.state import DODGING, Fight, Fighter, Scene


def step(scene: Scene) -> None:
    """Give the next fighter its turn, or begin the next round if all have had theirs."""
    fight = scene.fight
    if not fight.order:
        scene.emit(RoundBegan(round=fight.round))
        _enter(scene, fight.standing())
    rest = fight.order[fight.order.index(fight.turn) + 1 :] if fight.turn else fight.order
    if fighter := next((fight.fighters[key] for key in rest if has_turns(fight, key)), None):
        _begin_turn(scene, fighter)
    elif not _wind_up(scene) and scene.next_round():
        fight.turn = ""
        scene.emit(RoundBegan(round=fight.round))


def has_turns(fight: Fight, key: str) -> bool:
    """Return whether one who has a place in the order is given a turn there."""
    fighter = fight.fighters[key]
    return not fighter.is_out and fight.takes_turns(fighter)


def _wind_up(scene: Scene) -> bool:
    """Let poison and the like work, once a round. Return whether anything did, which may end the fight."""
    fight, told = scene.fight, len(scene.events)
    if fight.wound_up != fight.round:
        creatures.end_round(scene)
    if len(scene.events) == told:
        return False
    fight.wound_up, fight.turn = fight.round, fight.order[-1]
    return True


def review(scene: Scene, fighter: Fighter) -> None:
    """Put a new fighter into the turn order, and end the turn of one who is out or Inactive."""
    fight = scene.fight
    if fight.order and fighter.id not in fight.order and not fighter.is_out:
        _enter(scene, [fighter])
    if fighter.id in fight.prompts and (fighter.is_out or conditions.is_inactive(scene, fighter)):
        turns.end_turn(scene, fighter)


def take_back(scene: Scene, fighter: Fighter) -> None:
    """Give one who has just joined again the conditions, the ground and the place in the order that it left.

    So leaving sheds nothing, and brings no second turn in a round.
    """
    fight = scene.fight
    if not any(isinstance(event, Joined) and event.who == fighter.id for event in scene.events):
        return
    former = next((other for other in reversed(fight.fighters.values()) if _was(other, fighter)), None)
    if former is None:
        return
    fighter.conditions.update(former.fleeting_conditions | fighter.conditions)
    fighter.ailments, fighter.breath_at, former.ailments = former.ailments, former.breath_at, {}
    former.conditions.clear()
    if former.side == fighter.side:
        fighter.at, fighter.last_target, fighter.fleeing = former.at, former.last_target, former.fleeing
    if former.id in fight.order:
        fighter.place = former.place
        fight.order[fight.order.index(former.id)] = fighter.id
    if fight.turn == former.id:
        fight.turn = fighter.id


def _was(former: Fighter, fighter: Fighter) -> bool:
    if fighter.character is not None and former.character == fighter.character:
        return former.gone in (LEFT, REMOVED)
    namesakes = (former.owner, former.name) == (fighter.owner, fighter.name)
    return former.gone == LEFT and fighter.owner is not None and namesakes


def _enter(scene: Scene, newcomers: list[Fighter]) -> None:
    """Roll for places. One whose place this round has already passed waits for the next."""
    fight, late, throws = scene.fight, bool(scene.fight.order), {}
    for fighter in newcomers:
        action = action_ratings.action(scene, fighter, "order", "mind")
        throws[fighter.id] = roll.throw(scene.tables.value, scene.dice, "order", action)
        fighter.place = throws[fighter.id].result
    for fighter in sorted(newcomers, key=_precedence, reverse=True):
        slower = (
            n for n, key in enumerate(fight.order) if _precedence(fight.fighters[key]) < _precedence(fighter)
        )
        fight.order.insert(next(slower, len(fight.order)), fighter.id)
        scene.emit(events.OrderRolled(who=fighter.id, throw=throws[fighter.id], late=late))


def _precedence(fighter: Fighter) -> tuple[int, int]:
    """A tie goes to the higher Mind, and then to whoever joined first."""
    return fighter.place, fighter.sheet.attributes.mind


def _begin_turn(scene: Scene, fighter: Fighter) -> None:
    scene.fight.turn = fighter.id
    fighter.moved, fighter.braced = 0, False
    scene.lift(fighter, DODGING)
    scene.emit(events.TurnBegan(who=fighter.id))
    mending = fighter.sheet.hits and BURNT not in fighter.conditions
    if mending and (healing := stats.from_abilities(fighter.sheet, scene.tables, "healing")):
        health.heal(scene, fighter, healing, regenerated=True)
    morale.check(scene, fighter.side)
    if conditions.is_inactive(scene, fighter):
        scene.emit(events.Waited(who=fighter.id, doing="inactive"))
    else:
        scene.ask([fighter])
