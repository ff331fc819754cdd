"""A sheet has one owner: an encounter claims a character as it joins, and writes it back as it leaves."""

import msgspec
from sqlalchemy import select

from bot.model.character import NO_OWNER, Character
from bot.model.encounter import Encounter
from bot.store import npcs
from bot.store.books import ledger
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.schema import characters
from bot.store.shelves.shelf import CampaignKey
from rules.fight.audience import Audience
from rules.fight.intents import Command, Join, Undo
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet


def held(encounter: Encounter) -> frozenset[int]:
    """Return the stored characters whose true sheet is in this encounter."""
    present = () if encounter.fight.outcome else encounter.fight.present()
    return frozenset(fighter.character for fighter in present if fighter.character is not None)


def meetings(encounter: Encounter) -> list[Write]:
    """Return the writes that mark as met the NPCs whom the players have seen in this encounter."""
    return [
        npcs.meeting(fighter.character)
        for fighter in encounter.fight.present()
        if fighter.character is not None and fighter.is_extra and not fighter.is_stranger
    ]


async def _claim(
    database: Database, encounter: Encounter, character: int, sheet: Sheet, *, undone: bool
) -> Write:
    """Return the write that claims a character, if the stored sheet is still the one brought in."""
    rows = await database.read(
        select(*characters.c["sheet", "revision", "claimed_by", "owner_id"]).where(
            characters.c.id == character
        )
    )
    way_out = (
        "End that one first, or take them out of it with /gm set field:removed."
        if rows and rows[0].owner_id == NO_OWNER
        else "Leave that one first, with /encounter leave, "
        "or with /campaign recall if you cannot reach its channel."
    )
    taken = Refusal(f"{sheet.name} is in another fight. {way_out}")
    if rows and rows[0].claimed_by is not None:
        raise taken
    if not rows or not _is_stored(encounter, sheet, rows[0].sheet):
        advice = "I cannot undo its leaving. Use /gm to put things right" if undone else "Join again"
        raise Refusal(f"The sheet of {sheet.name} has changed in the meantime. {advice}.")
    unchanged = (
        characters.c.id == character,
        characters.c.revision == rows[0].revision,
        characters.c.claimed_by.is_(None),
    )
    return Write(
        characters.update()
        .where(*unchanged)
        .values(claimed_by=encounter.id, revision=characters.c.revision + 1),
        otherwise=taken,
    )


def _is_stored(encounter: Encounter, sheet: Sheet, document: bytes) -> bool:
    return _sheet_in(encounter, document) == sheet


def _sheet_in(encounter: Encounter, document: bytes) -> Sheet | None:
    try:
        sheet: Sheet = gate.read("sheet", document, encounter.system.sheet_type, encounter.system.id)
    except gate.Unreadable:
        return None
    return sheet


async def _ledger_line(database: Database, encounter: Encounter, leaving: dict[int, Sheet]) -> list[Write]:
    """Return the writes that record what characters have gained and lost since they joined."""
    rows = await database.read(
        select(characters).where(characters.c.id.in_(leaving), characters.c.claimed_by == encounter.id)
    )
    if not rows:
        return []
    transfers = []
    for row in rows:
        sheet = leaving[row.id]
        character = Character(
            row.id, row.owner_id, row.campaign_id, encounter.system, encounter.tables, sheet
        )
        transfers += ledger.difference(character, _sheet_in(encounter, row.sheet), sheet)
    campaign = CampaignKey(rows[0].campaign_id, rows[0].guild_id)
    return ledger.recording(campaign, 0, "in a fight", transfers, Audience.PLAYER)


def _release(encounter: Encounter, character: int, sheet: Sheet | None) -> Write:
    """Return the write that gives a character up. With no `sheet`, its joining was undone."""
    values = {"claimed_by": None, "revision": characters.c.revision + 1} | (
        {"sheet": gate.checked("sheet", sheet, encounter.system.sheet_type)} if sheet else {}
    )
    return Write(
        characters.update()
        .where(characters.c.id == character, characters.c.claimed_by == encounter.id)
        .values(values)
    )


async def changes(database: Database, encounter: Encounter, commands: list[Command]) -> list[Write]:
    """Return the writes that bring the claims in line with who is in the fight after `commands`."""
    now = held(encounter)
    if now == encounter.claims:
        return []
    undone = any(isinstance(command.intent, Undo) for command in commands)
    sheets = {fighter.character: fighter.sheet for fighter in encounter.fight.fighters.values()}
    writes = [_release(encounter, key, None if undone else sheets[key]) for key in encounter.claims - now]
    if writes and not undone:
        writes += await _ledger_line(
            database, encounter, {key: sheets[key] for key in encounter.claims - now}
        )
    # A newcomer is compared as it was brought in, before the rules touched it.
    for join in (command.intent for command in commands if isinstance(command.intent, Join)):
        sheets[join.character] = msgspec.convert(join.sheet, encounter.system.sheet_type)
    joined = now - encounter.claims
    return writes + [await _claim(database, encounter, key, sheets[key], undone=undone) for key in joined]
