"""The figures by which a shopper chooses MML's arms."""

from bot.narration.text import signed
from rules.mml.tables import Missile, Tables
from rules.names import spoken
from rules.tables.wares import Ware


def figures_of(tables: Tables, ware: Ware) -> str:
    if ware.kind == "armour":
        armour = tables.armour[ware.key]
        return f"{spoken(armour.body)} on the body, {spoken(armour.legs)} on the legs"
    if ware.kind == "shield":
        shield = tables.shields[ware.key]
        return f"defence {signed(shield.defence)}, attack {signed(shield.attack)}"
    weapon = tables.arms[ware.key]
    if isinstance(weapon, Missile):
        return f"{weapon.damage[0]} {weapon.damage_type.title()}, to {weapon.ranges[-1]} ft"
    hands = ", two hands" if weapon.hands > 1 else ""
    skill = f"attack {weapon.attack}, defence {weapon.defence}"
    return f"{weapon.damage} {weapon.damage_type.title()}, {skill}{hands}"
