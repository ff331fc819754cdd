"""An advance is made on the terms that its panel showed, or not at all."""

import zlib

from bot.characters.drafts import Advancement
from bot.characters.sheet_changes import in_a_fight, is_dead
from bot.model.character import Character
from bot.model.encounter import Caller
from rules.fight.intents import Advance
from rules.fight.system import Prospect
from rules.refusal import Refusal
from rules.sheets import fields


def prospects(character: Character, how: tuple[str, ...] = ()) -> dict[str, Prospect]:
    """Return a character's advances by key, with those that it can make now first."""
    fields.check_fit(character.system, character.tables, character.sheet)
    if is_dead(character):
        raise Refusal(f"{character.name} is dead. Begin again with /character create.")
    found = character.system.prospects(character.tables, character.sheet, ", ".join(how))
    return {prospect.key: prospect for prospect in sorted(found, key=lambda p: bool(p.obstacle))}


def obvious(character: Character) -> str:
    """Return the advance that a panel opens on: the only one, or the only one within reach, if any."""
    found = prospects(character)
    ready = [key for key, prospect in found.items() if not prospect.obstacle] or list(found)
    return ready[0] if len(ready) == 1 else ""


def may_make(prospect: Prospect, caller: Caller) -> bool:
    return not prospect.obstacle or (prospect.grantable and caller.is_gm)


def checksum(prospect: Prospect) -> str:
    """Return a short stand-in for an advance's terms, which fits in its Confirm button."""
    return f"{zlib.crc32(repr(prospect).encode()):x}"


def hours_for(character: Character, draft: Advancement) -> float:
    """Return the time that an advance takes on the campaign's clock."""
    prospect = prospects(character, draft.how).get(draft.what)
    return prospect.hours if prospect else 0


def confirmed(character: Character, draft: Advancement, caller: Caller, shown: str) -> Advance:
    """Return the advance that `draft` asks for, if its terms still have the checksum that was `shown`."""
    prospect = prospects(character, draft.how).get(draft.what)
    if prospect and not may_make(prospect, caller):
        raise Refusal(f"{prospect.obstacle} Nothing was changed.")
    if not prospect or (shown and shown != checksum(prospect)):
        raise Refusal(
            f"{character.name} has changed since this was shown, so nothing was done. "
            "Choose again to see the cost and result as they are now."
        )
    if prospect.hours and character.claimed_by:
        raise in_a_fight(character)
    return Advance(what=draft.what, how=", ".join(draft.how) or None)
