"""What a fighter carries: which weapons it may use and knows, and what there is to shoot."""

from collections.abc import Sequence

from rules import names
from rules.osr import stats
from rules.osr.sheet import UNARMED, Sheet
from rules.osr.state import Fighter
from rules.osr.tables import Shield, Tables, Weapon
from rules.refusal import Refusal

_NO_FIREARMS = {
    "never": "Like every {kind}, {name} will never use an item of technology.",
    "incomprehensible": "Like every {kind}, {name} finds firearms incomprehensible.",
    "trained": "Every {kind} needs training to use a firearm, and {name} is not “trained” in this one.",
}


def at_hand(fighter: Fighter) -> list[str]:
    """Return the weapons that have not been thrown, and fists, which a beast lacks."""
    weapons: Sequence[str] = fighter.sheet.weapons
    if fighter.thrown:
        weapons = [key for key in weapons if weapons.count(key) > fighter.thrown.count(key)]
    return list(dict.fromkeys(weapons if weapons and fighter.sheet.nature.beast else [*weapons, UNARMED]))


def carried(tables: Tables, sheet: Sheet) -> dict[str, str]:
    """Return the names of all that a sheet can attack with, by id."""
    keys = sheet.weapons if sheet.weapons and sheet.nature.beast else [*sheet.weapons, UNARMED]
    return {key: tables.weapons[key].name for key in keys}


def held(fighter: Fighter) -> str:
    """Return the weapon in hand: the one last drawn, or else the first on the sheet."""
    weapons = at_hand(fighter)
    return fighter.sheet.held if fighter.sheet.held in weapons else weapons[0]


def pick(tables: Tables, fighter: Fighter, typed: str | None) -> str:
    """Return the weapon at hand that `typed` names; by default, the one in hand."""
    if typed is None:
        return held(fighter)
    key = names.pick(typed, carried(tables, fighter.sheet), f"weapon of {fighter.name}’s")
    if key not in at_hand(fighter):
        raise Refusal(
            f"{fighter.name} has thrown that, and gets it back after the fight. Choose another weapon."
        )
    return key


def check_use(tables: Tables, fighter: Fighter, key: str) -> None:
    """Refuse a weapon that the fighter's class or strength forbids."""
    sheet, weapon = fighter.sheet, tables.weapons[key]
    kind = tables.classes[sheet.character_class]
    allowed = kind.firearms == "yes" or (kind.firearms == "trained" and key in sheet.trained)
    if weapon.use == "firearm" and not allowed:
        rule = _NO_FIREARMS[kind.firearms].format(name=fighter.name, kind=kind.name.lower())
        raise Refusal(f"{rule} Choose another weapon.")
    if sheet.abilities.strength < weapon.strength:
        raise Refusal(f"The {weapon.name.lower()} takes Strength {weapon.strength}. Choose another weapon.")


def is_familiar(tables: Tables, sheet: Sheet, key: str) -> bool:
    """Return whether the character knows a weapon. A butt goes with its gun."""
    known = tables.classes[sheet.character_class].familiar
    if tables.weapons[key].is_natural:
        return True
    if tables.weapons[key].use == "part" and key not in (*sheet.trained, *sheet.strange):
        guns = [gun for gun in sheet.weapons if gun != key == tables.weapons[gun].club]
        if guns:
            return any(is_familiar(tables, sheet, gun) for gun in guns)
    if "all" in known and not stats.level(tables, sheet):
        return True
    return key not in sheet.strange and ("all" in known or key in known or key in sheet.trained)


def shield_in_use(tables: Tables, fighter: Fighter) -> Shield | None:
    """Return the fighter's shield, unless both hands are on a weapon."""
    if fighter.sheet.shield and tables.weapons[held(fighter)].hands == 1:
        return tables.shields[fighter.sheet.shield]
    return None


def loaded(tables: Tables, sheet: Sheet, key: str) -> int:
    """Return the shots that are ready in all the weapons of one kind."""
    most = capacity(tables, sheet, key)
    return min(most, sheet.loaded.get(key, most))


def capacity(tables: Tables, sheet: Sheet, key: str) -> int:
    """Return the shots that the sheet's working weapons of one kind hold between them."""
    return tables.weapons[key].capacity * max(1, sheet.weapons.count(key) - sheet.broken.count(key))


def is_broken(sheet: Sheet, key: str) -> bool:
    """Return whether no gun of this kind is left that works."""
    return sheet.broken.count(key) >= max(1, sheet.weapons.count(key))


def spare(sheet: Sheet, weapon: Weapon) -> int | None:
    """Return how much of its ammunition is among the items, or None if the weapon needs none."""
    return sum(sheet.items[item] for item in stocks(sheet, weapon)) if weapon.ammunition else None


def draw_ammunition(sheet: Sheet, weapon: Weapon, wanted: int) -> int:
    """Take up to `wanted` of a weapon's ammunition from the items, and return how many there were."""
    if not weapon.ammunition:
        return wanted
    drawn = 0
    for item in stocks(sheet, weapon):
        taken = min(wanted - drawn, sheet.items[item])
        sheet.items[item] -= taken
        drawn += taken
    return drawn


def stocks(sheet: Sheet, weapon: Weapon) -> list[str]:
    """Return the names of the items that the weapon can shoot."""
    return [item for item in sheet.items if is_ammunition(item, weapon)]


def is_ammunition(item: str, weapon: Weapon) -> bool:
    # Items are named by whoever hands them out, so "Arrow" is as good as "arrows".
    wanted = weapon.ammunition.casefold().removesuffix("s")
    return bool(wanted) and " ".join(item.casefold().split()).removesuffix("s") == wanted
