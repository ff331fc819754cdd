"""The values that autocomplete offers for each option."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.fight.intents import Cast
from rules.mml import stats
from rules.mml.character import advances, learning
from rules.mml.combat import dodging, hazards, missiles, styles
from rules.mml.magic import spells
from rules.mml.sheet import CHECKED, Sheet
from rules.mml.spell_tables import WIZARDRY
from rules.mml.tables import Tables
from rules.names import spoken


def suggest(tables: Tables, sheet: Sheet, command: str, option: str) -> Mapping[str, str]:
    if command in ("set", "keys"):
        return _for_field(tables, sheet, command, option)
    if command in ("cast", "advance"):
        return _for_magic(tables, sheet, command, option)
    match command, option:
        case ("attack", "weapon") | ("act", "detail"):
            return {key: tables.arms[key].name for key in stats.grips(sheet, tables)}
        case "attack", "how":
            shoots = any(key in tables.missiles for key in sheet.weapons)
            return ({missiles.POP_UP: "Pop-up from cover"} if shoots else {}) | styles.choices(tables)
        case "dodge", "mode":
            return _words([*dodging.ANSWERS, *dodging.ORDERS[1:]])
        case "move", "pace":
            return {pace: f"{pace} ({feet} ft)" for pace, feet in stats.derive(sheet, tables).paces.items()}
        case "check", "what":
            return _words([*sheet.skills, *CHECKED]) | tables.skill_names
        case "check", "difficulty":
            return {key: f"{key.title()} ({row.modifier:+})" for key, row in tables.difficulties.items()}
        case "damage", "part":
            return _words(tables.plan_of(sheet).parts)
        case "damage", "type":
            return _words(hazards.TYPES)
        case "gm", "condition":
            return _words(tables.conditions)
    return {}


def _for_magic(tables: Tables, sheet: Sheet, command: str, option: str) -> Mapping[str, str]:
    known = {key: tables.spells[key] for key in sheet.spells if key in tables.spells}
    match command, option:
        case "cast", "spell":
            return {
                key: f"{row.name} ({spells.cost_of(sheet, tables, Cast(spell=key))} EP)"
                for key, row in known.items()
            }
        case "cast", "how":
            ways = {
                key: words for row in known.values() for key, words in spells.variants(tables, row).items()
            }
            return dict(sorted(ways.items(), key=lambda way: not way[0].startswith(spells.WITHOUT)))
        case "advance", "what":
            return {prospect.key: prospect.name for prospect in advances.prospects(tables, sheet, "")}
        case "advance", "how":
            return learning.STUDIES if known or sheet.skills.get(WIZARDRY) else {}
    return {}


def _for_field(tables: Tables, sheet: Sheet, command: str, field: str) -> Mapping[str, str]:
    # With no quiver yet, "arrows" can only mean how many there are, and not who made them.
    owned = {key: row for key, row in tables.ammunition.items() if key in sheet.ammunition}
    options = {
        ("set", "race"): _named(tables.races),
        ("set", "body"): _named(tables.bodies),
        ("set", "armour"): _named(tables.armour),
        ("set", "shield"): _named(tables.shields),
        ("set", "weapons"): _named(tables.arms),
        ("set", "spells"): _named(tables.spells),
        ("keys", "ammunition"): _named(tables.ammunition),
        ("keys", "makers"): _named(tables.missiles) | _named(owned),
        ("keys", "effects"): _named({key: row for key, row in tables.spells.items() if row.lasts}),
        ("set", "held"): suggest(tables, sheet, "attack", "weapon"),
        ("keys", "skills"): tables.skill_names,
        ("keys", "practice"): tables.skill_names,
        ("keys", "marks"): _words(tables.plan_of(sheet).parts),
        ("keys", "wounds"): _words(tables.plan_of(sheet).parts),
        ("keys", "overrides"): _words(stats.overridable(tables, stats.grips(sheet, tables), sheet.spells)),
    }
    if command == "set" and field.startswith("makers."):
        return _named(tables.races)
    return options.get((command, field), {})


def _named(table: Mapping[str, Any]) -> dict[str, str]:
    return {key: row.name for key, row in table.items()}


def _words(keys: Iterable[str]) -> dict[str, str]:
    return {key: spoken(key).capitalize() for key in keys}
