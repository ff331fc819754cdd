"""A creature's sheet, with every rating that follows from it."""

from bot.narration.text import plain
from bot.narration.third import creatures, wording
from rules.chance import Chance
from rules.names import spoken
from rules.third import roll, stats
from rules.third.character import experience
from rules.third.combat import action_ratings, equipment
from rules.third.sheet import ATTRIBUTES, KINDS, NO_ARMOUR, Sheet
from rules.third.state import Fighter, Scene
from rules.third.tables import Tables, names_of


def sections(scene: Scene, fighter: Fighter) -> list[tuple[str, str]]:
    sheet, tables = fighter.sheet, scene.tables
    proficiencies = ", ".join(names_of(tables.proficiencies, sheet.proficiencies).values())
    titled = {
        "Ratings": _ratings(sheet, tables),
        "Hits and Mana": _state(sheet, tables),
        "Attacks": _attacks(scene, fighter),
        "Defend!": _defence(scene, fighter),
        "Proficiencies": [plain(proficiencies) or "None, so every attack and Defend! is halved"],
        "Abilities": _abilities(sheet, tables),
        "Nature (house)": creatures.traits(sheet, tables),
    }
    return [(title, "\n".join(lines)) for title, lines in titled.items() if lines]


def _ratings(sheet: Sheet, tables: Tables) -> list[str]:
    return [
        " · ".join(f"{key.capitalize()} **{stats.attribute(sheet, tables, key)}**" for key in ATTRIBUTES),
        f"Creature **{stats.creature(sheet, tables)}**"
        f" · Proficiency **{stats.proficiency(sheet, tables)}** · Monster **{stats.monster(sheet)}**",
        f"{plain(tables.ranks[sheet.rank].name)} · walks {stats.paces(sheet, tables)['walk']} ft",
        f"Worth {experience.worth(sheet, tables)} experience; "
        f"takes {experience.discount(sheet, tables)} off each award",
    ]


def _state(sheet: Sheet, tables: Tables) -> list[str]:
    fate = stats.fate(sheet, tables)
    now = f"**{fate.capitalize()}**" if fate else f"Current Creature {stats.current_creature(sheet, tables)}"
    luck = f" · Luck adds {stats.attribute(sheet, tables, 'spirit')}" if tables.ranks[sheet.rank].luck else ""
    return [
        f"Hits **{sheet.hits}** · {now}",
        f"Dying at {stats.creature(sheet, tables)}, Dead at {stats.dead_at(sheet, tables)}",
        f"Mana **{stats.mana(sheet, tables)}/{stats.most_mana(sheet, tables)}**{luck}",
    ]


def _action(tables: Tables, action: Chance) -> str:
    dice = wording.dice_of(*roll.pool(tables.value, action.total))
    return f"**{action.total}** ({dice}){', untrained' if 'untrained' in action.modifiers else ''}"


def _attacks(scene: Scene, fighter: Fighter) -> list[str]:
    sheet, tables, lines = fighter.sheet, scene.tables, []
    for key in equipment.weapons(sheet, tables):
        weapon = tables.weapons[key]
        action = _action(tables, action_ratings.attack(scene, fighter, weapon.attack, key))
        name = f"{plain(weapon.name)} {equipment.weapon_rating(sheet, tables, key)}"
        lines.append(
            f"{name}{' (in hand)' if key == sheet.held else ''}: {wording.ROLLS[weapon.attack]} {action}"
        )
    for key in sheet.spells:
        spell, action = (
            tables.spells[key],
            _action(tables, action_ratings.attack(scene, fighter, "spell", key)),
        )
        lines.append(f"{plain(spell.name)} {spell.rating}: Spell! {action}, Activate {spell.activate}")
    return lines


def _defence(scene: Scene, fighter: Fighter) -> list[str]:
    sheet, tables = fighter.sheet, scene.tables
    armour, weight = equipment.worn(sheet, tables)
    concealed = f", concealed by {sheet.clothing} clothing" if equipment.is_concealed(sheet, tables) else ""
    kit = [f"{armour.name} {armour.rating} ({weight.name}{concealed})" if armour.rating else armour.name]
    if armour is tables.armour[NO_ARMOUR] and sheet.armour != NO_ARMOUR:
        kit = [f"{tables.armour[sheet.armour].name} is Unusable"]
    if shield := tables.shields.get(sheet.shield):
        kit.append(
            f"{shield.name} {shield.rating}{'' if equipment.shield_in_use(sheet, tables) else ' (slung)'}"
        )
    types = names_of(tables.damage_types)
    traits = {
        "Resistance": [f"{types[key]} {rating}" for key, rating in sheet.resistances.items()],
        "Immunity": [types[key] for key in sheet.immunities],
        "Vulnerability": [types[key] for key in sheet.vulnerabilities],
    }
    return [
        f"Against Strike! and Shoot! {_action(tables, action_ratings.defence(scene, fighter, 'strike'))}",
        f"Against Spell! {_action(tables, action_ratings.defence(scene, fighter, 'spell'))}",
        plain(" · ".join(kit)),
        *(f"{title}: {plain(', '.join(names))}" for title, names in traits.items() if names),
    ]


def _abilities(sheet: Sheet, tables: Tables) -> list[str]:
    known = names_of(tables.abilities)
    rated = {
        kind: ", ".join(f"{known.get(key) or spoken(key)} {n}" for key, n in getattr(sheet, kind).items())
        for kind in KINDS
    }
    return [f"{kind.capitalize()}: {plain(abilities)}" for kind, abilities in rated.items() if abilities]
