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
from bot.campaigns.moving import references, snapshot
from bot.campaigns.moving.manifest import CARRIED
from bot.campaigns.moving.snapshot import Snapshot
from bot.campaigns.npcs import replacing_npcs
from bot.campaigns.party import copies
from bot.campaigns.services import Services
from bot.characters.manager import new_character, saving_character
from bot.files import json_files, parts
from bot.model.campaign import Campaign
from bot.model.character import Character, folded
from bot.model.party import Transfer, holder
from bot.store.books import ledger
from bot.store.characters import adding, deleting
from bot.store.connection.database import Write
from rules.fight.audience import Audience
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
        stored = await snapshot.take(client, campaign, whole=json_files.is_json(upload.content))
        before = stored.contents
        current = await asyncio.to_thread(campaign_files.write, before)
        proposal = await client.workers.run(upload.user_id, propose, current, upload.name, upload.content)
        after = await asyncio.to_thread(campaign_files.load, proposal.file)
        writes = [campaigns.store.saving(campaign)]
        if proposal.whole:
            await campaign_changes.require_no_fight(campaigns, campaign)
            writes = await _restoring(client, campaign, stored, after, upload)
        # A blank campaign has nothing to lose to a whole one of its own game but its name.
        is_free = not proposal.replaces or (
            proposal.whole and before.is_blank and before.system is after.system
        )
        outcome = ImportResult(campaign, proposal.differences, done=False, skipped=proposal.skipped)
        if not is_free and outcome.fingerprint != upload.confirmed:
            return outcome
        await campaigns.commit(*along, *writes, *campaigns.store.brewing(campaign, after.homebrew))
        return outcome._replace(done=True)


async def _restoring(
    client: Services, campaign: Campaign, stored: Snapshot, after: Contents, upload: Upload
) -> list[Write]:
    """Return the writes that make a campaign match a file, but for its homebrew."""
    database, store, settings = client.database, client.campaigns.store, after.settings
    campaign = campaign._replace(name=settings.name, system=after.system, customs=settings.customs)
    characters, on_sheets, moved = _replacing_characters(campaign, stored.characters, after)
    npcs, on_npcs = replacing_npcs(campaign, stored.npcs, after.npcs or ())
    places = {character.id: m.in_party for character, m in zip(characters, after.members, strict=True)}
    members = sorted(filter(places.get, places), key=places.__getitem__)
    party = after.party or stored.shared.copy
    writes = [
        store.saving(campaign),
        store.adding_minutes(campaign, settings.clock_minutes - stored.contents.settings.clock_minutes),
        *on_sheets,
        *on_npcs,
        *(store.choosing(campaign, *member.key, upload.id) for member in after.members if member.active),
        *copies.restoring(database, campaign, stored.shared, party, members),
        parts.dropping(campaign),
    ]
    ids = references.from_file([*characters, *npcs])
    for section, documents in (await asyncio.to_thread(references.followed, after.cargo, ids)).items():
        writes += await CARRIED[section].replacing(database, campaign, documents)
    if "ledger" not in after.cargo:  # A file's own ledger already accounts for what the file holds.
        moved = [*copies.transfers(stored.shared.copy, party), *moved]
        writes += ledger.recording(campaign, upload.user_id, "campaign import", moved, Audience.PLAYER)
    return writes


def _replacing_characters(
    campaign: Campaign, characters: Sequence[Character], after: Contents
) -> tuple[list[Character], list[Write], list[Transfer]]:
    """Return a file's characters, the writes that leave just those, and what that gives and takes."""
    old = {(character.owner_id, folded(character.name)): character for character in characters}
    tables, new, writes, moved = after.tables(), [], [], []
    for member in after.members:
        was = old.pop(member.key, None)
        character = was or new_character(campaign, member.owner_id, member.sheet)
        new.append(character)
        writes.append(
            saving_character(campaign, member.owner_id, member.sheet, was)
            if was
            else adding(campaign, character)
        )
        had = carried(was.system, was.tables, was.sheet) if was else Bundle()
        moved += ledger.gains_and_losses(holder(character), had, carried(after.system, tables, member.sheet))
    for gone in old.values():
        moved += ledger.difference(gone, gone.sheet, None)
    return new, [*map(deleting, old.values()), *writes], moved
