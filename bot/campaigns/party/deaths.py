"""What follows the death of a player's character, once no fight can undo it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from bot.campaigns.manager import Campaigns
from bot.campaigns.party.parties import Parties
from bot.characters.sheet_changes import is_dead
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.encounter import PUBLIC_READER, Encounter
from bot.model.party import THE_PARTY, holder
from rules import goods
from rules.goods import Bundle
from rules.refusal import Refusal


class Death(NamedTuple):
    """A dead character as it now is, and what has just `passed` from it to the party."""

    character: Character
    passed: Bundle


def estate(character: Character) -> Bundle:
    return goods.carried(character.system, character.tables, character.sheet)


class Deaths:
    def __init__(self, campaigns: Campaigns, parties: Parties) -> None:
        self._campaigns = campaigns
        self._parties = parties

    async def after(self, encounter: Encounter) -> list[Death]:
        """Settle the deaths of a fight, if it is over. Doing that again moves nothing more."""
        guild_id, campaign_id = encounter.place.guild_id, encounter.setup.campaign_id
        if not (encounter.fight.outcome and guild_id and campaign_id):
            return []
        fighters = encounter.known_to(PUBLIC_READER).fight.fighters.values()
        if not (dead := [f.character for f in fighters if f.character and f.is_lasting and f.is_dead]):
            return []
        campaign = (await self._campaigns.server(guild_id)).campaigns.get(campaign_id)
        return await self.settle(campaign, dead) if campaign else []

    async def settle(self, campaign: Campaign, ids: Iterable[int]) -> list[Death]:
        """Return those of these characters who are dead, and pass the goods of any member to the party.

        Goods that the party has no room for stay on the sheet, as those of one who never joined do.
        """
        deal, deaths = await self._parties.look(campaign), []
        for character in filter(None, map(deal.characters.get, dict.fromkeys(ids))):
            if character.claimed_by or not is_dead(character):
                continue
            death = Death(character, Bundle())
            if character.id in deal.party.members:
                with suppress(Refusal):
                    death = await self.bequeath(campaign, character.owner_id, character.id)
            deaths.append(death)
        return deaths

    async def bequeath(self, campaign: Campaign, user_id: int, character_id: int) -> Death:
        """Pass all that a dead character owns to the party."""
        async with self._parties.dealing(campaign, user_id, "death") as deal:
            character = deal.character(character_id)
            if not is_dead(character):
                raise Refusal(f"{character.name} is alive. To hand things over, use /give.")
            if not (owned := estate(character)):
                raise Refusal(f"{character.name} has nothing left to pass on. See /party.")
            deal.move(holder(character), THE_PARTY, owned)
        return Death(deal.character(character_id), owned)
