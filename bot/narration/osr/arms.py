"""The figures by which a shopper chooses old-school arms."""

from rules.osr.combat.damage import HARMLESS
from rules.osr.tables import Tables
from rules.tables.wares import Ware


def figures_of(tables: Tables, ware: Ware) -> str:
    if ware.kind == "armour":
        armour = tables.armour[ware.key]
        return f"AC {armour.armour_class}, move {armour.move}"
    if ware.kind == "shield":
        shield = tables.shields[ware.key]
        return f"AC {shield.bonus} better, blocks {shield.block} in 6"
    weapon = tables.weapons[ware.key]
    notes = ["no damage" if weapon.damage == HARMLESS else f"{weapon.damage} damage"]
    if reach := tables.ranges.get(weapon.range):
        notes.append(f"to {reach.long} ft")
    if weapon.hands > 1:
        notes.append("two hands")
    return ", ".join(notes)
