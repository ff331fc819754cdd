"""Taking the spoils of a won fight. What was taken is stored in the same transaction, so it is taken once."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.structs import replace

from bot.campaigns.party import membership
from bot.campaigns.party.deals import Deal
from bot.campaigns.party.parties import Parties
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.encounter import Caller, Encounter
from bot.model.journal import Looted
from bot.model.party import THE_PARTY, THE_WORLD, Spoils, holder
from bot.store import characters
from bot.store.books import journal
from bot.store.connection.database import Database
from bot.store.shelves import SPOILS, Kept
from bot.store.spoils import dropping_stale
from rules.fight.ending import spoils
from rules.fight.ending.spoils import Prisoner
from rules.fight.state import Fighter
from rules.goods import Bundle
from rules.refusal import Refusal
from rules.sheets import fields


class Victories:
    def __init__(self, database: Database, parties: Parties) -> None:
        self._database = database
        self._parties = parties

    async def loot(self, campaign: Campaign, caller: Caller, fight: Encounter) -> Deal:
        """Put all that the beaten foes leave into the party's purse and stash."""
        async with self._taking(campaign, caller, fight, "loot") as (deal, left):
            if left.looted:
                raise Refusal("The loot of that fight has been taken. See /party, and its Ledger.")
            left.looted = True
            foes = spoils.beaten(fight.fight)
            found = (
                spoils.loot_of(fight.system, fight.tables, fight.fight, f) for f in foes if not f.character
            )
            deal.move(THE_WORLD, THE_PARTY, sum(found, Bundle()))
            stored = {foe.character: foe for foe in foes if foe.character}
            for npc in await characters.load(self._database, campaign, ids=list(stored)):
                _strip(deal, fight, stored[npc.id], npc)
            if haul := sum((transfer.bundle for transfer in deal.transfers), Bundle()):
                deal.also += journal.entering(campaign, Looted(haul))
        return deal

    async def prisoners(self, campaign: Campaign, caller: Caller, fight: Encounter | None) -> list[Prisoner]:
        """Return a fight's prisoners who await their fate, or with no fight those whom the party keeps."""
        if fight:
            return (await self._left_by(campaign, caller, fight)).body.prisoners
        return (await self._parties.look(campaign)).party.prisoners

    @asynccontextmanager
    async def judging(
        self, campaign: Campaign, caller: Caller, fight: Encounter | None, reason: str
    ) -> AsyncIterator[tuple[Deal, list[Prisoner]]]:
        """Yield a deal, and the list that `prisoners` gives, to change in place."""
        if fight:
            async with self._taking(campaign, caller, fight, reason) as (deal, left):
                yield deal, left.prisoners
        else:
            async with self._parties.dealing(campaign, caller.user_id, reason) as deal:
                if not caller.is_gm:
                    membership.member_of(deal, caller)
                yield deal, deal.party.prisoners

    @asynccontextmanager
    async def _taking(
        self, campaign: Campaign, caller: Caller, fight: Encounter, reason: str
    ) -> AsyncIterator[tuple[Deal, Spoils]]:
        async with self._parties.dealing(campaign, caller.user_id, reason) as deal:
            left = await self._left_by(campaign, caller, fight)
            yield deal, left.body
            deal.also += [dropping_stale(campaign), SPOILS.saving(self._database, campaign, left)]

    async def _left_by(self, campaign: Campaign, caller: Caller, fight: Encounter) -> Kept[Spoils]:
        if fight.setup.campaign_id != campaign.id or fight.system is not campaign.system:
            raise Refusal("That fight was in another campaign or game than this channel now has.")
        if not caller.is_gm and all(f.player != caller.user_id for f in spoils.victors(fight.fight)):
            raise Refusal("The spoils are for those who won that fight. Ask one of them, or a GM.")
        if left := await SPOILS.get(self._database, campaign, str(fight.id)):
            return left
        taken = spoils.prisoners(fight.system, fight.tables, fight.fight)
        # The party may keep prisoners from several fights, in which the same ids recur.
        named = [replace(prisoner, id=f"{fight.id:x}-{place}") for place, prisoner in enumerate(taken)]
        return Kept(str(fight.id), Spoils(prisoners=named))


def _strip(deal: Deal, fight: Encounter, foe: Fighter, npc: Character) -> None:
    """Take from a lasting foe what it had when it was beaten, as far as it still has that."""
    if npc.claimed_by:
        raise Refusal(f"{foe.name} is in another fight. Press Loot when that is over.")
    fields.check_fit(npc.system, npc.tables, npc.sheet)
    then, now = (spoils.unbroken(fight.system, npc.tables, sheet) for sheet in (foe.sheet, npc.sheet))
    both = {name: min(count, now.goods[name]) for name, count in then.goods.items() if name in now.goods}
    deal.include(npc)
    deal.move(replace(holder(npc), name=foe.name), THE_PARTY, Bundle(min(then.coins, now.coins), both))
