"""The figures by which a shopper chooses the arms of 3rd."""

from rules.tables.wares import Ware
from rules.third.tables import Tables


def figures_of(tables: Tables, ware: Ware) -> str:
    if ware.kind != "weapon":
        return f"rating {(tables.armour if ware.kind == 'armour' else tables.shields)[ware.key].rating}"
    weapon = tables.weapons[ware.key]
    reach = f", to {weapon.reach:g} ft" if weapon.attack == "shoot" else ""
    hands = ", two hands" if weapon.two_handed else ""
    return f"rating {weapon.rating}, {weapon.damage_type}{reach}{hands}"
