"""Players' edits of their own sheets: free, logged, or kept for a GM to judge, as the campaign says."""

import asyncio
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec

from bot.characters import editing
from bot.characters.manager import Characters
from bot.characters.sheet_changes import rewriting
from bot.encounters.manager import Played
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.edit import Changes, Edit, FromFile, LoggedEdit, Verdict, WaitingEdit
from bot.model.encounter import Caller
from bot.model.request import Request
from bot.store.characters import Overtaken
from bot.store.connection.database import Database, Write
from bot.store.shelves import EDIT_LOG, WAITING_EDITS, Line
from rules.refusal import Refusal
from rules.sheets import fields, paths
from rules.sheets.sheet import Sheet

MOST_WAITING_EACH, MOST_WAITING = 20, 200
MOST_BYTES_WAITING = 50_000
MOST_LOGGED_EACH, MOST_LINES_READ = 100, 1000
MOST_CHANGES_LOGGED, LONGEST_LOGGED_VALUE = 50, 200

_SETTLED = "That edit has been approved, refused or withdrawn already. See /campaign edits."


class Held(NamedTuple):
    """Edits that now wait, each with what it would change. They are a player's `first` if no other waits."""

    edits: list[tuple[WaitingEdit, Changes]]
    first: bool


class Preview(NamedTuple):
    """What a waiting edit would change today, or the `obstacle` to making it."""

    line: Line[WaitingEdit]
    changes: Changes
    obstacle: str = ""


class Edits:
    """An edit, its line in the log and the end of its wait are one transaction, in a fight or outside one."""

    def __init__(self, database: Database, characters: Characters) -> None:
        self._database = database
        self._characters = characters
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def make(
        self, request: Request, campaign: Campaign, characters: Sequence[Character], edit: Edit, *also: Write
    ) -> list[Played] | Held:
        """Edit each character, or have the edit wait. Either way, `also` is written with it."""
        caller = request.caller
        if _is_free(campaign, caller):
            change = rewriting(lambda character: editing.sheet_after(character, edit))
            return await self._characters.apply(request, campaign, characters, change, also=also)
        async with self._lock(campaign):
            fresh = [await self._characters.by_id(campaign, caller, c.id) for c in characters]
            changes = {character.id: editing.changes_to(character, edit) for character in fresh}
            edits = [
                (WaitingEdit(f"{request.id}-{place}", c.id, c.name, edit), changes[c.id])
                for place, c in enumerate(fresh)
                if changes[c.id]
            ]
            if campaign.customs.sheet_edits == "approved" and any(
                editing.needs_judging(edit, each) for each in changes.values()
            ):
                return await self._hold(campaign, caller, edits, also)
            log = [write for each in edits for write in _logging(campaign, caller.user_id, *each, "made")]
            return await self._apply(request, campaign, fresh, edit, changes, [*also, *log])

    async def bring_in(self, request: Request, campaign: Campaign, sheet: Sheet) -> Character | Held:
        """Give the caller a new character from a file, or have that wait."""
        caller = request.caller
        if _is_free(campaign, caller):
            return await self._characters.add(request, campaign, sheet)
        asked = WaitingEdit(str(request.id), None, sheet.name, FromFile(paths.flatten(sheet)))
        changes = editing.from_blank(sheet)
        async with self._lock(campaign):
            if campaign.customs.sheet_edits == "approved":
                await self._characters.check_room(campaign, caller.user_id, sheet.name)
                return await self._hold(campaign, caller, [(asked, changes)])
            log = _logging(campaign, caller.user_id, asked, changes, "made")
            return await self._characters.add(request, campaign, sheet, *log)

    async def waiting(self, campaign: Campaign, reader: Caller) -> list[Line[WaitingEdit]]:
        """Return the waiting edits, the oldest first: all of them for a GM, and their own for a player."""
        lines = await WAITING_EDITS.newest(self._database, campaign, user_id=_whose(reader))
        return lines[::-1]

    async def log(self, campaign: Campaign, reader: Caller) -> list[Line[LoggedEdit]]:
        """Return the log, the newest first: all of it for a GM, and their own lines for a player."""
        return await EDIT_LOG.newest(self._database, campaign, MOST_LINES_READ, user_id=_whose(reader))

    async def preview(self, campaign: Campaign, line: Line[WaitingEdit]) -> Preview:
        asked = line.body
        try:
            if asked.character is None:
                return Preview(line, editing.from_blank(editing.new_sheet(campaign, asked.edit)))
            character = await self._characters.by_id(campaign, Caller(line.user_id), asked.character)
            return Preview(line, editing.changes_to(character, asked.edit))
        except Refusal as refusal:
            return Preview(line, {}, str(refusal))

    async def approve(self, request: Request, campaign: Campaign, key: str) -> Line[WaitingEdit]:
        """Make a waiting edit on the sheet as it now stands. One that cannot be made goes on waiting."""
        _require_gm(request.caller)
        async with self._lock(campaign):
            line, changes, obstacle = await self.preview(
                campaign, await self._find(campaign, request.caller, key)
            )
            if obstacle:
                raise Refusal(obstacle)
            asked = line.body
            writes = [_ending(campaign, line), *_logging(campaign, line.user_id, asked, changes, "approved")]
            # It is still the player's edit: a new character is theirs, and an undo passes over it.
            theirs = request._replace(caller=Caller(line.user_id))
            if asked.character is None:
                await self._characters.add(theirs, campaign, editing.new_sheet(campaign, asked.edit), *writes)
            else:
                character = await self._characters.by_id(campaign, theirs.caller, asked.character)
                await self._apply(theirs, campaign, [character], asked.edit, {character.id: changes}, writes)
            return line

    async def refuse(self, campaign: Campaign, caller: Caller, key: str) -> Line[WaitingEdit]:
        _require_gm(caller)
        async with self._lock(campaign):
            line, changes, _ = await self.preview(campaign, await self._find(campaign, caller, key))
            log = _logging(campaign, line.user_id, line.body, changes, "refused")
            await self._database.write(_ending(campaign, line), *log)
            return line

    async def withdraw(self, campaign: Campaign, user_id: int, key: str) -> Line[WaitingEdit]:
        """Drop a player's own waiting edit. It changed nothing, so it is not logged."""
        async with self._lock(campaign):
            line = await self._find(campaign, Caller(user_id), key)
            await self._database.write(_ending(campaign, line))
            return line

    async def _apply(
        self,
        request: Request,
        campaign: Campaign,
        characters: Sequence[Character],
        edit: Edit,
        logged: dict[int, Changes],
        also: Sequence[Write],
    ) -> list[Played]:
        def as_logged(character: Character) -> Sheet:
            sheet = editing.sheet_after(character, edit)
            if fields.differences(character.sheet, sheet) != logged[character.id]:
                raise Overtaken(character)
            return sheet

        return await self._characters.apply(request, campaign, characters, rewriting(as_logged), also=also)

    async def _hold(
        self,
        campaign: Campaign,
        caller: Caller,
        edits: list[tuple[WaitingEdit, Changes]],
        also: Sequence[Write] = (),
    ) -> Held:
        owners = await WAITING_EDITS.authors(self._database, campaign)
        if owners.count(caller.user_id) + len(edits) > MOST_WAITING_EACH:
            raise Refusal(
                f"You can have {MOST_WAITING_EACH} edits waiting at once. "
                "Ask a GM to judge them, or withdraw some, with /campaign edits."
            )
        if len(owners) + len(edits) > MOST_WAITING:
            raise Refusal(
                f"A campaign can have {MOST_WAITING} edits waiting. "
                "Ask a GM to judge some, with /campaign edits."
            )
        if any(len(msgspec.json.encode(asked)) > MOST_BYTES_WAITING for asked, _ in edits):
            raise Refusal(
                f"An edit of over {MOST_BYTES_WAITING // 1000} kB cannot wait for approval. "
                "Give the file to a GM to import."
            )
        adding = (WAITING_EDITS.adding(campaign, caller.user_id, asked) for asked, _ in edits)
        await self._database.write(*also, *adding)
        return Held(edits, first=caller.user_id not in owners)

    async def _find(self, campaign: Campaign, reader: Caller, key: str) -> Line[WaitingEdit]:
        for line in await self.waiting(campaign, reader):
            if line.body.id == key:
                return line
        raise Refusal(_SETTLED)

    def _lock(self, campaign: Campaign) -> asyncio.Lock:
        """Return the lock on a campaign's edits, which is taken before that on its sheets."""
        return self._locks.setdefault(campaign.id, asyncio.Lock())


def _is_free(campaign: Campaign, caller: Caller) -> bool:
    return caller.is_gm or campaign.customs.sheet_edits == "free"


def _whose(reader: Caller) -> int | None:
    return None if reader.is_gm else reader.user_id


def _require_gm(caller: Caller) -> None:
    if not caller.is_gm:
        raise Refusal(
            "Only a GM can judge an edit: someone with the campaign’s GM role, or with Manage Server."
        )


def _ending(campaign: Campaign, line: Line[WaitingEdit]) -> Write:
    return WAITING_EDITS.deleting(campaign, line.number)._replace(otherwise=Refusal(_SETTLED))


def _logging(
    campaign: Campaign, user_id: int, asked: WaitingEdit, changes: Changes, verdict: Verdict
) -> list[Write]:
    """Return the writes that log an edit. Only its own player's old lines make way for it."""
    kept = {
        path: (_shortened(old), _shortened(new))
        for path, (old, new) in islice(changes.items(), MOST_CHANGES_LOGGED)
    }
    line = LoggedEdit(asked.name, asked.how, kept, len(changes) - len(kept), verdict)
    return [
        EDIT_LOG.adding(campaign, user_id, line),
        EDIT_LOG.trimming_own(campaign, user_id, MOST_LOGGED_EACH),
    ]


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_LOGGED_VALUE else text[:LONGEST_LOGGED_VALUE] + "…"
