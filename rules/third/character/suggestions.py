"""What autocomplete offers for the options that the game decides."""

from collections.abc import Mapping

from rules.third import how, stats
from rules.third.body import health
from rules.third.character import challenges, experience, validation
from rules.third.combat import equipment
from rules.third.sheet import KINDS, Sheet
from rules.third.tables import Tables, names_of


def suggest(tables: Tables, sheet: Sheet, command: str, option: str) -> Mapping[str, str]:
    if command in ("set", "keys"):
        return _for_field(tables, option, keys=command == "keys")
    match command, option:
        case ("attack", "weapon") | ("act", "detail"):
            at_hand = names_of(tables.weapons, equipment.weapons(sheet, tables))
            return {
                key: f"{name} {equipment.weapon_rating(sheet, tables, key)}" for key, name in at_hand.items()
            }
        case "cast", "spell":
            known = {key: tables.spells[key] for key in sheet.spells if key in tables.spells}
            return {key: f"{row.name} {row.rating} (Activate {row.activate})" for key, row in known.items()}
        case ("attack" | "cast" | "check", "how") | ("dodge", "mode"):
            ways = {"check": how.CHALLENGE, "dodge": how.DODGE}.get(command, how.ATTACK)
            lucky = sheet.rank in tables.ranks and tables.ranks[sheet.rank].luck
            return {key: name for key, name in ways.items() if lucky or "luck" not in key}
        case "move", "pace":
            return {pace: f"{pace} ({feet} ft)" for pace, feet in stats.paces(sheet, tables).items()}
        case "check", "what":
            return challenges.subjects(tables)
        case "check", "difficulty":
            return challenges.difficulties(tables)
        case "advance", "what":
            return _for_sale(tables, sheet)
        case "damage", "part":
            return health.parts(tables)
        case "damage", "type":
            return names_of(tables.damage_types)
        case "gm", "condition":
            return names_of(tables.conditions)
    return {}


def _for_field(tables: Tables, field: str, *, keys: bool) -> dict[str, str]:
    if field in KINDS and keys:
        return {key: row.name for key, row in tables.abilities.items() if row.kind == field}
    is_mapping = field in ("resistances", "overrides")
    return validation.vocabulary(tables).get(field, {}) if is_mapping == keys else {}


def _for_sale(tables: Tables, sheet: Sheet) -> dict[str, str]:
    offered = {}
    for key, name in experience.purchases(sheet, tables).items():
        rating, _ = experience.price(sheet, tables, key)
        if rating or key not in (*sheet.proficiencies, *sheet.spells):
            offered[key] = (
                f"{name}{f' {rating}' if rating else ''} ({experience.price_tag(tables, sheet, key)})"
            )
    return offered
