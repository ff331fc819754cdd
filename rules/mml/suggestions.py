"""The values that autocomplete offers for each option."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.mml import stats
from rules.mml.sheet import CHECKED, Sheet
from rules.mml.tables import Tables
from rules.names import spoken


def suggest(tables: Tables, sheet: Sheet, command: str, option: str) -> Mapping[str, str]:
    if command in ("set", "keys"):
        return _for_field(tables, sheet, command, option)
    match command, option:
        case ("attack", "weapon") | ("act", "detail"):
            return {key: tables.weapons[key].name for key in stats.grips(sheet, tables)}
        case "move", "pace":
            return {pace: f"{pace} ({feet} ft)" for pace, feet in stats.derive(sheet, tables).paces.items()}
        case "check", "what":
            return _words([*sheet.skills, *CHECKED]) | tables.skill_names
        case "check", "difficulty":
            return {key: f"{key.title()} ({row.modifier:+})" for key, row in tables.difficulties.items()}
        case "damage", "part":
            return _words(tables.parts)
        case "gm", "condition":
            return _words(tables.conditions)
    return {}


def _for_field(tables: Tables, sheet: Sheet, command: str, field: str) -> Mapping[str, str]:
    options = {
        ("set", "race"): _named(tables.races),
        ("set", "armour"): _named(tables.armour),
        ("set", "shield"): _named(tables.shields),
        ("set", "weapons"): _named(tables.weapons),
        ("set", "held"): suggest(tables, sheet, "attack", "weapon"),
        ("keys", "skills"): tables.skill_names,
        ("keys", "wounds"): _words(tables.parts),
        ("keys", "overrides"): _words(stats.overridable(tables, stats.grips(sheet, tables))),
    }
    return options.get((command, field), {})


def _named(table: Mapping[str, Any]) -> dict[str, str]:
    return {key: row.name for key, row in table.items()}


def _words(keys: Iterable[str]) -> dict[str, str]:
    return {key: spoken(key).capitalize() for key in keys}
