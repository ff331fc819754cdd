"""What a creature fights with and in, and how heavy its armour is for it."""

from rules import names
from rules.third import stats
from rules.third.sheet import NO_ARMOUR, UNARMED, Sheet
from rules.third.tables import ArmourClass, Rated, Tables, names_of

SHIELD = "shield"


def class_of(rating: int, body: int, tables: Tables) -> ArmourClass | None:
    """Return the class of armour of this rating on this Body, or None if it is Unusable."""
    bearable = (row for row in tables.armour_classes.values() if 3 * rating <= row.thirds * body)
    return min(bearable, key=lambda row: row.thirds, default=None)


def worn(sheet: Sheet, tables: Tables) -> tuple[Rated, ArmourClass]:
    """Return the armour and its class. Armour that homebrew has made Unusable counts as taken off."""
    armour = tables.armour[sheet.armour]
    if weight := class_of(armour.rating, sheet.attributes.body, tables):
        return armour, weight
    return tables.armour[NO_ARMOUR], tables.armour_classes[NO_ARMOUR]


def protection(sheet: Sheet, tables: Tables) -> int:
    """Return the rating of all the creature's armour, worn or its own."""
    return worn(sheet, tables)[0].rating + stats.from_abilities(sheet, tables, "armour")


def why_unusable(sheet: Sheet, tables: Tables, key: str) -> str:
    """Say why the creature cannot wear an armour, or nothing if it can."""
    armour, body = tables.armour[key], sheet.attributes.body
    if class_of(armour.rating, body, tables):
        return ""
    return (
        f"{armour.name} {armour.rating} is Unusable with Body {body}: armour with a rating over "
        "Body cannot be worn. Choose lighter armour."
    )


def is_concealed(sheet: Sheet, tables: Tables) -> bool:
    return sheet.clothing in worn(sheet, tables)[1].concealed_by


def shield_in_use(sheet: Sheet, tables: Tables) -> Rated | None:
    held = tables.weapons.get(sheet.held)
    return None if held and held.two_handed else tables.shields.get(sheet.shield)


def own_weapons(sheet: Sheet, tables: Tables) -> list[str]:
    """List the weapons that the creature carries or was born with, but for any that the tables lack."""
    natural = [key for key in sheet.abilities if key in tables.weapons and tables.weapons[key].natural]
    return [key for key in sheet.weapons if key in tables.weapons] + natural


def weapons(sheet: Sheet, tables: Tables) -> list[str]:
    """List what the creature can attack with: what it carries, what it was born with, and any bare hands."""
    held = [sheet.held] if sheet.held in tables.weapons else []
    hands = [] if sheet.nature.beast and held else [UNARMED]
    return list(dict.fromkeys([*own_weapons(sheet, tables), *held, *hands]))


def further_attacks(sheet: Sheet, first: str) -> list[str]:
    """List the attacks that follow in the same action, if `first` is one of the creature's several."""
    rest = list(sheet.nature.attacks)
    if first not in rest:
        return []
    rest.remove(first)
    return rest


def weapon_rating(sheet: Sheet, tables: Tables, key: str) -> int:
    weapon = tables.weapons[key]
    return weapon.rating + (sheet.abilities.get(key, 0) if weapon.natural else 0)


def pick_weapon(sheet: Sheet, tables: Tables, typed: str | None) -> str:
    """Return the creature's weapon that `typed` means. By default that is the one in hand."""
    if typed is None:
        return sheet.held
    return names.pick(typed, names_of(tables.weapons, weapons(sheet, tables)), "weapon at hand")


def shooting_weapon(sheet: Sheet, tables: Tables) -> str | None:
    """Return a weapon to Shoot! with, the one in hand if that will do."""
    rows = ((key, tables.weapons[key]) for key in (sheet.held, *own_weapons(sheet, tables)))
    return next((key for key, row in rows if row.attack == "shoot" and not row.harmless), None)
