"""What a blow that has landed comes to."""

import re

from rules.chance import Chance
from rules.osr import kit, stats
from rules.osr.blow import Blow
from rules.osr.events import DamageRolled
from rules.osr.sheet import Sheet
from rules.osr.state import Scene
from rules.osr.tables import Tables
from rules.rolls import Dice, Roll

HARMLESS = "0"
PLAIN_DICE = re.compile(r"(?:[1-9]\d?)?d[1-9]\d{0,2}(?:[+-]\d{1,3})?|\d{1,3}")
"""One kind of die with a bonus, or a number: all that field plate's rule for each d6 can be read from."""


def notation(scene: Scene, blow: Blow) -> str:
    """Return the dice that this weapon does, used this way, to this target."""
    tables, weapon, victim = scene.tables, blow.weapon, blow.target.sheet
    hard_hide = "blunted" in weapon.traits and victim.hide <= tables.value.hard_hide
    cases = (
        (weapon.vs_heavy, hard_hide or stats.in_heavy_armour(tables, victim)),
        (weapon.fan, "fan" in blow.ways),
        (weapon.set, "set" in blow.ways),
        (weapon.charge, is_charge(scene, blow)),
        (weapon.vs_large, victim.size == "large"),
    )
    return next((dice for dice, applies in cases if dice and applies), weapon.damage)


def is_charge(scene: Scene, blow: Blow) -> bool:
    """Return whether the blow comes at the end of a charge, whether or not it was called one."""
    return blow.run_up >= scene.tables.value.charge_distance


def bonus(tables: Tables, blow: Blow) -> dict[str, int]:
    """Return the ability modifier to damage, by its name. Bows and thrown weapons have none."""
    if "finesse" in blow.weapon.traits:
        return {"dexterity": stats.modifier(tables, blow.attacker.sheet, "dexterity")}
    return {} if blow.band else {"strength": stats.modifier(tables, blow.attacker.sheet, "strength")}


def soaked(tables: Tables, victim: Sheet, roll: Roll) -> int:
    """Return what field plate takes off a roll: a point from each d6, and nothing from other dice."""
    soak = tables.armour[victim.armour].soak
    return sum(min(soak, face) for face in roll.faces) if re.search(r"d6\b", roll.notation) else 0


def roll(scene: Scene, blow: Blow, dice: Dice, *, critical: bool = False) -> int:
    """Roll a blow's damage. The dice and their modifiers are doubled, then halved, and are at least 1."""
    tables, thrown = scene.tables, notation(scene, blow)
    if thrown == HARMLESS:
        return 0
    rolled = dice.roll("damage", thrown)
    soak = 0 if blow.weapon.use == "oil" else soaked(tables, blow.target.sheet, rolled)
    total = Chance.of(rolled.total, field_plate=-soak, **bonus(tables, blow))
    doubled = critical and "doubles" in blow.weapon.traits
    halved = not kit.is_familiar(tables, blow.attacker.sheet, blow.key)
    amount = max(1, total.total * (1 + doubled) // (1 + halved))
    scene.emit(
        DamageRolled(
            who=blow.attacker.id,
            target=blow.target.id,
            roll=rolled,
            sum=total,
            amount=amount,
            doubled=doubled,
            halved=halved,
        )
    )
    return amount
