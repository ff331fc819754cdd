"""What the journal says of a change to a player's character: an advance, or a death."""

from collections.abc import Iterable, Mapping

from bot.characters.sheet_changes import is_dead
from bot.encounters.manager import Played
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.journal import Advanced, Died, Milestone
from bot.store.books import journal
from bot.store.connection.database import Write
from rules.fight.audience import Audience
from rules.fight.intents import Advance
from rules.fight.state import Fighter
from rules.fight.system import Prospect
from rules.sheets.sheet import Sheet


def journal_entries(
    campaign: Campaign, characters: Iterable[Character], tried: Mapping[int, Played]
) -> list[Write]:
    """Return the writes that enter what `work_out` gave for each. What was not done in public is secret."""
    writes = []
    for character in (character for character in characters if not character.is_npc):
        played = tried[character.id]
        (command,), (fighter,) = played.entry.commands, played.encounter.fight.fighters.values()
        if isinstance(command.intent, Advance):
            milestone = _advance(character, fighter.sheet, command.intent)
        else:
            milestone = _death(character, fighter)
        if milestone:
            writes += journal.entering(campaign, milestone, secret=command.audience is not Audience.PUBLIC)
    return writes


def _death(character: Character, after: Fighter) -> Milestone | None:
    """A death in a fight can be undone, so it is entered when the fight ends."""
    if after.is_dead and not character.claimed_by and not is_dead(character):
        return Died(after.name)
    return None


def _advance(character: Character, after: Sheet, advance: Advance) -> Milestone | None:
    """One that is still on offer afterwards, such as a spell studied in vain, has gained nothing."""

    def prospect(sheet: Sheet) -> Prospect | None:
        offered = character.system.prospects(character.tables, sheet, advance.how or "")
        return next((each for each in offered if each.key == advance.what), None)

    made, left = prospect(character.sheet), prospect(after)
    if made is None or (left and (left.name, left.result) == (made.name, made.result)):
        return None
    # Some results are a forecast, such as "1 to 8 more hit points", and others a step: "Body 12 → 13".
    return Advanced(character.name, made.result if made.result.startswith(made.name) else made.name)
