"""The ratings that follow from a sheet. Each rounds down, and none goes below 0."""

from msgspec.structs import replace

from rules.fight.state import DEAD
from rules.third.sheet import Sheet
from rules.third.tables import Effect, Tables


def attribute(sheet: Sheet, tables: Tables, name: str) -> int:
    written: int = getattr(sheet.attributes, name)
    given_up = tables.value.supernatural_spirit * len(sheet.supernatural) if name == "spirit" else 0
    return max(0, written - given_up)


def creature(sheet: Sheet, tables: Tables) -> int:
    return sheet.overrides.get("creature", _attributes_added(sheet, tables))


def current_creature(sheet: Sheet, tables: Tables) -> int:
    return max(0, creature(sheet, tables) - sheet.hits)


def proficiency(sheet: Sheet, tables: Tables) -> int:
    """Return the Proficiency rating. It follows the Attributes even where a stat block sets Creature."""
    usual = _attributes_added(sheet, tables) // tables.value.proficiency_divisor
    return sheet.overrides.get("proficiency", usual)


def usual_figures(sheet: Sheet, tables: Tables) -> dict[str, int]:
    """Return what each figure that a stat block can override would be if it did not."""
    plain = replace(sheet, overrides={})
    return {
        "creature": creature(plain, tables),
        "proficiency": proficiency(plain, tables),
        "mana": sheet.attributes.spirit,
    }


def dead_at(sheet: Sheet, tables: Tables) -> int:
    return creature(sheet, tables) + proficiency(sheet, tables)


def fate(sheet: Sheet, tables: Tables) -> str:
    """Return "dying" or "dead" if the Hits have come to that."""
    if sheet.hits < creature(sheet, tables):
        return ""
    return DEAD if sheet.hits >= dead_at(sheet, tables) else "dying"


def monster(sheet: Sheet) -> int:
    return sum(sheet.natural.values()) + sum(sheet.extraordinary.values())


def most_mana(sheet: Sheet, tables: Tables) -> int:
    start = sheet.overrides.get("mana", sheet.attributes.spirit)
    return max(0, start - tables.value.supernatural_mana * len(sheet.supernatural))


def mana(sheet: Sheet, tables: Tables) -> int:
    return max(0, most_mana(sheet, tables) - sheet.mana_spent)


def from_abilities(sheet: Sheet, tables: Tables, effect: Effect) -> int:
    """Add up the abilities that have an `effect`. One that the tables lack is the GM's to rule on."""
    known = tables.abilities
    return sum(
        rating for key, rating in sheet.abilities.items() if key in known and known[key].effect == effect
    )


def paces(sheet: Sheet, tables: Tables) -> dict[str, int]:
    """Return the feet that each pace covers in a turn."""
    swiftness = tables.value.swift_feet * from_abilities(sheet, tables, "speed")
    return {"walk": tables.value.walk + swiftness, "run": tables.value.run + swiftness}


def _attributes_added(sheet: Sheet, tables: Tables) -> int:
    return sheet.attributes.body + sheet.attributes.mind + attribute(sheet, tables, "spirit")
