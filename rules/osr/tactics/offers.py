"""The answers that a player can give with one tap."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.fight import field, turns
from rules.fight.intents import (
    Action,
    Aim,
    Attack,
    Breathe,
    Cast,
    Dodge,
    Flee,
    Goal,
    Guard,
    Move,
    OpenDoor,
    Pass,
    Reload,
    Stand,
    Yield,
)
from rules.fight.system import MORE, Offer
from rules.osr.combat import attacks, equipment, movement
from rules.osr.conditions import SHIELD_WALL
from rules.osr.magic import spells
from rules.osr.round import actions
from rules.osr.state import Fighter, Scene
from rules.osr.tactics import choice, stance
from rules.refusal import Refusal


def offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the legal answers, each attack with its odds."""

    def appraise(action: Action) -> tuple[Action, float | None]:
        checked = actions.plan(scene, fighter, action)
        return checked.action, checked.odds

    legal = turns.legal_offers(_candidates(scene, fighter), appraise)
    listed: list[Action | Yield] = []
    for offer in legal:
        # An attack has no odds if it cannot get there. One such is a way to close in; more are clutter.
        falls_short = isinstance(offer.intent, Attack) and offer.odds is None
        if offer.menu != MORE or not (falls_short or offer.intent in listed):
            listed.append(offer.intent)
            yield offer


def _candidates(scene: Scene, fighter: Fighter) -> Iterator[tuple[str, Action, str]]:
    foes, weapon = scene.fight.foes_of(fighter), scene.tables.weapons[equipment.held(fighter)]
    empty = choice.is_empty(scene, fighter) and actions.allows(scene, fighter, Reload())
    advice = choice.choose(scene, fighter)
    if isinstance(advice, Attack) and advice.target and stance.uses_the_ground(scene):
        attack = advice
    else:
        attack = Attack() if empty else _plain_attack(scene, fighter)
    yield "stand", Stand(), ""
    if key := _key_of_advice(scene, fighter, advice):
        yield (
            key,
            replace(advice, onward=True) if isinstance(advice, Move) and not advice.only else advice,
            "",
        )
    yield ("reload", Reload(), "") if empty else ("attack", attack, "")
    if not isinstance(advice, Breathe) and fighter.sheet.nature.breath.damage:
        yield "breathe", Breathe(), MORE
    if advice != Attack(how="set") and not movement.in_melee_with(scene, fighter):
        yield "set", Attack(how="set"), ""
    if "charge" not in (attack.how or ""):
        yield "charge", Attack(how="charge"), MORE
    yield "fan", Attack(how="fan"), ""
    yield "disarm", Attack(how="disarm"), ""
    if not empty:
        low = 2 * equipment.loaded(scene.tables, fighter.sheet, equipment.held(fighter)) < weapon.capacity
        yield "reload", Reload(), "" if low else MORE
    if len(foes) > 1:
        yield from ((f"attack:{foe.id}", _attack_on(scene, fighter, foe, attack), "target") for foe in foes)
        yield "fan-all", Attack(target=",".join(foe.id for foe in foes), how="fan"), "target"
    yield from ((f"cast:{key}", Cast(spell=key), "cast") for key in spells.known(scene.tables, fighter.sheet))
    for key in equipment.at_hand(fighter):
        if key != equipment.held(fighter):
            yield f"with:{key}", Attack(weapon=key), MORE
        if not scene.tables.weapons[key].shoots:
            yield f"throw:{key}", Attack(weapon=key, how="throw"), MORE
    yield from ((way, Attack(how=way), MORE) for way in ("bash", "club", "overbear"))
    if weapon.range:
        yield "aim", Aim(), MORE
    yield from _manoeuvres(fighter)
    yield from field.offers(scene, fighter, movement.feet_left(scene, fighter))


def _key_of_advice(scene: Scene, fighter: Fighter, advice: Action) -> str:
    """Return the key under which the best move goes ahead of the plain attack, or "" if it does not."""
    match advice:
        case Cast():
            return "spell"
        case Breathe():
            return "breathe"
        case Flee():
            return "flee"
        case Dodge():
            return "hold-wall" if advice.mode else "hold-ground"
        case Guard():
            return "stand-guard"
        case OpenDoor():
            return "open-way"
        case Move() if stance.uses_the_ground(scene) or not advice.only:
            return "advance" if advice.only else "take-place"
        case Attack(how="set"):
            return "set"
        case Move() if any(choice.has_spell_for(scene, fighter, foe) for foe in scene.fight.foes_of(fighter)):
            return "approach"
    return ""


def _manoeuvres(fighter: Fighter) -> Iterator[tuple[str, Action, str]]:
    yield "dodge", Dodge(), MORE
    if SHIELD_WALL not in fighter.conditions:
        yield "shield-wall", Dodge(mode="shield-wall"), MORE
    yield "close", Move.to(Goal(), pace="run", only=True), MORE
    yield "back-off", Move.to(Goal(away=True)), MORE
    yield ("just-move", Pass(), "") if fighter.turn.feet else ("pass", Pass(), MORE)
    yield "flee", Flee(), MORE


def _plain_attack(scene: Scene, fighter: Fighter) -> Attack:
    """Return an attack with the weapon in hand if that can do harm now, and else the best there is."""
    try:
        notes = attacks.plan(scene, fighter, Attack()).notes
    except Refusal:
        return choice.best_attack(scene, fighter) or Attack()
    if "too-far" in notes and actions.allows(scene, fighter, charge := Attack(how="charge")):
        return charge
    return (choice.best_attack(scene, fighter) if "harmless" in notes else None) or Attack()


def _attack_on(scene: Scene, fighter: Fighter, foe: Fighter, like: Attack) -> Attack:
    """Return an attack `like` the plain one on another foe, with a charge only where walking falls short."""
    attack = Attack(target=foe.id, weapon=like.weapon, how=None if like.how == "charge" else like.how)
    charge = replace(attack, how="charge")
    far = movement.gap_between(fighter, foe) > scene.tables.value.reach + movement.feet_left(scene, fighter)
    return charge if far and actions.allows(scene, fighter, charge) else attack
