"""Missiles and spells in the air. The round stops here for whoever asked to be asked."""

from rules import names
from rules.fight.events import Declared, OrderSet, RoundBegan
from rules.fight.intents import Action, Dodge, Pass, Stand
from rules.mml.combat import blow, dodging, melee
from rules.mml.combat.dodging import ANSWERS, ORDERS, STAND
from rules.mml.events import Waited
from rules.mml.magic import spell_effects
from rules.mml.state import DODGE, Fighter, Incoming, Scene
from rules.refusal import Refusal

_HOPELESS = 0.01
"""A dodge this unlikely trips as often as it works, and is not worth a question."""


def advance(scene: Scene) -> None:
    """Ask the target of the first shot what it does, or else settle that shot."""
    fight, shot = scene.fight, scene.fight.incoming[0]
    target = fight.fighters[shot.target]
    fight.prompts = {}
    if not target.is_out:
        possible = dodging.answers(scene, target)
        if not shot.answer and len(possible) > 1:
            order = target.sheet.orders.get(DODGE, "auto")
            if order == "auto" and dodging.odds_against(scene, shot, possible[0]) <= _HOPELESS:
                shot.answer = STAND
            elif order == "ask" or (order == "auto" and (target.is_bot_run or fight.has_one_player)):
                scene.ask([target], DODGE)
                return
            else:
                shot.answer = dodging.by_order(scene, target, order)
        if shot.answer == STAND or shot.answer not in possible or not dodging.evade(scene, shot):
            _land(scene, target, shot)
    del fight.incoming[0]


def is_asked(scene: Scene, fighter: Fighter) -> bool:
    prompt = scene.fight.prompts.get(fighter.id)
    return prompt is not None and prompt.kind == DODGE


def answer(scene: Scene, fighter: Fighter, action: Action) -> None:
    """Apply a target's answer to a shot. An answer that sets a standing order covers this shot too."""
    fight, shot, possible = scene.fight, scene.fight.incoming[0], dodging.answers(scene, fighter)
    if not isinstance(action, Dodge | Stand | Pass):
        raise Refusal(f"{fighter.name} is about to be hit. First answer with /dodge, or /dodge mode:stand.")
    mode = _mode(action.mode or possible[0]) if isinstance(action, Dodge) else STAND
    if mode in ORDERS:
        set_order(scene, fighter, mode)
        if mode == "ask":
            return
        mode = dodging.by_order(scene, fighter, mode)
    elif mode not in possible:
        cause = "That takes a shield, and no aim or spell under way. " if mode == dodging.DUCK else ""
        raise Refusal(f"{fighter.name} cannot {mode} now. {cause}Choose {names.listed(possible, 'or')}.")
    shot.answer, fight.prompts[fighter.id].answered = mode, True
    if scene.commanding:
        scene.emit(RoundBegan(round=fight.round, resumed=True))
        scene.confide(receipt(scene, fighter, mode))
        if mode == STAND:
            scene.emit(Waited(who=fighter.id, doing="brace"))


def receipt(scene: Scene, fighter: Fighter, mode: str) -> Declared:
    declared = Declared(who=fighter.id, action=Dodge(mode=mode), goal="avoid it")
    if mode != STAND:
        shot = scene.fight.incoming[0]
        declared.chance = dodging.chance_against(scene, shot, mode)
        declared.odds = dodging.odds_against(scene, shot, mode)
    return declared


def set_order(scene: Scene, fighter: Fighter, typed: str | None) -> None:
    """Set the standing order, as /dodge does when there is no shot to answer."""
    if not typed:
        raise Refusal(
            f"Nothing is flying at {fighter.name}, and nothing was changed. For later shots, "
            f"give /dodge a mode: {names.listed(ORDERS, 'or')}."
        )
    order = _mode(typed)
    if order not in ORDERS:
        raise Refusal(
            f"Nothing is flying at {fighter.name}. For later shots, choose always, never, ask or free."
        )
    fighter.sheet.orders[DODGE] = order
    scene.confide(OrderSet(who=fighter.id, order=DODGE, value=order))


def _mode(typed: str) -> str:
    return names.pick_word(typed, (*ANSWERS, *ORDERS), "way to dodge")


def _land(scene: Scene, target: Fighter, shot: Incoming) -> None:
    if shot.spell:
        spell_effects.take_hold(scene, shot)
    else:
        hit = blow.Blow(shot.damage, scene.tables.missiles[shot.weapon].damage_type, critical=shot.critical)
        melee.land(
            scene, scene.fight.fighters[shot.attacker], shot.weapon, target, scene.dice.led_by(shot.dice), hit
        )
