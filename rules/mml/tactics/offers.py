"""The answers that a player can give with one tap."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from rules.fight import field, turns
from rules.fight.conditions import PRONE
from rules.fight.intents import (
    Action,
    Aim,
    Attack,
    Breathe,
    Cast,
    Defend,
    Dodge,
    Equip,
    Flee,
    Goal,
    Move,
    Observe,
    Pass,
    Reload,
    Rest,
    Stand,
)
from rules.fight.state import TURN
from rules.fight.system import MORE, Offer
from rules.ground import distance
from rules.mml.body import capacity
from rules.mml.combat import creatures, dodging, movement, styles, wrestling
from rules.mml.combat.missiles import POP_UP
from rules.mml.magic import materials, spell_checks
from rules.mml.magic.spell_effects import blow_of
from rules.mml.round import incoming, legality, receipts
from rules.mml.sheet import UNARMED
from rules.mml.state import Fighter, Scene
from rules.mml.tactics import appraisal, choice, ground, style
from rules.refusal import Refusal

STYLE = "style"
_SPELL_TARGETS = 4
_HOPELESS = 0.05

Candidates = Iterator[tuple[str, Action, str]]


def offers(scene: Scene, fighter: Fighter, *, brief: bool = False) -> Iterator[Offer]:
    """Return the legal answers with their odds, beginning with what the bot would do.

    If `brief`, those in a menu come without odds.
    """
    if incoming.is_asked(scene, fighter):
        best = choice.meet_shot(scene, fighter)
        modes = sorted(dodging.answers(scene, fighter), key=lambda mode: mode != best)
        answers = (
            Offer(mode, Dodge(mode=mode), "", incoming.receipt(scene, fighter, mode).odds) for mode in modes
        )
        return chain(answers, [turns.YIELD])
    return (
        offer if brief and offer.menu else _with_odds(scene, fighter, offer)
        for offer in _best_first(scene, fighter)
    )


def _with_odds(scene: Scene, fighter: Fighter, offer: Offer) -> Offer:
    if not isinstance(offer.intent, Attack | Aim | Cast):
        return offer
    return Offer(offer.key, offer.intent, offer.menu, receipts.receipt(scene, fighter, offer.intent).odds)


def _best_first(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Return the legal answers to a turn, without their odds."""

    def appraise(action: Action) -> tuple[Action, None]:
        return legality.checked(scene, fighter, action), None

    rest = turns.legal_offers(_candidates(scene, fighter), appraise)
    first = next(rest)
    if first.key == "flee":
        return chain([first], rest)
    if _is_plain_attack(first, fighter) and not ground.matters(scene) and isinstance(first.intent, Attack):
        advised = style.styled(scene, fighter, first.intent)
    else:
        advised = legality.checked(scene, fighter, choice.advise(scene, fighter))
    if _is_a_blind_swing(scene, fighter, advised):
        away, *_ = turns.legal_offers([("flee", Flee(), "")], appraise)
        if away.key == "flee":
            return chain([away, first], (offer for offer in rest if offer.key != "flee"))
    if advised is first.intent:
        return chain([first], rest)
    if (first.key, first.menu, first.intent) == ("attack", "", advised):
        return chain([first], rest)
    legal = [first, *rest]
    if isinstance(advised, Cast) and dodging.is_attack(scene, advised):
        legal[-1:] = turns.legal_offers(_at_other_foes(scene, fighter, advised), appraise)
        legal.sort(key=lambda offer: offer.menu == MORE)
    same = next((offer for offer in legal if offer.intent == advised), None)
    if same and not same.menu:
        return chain([same], (offer for offer in legal if offer is not same))
    if same and same.menu == MORE:
        # More also lists the offers outside any menu, so this one would be there twice.
        return chain([same._replace(menu="")], (offer for offer in legal if offer is not same))
    key = f"advised:{same.key if same else _seat(scene, fighter)}"[:50]
    return chain([Offer(key, advised)], legal)


def _is_plain_attack(offer: Offer, fighter: Fighter) -> bool:
    """Return whether the first offer is a swordsman's blow, which needs no better advice."""
    sheet = fighter.sheet
    ready = sheet.held != UNARMED and PRONE not in fighter.conditions and not wrestling.is_held(fighter)
    return (
        offer.key == "attack"
        and ready
        and not (sheet.spells or sheet.ammunition or sheet.nature.breath.damage)
    )


def _is_a_blind_swing(scene: Scene, fighter: Fighter, action: Action) -> bool:
    """Return whether an action is an attack that blindness makes hopeless."""
    if not (isinstance(action, Attack) and capacity.effect(scene, fighter, "sightless")):
        return False
    return (receipts.receipt(scene, fighter, action).odds or 0) < _HOPELESS


def _seat(scene: Scene, fighter: Fighter) -> int:
    return list(scene.fight.fighters).index(fighter.id)


def _candidates(scene: Scene, fighter: Fighter) -> Candidates:
    fight, turn = scene.fight, fighter.turn
    foes = fight.foes_of(fighter)
    engaged = fighter.sheet.held in scene.tables.missiles or any(
        movement.in_reach(scene, fighter, foe) for foe in foes
    )
    aloof = fighter.sheet.spells and not engaged
    if fighter.fleeing:
        yield "flee", Flee(), ""
    yield "attack", Attack(), MORE if aloof and not fighter.npc else ""
    if fighter.sheet.nature.breath.damage:
        yield "breathe", Breathe(), ""
    if wrestling.is_held(fighter):
        yield styles.BREAK_FREE, Attack(how=styles.BREAK_FREE), ""
    if fighter.sheet.held in scene.tables.missiles:
        yield "aim", Aim(), ""
        yield "reload", Reload(), ""
        yield POP_UP, Attack(how=POP_UP), MORE
    if PRONE in fighter.conditions:
        yield "stand-up", Stand(), ""
    if turn.action is None and (walk := movement.move_alone(fighter)):
        yield "just-move", walk, ""
    if len(foes) > 1 and not aloof:
        yield from ((f"attack:{other.id}", Attack(target=other.id), "target") for other in foes)
    if engaged and fighter.sheet.held in scene.tables.weapons and not turn.stance:
        yield from ((f"style:{key}"[:42], Attack(how=key), STYLE) for key in scene.tables.styles)
    if fighter.sheet.spells:
        yield from _spells(scene, fighter, foes)
    together = creatures.routine(scene, fighter, fighter.sheet.held)
    yield from (
        (f"equip:{weapon}"[:42], Equip(item=weapon), MORE)
        for weapon in fighter.stats.weapons
        if weapon != fighter.sheet.held and weapon not in together
    )
    yield from _moves(scene, fighter)
    yield from field.offers(scene, fighter, movement.feet_to_spare(scene, fighter))
    if fight.prompts[fighter.id].kind == TURN:
        yield "observe", Observe(), MORE
        yield "rest", Rest(), MORE
    else:
        yield "defend", Defend(), ""
    yield "pass", Pass(), MORE
    if not fighter.fleeing:
        yield "flee", Flee(), MORE


def _moves(scene: Scene, fighter: Fighter) -> Candidates:
    foe, (fastest, _) = scene.fight.usual_foe(fighter), movement.speed_limit(scene, fighter)
    if foe and not movement.in_reach(scene, fighter, foe):
        yield "close", Move.to(Goal(foe.id), pace=fastest, only=True), MORE
        if not fighter.turn.course:
            yield "step-in", Move.to(Goal(foe.id)), MORE
    yield "back-off", Move.to(Goal(away=True), pace=fastest, only=True), MORE
    if not fighter.turn.course:
        yield "step-back", Move.to(Goal(away=True)), MORE


def _spells(scene: Scene, caster: Fighter, foes: list[Fighter]) -> Candidates:
    """Yield each spell once, at the target that it is worth most on, so that the menu fits a phone."""
    fight = scene.fight
    friends = [f for f in fight.fighters.values() if f.side == caster.side and not (f.gone or f.hidden)]
    groups = {"foe": foes, "friend": friends, "anyone": friends + foes}
    for key in caster.sheet.spells:
        spell, stem = scene.tables.spells[key], f"cast:{key[:28]}"
        cast = materials.making_do(scene.tables, caster.sheet, key)
        if spell.target not in groups:
            yield stem, cast, "cast"
        elif ranked := _by_worth(scene, caster, cast, groups[spell.target]):
            caught = ",".join(other.id for other in spell_checks.cluster(caster, spell, ranked))
            yield stem, replace(cast, target=caught), "cast"
            if spell.placed:
                spot = appraisal.softest_spot(scene, ranked[0], blow_of(spell))
                yield f"{stem}:spot", Cast(spell=key, target=caught, how=spot), "cast"


def _by_worth(scene: Scene, caster: Fighter, cast: Cast, group: list[Fighter]) -> list[Fighter]:
    """Return the nearest of a group that a spell can be cast on, with its best target first."""
    start, possible = movement.after_moving(scene, caster), []
    for other in _nearest(caster, group):
        with suppress(Refusal):
            spell_checks.checked(scene, caster, replace(cast, target=other.id), start)
            possible.append(other)
    return sorted(possible, key=lambda other: -appraisal.spell_worth(scene, caster, cast.spell, other))


def _at_other_foes(scene: Scene, caster: Fighter, cast: Cast) -> Candidates:
    for foe in _nearest(caster, scene.fight.foes_of(caster)):
        if foe.id not in (cast.target or "").split(","):
            yield f"cast-at:{_seat(scene, foe)}", replace(cast, target=foe.id), "target"


def _nearest(fighter: Fighter, group: list[Fighter]) -> list[Fighter]:
    return sorted(group, key=lambda other: distance(fighter.at, other.at))[:_SPELL_TARGETS]
