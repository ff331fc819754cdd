"""The glossary's way of saying a Roll! and its Hits."""

from bot.narration.text import counted, signed, terms
from rules.third.roll import Throw
from rules.third.tables import Values

ROLLS = {"strike": "Strike!", "shoot": "Shoot!", "spell": "Spell!"}
_HARM = ((0.75, "barely standing"), (0.5, "badly hurt"), (0.25, "hurt"), (0, "scratched"))


def result(throw: Throw) -> str:
    """Return "**12** and 1 bonus", with a mark for a player's own dice."""
    bonus = f" and {throw.sixes} bonus" if throw.sixes else ""
    return f"**{throw.result}**{bonus}{' 🎲' * throw.physical}"


def helped_by(throw: Throw) -> str:
    """Name the modifiers that applied to this one roll, in words that every player may see."""
    modifiers = throw.action.modifiers
    named = [
        f"{name} {signed(modifiers[name])}"
        for name in ("Luck", "Bonus", "Penalty", "modifier")
        if name in modifiers
    ]
    return f" ({', '.join(named)})" if named else ""


def dice_of(count: int, remainder: int) -> str:
    return f"{count}d6" + (f" + {remainder}" if remainder else "") if count else "no dice"


def dice_for(throw: Throw, value: Values) -> str:
    """Show an Action and its dice: "Action 11 → 3d6 + 2 (~~2~~, 3, 6)"."""
    faces = ", ".join(str(face) if face > value.highest_dropped else f"~~{face}~~" for face in throw.faces)
    dice = dice_of(len(throw.faces), throw.remainder) + (f" ({faces})" if faces else "")
    return f"Action {terms(throw.action)} → {dice}"


def worked(throw: Throw, value: Values) -> str:
    return f"{dice_for(throw, value)} = {result(throw)}"


def hits(count: int) -> str:
    return counted(count, "Hit")


def harm(total: int, creature: int) -> str:
    """Say how a creature with these Hits looks."""
    if total >= creature:
        return "gravely hurt"
    return next((words for share, words in _HARM if total > share * creature), "unhurt")
