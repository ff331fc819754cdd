"""A campaign's journal as people use it: who may read, write and change what."""

from hashlib import blake2s

import msgspec

from bot.model.campaign import Campaign
from bot.model.encounter import Caller
from bot.model.journal import LONGEST_NOTE, JournalEntry
from bot.store.books import journal as store
from bot.store.connection.database import Database
from bot.store.shelves import JOURNAL, Line
from rules import names
from rules.refusal import Refusal

# A limit on the whole campaign would let a player count the secret notes.
MOST_NOTES_EACH = 500

Entry = Line[JournalEntry]


def key_of(line: Entry) -> str:
    """Return what a button knows an entry by. Its number would show where the secret ones lie."""
    return blake2s(msgspec.json.encode([line.user_id, line.at, line.body]), digest_size=6).hexdigest()


def may_change(line: Entry, caller: Caller) -> bool:
    return caller.is_gm or line.user_id == caller.user_id


async def read(database: Database, campaign: Campaign, reader: Caller) -> list[Entry]:
    """Return the entries that a person may know of, the newest first."""
    return [line for line in await JOURNAL.newest(database, campaign) if reader.is_gm or not line.body.secret]


async def find(database: Database, campaign: Campaign, caller: Caller, key: str) -> Entry:
    """Return the entry that a button is for, if the caller may change it."""
    for line in await read(database, campaign, caller):
        if key_of(line) == key:
            if not may_change(line, caller):
                raise Refusal("Only its author or a GM can change that entry.")
            return line
    raise store.gone()


async def add(
    database: Database, campaign: Campaign, author: Caller, text: str, secret: bool, signed: str = ""
) -> JournalEntry:
    if secret and not author.is_gm:
        raise Refusal("Only a GM can keep a secret note. For notes of your own, use /character set.")
    note = JournalEntry(_checked(text), secret=secret, signed=signed)
    if (await JOURNAL.authors(database, campaign)).count(author.user_id) >= MOST_NOTES_EACH:
        raise Refusal(
            f"You have {MOST_NOTES_EACH} notes in this journal, which is the most. Delete some with /journal."
        )
    await database.write(JOURNAL.adding(campaign, author.user_id, note))
    return note


async def edit(database: Database, campaign: Campaign, caller: Caller, key: str, text: str) -> None:
    """Reword an entry. It keeps its place, its author and its secrecy."""
    line = await find(database, campaign, caller, key)
    await database.write(
        store.replacing(campaign, line, JournalEntry(_checked(text), secret=line.body.secret))
    )


async def delete(database: Database, campaign: Campaign, caller: Caller, key: str) -> None:
    await database.write(store.replacing(campaign, await find(database, campaign, caller, key), None))


def _checked(text: str) -> str:
    if not names.visible(text).strip():
        raise Refusal("That note is empty. Write what happened, or leave the note out to read the journal.")
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A note can have {LONGEST_NOTE:,} characters, and that has {len(text):,}. Split it.")
    return text.strip()
