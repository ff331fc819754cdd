"""Turn commands into steps that are ready to commit, each with its revision and its deadline."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial

from bot.encounters import long_work
from bot.model.encounter import PUBLIC_READER, Caller, Encounter, LogEntry
from bot.runtime import clock
from bot.store import claims
from bot.store.encounters import Step
from rules.fight import engine
from rules.fight.events import Event
from rules.fight.fingerprint import THESE_RULES
from rules.fight.intents import Command
from rules.refusal import Refusal


async def entry_for(caller: Caller, encounter: Encounter, commands: Sequence[Command]) -> LogEntry[Event]:
    """Play `commands` in the encounter, and return what came of them."""
    fight = encounter.fight
    began_in, asked = fight.round, fight.prompt_id
    events: list[Event] = []
    await long_work.finish(
        engine.playing(encounter.system, fight, encounter.tables, commands, events), encounter
    )
    asks = fight.prompt_id != asked
    return LogEntry(user_id=caller.user_id, round=began_in, commands=list(commands), events=events, asks=asks)


def next_step(request_id: int, encounter: Encounter, entry: LogEntry[Event], *, publish: bool = True) -> Step:
    """Move the encounter on to its next revision, and return that as a step to commit."""
    entry.rules = THESE_RULES
    encounter.revision += 1
    encounter.touched_at = clock.now()
    encounter.deadline = _deadline(encounter, entry)
    # What the bot does by itself has no interaction, and is told apart by its revision.
    cause = str(request_id or f"{encounter.id}/{encounter.revision}")
    return Step(encounter, entry, cause, unsent=publish and entry.is_public)


async def step_after_undo(undone: Encounter, commands: Sequence[Command]) -> Step:
    """Return the step that follows an undo, and restores what it should not have taken back."""
    fight = await long_work.done(partial(deepcopy, undone.fight), undone)
    encounter = replace(undone, fight=fight, claims=claims.held(undone))
    try:
        return next_step(0, encounter, await entry_for(PUBLIC_READER, encounter, commands))
    except Refusal as refusal:
        raise Refusal(f"I cannot undo that and keep a player's later edit. {refusal}") from None


def is_timed(encounter: Encounter) -> bool:
    """Return whether the fight has a turn timer, and is waiting for a player."""
    fight = encounter.fight
    waits_for_the_gm = fight.paused or fight.is_held or all(fighter.npc for fighter in fight.awaited())
    return bool(encounter.setup.customs.turn_seconds) and not waits_for_the_gm


def _deadline(encounter: Encounter, entry: LogEntry[Event]) -> int | None:
    """Return when the turn timer runs out. It restarts with each question, and stops for the GM."""
    seconds = encounter.setup.customs.turn_seconds
    if not (seconds and is_timed(encounter)):
        return None
    running = encounter.deadline is not None and encounter.deadline > encounter.touched_at
    return encounter.deadline if running and not entry.asks else encounter.touched_at + seconds
