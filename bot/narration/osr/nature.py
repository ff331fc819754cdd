"""The lines of a sheet that tell of a creature's nature."""

from bot.narration.text import counted, plain, signed
from rules.osr.sheet import Sheet
from rules.osr.tables import Tables
from rules.sheets.nature import Affliction

_EFFECTS = {"poison": "poisons", "web": "webs", "hold": "seizes", "paralysis": "paralyses"}


def lines(tables: Tables, sheet: Sheet) -> list[str]:
    """Return what sets a sheet apart from a person on foot."""
    nature, breath = sheet.nature, sheet.nature.breath
    traits = {
        "Beast": nature.beast,
        f"{nature.span} squares across": nature.span > 1,
        f"Reaches {nature.reach} ft farther": nature.reach,
        f"Flies {nature.flight} ft a round": nature.flight,
        f"Regenerates {nature.regeneration} a round": nature.regeneration,
        "Can be ridden": nature.bears_rider,
    }
    found = [" · ".join(trait for trait, has in traits.items() if has)]
    if sheet.steed in tables.templates:
        found.append(f"Mount: {tables.templates[sheet.steed].sheet.name}")
    if nature.attacks:
        found.append(f"Attacks: {', '.join(tables.weapons[key].name.lower() for key in nature.attacks)}")
    if breath.damage:
        found.append(
            f"Breathes {breath.element} every {counted(breath.every, 'round')}: {breath.damage} in a "
            f"{breath.feet} ft {breath.shape}, {_save(tables, breath.potency)} for half"
        )
    return [plain(line) for line in found if line]


def effect(tables: Tables, affliction: Affliction) -> str:
    """Say what a weapon does besides its damage: "poisons for 3 rounds (d4 a round, save at −2)"."""
    harm = f"{affliction.damage} a round, " if affliction.kind == "poison" and affliction.damage else ""
    lasting = f"{_EFFECTS[affliction.kind]} for {counted(affliction.rounds, 'round')}"
    return plain(f"{lasting} ({harm}{_save(tables, affliction.potency)} to resist)")


def _save(tables: Tables, potency: int) -> str:
    return f"save at {signed(-potency * tables.value.potency_step)}" if potency else "save"
