"""Take what a fighter declares, and write it down."""

from msgspec.structs import replace

from rules.fight.events import RoundBegan
from rules.fight.intents import Action, Aim, Attack, Dodge, Flee, Move, Observe, Pass, Rest
from rules.fight.state import TURN
from rules.fight.targets import course_for
from rules.mml.body import capacity
from rules.mml.combat import dodging, movement
from rules.mml.combat.missiles import POP_UP
from rules.mml.events import ActionChanged
from rules.mml.round import incoming, legality, receipts
from rules.mml.state import RETARGET, Fighter, Scene
from rules.mml.stats import PACES


def declare(scene: Scene, fighter: Fighter, action: Action) -> None:
    """Take an action: as a declaration, an answer in mid-round, a change of mind, or one for next round."""
    fight, turn = scene.fight, fighter.turn
    prompt = fight.prompts.get(fighter.id)
    changing = prompt is None and fighter.id in fight.queue and not turn.actions_taken
    if incoming.is_asked(scene, fighter):
        incoming.answer(scene, fighter, action)
    elif isinstance(action, Dodge):
        incoming.set_order(scene, fighter, action.mode)
    elif prompt is None and not changing:
        scene.keep(fighter, legality.resolved(scene, fighter, action))
    else:
        action = legality.checked(
            scene, fighter, action if scene.commanding else _redirected(scene, fighter, action)
        )
        _write_down(scene, fighter, action)
        if prompt:
            prompt.answered = turn.action is not None
            if prompt.answered and prompt.kind != TURN and scene.commanding:
                scene.emit(RoundBegan(round=fight.round, resumed=True))
        if changing or (prompt and prompt.answered and prompt.kind == RETARGET):
            change_action(scene, fighter)
        if scene.commanding:
            receipts.give(scene, fighter, action)


def change_action(scene: Scene, fighter: Fighter) -> None:
    """Move a fighter that has changed its declared action to later in the round."""
    fighter.turn.changes += 1
    scene.emit(ActionChanged(who=fighter.id, delay=-scene.tables.value.changed_action))
    capacity.reassess(scene, fighter)


def _redirected(scene: Scene, fighter: Fighter, kept: Action) -> Action:
    """Return a kept action as its standing order has it, if its target has fallen since."""
    if not isinstance(kept, legality.TARGETED) or not legality.has_lost_its_targets(scene, kept):
        return kept
    order, foe = fighter.sheet.orders.get(RETARGET), scene.fight.nearest_foe(fighter)
    if order == "never":
        return Pass()
    return kept if order == "ask" or foe is None else replace(kept, target=foe.id)


def _write_down(scene: Scene, fighter: Fighter, action: Action) -> None:
    turn, fighter.fleeing = fighter.turn, isinstance(action, Flee)
    if isinstance(action, Move):
        _write_move(scene, fighter, action)
    else:
        # Neither a pass, rest nor an aim goes with a move, nor anything with a run: the later word holds.
        still = (
            action == Pass()
            or isinstance(action, Rest)
            or (isinstance(action, Aim) and not movement.keeps_aim(scene, fighter, turn.pace))
        )
        if still or (isinstance(turn.action, Move) and not turn.feet):
            turn.course, turn.pace = None, turn.pace if turn.feet else ""
        turn.action = action
    if isinstance(action, legality.TARGETED) and (
        isinstance(action, Aim) or dodging.is_attack(scene, action)
    ):
        fighter.last_target = (action.target or "").partition(",")[0]
    whole_round = scene.fight.phase == "declaring"
    turn.observing = whole_round and isinstance(turn.action, Observe)
    turn.resting = whole_round and isinstance(turn.action, Rest)
    if whole_round:
        turn.popping_up = isinstance(turn.action, Attack) and turn.action.how == POP_UP


def _write_move(scene: Scene, fighter: Fighter, move: Move) -> None:
    turn, pace = fighter.turn, move.pace or "walk"
    # One who has jogged in this round is still jogging.
    turn.pace = max(pace, turn.pace, key=PACES.index) if turn.feet else pace
    turn.course = course_for(scene.fight, fighter, move)
    spoils_aim = isinstance(turn.action, Aim) and not movement.keeps_aim(scene, fighter, turn.pace)
    if move.only or turn.pace == "run" or spoils_aim or isinstance(turn.action, Move | Rest | Flee):
        turn.action = move
