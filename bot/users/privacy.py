"""Give a person all that is stored about them, or delete it."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial, reduce
from operator import getitem
from typing import Any

import msgspec

from bot.adventures.manager import Adventures
from bot.encounters.manager import Encounters
from bot.encounters.undoing import HAND_OVER, STAND_IN
from bot.files import json_files, parts
from bot.model.encounter import PUBLIC_READER, Caller, Encounter, Place
from bot.model.request import Request
from bot.store import personal, schema
from bot.store.connection.database import Database
from bot.store.formats.documents import pack
from bot.store.shelves import EDIT_LOG, JOURNAL, OPEN_DRAFTS, WAITING_EDITS, Book
from bot.users import adventure_data, party_data
from rules import names
from rules.fight.intents import Command
from rules.refusal import Refusal
from rules.sheets.fields import CLEAR
from rules.sheets.sheet import Sheet

_OWN_WORDS = ("notes", "portrait")
_OWN_BOOKS: dict[str, Book[Any]] = {"edits": EDIT_LOG, "waiting_edits": WAITING_EDITS, "journal": JOURNAL}
"""The books whose lines are their authors' alone, by their names in a person's file."""


async def export(
    database: Database, encounters: Encounters, user_id: int, adventures: Adventures | None = None
) -> bytes:
    """Return a person's data. Of a fight it has their own fighters and commands, and so no secrets."""
    macros, characters, pending, damaged = [
        await personal.owned(database, table, user_id)
        for table in (schema.macros, schema.characters, schema.pending, schema.set_aside)
    ]
    fights = []
    claimed: dict[tuple[int, int | None], Sheet] = {}
    for row in await personal.fights_of(database, user_id):
        if encounter := await encounters.store.by_id(row.id):
            own = [fighter for fighter in encounter.fight.fighters.values() if fighter.owner == user_id]
            claimed |= {(row.id, fighter.character): fighter.sheet for fighter in own}
            steps = [step for step in await personal.log_of(database, row.id) if step.user_id == user_id]
            fights.append(
                {
                    "server": _id(row.guild_id),
                    "channel": _id(row.channel_id),
                    "system": row.system,
                    "title": encounter.setup.title,
                    "started_by_you": encounter.setup.host == user_id,
                    "ended": row.ended_at and _time(row.ended_at),
                    "fighters": [f.sheet for f in own if not (f.is_extra and f.character)],
                    "steps": [
                        {"at": _time(s.at), "commands": _opened(s.entry, "body", "commands")} for s in steps
                    ],
                }
            )
    members = await party_data.members(database, characters)
    data = {
        "user": _id(user_id),
        "macros": {row.name: row.dice for row in macros},
        "characters": [
            {
                "server": _id(row.guild_id),
                "campaign": _id(row.campaign_id),
                "system": row.system,
                "in_party": row.id in members,
                "sheet": claimed.get((row.claimed_by, row.id)) or _opened(row.sheet, "body"),
            }
            for row in characters
        ],
        "waiting": [{"until": _time(row.expires_at), "what": _waiting(row.document)} for row in pending],
        "fights": fights,
        "adventures": await adventure_data.exported(database, adventures, user_id) if adventures else [],
        "ledger": await party_data.ledger_lines(database, user_id),
        **{name: await _lines(database, book.kind, user_id) for name, book in _OWN_BOOKS.items()},
        "open_drafts": [
            {"server": _id(row.guild_id), "campaign": _id(row.campaign_id)}
            for row in await personal.documents_under(database, OPEN_DRAFTS.kind, user_id)
        ],
    }
    if damaged:
        data["set_aside"] = [_opened(row.document) for row in damaged]
    known = _without_quiet_conditions(msgspec.to_builtins(data))
    return msgspec.json.format(pack("personal-data", known), indent=2) + b"\n"


async def delete(
    database: Database,
    encounters: Encounters,
    user_id: int,
    serves: Callable[[int | None], bool],
    adventures: Adventures | None = None,
) -> int:
    """Delete a person's data, and return how many live fights and runs had to be left to another process."""
    elsewhere = 0
    if adventures:
        scrub = partial(_scrubbed, user_id, set())
        elsewhere += await adventure_data.erase(database, encounters, adventures, user_id, serves, scrub)
    for row in await personal.fights_of(database, user_id):
        if row.live_in and not serves(row.guild_id):
            elsewhere += 1
            continue
        if row.live_in and await _is_shared(database, encounters, row.id, user_id):
            request = Request(0, Place(row.guild_id, row.channel_id), Caller(user_id))
            # Refused if the fight has just ended, or if the person has nobody in it to hand over.
            with suppress(Refusal):
                await encounters.submit(request, _handing_over)
        async with encounters.holding(row.channel_id):
            await _take_out(database, encounters, row, user_id)
    characters = await personal.owned(database, schema.characters, user_id)
    await database.write(
        *await party_data.erasing(database, user_id, characters),
        *personal.deleting_owned(user_id),
        *(personal.deleting_lines_by(book.kind, user_id) for book in _OWN_BOOKS.values()),
        personal.deleting_documents_under(OPEN_DRAFTS.kind, user_id),
    )
    return elsewhere


async def _lines(database: Database, kind: str, user_id: int) -> list[dict[str, Any]]:
    return [
        {
            "server": _id(row.guild_id),
            "campaign": _id(row.campaign_id),
            "at": _time(row.at),
            "what": _opened(row.document, "body"),
        }
        for row in await personal.lines_by(database, kind, user_id)
    ]


def _without_quiet_conditions(data: Any) -> Any:
    """Take the GM's quiet conditions off every sheet in some plain data, wherever it is."""
    if isinstance(data, list | tuple):
        return [_without_quiet_conditions(each) for each in data]
    if not isinstance(data, dict):
        return data
    known = {key: _without_quiet_conditions(value) for key, value in data.items()}
    if isinstance(held := known.get("conditions"), dict):
        known["conditions"] = {
            name: each for name, each in held.items() if not (isinstance(each, dict) and each.get("quiet"))
        }
        if not known["conditions"]:
            del known["conditions"]
    return known


def _waiting(document: bytes) -> Any:
    """Return a waiting request. The parts of a campaign's file are only named, since Discord has no room."""
    return {"kind": parts.KIND} if json_files.kind_of(document) == parts.KIND else _opened(document)


def _handing_over(encounter: Encounter, caller: Caller) -> list[Command]:
    """Return the commands that have the bot play a person's fighters, so that the others can finish."""
    theirs = [
        fighter for fighter in encounter.fighters_of(caller) if not (fighter.gone or fighter.is_bot_run)
    ]
    if not theirs:
        raise Refusal("There is no fighter to hand over.")
    return [Command(HAND_OVER, fighter.id) for fighter in theirs]


async def _is_shared(database: Database, encounters: Encounters, encounter_id: int, user_id: int) -> bool:
    encounter = await encounters.store.by_id(encounter_id)
    people = {step.user_id for step in await personal.log_of(database, encounter_id)}
    people |= {fighter.owner for fighter in encounter.fight.fighters.values()} if encounter else set()
    return bool(people - {user_id, STAND_IN, PUBLIC_READER.user_id, None})


async def _take_out(database: Database, encounters: Encounters, row: Any, user_id: int) -> None:
    """Delete a fight that was one person's alone, or else take the person out of it."""
    encounter = await encounters.store.by_id(row.id)
    if encounter is None or not await _is_shared(database, encounters, row.id, user_id):
        await database.write(personal.deleting_fight(row.id))
        return
    theirs = {fighter.id for fighter in encounter.fight.fighters.values() if fighter.player == user_id}
    steps, scrub = await personal.log_of(database, row.id), partial(_scrubbed, user_id, theirs)
    await database.write(
        *await asyncio.to_thread(personal.rewriting_fight, row, steps, user_id, STAND_IN, scrub)
    )


def _scrubbed(user_id: int, fighter_ids: set[str], document: bytes) -> bytes:
    """Return a document without a person's id, or their fighters' notes, portraits and stored characters."""

    def scrub_node(node: Any, theirs: bool) -> None:
        if isinstance(node, dict):
            player = node.get("absent") or node.get("owner")
            theirs = theirs or player == user_id or str(node.get("actor")) in fighter_ids
            if theirs and isinstance(node.get("sheet"), dict):
                if not node.get("group"):  # An NPC that they ran is the campaign's, and must go back to it.
                    node.pop("character", None)
                node["sheet"] = {key: value for key, value in node["sheet"].items() if key not in _OWN_WORDS}
            # The GM's command and its event get the same value, so that the record still replays.
            is_theirs = theirs or str(node.get("who")) in fighter_ids
            if is_theirs and node.get("kind") in ("set", "field-set") and _is_own_words(node["field"]):
                node["value"] = CLEAR
        for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            scrub_node(child, theirs)

    try:
        data = msgspec.json.decode(document)
    except (msgspec.DecodeError, UnicodeError):
        return b""  # There is no telling which part of it is theirs.
    scrub_node(data, theirs=False)
    return re.sub(rb"(?<![0-9])%d(?![0-9])" % user_id, b"%d" % STAND_IN, msgspec.json.encode(data))


def _is_own_words(field: str) -> bool:
    """Return whether a field, as a GM typed it, is the notes or the portrait."""
    typed = names.slug(field)
    return any(word.startswith(typed) or names.is_misspelling(typed, word) for word in _OWN_WORDS)


def _opened(document: bytes, *path: str) -> Any:
    """Return the part of a document at `path`, or all of a damaged one as text."""
    try:
        return reduce(getitem, path, msgspec.json.decode(document))
    except (msgspec.DecodeError, UnicodeError, LookupError, TypeError):
        return document.decode(errors="replace")


def _id(snowflake: int | None) -> str | None:
    return str(snowflake) if snowflake else None


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
