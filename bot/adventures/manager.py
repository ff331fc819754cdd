"""The adventure manager: one run in a channel, under the same lock, outbox and timers as its fights."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from secrets import randbits
from typing import Protocol

from bot.adventures import heroes
from bot.adventures.steps import Step, Steps, deadline_from_now
from bot.campaigns.manager import Campaigns
from bot.encounters import joining, plans
from bot.encounters.manager import AlreadyDone, Encounters, NoFight, Opening, Plan, Sequel, new_seed
from bot.model.adventure import Run, RunState
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.encounter import PUBLIC_READER, Caller, Encounter, Place, Setup
from bot.model.request import Request, Route
from bot.runtime import clock
from bot.store.adventures import AdventureStore
from bot.store.connection.database import Database
from rules.adventure import battles
from rules.adventure.intents import Abandon, CloseVote, Depart, Enlist, FightOver, Intent
from rules.adventure.script import Adventure
from rules.adventure.stage import Stage
from rules.adventure.state import Progress
from rules.fight.events import Event
from rules.fight.intents import Command
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.sheets.sheet import Sheet

NO_ADVENTURE = "There is no adventure here. Start one with /adventure start."
_MERCY = "No hero dies of this fight. Those who are beaten come round afterwards."
ANY_MEMBER_MAY_END_AFTER = 7 * 24 * 60 * 60


class Outbox(Protocol):
    def post(self, run: Run, stage: Stage, route: Route | None = None) -> None:
        """Post a run's newest scene, and mark it as posted."""

    def post_delay(self, run: Run, reason: str, route: Route | None = None) -> None:
        """Say why a run's fight cannot open yet."""


class Adventures:
    """Each step is one transaction. A fight opens in the next, and a start opens any that a crash left."""

    def __init__(
        self,
        database: Database,
        runs: AdventureStore,
        campaigns: Campaigns,
        fights: Encounters,
        outbox: Outbox,
    ) -> None:
        self.store = runs
        self._database, self._fights, self._outbox = database, fights, outbox
        self._steps = Steps(database, runs, campaigns)
        fights.sequel = self._after_fight

    async def current(self, place: Place, run_id: int | None = None) -> Run:
        """Return the channel's run as it was last stored, or refuse. A button says which it is for."""
        run = await self.store.live_in(place.channel_id)
        if run is None and run_id is None:
            raise Refusal(NO_ADVENTURE)
        if run is None or run_id not in (None, run.id):
            raise Refusal("That adventure is over. Start another with /adventure start.")
        return run

    async def look(self, place: Place, run_id: int | None = None) -> tuple[Run, Stage]:
        """Return the channel's run, with its heroes' sheets as they now are."""
        run = await self.current(place, run_id)
        await self._steps.refresh(run)
        return run, run.stage()

    async def start(
        self,
        request: Request,
        campaign: Campaign | None,
        key: str,
        adventure: Adventure,
        first: Enlist | None,
    ) -> None:
        """Open an adventure for people to join. One that has not set out, or has nobody in it, gives way.

        It is played on the `campaign`'s characters, or with none, on copies.
        """
        progress: Progress[Sheet] = Progress(seed=new_seed())
        state: RunState[Sheet, Event] = RunState(key=key, progress=progress)
        system = SYSTEMS[adventure.game]
        run = Run(
            id=request.id,
            place=request.place,
            campaign=campaign,
            system=system,
            adventure=adventure,
            state=state,
        )
        run.touched_at, progress.house_tactics = clock.now(), run.customs.house_tactics
        async with self._fights.holding(request.place.channel_id):
            old = await self.store.live_in(request.place.channel_id)
            if old and old.id == run.id:
                raise AlreadyDone
            if old and old.progress.scene and any(not hero.left for hero in old.progress.heroes):
                raise Refusal(
                    f"{old.adventure.name} is under way here. Go on with /adventure status, "
                    "stop it with /adventure end, or use a thread."
                )
            if first:
                writes = (await self._steps.work_out(run, first, first.by)).writes
            else:
                writes = [self.store.saving(run)]
            making_way = [self.store.deleting(old)] if old else []
            await self._database.write(*making_way, *writes, self.store.adding_script(run))
            self._outbox.post(run, run.stage(), request.route)

    async def play(self, request: Request, intent: Intent, run_id: int | None = None) -> Step:
        """Commit an intent. A new scene is posted, and anything less is for the caller to show."""
        async with self._fights.holding(request.place.channel_id):
            step = await self._commit(request, intent, run_id)
            self._follow(step, request.route)
        run = step.run
        if not run.progress.battle or await self.open_fight(request.place, request.route):
            return step._replace(was_told=bool(run.progress.battle))
        if isinstance(intent, Enlist):
            join = Command(battles.joining(run.progress.heroes[-1]))
            return step._replace(was_told=await self._tell_the_fight(request, run, lambda *_: [join]))
        return step

    async def leave(self, request: Request) -> Step | None:
        """Take the caller out. The last to leave a fight loses it first, which may end the story."""
        run = await self.current(request.place)
        was_told = await self._tell_the_fight(request, run, joining.leave)
        try:
            step = await self.play(request, Depart(request.caller.user_id), run.id)
        except Refusal:
            if was_told:
                return None
            raise
        return step._replace(was_told=was_told or step.was_told)

    async def end(self, request: Request, run_id: int) -> None:
        """End a run, and in the same transaction any fight that it is in."""
        run = await self.current(request.place, run_id)
        await self.check_ending(run, request.caller)
        if run.state.fight_id:
            with suppress(NoFight):
                await self._fights.end(request, run.state.fight_id, partial(self._after_fight, then=Abandon))
                return
        await self.play(request, Abandon(), run_id)

    async def check_ending(self, run: Run, caller: Caller) -> None:
        players = {hero.owner for hero in run.progress.heroes if not hero.left}
        fight = await self.fight_of(run)
        silence = clock.now() - max(run.touched_at, fight.touched_at if fight else 0)
        is_stale = silence > ANY_MEMBER_MAY_END_AFTER
        if not (caller.is_gm or players <= {caller.user_id} or (is_stale and caller.user_id in players)):
            raise Refusal(
                "Others are playing this adventure, so only a GM can end it, or any of its players after a "
                "week of silence. To drop out, use /adventure leave."
            )

    async def check_free_to_rest(self, campaign: Campaign, characters: Sequence[Character]) -> None:
        """Refuse a rest to those who are on an adventure, where it has to be found and paid for."""
        for run in await self.store.live_of(campaign.id):
            on_the_way = {h.character for h in run.progress.heroes if run.progress.scene and not h.left}
            if hero := next((c for c in characters if c.id in on_the_way), None):
                raise Refusal(
                    f"{hero.name} is in the middle of {run.adventure.name}, and can rest only where the "
                    "story allows. Until then there are first aid, potions and spells."
                )

    async def change_timer(self, campaign_id: int) -> None:
        """Give a campaign's open votes its new timer, or none. They have all of it from now."""
        for live in await self.store.live_of(campaign_id):
            async with self._fights.holding(live.place.channel_id):
                if (run := await self.store.by_id(live.id)) and run.progress.votes:
                    run.deadline = deadline_from_now(run, run.stage())
                    await self._database.write(self.store.saving(run))
                    self._set_timer(run)

    async def fight_of(self, run: Run) -> Encounter | None:
        """Return the fight that a run is in, once that has opened."""
        return await self._fights.store.by_id(run.state.fight_id) if run.state.fight_id else None

    async def open_fight(self, place: Place, route: Route | None = None) -> bool:
        """Open the encounter for a run's battle, or post why not. Return whether there was any to open."""
        run, stage = await self.look(place)
        battle, fight_id = run.progress.battle, run.state.fight_id
        if not (battle and battle.effect.fight and fight_id) or await self.fight_of(run):
            return False
        fight = battle.effect.fight
        setup = Setup(
            title=fight.title or stage.scene.title or run.adventure.name,
            about=_MERCY if fight.mercy else "",
            host=0,
            campaign_id=run.campaign and run.campaign.id,
            customs=run.customs,
            adventure=run.id,
            mercy=fight.mercy,
        )
        try:
            if not stage.party():
                raise Refusal("Nobody of the party is free. Finish the other fight, or use /adventure join.")
            tables, terms, commands = battles.opening(stage)
            request = Request(fight_id, place, PUBLIC_READER, route)
            await self._fights.start(request, Opening(run.system, tables, setup, terms, commands))
        except Refusal as refusal:
            self._outbox.post_delay(run, str(refusal), route)
        except AlreadyDone:
            if await self._fights.store.by_id(fight_id):
                return False
            await self._renumber_fight(place, fight_id)
            return await self.open_fight(place, route)
        return True

    async def drop(self, place: Place) -> None:
        """Delete the run of a channel that is gone."""
        async with self._fights.holding(place.channel_id):
            if run := await self.store.live_in(place.channel_id):
                await self.store.delete(run)

    async def _commit(self, request: Request, intent: Intent, run_id: int | None) -> Step:
        """Try a step on the sheets as the last one left them, which saves reading them, and else afresh."""
        run, user_id = await self.current(request.place, run_id), request.caller.user_id
        if heroes.can_recall(run):
            with suppress(Refusal):
                step = await self._steps.work_out(run, intent, user_id, recall=True)
                await self.store.commit(run, *step.writes)
                return step
            run = await self.current(request.place, run_id)
        step = await self._steps.work_out(run, intent, user_id)
        await self.store.commit(run, *step.writes)
        return step

    async def _renumber_fight(self, place: Place, damaged: int) -> None:
        """Give a run's battle a new id, so that it can begin again. Its damaged fight keeps the old one."""
        async with self._fights.holding(place.channel_id):
            run = await self.current(place)
            if run.state.fight_id == damaged:
                run.state.fight_id = randbits(62)
                await self._database.write(self.store.saving(run))

    async def resume(self, serves: Callable[[int | None], bool]) -> None:
        """Post what was left unposted, open the fights that were due, and set the timers."""
        for run_id, place, is_posted in await self.store.unfinished():
            if serves(place.guild_id) and (run := await self.store.by_id(run_id)):
                self._set_timer(run)
                if not is_posted:
                    self._outbox.post(run, run.stage())
                if run.progress.battle:
                    await self.open_fight(place)

    async def _after_fight(
        self, encounter: Encounter, then: type[FightOver | Abandon] = FightOver
    ) -> Sequel | None:
        """Return what moves a run on, for the transaction that closes its fight."""
        run = await self.store.by_id(encounter.setup.adventure) if encounter.setup.adventure else None
        if run is None or run.state.fight_id != encounter.id:
            return None
        step = await self._steps.work_out(run, then(deepcopy(encounter.fight)), 0, encounter)
        return Sequel(step.writes, partial(self._follow, step))

    async def _tell_the_fight(self, request: Request, run: Run, plan: Plan) -> bool:
        """Have a run's fight follow a player who joins or leaves. Return whether there was any that could."""
        if run.state.fight_id:
            with suppress(Refusal):
                await self._fights.submit(request, plans.pressed_in(run.state.fight_id, plan))
                return True
        return False

    def _follow(self, step: Step, route: Route | None) -> None:
        self._set_timer(step.run)
        if step.is_new:
            self._outbox.post(step.run, step.stage, route)

    def _set_timer(self, run: Run) -> None:
        closing, request = CloseVote(run.progress.step), Request(0, run.place, PUBLIC_READER)
        run_id = run.id

        async def close_the_vote() -> None:
            with suppress(Refusal):
                await self.play(request, closing, run_id)

        self._fights.timers.set(("adventure", run_id), run.deadline, close_the_vote)
