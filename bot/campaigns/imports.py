"""Bring a file into a campaign: whole or not at all, and replacing nothing that its GM has not seen."""

import asyncio
import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.campaigns import campaign_changes
from bot.campaigns import files as campaign_files
from bot.campaigns.differences import Difference
from bot.campaigns.files import Contents
from bot.campaigns.import_job import propose
from bot.campaigns.npcs import replacing_npcs
from bot.campaigns.services import Services
from bot.characters.manager import saving_character
from bot.model.campaign import Campaign
from bot.model.character import Character, folded
from bot.store.campaigns import CampaignStore
from bot.store.characters import deleting
from bot.store.connection.database import Write


class Upload(Struct, frozen=True, kw_only=True):
    """A file, the interaction that brought it, and the fingerprint of the differences confirmed, if any."""

    id: int
    user_id: int
    guild_id: int
    campaign_id: int
    name: str
    content: bytes
    confirmed: str = ""


class ImportResult(NamedTuple):
    campaign: Campaign
    differences: list[Difference]
    done: bool
    skipped: str = ""

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self.differences)).hexdigest()


async def attempt(client: Services, upload: Upload, *along: Write) -> ImportResult:
    """Import a file if it replaces nothing, or if it would still do just what was confirmed."""
    campaigns = client.campaigns
    async with campaigns.changing(upload.guild_id) as server:
        campaign = server.campaign(upload.campaign_id)
        party = await client.characters.all_in(campaign)
        npcs = await client.npcs.all_in(campaign)
        before = campaign_files.contents_of(campaign, await campaigns.store.minutes(campaign), party, npcs)
        current = await asyncio.to_thread(campaign_files.write, before)
        proposal = await client.workers.run(upload.user_id, propose, current, upload.name, upload.content)
        after = await asyncio.to_thread(campaign_files.load, proposal.file)
        writes = [campaigns.store.saving(campaign)]
        if proposal.whole:
            await campaign_changes.require_no_fight(campaigns, campaign)
            writes = _restoring(campaigns.store, campaign, party, before, after, upload.id)
            writes += replacing_npcs(campaign._replace(system=after.system), npcs, after.npcs)
        # A blank campaign has nothing to lose to a whole one of its own game but its name.
        is_free = not proposal.replaces or (
            proposal.whole and before.is_blank and before.system is after.system
        )
        outcome = ImportResult(campaign, proposal.differences, done=False, skipped=proposal.skipped)
        if not is_free and outcome.fingerprint != upload.confirmed:
            return outcome
        await campaigns.commit(*along, *writes, *campaigns.store.brewing(campaign, after.homebrew))
        return outcome._replace(done=True)


def _restoring(
    store: CampaignStore,
    campaign: Campaign,
    party: Sequence[Character],
    before: Contents,
    after: Contents,
    chosen: int,
) -> list[Write]:
    """Return the writes that give a campaign the settings, the clock and just the characters of a file."""
    settings = after.settings
    campaign = campaign._replace(name=settings.name, system=after.system, customs=settings.customs)
    old = {(character.owner_id, folded(character.name)): character for character in party}
    kept = [saving_character(campaign, m.owner_id, m.sheet, old.pop(m.key, None)) for m in after.members]
    return [
        store.saving(campaign),
        store.adding_minutes(campaign, settings.clock_minutes - before.settings.clock_minutes),
        *map(deleting, old.values()),
        *kept,
        *(store.choosing(campaign, *member.key, chosen) for member in after.members if member.active),
    ]
