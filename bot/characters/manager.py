"""Lasting characters: finding them, and changing their sheets wherever those are just now."""

import asyncio
from collections.abc import Sequence
from secrets import randbits
from weakref import WeakValueDictionary

from bot.characters.accounts import ledger_line
from bot.characters.milestones import journal_entries
from bot.characters.sheet_changes import SheetChange, in_a_fight, is_dead, is_practice, work_out, writes_for
from bot.encounters.manager import Encounters, Played
from bot.model.campaign import Campaign
from bot.model.character import Character, folded, pick
from bot.model.encounter import Caller, Encounter
from bot.model.request import Request
from bot.store import characters as store
from bot.store.books import ledger
from bot.store.connection.database import Database, Write
from rules import names
from rules.fight.audience import Audience
from rules.fight.intents import Command
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet

MOST_PER_OWNER = 50
EVERYONE = "everyone"
NO_CHARACTER = "You have no character in this campaign. Make one with /character create."
_TRIES = 3


def saving_character(
    campaign: Campaign, owner_id: int, sheet: Sheet, replaced: Character | None = None
) -> Write:
    """Return the write that adds a character, or that replaces one if it is unclaimed and as it was read."""
    if replaced:
        return store.replacing(replaced._replace(system=campaign.system), sheet)
    return store.adding(campaign, new_character(campaign, owner_id, sheet))


def replaced_by_file(reach: Sequence[Character], caller: Caller, name: str) -> Character | None:
    """Return the character within reach that a file with this name is for. The caller's own comes first."""
    wanted = folded(names.visible(name))
    namesakes = [character for character in reach if folded(names.visible(character.name)) == wanted]
    found = [character for character in namesakes if character.owner_id == caller.user_id][:1] or namesakes
    if len(found) > 1:
        raise Refusal(
            f"{len(found)} players have a character called {found[0].name}. "
            "Ask its owner to import the file, or rename the others first."
        )
    return next(iter(found), None)


class Characters:
    def __init__(self, database: Database, encounters: Encounters) -> None:
        self._database = database
        self._encounters = encounters
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def all_in(self, campaign: Campaign, owner_id: int | None = None) -> list[Character]:
        """Return a campaign's characters by name, or one owner's."""
        return await self._as_they_are(await store.load(self._database, campaign, owner_id=owner_id))

    async def with_npcs(self, campaign: Campaign) -> list[Character]:
        return await self._as_they_are(await store.load_with_npcs(self._database, campaign))

    async def within_reach(self, campaign: Campaign, caller: Caller) -> list[Character]:
        """Return the characters that a person may see and change."""
        return await self.all_in(campaign, None if caller.is_gm else caller.user_id)

    async def active(self, campaign: Campaign, owner_id: int) -> Character | None:
        return max(
            await self.all_in(campaign, owner_id), key=lambda character: character.chosen, default=None
        )

    async def find(self, campaign: Campaign, caller: Caller, typed: str | None) -> Character:
        """Return the character that `typed` names, or the caller's active one. A GM can name anyone's."""
        if typed is None:
            character = await self.active(campaign, caller.user_id)
        else:
            reach = await self.within_reach(campaign, caller)
            own = (c for c in reach if c.owner_id == caller.user_id and folded(c.name) == folded(typed))
            character = next(own, None) or await self._among(campaign, reach, typed)
        if character is None:
            raise Refusal(NO_CHARACTER)
        return character

    async def several(self, campaign: Campaign, caller: Caller, who: str | None) -> list[Character]:
        """Return those that a list of names means. "Everyone" is the living within reach, maybe none."""
        if who is None:
            return [await self.find(campaign, caller, None)]
        reach = await self.within_reach(campaign, caller)
        if names.fold(who) == EVERYONE and (reach or caller.is_gm):
            living = [character for character in reach if not is_dead(character)]
            # A player who has only the dead is told so, by whatever is then tried.
            return living if living or caller.is_gm else reach
        whole = folded(who) in (folded(character.name) for character in reach)
        words = [word.strip() for word in who.split(",") if word.strip() and not whole] or [who]
        return list({c.id: c for c in [await self.find(campaign, caller, word) for word in words]}.values())

    async def by_id(self, campaign: Campaign, caller: Caller, character_id: int) -> Character:
        """Return the character that a button is for, if the caller may still change it."""
        (character,) = await self._again(campaign, [character_id])
        if character.owner_id != caller.user_id and not caller.is_gm:
            raise _not_yours(character)
        return character

    async def namesake(self, campaign: Campaign, owner_id: int, name: str) -> Character | None:
        return next(
            (c for c in await self.all_in(campaign, owner_id) if folded(c.name) == folded(name)), None
        )

    async def check_room(self, campaign: Campaign, owner_id: int, name: str) -> None:
        """Refuse a new character whose name is taken, or whose owner has too many."""
        own = await store.load(self._database, campaign, owner_id=owner_id)
        if folded(name) in (folded(character.name) for character in own):
            raise Refusal(f"You already have a character called {name}. Choose another name, or delete it.")
        if len(own) >= MOST_PER_OWNER:
            raise Refusal(
                f"You have {MOST_PER_OWNER} characters in this campaign, which is the most. "
                "Export and delete one to make room."
            )

    async def add(self, request: Request, campaign: Campaign, sheet: Sheet, *also: Write) -> Character:
        """Give the caller a new character, and make it the active one."""
        character = new_character(campaign, request.caller.user_id, sheet)._replace(chosen=request.id)
        async with self.lock(campaign):
            await self.check_room(campaign, character.owner_id, sheet.name)
            brought = ledger.difference(character, None, sheet)
            line = ledger.recording(campaign, character.owner_id, "new character", brought, Audience.PLAYER)
            await store.commit(self._database, *also, store.adding(campaign, character), *line)
        return character

    async def use(self, request: Request, character: Character) -> None:
        await self._database.write(store.choosing(character, request.id))

    async def delete(self, character: Character, *also: Write) -> None:
        if character.claimed_by:
            raise in_a_fight(character)
        await self._database.write(*also, store.deleting(character))

    async def apply(
        self,
        request: Request,
        campaign: Campaign,
        characters: Sequence[Character],
        deed: SheetChange,
        *,
        audience: Audience = Audience.PUBLIC,
        together: bool = False,
        also: Sequence[Write] = (),
    ) -> list[Played]:
        """Do `deed` to each character, and return what happened: one entry each, or one for each fight.

        The stored sheets change in one transaction, and then each fight's in its own. `also` joins the
        first. What must happen `together` is refused if it would take more than one.
        """
        played: list[Played] = []
        left = [character.id for character in characters]
        async with self.lock(campaign):
            for tries_left in reversed(range(_TRIES)):
                fresh = await self._again(campaign, left)
                claimed = [c for c in fresh if c.claimed_by and not is_practice(deed(c))]
                if together and len({character.claimed_by for character in fresh}) > 1:
                    raise in_a_fight(claimed[0])
                # All are tried on copies first, so that a refusal for one leaves the others as they were.
                tried = {c.id: work_out(request.caller, c, deed(c), audience) for c in fresh}
                free = [c for c in fresh if c not in claimed]
                line = ledger_line(campaign, [(c, tried[c.id]) for c in free])
                line += journal_entries(campaign, free, tried)
                try:
                    writes = [*(w for c in free for w in writes_for(c, tried[c.id])), *line]
                    if writes or (also and not claimed):
                        await store.commit(self._database, *writes, *also)
                        also = ()
                    played += [tried[character.id] for character in free]
                    left = [character.id for character in claimed]
                    for fight_id in dict.fromkeys(character.claimed_by for character in claimed):
                        party = [c for c in claimed if c.claimed_by == fight_id]
                        writes = [*also, *journal_entries(campaign, party, tried)]
                        played.append(
                            await self._in_fight(request, party, deed, audience, len(played), writes)
                        )
                        also = ()
                        left = [key for key in left if all(key != character.id for character in party)]
                    break
                except store.Overtaken:
                    if not tries_left:
                        raise
        return played

    async def _in_fight(
        self,
        request: Request,
        party: list[Character],
        change: SheetChange,
        audience: Audience,
        part: int,
        also: Sequence[Write],
    ) -> Played:
        def plan(encounter: Encounter, caller: Caller) -> list[Command]:
            commands = []
            for character in party:
                fighter = character.fighter_in(encounter)
                if encounter.id != character.claimed_by or fighter is None:
                    raise store.Overtaken(character)
                commands.append(
                    Command(change(character._replace(sheet=fighter.sheet)), fighter.id, audience)
                )
            return commands

        if (known := party[0].encounter) is None:
            raise store.Overtaken(party[0])
        route = request.route if known.place == request.place else None
        # A log takes each interaction once, so the parts of one that reaches several fights are numbered.
        there = request._replace(id=request.id + (part << 64), place=known.place, route=route)
        try:
            return await self._encounters.submit(there, plan, also=also)
        except Refusal:
            if not await self._encounters.store.live_in(known.place.channel_id):
                raise store.Overtaken(party[0]) from None
            raise

    async def _among(self, campaign: Campaign, reach: list[Character], typed: str) -> Character | None:
        try:
            return pick(reach, typed) if reach else None
        except Refusal:
            for other in await store.load(self._database, campaign):
                if folded(other.name) == folded(typed) and all(other.id != known.id for known in reach):
                    raise _not_yours(other) from None
            raise

    async def _again(self, campaign: Campaign, ids: list[int]) -> list[Character]:
        found = await self._as_they_are(await store.load(self._database, campaign, ids=ids))
        if len(found) < len(ids):
            raise Refusal("That character is no longer in this campaign. See /character list.")
        return found

    async def _as_they_are(self, stored: list[Character]) -> list[Character]:
        claims = {character.claimed_by for character in stored}
        fights = {key: await self._encounters.store.by_id(key) for key in claims if key}
        found = []
        for character in stored:
            encounter = fights.get(character.claimed_by or 0)
            if encounter and (fighter := character.fighter_in(encounter)):
                character = character._replace(
                    sheet=fighter.sheet, tables=encounter.tables, encounter=encounter
                )
            found.append(character)
        return found

    def lock(self, campaign: Campaign) -> asyncio.Lock:
        """Return the lock on a campaign's stored sheets. Never wait for it while holding a channel's."""
        return self._locks.setdefault(campaign.id, asyncio.Lock())


def _not_yours(character: Character) -> Refusal:
    return Refusal(f"{character.name} is not yours. Only its owner or a GM can do that.")


def new_character(campaign: Campaign, owner_id: int, sheet: Sheet) -> Character:
    return Character(randbits(62), owner_id, campaign.id, campaign.system, campaign.tables, sheet)
