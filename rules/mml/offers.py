"""The answers that a player can give with one tap."""

from collections.abc import Iterator

from rules import turns
from rules.ground import distance
from rules.intents import (
    Action,
    Aim,
    Attack,
    Cast,
    Defend,
    Dodge,
    Equip,
    Flee,
    Move,
    Observe,
    Pass,
    Reload,
    Rest,
    Stand,
)
from rules.mml import appraisal, dodging, incoming, legality, movement, receipts, spell_checks, tactics
from rules.mml.missiles import POP_UP
from rules.mml.sheet import UNARMED
from rules.mml.spell_effects import blow_of
from rules.mml.state import Fighter, Scene
from rules.state import TURN
from rules.system import Offer

_SPELL_TARGETS = 3

Candidates = Iterator[tuple[str, Action, str]]


def offers(scene: Scene, fighter: Fighter) -> list[Offer]:
    """List the legal answers with their odds, beginning with what the bot would do."""
    if incoming.is_asked(scene, fighter):
        best = tactics.meet_shot(scene, fighter)
        modes = sorted(dodging.answers(scene, fighter), key=lambda mode: mode != best)
        answers = (
            Offer(mode, Dodge(mode=mode), "", incoming.receipt(scene, fighter, mode).odds) for mode in modes
        )
        return [*answers, turns.YIELD]

    def appraise(action: Action) -> tuple[Action, float | None]:
        action = legality.checked(scene, fighter, action)
        rolls = isinstance(action, Attack | Aim | Cast)
        return action, receipts.receipt(scene, fighter, action).odds if rolls else None

    legal = turns.legal_offers(_candidates(scene, fighter), appraise)
    if _is_plain_attack(legal[0], fighter):
        return legal
    advised, odds = appraise(tactics.advise(scene, fighter))
    same = next((offer for offer in legal if offer.intent == advised), None)
    if same and not same.menu:
        return [same, *(offer for offer in legal if offer is not same)]
    return [Offer(f"advised:{same.key if same else _seat(scene, fighter)}"[:50], advised, "", odds), *legal]


def _is_plain_attack(offer: Offer, fighter: Fighter) -> bool:
    """Return whether the first offer is a swordsman's blow, which needs no better advice."""
    sheet = fighter.sheet
    ready = sheet.held != UNARMED and "prone" not in fighter.conditions
    return offer.key == "attack" and ready and not (sheet.spells or sheet.ammunition)


def _seat(scene: Scene, fighter: Fighter) -> int:
    return list(scene.fight.fighters).index(fighter.id)


def _candidates(scene: Scene, fighter: Fighter) -> Candidates:
    fight, turn = scene.fight, fighter.turn
    foes = fight.foes_of(fighter)
    aloof = fighter.sheet.spells and not any(movement.in_reach(scene, fighter, foe) for foe in foes)
    yield "attack", Attack(), "more" if aloof and not fighter.npc else ""
    if fighter.sheet.held in scene.tables.missiles:
        yield "aim", Aim(), ""
        yield "reload", Reload(), ""
        yield POP_UP, Attack(how=POP_UP), "more"
    if "prone" in fighter.conditions:
        yield "stand-up", Stand(), ""
    if turn.course and turn.action is None:
        yield "just-move", Pass(), ""
    if len(foes) > 1:
        yield from ((f"attack:{other.id}", Attack(target=other.id), "target") for other in foes)
    if fighter.sheet.spells:
        yield from _spells(scene, fighter, foes)
    yield from (
        (f"equip:{weapon}"[:42], Equip(item=weapon), "more")
        for weapon in fighter.stats.weapons
        if weapon != fighter.sheet.held
    )
    yield from _moves(scene, fighter)
    if fight.prompts[fighter.id].kind == TURN:
        yield "observe", Observe(), "more"
        yield "rest", Rest(), "more"
    else:
        yield "defend", Defend(), ""
    yield "pass", Pass(), "more"
    yield "flee", Flee(), "more"


def _moves(scene: Scene, fighter: Fighter) -> Candidates:
    foe, (fastest, _) = scene.fight.usual_foe(fighter), movement.speed_limit(scene, fighter)
    if foe and not movement.in_reach(scene, fighter, foe):
        yield "close", Move(where=f"toward {foe.id}", pace=fastest, only=True), "more"
        if not fighter.turn.course:
            yield "step-in", Move(where=f"toward {foe.id}"), "more"
    yield "back-off", Move(where="away", pace=fastest, only=True), "more"
    if not fighter.turn.course:
        yield "step-back", Move(where="away"), "more"


def _spells(scene: Scene, caster: Fighter, foes: list[Fighter]) -> Candidates:
    def nearest(fighters: list[Fighter]) -> list[Fighter]:
        return sorted(fighters, key=lambda other: distance(caster.at, other.at))[:_SPELL_TARGETS]

    fight = scene.fight
    friends = [f for f in fight.fighters.values() if f.side == caster.side and not (f.gone or f.hidden)]
    targets = {"foe": nearest(foes), "friend": nearest(friends), "anyone": nearest(friends) + nearest(foes)}
    for key in caster.sheet.spells:
        spell, stem = scene.tables.spells[key], f"cast:{key[:28]}"
        if spell.target not in targets:
            yield stem, Cast(spell=key), "cast"
        for target in targets.get(spell.target, ()):
            at = f"{stem}:{_seat(scene, target)}"
            yield at, Cast(spell=key, target=target.id), "cast"
            if spell.placed:
                spot = appraisal.softest_spot(scene, target, blow_of(spell))
                yield f"{at}:spot", Cast(spell=key, target=target.id, how=spot), "cast"
        if len(caught := spell_checks.cluster(caster, spell, targets.get(spell.target, []))) > 1:
            yield f"{stem}:all", Cast(spell=key, target=",".join(other.id for other in caught)), "cast"
