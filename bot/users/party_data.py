"""A person's part in parties and their ledgers: to export it, or to erase it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from msgspec.structs import replace

from bot.encounters.undoing import STAND_IN
from bot.model.party import Holder, LedgerLine, Party, Transfer
from bot.store import personal
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.shelves import LEDGER, PARTY, Kept, Line
from bot.store.shelves.shelf import CampaignKey
from rules.fight.audience import Audience

_SOMEONE = Holder("someone")


async def members(database: Database, characters: personal.Rows) -> set[int]:
    """Return the ids of all who are in a party of these characters' campaigns."""
    return {key for party in (await _parties(database, characters)).values() for key in party.body.members}


async def ledger_lines(database: Database, user_id: int) -> list[dict[str, Any]]:
    """Return what a person has moved, and what their characters have given or got, but for a GM's secrets."""
    found = []
    for campaign, line in _read(await personal.lines_of(database, LEDGER.kind, user_id)):
        by_them = line.user_id == user_id
        if line.body is None or (line.body.audience is Audience.GM and not by_them):
            continue
        transfers = [t for t in line.body.transfers if by_them or user_id in (t.giver.owner, t.taker.owner)]
        found.append(
            {
                "server": str(campaign.guild_id),
                "campaign": str(campaign.id),
                "at": datetime.fromtimestamp(line.at, UTC),
                "reason": line.body.reason,
                "by_you": by_them,
                "transfers": [
                    {"from": t.giver.name, "to": t.taker.name, "what": t.bundle} for t in transfers
                ],
            }
        )
    return found


async def erasing(database: Database, user_id: int, characters: personal.Rows) -> list[Write]:
    """Return the writes that take a person and their `characters` out of every party and ledger.

    What passed between them and a party, or another's character, stays in the ledger as someone's.
    """
    writes, theirs = [], {row.id for row in characters}
    for campaign, party in (await _parties(database, characters)).items():
        others = [key for key in party.body.members if key not in theirs]
        if others != party.body.members:
            without = party._replace(body=replace(party.body, members=others))
            writes.append(PARTY.saving(database, campaign, without))
    for campaign, line in _read(await personal.lines_of(database, LEDGER.kind, user_id)):
        if line.body and (left := _without(user_id, line.body.transfers)):
            cause = STAND_IN if line.user_id == user_id else line.user_id
            kept = Line(line.number, cause, line.at, replace(line.body, transfers=left))
            writes.append(LEDGER.rewriting(campaign, kept))
        else:
            writes.append(LEDGER.deleting(campaign, line.number))
    return writes


def _without(user_id: int, transfers: tuple[Transfer, ...]) -> tuple[Transfer, ...]:
    kept = []
    for transfer in transfers:
        giver, taker = (_SOMEONE if end.owner == user_id else end for end in (transfer.giver, transfer.taker))
        if any(end.party or end.character for end in (giver, taker)):
            kept.append(Transfer(giver, taker, transfer.bundle))
    return tuple(kept)


async def _parties(database: Database, characters: personal.Rows) -> dict[CampaignKey, Kept[Party]]:
    campaigns = {CampaignKey(row.campaign_id, row.guild_id) for row in characters}
    return {campaign: party for campaign in campaigns if (party := await PARTY.get(database, campaign))}


def _read(rows: personal.Rows) -> Iterator[tuple[CampaignKey, Line[LedgerLine | None]]]:
    """Yield each line with its campaign. A damaged one has no body."""
    for row in rows:
        try:
            body = gate.read(LEDGER.kind, row.document, LedgerLine)
        except gate.Unreadable:
            body = None
        yield CampaignKey(row.campaign_id, row.guild_id), Line(row.number, row.user_id, row.at, body)
