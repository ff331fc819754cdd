"""Work out one step of a run on its heroes' real sheets, as writes that are ready to commit."""

import asyncio
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.campaigns.manager import Campaigns
from bot.model.adventure import Run
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.encounter import Encounter
from bot.model.journal import Died
from bot.runtime import clock
from bot.store import characters as store
from bot.store.adventures import AdventureStore
from bot.store.books import journal, ledger
from bot.store.connection.database import Database, Write
from rules.adventure import engine, voting
from rules.adventure.intents import Enlist, Intent, Vote
from rules.adventure.stage import Stage
from rules.sheets import fields
from rules.sheets.sheet import Sheet
from rules.tables.memo import Memo

_FITS: Memo[bool] = Memo(256)


class Step(NamedTuple):
    """A run as a step leaves it. It `is_new` if it has come to a new question, a fight or its end.

    Any other step is for the caller to show, unless it `was_told` by the party's fight.
    """

    run: Run
    stage: Stage
    is_new: bool
    writes: list[Write]
    was_told: bool = False


class Steps:
    def __init__(self, database: Database, runs: AdventureStore, campaigns: Campaigns) -> None:
        self._database, self._runs, self._campaigns = database, runs, campaigns

    async def refresh(self, run: Run, closing: Encounter | None = None) -> dict[int, Character]:
        """Give the heroes their stored sheets, and the run its campaign's time. Return those characters.

        Those in a fight that is `closing` are as that fight's own transaction will have left them.
        """
        heroes = [hero for hero in run.progress.heroes if hero.character and not hero.left]
        if run.campaign is None or not heroes:
            return {}
        ids = [hero.character for hero in heroes if hero.character]
        characters, minutes = await store.load_with_time(self._database, run.campaign, ids)
        found = {c.id: c for c in characters}
        for fighter in closing.fight.fighters.values() if closing else ():
            if closing and (c := found.get(fighter.character or 0)) and c.id in closing.claims:
                released = c.revision + (c.claimed_by is not None)
                found[c.id] = c._replace(sheet=fighter.sheet, revision=released, claimed_by=None)
        for hero in heroes:
            if character := found.get(hero.character or 0):
                # Only a fight's end changes a hero's own sheet, and not just its fighter's copy.
                hero.sheet = deepcopy(character.sheet) if closing else character.sheet
                hero.away = character.claimed_by not in (None, run.state.fight_id)
            hero.left = character is None or character.owner_id != hero.owner
        for hero in run.progress.heroes:
            if not _fits(run.campaign, hero.sheet):
                # The rules cannot seat it, so a blank keeps its place until it is mended.
                hero.sheet, hero.away = run.system.sheet_type(name=hero.sheet.name), True
        run.progress.minutes = minutes if found else run.progress.minutes
        return found

    async def work_out(
        self, run: Run, intent: Intent, user_id: int, closing: Encounter | None = None
    ) -> Step:
        """Play an intent in `run`, which is changed in place. Nothing is stored."""
        state, progress = run.state, run.progress
        stored = await self.refresh(run, closing)
        stage, asked, minutes = run.stage(), progress.step, progress.minutes
        was_open = run.deadline is not None and bool(voting.counted(stage))
        if isinstance(intent, Enlist):  # A new sheet's threat is measured by fighting.
            happened = await asyncio.to_thread(engine.play, stage, intent)
        else:
            happened = engine.play(stage, intent)
        run.touched_at, is_new = clock.now(), progress.step != asked
        if is_new:
            state.told, state.since = happened, []
            state.fight_id = clock.new_id() if progress.battle else None
        elif not isinstance(intent, Vote):
            state.since = happened
        if not (was_open and voting.counted(stage)):
            run.deadline = deadline_from_now(run, stage)
        writes = [self._runs.saving(run)]
        run.revision += 1
        if campaign := run.campaign:
            writes += _sheet_writes(campaign, run, stored, user_id)
            writes += _journal_writes(campaign, run, stage) if is_new else []
            if progress.minutes > minutes:
                writes.append(self._campaigns.store.adding_minutes(campaign, progress.minutes - minutes))
        return Step(run, stage, is_new, writes)


def deadline_from_now(run: Run, stage: Stage) -> int | None:
    """The timer runs from the first vote, so that a party which is taking a break stays where it is."""
    seconds = run.customs.turn_seconds
    return clock.now() + seconds if seconds and voting.counted(stage) else None


def _fits(campaign: Campaign, sheet: Sheet) -> bool:
    check = partial(fields.fits, campaign.system, campaign.tables, sheet)
    return _FITS.of(campaign.tables, replace(sheet, coins=0), check)


def _sheet_writes(campaign: Campaign, run: Run, stored: dict[int, Character], user_id: int) -> list[Write]:
    writes, transfers = [], []
    for hero in run.progress.heroes:
        character = stored.get(hero.character or 0)
        if character and not (hero.away or character.claimed_by) and hero.sheet != character.sheet:
            writes.append(store.replacing(character, hero.sheet))
            transfers += ledger.difference(character, character.sheet, hero.sheet)
    return writes + ledger.recording(campaign, user_id, "adventure", transfers)


def _journal_writes(campaign: Campaign, run: Run, stage: Stage) -> list[Write]:
    """Enter deaths and the ending. A fight enters its own dead."""
    entries: list[Died | str] = [Died(fighter.name) for fighter in run.just_died(stage)]
    if run.progress.ending not in ("", engine.ABANDONED):
        title = f"{run.adventure.name}: {stage.scene.title or 'the end'}."
        entries.append(" ".join([title, *run.progress.deeds])[:1000])
    return [write for entry in entries for write in journal.entering(campaign, entry)]
