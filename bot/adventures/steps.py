"""Work out one step of a run on its heroes' real sheets, as writes that are ready to commit."""

import asyncio
from typing import NamedTuple

from bot.adventures import heroes
from bot.campaigns.manager import Campaigns
from bot.model.adventure import Run
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.encounter import Encounter
from bot.model.journal import Died
from bot.runtime import clock
from bot.store import characters
from bot.store.adventures import AdventureStore, Recalled
from bot.store.books import journal
from bot.store.connection.database import Database, Write
from rules.adventure import engine, voting
from rules.adventure.intents import Enlist, Intent, Vote
from rules.adventure.stage import Stage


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
        ids = heroes.character_ids(run)
        if run.campaign is None or not ids:
            return {}
        found = {c.id: c for c in await characters.load(self._database, run.campaign, ids=ids)}
        run.progress.minutes = await self._campaigns.store.minutes(run.campaign)
        heroes.update(run, found, closing)
        return found

    async def work_out(
        self,
        run: Run,
        intent: Intent,
        user_id: int,
        closing: Encounter | None = None,
        *,
        recall: bool = False,
    ) -> Step:
        """Play an intent in `run`, which is changed in place. Nothing is stored.

        With `recall`, the heroes' sheets are not read again, and the commit fails if any has changed.
        """
        state, progress = run.state, run.progress
        recalled = Recalled(state.revisions, progress.minutes) if recall else None
        stored = heroes.recall(run) if recall else await self.refresh(run, closing)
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
        writes = []
        if campaign := run.campaign:
            writes += heroes.write_back(campaign, run, stored, user_id)
            writes += _journal_writes(campaign, run, stage) if is_new else []
            if progress.minutes > minutes:
                writes.append(self._campaigns.store.adding_minutes(campaign, progress.minutes - minutes))
        saving = self._runs.saving(run, recalled)
        run.revision += 1
        return Step(run, stage, is_new, [saving, *writes])


def deadline_from_now(run: Run, stage: Stage) -> int | None:
    """The timer runs from the first vote, so that a party which is taking a break stays where it is."""
    seconds = run.customs.turn_seconds
    return clock.now() + seconds if seconds and voting.counted(stage) else None


def _journal_writes(campaign: Campaign, run: Run, stage: Stage) -> list[Write]:
    """Enter deaths and the ending. A fight enters its own dead."""
    entries: list[Died | str] = [Died(fighter.name) for fighter in run.just_died(stage)]
    if run.progress.ending not in ("", engine.ABANDONED):
        title = f"{run.adventure.name}: {stage.scene.title or 'the end'}."
        entries.append(" ".join([title, *run.progress.deeds])[:1000])
    return [write for entry in entries for write in journal.entering(campaign, entry)]
