"""A character's conditions, as the sheet and `/party` name them."""

from bot.narration.text import plain, signed, until
from rules.fight.conditions import MODIFIER
from rules.fight.state import Fighter
from rules.names import spoken


def condition_notes(fighter: Fighter) -> list[str]:
    """Name each condition, and its end if that is on the clock: "**poisoned** until day 4, 08:00"."""
    notes = []
    for name, condition in fighter.conditions.items():
        label = plain(spoken(name))
        held = fighter.sheet.conditions.get(name)
        if held and condition.amount:
            label += f" {signed(condition.amount) if name == MODIFIER else condition.amount}"
        secret = " (secret)" if condition.quiet else ""
        notes.append(f"**{label}**{until(held.until if held else None)}{secret}")
    return notes
