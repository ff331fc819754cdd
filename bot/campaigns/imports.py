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
from bot.campaigns.party import copies
from bot.campaigns.services import Services
from bot.characters.manager import new_character, saving_character
from bot.model.campaign import Campaign
from bot.model.character import Character, folded
from bot.model.party import holder
from bot.store import ledger
from bot.store.characters import adding, deleting
from bot.store.connection.database import Write
from rules.goods import Bundle, carried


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
        shared, minutes = (
            await copies.read(client.database, campaign),
            await campaigns.store.minutes(campaign),
        )
        before = campaign_files.contents_of(campaign, minutes, party, npcs, shared.copy, shared.members)
        current = await asyncio.to_thread(campaign_files.write, before)
        proposal = await client.workers.run(upload.user_id, propose, current, upload.name, upload.content)
        after = await asyncio.to_thread(campaign_files.load, proposal.file)
        writes = [campaigns.store.saving(campaign)]
        if proposal.whole:
            await campaign_changes.require_no_fight(campaigns, campaign)
            writes = _restoring(client, campaign, party, shared, before, after, upload)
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
    client: Services,
    campaign: Campaign,
    party: Sequence[Character],
    shared: copies.Stored,
    before: Contents,
    after: Contents,
    upload: Upload,
) -> list[Write]:
    """Return the writes that give a campaign the settings, clock, party and just the characters of a file."""
    store, settings, tables = client.campaigns.store, after.settings, after.tables()
    campaign = campaign._replace(name=settings.name, system=after.system, customs=settings.customs)
    old = {(character.owner_id, folded(character.name)): character for character in party}
    kept, members, moved = [], [], []
    for member in after.members:
        was = old.pop(member.key, None)
        character = was or new_character(campaign, member.owner_id, member.sheet)
        kept.append(
            saving_character(campaign, member.owner_id, member.sheet, was)
            if was
            else adding(campaign, character)
        )
        if member.in_party:
            members.append(character.id)
        had = carried(was.system, was.tables, was.sheet) if was else Bundle()
        moved += ledger.gains_and_losses(holder(character), had, carried(after.system, tables, member.sheet))
    for gone in old.values():
        moved += ledger.difference(gone, gone.sheet, None)
    return [
        store.saving(campaign),
        store.adding_minutes(campaign, settings.clock_minutes - before.settings.clock_minutes),
        *map(deleting, old.values()),
        *kept,
        *(store.choosing(campaign, *member.key, upload.id) for member in after.members if member.active),
        *copies.restoring(client.database, campaign, upload.user_id, shared, after.party, members, moved),
    ]
