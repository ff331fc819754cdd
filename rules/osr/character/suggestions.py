"""What autocomplete offers for the options of a command."""

from collections.abc import Mapping
from typing import get_args

from msgspec.structs import replace

from rules.names import spoken
from rules.osr import stats
from rules.osr.character import adjustments, checks, growth
from rules.osr.character.validation import carriable, steeds
from rules.osr.combat import equipment, loading
from rules.osr.magic import spells
from rules.osr.sheet import NORMAL_MAN, Sheet, Size
from rules.osr.tables import Tables

_WAYS = {
    "charge": "charge: up to a double move",
    "throw": "throw the weapon",
    "bash": "bash or punch with the shield",
    "disarm": "disarm, with a rapier",
    "fan": "fan the hammer: every loaded shot",
    "club": "club with the gun",
    "club, stun": "club with the gun, to stun",
    "club, rear": "club with the gun, from behind",
    "set": "set a spear against a charge",
    "overbear": "overbear: knock them prone",
    "flank": "flank: past the shield",
    "rear": "rear: from behind",
    "second-rank": "second rank, with a spear",
    "shield-wall": "shield wall: lock shields and strike",
    "moving": "moving: a shot on the move",
}
_WEAPON_FIELDS = ("weapons", "held", "broken", "loaded", "clubbed")


def suggest(tables: Tables, sheet: Sheet, command: str, option: str) -> Mapping[str, str]:
    if command in ("set", "keys"):
        return _field_values(tables, sheet, option)
    sheet = _known_part(tables, sheet)
    weapons = equipment.carried(tables, sheet)
    known = spells.known(tables, sheet)
    answers: dict[tuple[str, str], Mapping[str, str]] = {
        ("attack", "weapon"): weapons,
        ("attack", "how"): {how: text for how, text in _WAYS.items() if _suits(tables, sheet, how)},
        ("cast", "spell"): {
            key: f"{s.name} ({spells.uses_left(sheet, key)} left)" for key, s in known.items()
        },
        ("dodge", "mode"): {"dodge": "Dodge", "shield-wall": "Dodge, and lock shields in a wall"},
        ("move", "pace"): {pace: f"{pace} ({feet} ft)" for pace, feet in stats.paces(tables, sheet).items()},
        ("act", "detail"): weapons | {loading.ON_THE_RUN: "Reload on the run"}
        if _suits(tables, sheet, "run")
        else weapons,
        ("check", "what"): checks.CHECKS,
        ("check", "difficulty"): {
            key: f"{key} ({row.modifier:+})" for key, row in tables.difficulties.items()
        },
        ("advance", "what"): growth.advances(tables, sheet),
        ("damage", "part"): adjustments.PARTS,
        ("damage", "type"): adjustments.TYPES,
        ("gm", "condition"): {key: spoken(key) for key in tables.conditions},
    }
    return answers.get((command, option), {})


def _known_part(tables: Tables, sheet: Sheet) -> Sheet:
    """Return the sheet without what the tables have lost, so that it still gets the help to mend it."""
    return replace(
        sheet,
        character_class=sheet.character_class if sheet.character_class in tables.classes else NORMAL_MAN,
        armour=sheet.armour if sheet.armour in tables.armour else "none",
        shield=sheet.shield if sheet.shield in tables.shields else "",
        weapons=[key for key in sheet.weapons if key in tables.weapons],
    )


def _suits(tables: Tables, sheet: Sheet, how: str) -> bool:
    """Return whether the sheet has what a way of attacking takes."""
    weapons = [tables.weapons[key] for key in sheet.weapons]
    return {
        "throw": any(weapon.range and not weapon.shoots for weapon in weapons),
        "bash": bool(sheet.shield),
        "shield-wall": bool(sheet.shield) and tables.shields[sheet.shield].wall,
        "disarm": any("disarms" in weapon.traits for weapon in weapons),
        "fan": any(weapon.fan for weapon in weapons),
        "club": any(weapon.club for weapon in weapons),
        "set": any(weapon.set for weapon in weapons),
        "second-rank": any("long" in weapon.traits for weapon in weapons),
        "moving": any(weapon.use == "firearm" for weapon in weapons),
        "run": any(weapon.run_load for weapon in weapons),
    }.get(how.partition(",")[0], True)


def _field_values(tables: Tables, sheet: Sheet, path: str) -> Mapping[str, str]:
    if path in ("trained", "strange"):
        return {key: weapon.name for key, weapon in tables.weapons.items()}
    if path in ("nature.attacks", "nature.on_hit"):
        return equipment.carried(tables, _known_part(tables, sheet))
    if path == "steed":
        return steeds(tables)
    if path in _WEAPON_FIELDS:
        return carriable(tables)
    if path == "effects" or (path.startswith("own_spells.") and path.endswith(".condition")):
        return {key: spoken(key) for key in tables.conditions}
    every_spell = {key: spell.name or key for key, spell in (tables.spells | sheet.own_spells).items()}
    values: dict[str, Mapping[str, str]] = {
        "character_class": {key: row.name for key, row in tables.classes.items()},
        "armour": {key: row.name for key, row in tables.armour.items()},
        "shield": {key: row.name for key, row in tables.shields.items()},
        "size": {size: size for size in get_args(Size)},
        "spells": every_spell,
        "spells_cast": every_spell,
    }
    return values.get(path, {})
