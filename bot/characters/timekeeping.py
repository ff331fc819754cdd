"""What follows when a campaign's clock moves."""

from contextlib import suppress

from bot.characters.manager import Characters
from bot.characters.sheet_changes import is_dead
from bot.encounters.manager import Played
from bot.model.campaign import Campaign
from bot.model.character import NO_OWNER
from bot.model.request import Request
from rules.fight.intents import RunOut
from rules.refusal import Refusal
from rules.sheets import fields, lasting


async def end_conditions(
    characters: Characters, request: Request, campaign: Campaign, now: int
) -> list[Played]:
    """End every condition in the campaign whose time is up, and return what the channel may be told.

    Call it after moving the clock to the minute `now`. A fight tells its own channel, and nobody is told of
    an NPC outside one. A sheet that cannot be changed just now catches up when the clock next moves.
    """
    due = [
        character
        for character in await characters.with_npcs(campaign)
        if lasting.overdue(character.sheet, now)
        and fields.fits(character.system, character.tables, character.sheet)
        and not is_dead(character)
    ]
    played: list[Played] = []
    if due:
        with suppress(Refusal):
            played = await characters.apply(
                request._replace(route=None), campaign, due, lambda _: RunOut(now=now)
            )
    return [each for each in played if not each.encounter.id and each.encounter.setup.host != NO_OWNER]
