"""The round: each side rolls a d6, and then has its turn."""

from collections import Counter

from rules.fight import creatures
from rules.fight.conditions import DODGING, SURPRISED
from rules.fight.events import RoundBegan
from rules.osr import stats
from rules.osr.body.review import start_effects
from rules.osr.combat import guard, morale, oil
from rules.osr.conditions import BRACED, CHARGING, DISARMED, RELOADING, ROUTED
from rules.osr.events import Acted, ActionBegan, InitiativeRolled, TurnBegan
from rules.osr.state import Fighter, Scene, Turn

_UNTIL_THE_NEXT_TURN = (DODGING, RELOADING, BRACED, CHARGING)


def step(scene: Scene) -> None:
    """Take the next step of the round."""
    fight = scene.fight
    fight.acting, fight.prompts = None, {}
    guard.break_walls(scene)
    if fight.order is None:
        _open_round(scene)
    elif fight.order:
        _begin_turn(scene, fight.order.pop(0))
    else:
        creatures.end_round(scene)
        if scene.next_round():
            fight.order = None


def _open_round(scene: Scene) -> None:
    fight = scene.fight
    scene.emit(RoundBegan(round=fight.round))
    for fighter in fight.fighters.values():
        fighter.turn = Turn()
        start_effects(scene, fighter)
    fight.order = _roll_initiative(scene)
    oil.burn_on(scene)


def _roll_initiative(scene: Scene) -> list[str]:
    """Return the sides, highest first. Ties are rolled again."""
    standing = scene.fight.standing()
    sides = dict.fromkeys(fighter.side for fighter in standing)
    leaders = {side: _leader([f for f in standing if f.side == side]) for side in sides}
    rolls: dict[str, tuple[int, ...]] = {side: (scene.dice.face("initiative", 6),) for side in sides}
    # A side that is all in hiding takes no part in a tie, since the second roll would give it away.
    seen = [side for side in rolls if not leaders[side].hidden]
    while tied := [side for side in seen if Counter(map(rolls.get, seen))[rolls[side]] > 1]:
        for side in tied:
            rolls[side] += (scene.dice.face("initiative", 6),)
    order = sorted(rolls, key=rolls.__getitem__, reverse=True)
    for side in order:
        scene.emit(InitiativeRolled(who=leaders[side].id, side=side, faces=rolls[side]))
    return order


def _begin_turn(scene: Scene, side: str) -> None:
    members = [f for f in scene.fight.standing() if f.side == side and scene.fight.takes_turns(f)]
    if all(SURPRISED in fighter.conditions for fighter in members):
        return
    scene.fight.acting = side
    scene.emit(TurnBegan(who=_leader(members).id, side=side))
    for fighter in members:
        for name in _UNTIL_THE_NEXT_TURN:
            if name in fighter.conditions and fighter.conditions[name].until is None:
                scene.lift(fighter, name)
    morale.check_side(scene, side)
    for fighter in members:
        if ROUTED in fighter.conditions and not stats.is_helpless(scene, fighter):
            fighter.turn.done = True
            scene.emit(ActionBegan(who=fighter.id))
            morale.bolt(scene, fighter)
        elif DISARMED in fighter.conditions:
            scene.emit(ActionBegan(who=fighter.id))
            scene.emit(Acted(who=fighter.id, doing="retrieve"))
    scene.ask(
        fighter
        for fighter in members
        if not (fighter.is_out or fighter.turn.done or stats.is_idle(scene, fighter))
    )


def _leader(members: list[Fighter]) -> Fighter:
    """Return a member to stand for its side in an event: one that is in view, if any is."""
    return min(members, key=lambda member: member.hidden)
