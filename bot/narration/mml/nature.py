"""What an MML sheet says of a creature's nature."""

from bot.narration.text import signed
from bot.narration.traits import nature_lines
from rules.fight.creatures import Peril
from rules.mml.combat.perils import ATTRIBUTES
from rules.mml.sheet import Sheet
from rules.mml.tables import Tables
from rules.names import spoken


def traits(sheet: Sheet, tables: Tables) -> list[str]:
    def check(peril: Peril, potency: int) -> str:
        modifier = f" at {signed(potency * tables.value.potency_step)}" if potency else ""
        return f"{spoken(ATTRIBUTES[peril]).title()} check{modifier}"

    lines = nature_lines(
        sheet,
        tables,
        weapon=lambda key: tables.arms[key].name if key in tables.arms else spoken(key),
        save=check,
        healing=f"{sheet.nature.regeneration} damage",
    )
    return [*lines, "Fearless"] if sheet.fearless else lines
