"""Keep one message of each fight true: its lobby, and then the newest list of who is awaited."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256

from bot.encounters import long_work
from bot.messaging.channels import Channels, Posted
from bot.messaging.discord_errors import SEND_FAILURES
from bot.messaging.editing import Editor
from bot.messaging.permissions import is_guest
from bot.model.encounter import Encounter, LogEntry, Place
from bot.model.request import Route
from bot.narration.fight import lobby, rounds
from bot.narration.message import Message
from bot.runtime.outages import Unavailable
from bot.store.encounters import EncounterStore
from bot.store.live_messages import LiveMessage
from rules.fight.events import Event

log = logging.getLogger(__name__)

SECONDS_BETWEEN_EDITS = 5.0
_MOST_ATTEMPTS = 5


@dataclass(slots=True)
class _Change:
    """A fight has changed, through `route` if a person did it, and its message has yet to follow."""

    place: Place
    route: Route | None = None
    attempt: int = 1


class LiveMessages:
    """A message is edited only when what it says to the players changes, so a secret causes no call.

    A fight has a task here from a change until the pause after its edit. One that asks a single person
    at a time, such as a duel, never has one, and stores nothing.
    """

    def __init__(self, channels: Channels, editor: Editor, store: EncounterStore) -> None:
        self.seconds_between_edits = SECONDS_BETWEEN_EDITS
        self._channels = channels
        self._editor = editor
        self._store = store
        self._changes: dict[int, _Change] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}

    async def has_one(self, encounter: Encounter) -> bool:
        return await self._store.live_messages.get(encounter.id) is not None

    async def posted(self, encounter: Encounter, entry: LogEntry[Event], posted: Posted) -> None:
        """Take note of the last message of an entry, if it is one that can go stale."""
        is_lobby = lobby.is_setting_up(encounter, entry) or lobby.is_opening(encounter, entry)
        if is_lobby or _asks_several(encounter):
            await self._keep(encounter, posted)

    def changed(self, encounter: Encounter, route: Route | None = None) -> None:
        """See that a fight's message follows a change, once whoever made it has had their receipt."""
        if not encounter.fight.round or _asks_several(encounter):
            self._follow(encounter.id, _Change(encounter.place, route))

    async def resume(self, serves: Callable[[int | None], bool]) -> None:
        """Make the edits that the last run had no time for, where this process `serves`."""
        for encounter_id, place in await self._store.live_messages.behind():
            if serves(place.guild_id):
                self._follow(encounter_id, _Change(place))

    async def stop(self) -> None:
        """Leave the edits that are still to come for the next start."""
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._tasks.clear()

    def _follow(self, encounter_id: int, change: _Change) -> None:
        self._changes[encounter_id] = change
        if encounter_id not in self._tasks:
            name = f"editor-{change.place.channel_id}"
            self._tasks[encounter_id] = asyncio.create_task(self._keep_true(encounter_id), name=name)

    async def _keep_true(self, encounter_id: int) -> None:
        while change := self._changes.get(encounter_id):
            if change.route:
                await change.route.ready.wait()
            await self._channels.caught_up(change.place.channel_id)
            if self._changes[encounter_id] is not change:
                continue  # Someone else has acted meanwhile, and their receipt comes first too.
            del self._changes[encounter_id]
            try:
                if not await self._update(encounter_id, change.route):
                    continue
            except (*SEND_FAILURES, Unavailable) as fault:
                log.warning("Could not edit the message of fight %d: %s", encounter_id, fault)
                if change.attempt < _MOST_ATTEMPTS:
                    change.attempt += 1
                    self._changes.setdefault(encounter_id, change)
            except Exception:
                log.exception("Could not bring the message of fight %d up to date", encounter_id)
            await asyncio.sleep(self.seconds_between_edits)
        del self._tasks[encounter_id]

    async def _update(self, encounter_id: int, route: Route | None) -> bool:
        """Edit a fight's message if it is stale, and return whether it was."""
        live = await self._store.live_messages.get(encounter_id)
        now = live and await self._store.glance_at(encounter_id)
        if not live or not now or now.fight.outcome:
            return False
        digest = await long_work.told(_digest, now)
        if digest == live.digest or not (message := await self._rewritten(live, now)):
            return False
        as_guest = route is not None and is_guest(route.interaction)
        if await self._editor.edit(now.place, live.message_id, message, as_guest=as_guest):
            await self._store.live_messages.edited(live._replace(true_at=now.revision, digest=digest))
            return True
        await self._store.live_messages.forget(live)
        if not now.fight.round:
            self._channels.queue(now.place.channel_id, partial(self._replace_lobby, now, route))
        return True

    async def _rewritten(self, live: LiveMessage, now: Encounter) -> Message | None:
        """Return the message as it should be. A round's story is told again from the log."""
        if not now.fight.round:
            return await long_work.told(lobby.lobby, now)
        then = await self._store.at_revision(now.id, live.posted_at)
        entry = await self._store.entry(now, live.posted_at)
        if not (then and entry and then.fight.round):
            return None
        return await long_work.told(rounds.brought_up_to_date, then, entry, now)

    async def _replace_lobby(self, encounter: Encounter, route: Route | None) -> None:
        """Post a lobby in place of one that cannot be edited, unless the fight no longer needs one."""
        now = await self._store.by_id(encounter.id)
        if not now or now.fight.round or now.fight.outcome or await self.has_one(now):
            return
        message = await long_work.told(lobby.lobby, now)
        if posted := await self._channels.send(now.place, message, route, f"{now.id:x}-{now.revision:x}-l"):
            await self._keep(now, posted)

    async def _keep(self, encounter: Encounter, posted: Posted) -> None:
        self._editor.remember(posted)
        revision, digest = encounter.revision, await long_work.told(_digest, encounter)
        try:
            await self._store.live_messages.save(
                LiveMessage(encounter.id, posted.id, revision, revision, digest)
            )
        except Unavailable as outage:
            log.warning("Message %d will not be kept up to date. %s", posted.id, outage)


def _asks_several(encounter: Encounter) -> bool:
    """Return whether someone can answer, and leave the round still waiting."""
    fight = encounter.fight
    return sum(fight.fighters[key].owner is not None for key in fight.prompts) > 1 and not fight.outcome


def _digest(encounter: Encounter) -> str:
    """Return a hash of what can change in a fight's message."""
    if encounter.fight.round:
        said = rounds.still_to_come(encounter)
    else:
        said = [embed.description or "" for embed in lobby.lobby(encounter).embeds]
    return sha256(repr(said).encode()).hexdigest()
