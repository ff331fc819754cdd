"""The answers that a player can give with one tap."""

from collections.abc import Iterator

from rules.intents import Action, Attack, Defend, Equip, Flee, Move, Observe, Pass, Rest, Stand, Yield
from rules.mml import movement, tactics
from rules.mml.declarations import checked, receipt
from rules.mml.sheet import UNARMED
from rules.mml.state import Fighter, Scene
from rules.refusal import Refusal
from rules.state import TURN
from rules.system import Offer


def offers(scene: Scene, fighter: Fighter) -> list[Offer]:
    """List the legal answers, each attack with its odds."""
    legal = []
    for key, action, menu in _candidates(scene, fighter):
        try:
            action = checked(scene, fighter, action)
        except Refusal:
            continue
        legal.append(Offer(key, action, menu, receipt(scene, fighter, action).odds))
    return [*legal, Offer("yield", Yield(), "more")]


def _candidates(scene: Scene, fighter: Fighter) -> Iterator[tuple[str, Action, str]]:
    fight, turn = scene.fight, fighter.turn
    foes, foe = fight.foes_of(fighter), fight.usual_foe(fighter)
    yield "attack", Attack(), ""
    yield "stand", Stand(), ""
    yield "defend", Defend(), ""
    if turn.course and turn.action is None:
        yield "just-move", Pass(), ""
    best = tactics.best_weapon(scene, fighter, foe) if foe and fighter.sheet.held == UNARMED else UNARMED
    for weapon in fighter.stats.weapons:
        yield f"equip:{weapon}", Equip(item=weapon), "" if weapon == best != UNARMED else "more"
    if len(foes) > 1:
        yield from ((f"attack:{other.id}", Attack(target=other.id), "target") for other in foes)
    fastest, _ = movement.speed_limit(fighter)
    if foe and not movement.in_reach(scene, fighter, foe):
        yield "close", Move(where=f"toward {foe.id}", pace=fastest, only=True), "more"
    yield "back-off", Move(where="away", pace=fastest, only=True), "more"
    if fight.prompts[fighter.id].kind == TURN:
        yield "observe", Observe(), "more"
        yield "rest", Rest(), "more"
    yield "pass", Pass(), "more"
    yield "flee", Flee(), "more"
