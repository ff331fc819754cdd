"""What the ledger says of a change that brings a character coins or goods, or uses them up."""

from collections.abc import Sequence

from bot.encounters.manager import Played
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.store.books import ledger
from bot.store.connection.database import Write
from rules.fight.audience import Audience
from rules.fight.intents import Advance, Award, Rewrite

_REASONS: dict[type, str] = {Award: "award", Advance: "advance", Rewrite: "edit"}


def ledger_line(campaign: Campaign, changes: Sequence[tuple[Character, Played]]) -> list[Write]:
    """Return the writes that record one change to several characters, each as `work_out` gave it.

    An award is as public as it was made. The rest is for the GMs and each character's player.
    """
    if not changes:
        return []
    transfers = [
        transfer
        for character, played in changes
        for fighter in played.encounter.fight.fighters.values()
        if fighter.character == character.id
        for transfer in ledger.difference(character, character.sheet, fighter.sheet)
    ]
    entry = changes[0][1].entry
    intent, audience = entry.commands[0].intent, entry.commands[0].audience
    if audience is Audience.PUBLIC and not isinstance(intent, Award):
        audience = Audience.PLAYER
    return ledger.recording(campaign, entry.user_id, _REASONS.get(type(intent), "used"), transfers, audience)


def closing_line(campaign: Campaign, user_id: int, character: Character) -> list[Write]:
    """Return the writes that record what goes with a character who is deleted."""
    lost = ledger.difference(character, character.sheet, None)
    return ledger.recording(campaign, user_id, "character deleted", lost, Audience.PLAYER)
