"""Traps, falls and the like: what they come to, before each game applies that in its own way."""

from msgspec.structs import replace

from rules import dice, names
from rules.fight.events import HarmCame
from rules.fight.intents import Damage
from rules.fight.state import Fighter
from rules.fight.system import AnyScene, AnySystem
from rules.refusal import Refusal

MOST_DICE = 100
MOST_ROLLED = 10_000


def deal(system: AnySystem, scene: AnyScene, fighter: Fighter, damage: Damage) -> None:
    """Roll the dice, and hand the game a plain amount and the id of its type."""
    if not (damage.roll or damage.type):
        system.adjust(scene, fighter, damage)
        return
    types = system.suggest(scene.tables, fighter.sheet, "damage", "type")
    kind = names.pick(damage.type, types, "type of damage") if damage.type else None
    roll = scene.dice.roll("damage", _checked(damage.roll)) if damage.roll else None
    if roll and abs(roll.total) > MOST_ROLLED:
        raise Refusal(f"A roll of damage can come to {MOST_ROLLED:,} at most. Use smaller dice.")
    amount = max(0, damage.amount + (roll.total if roll else 0))
    scene.emit(HarmCame(who=fighter.id, amount=amount, roll=roll, damage_type=types[kind] if kind else ""))
    if amount:
        system.adjust(scene, fighter, replace(damage, amount=amount, roll=None, type=kind))


def at_worst(damage: Damage) -> Damage:
    """Return `damage` as it would be with every die at its highest, and no help from armour."""
    highest = dice.evaluate(_checked(damage.roll), lambda sides: sides) if damage.roll else 0
    amount = damage.amount + min(MOST_ROLLED, max(0, highest))
    return replace(damage, amount=amount, roll=None, armour=False if damage.meets_armour else damage.armour)


def _checked(notation: str) -> str:
    if dice.parse(notation).dice > MOST_DICE:
        raise Refusal(f"A roll of damage can have {MOST_DICE} dice at most.")
    return notation
