"""Post an adventure's scenes, in turn with the channel's rounds."""

from bot.campaigns.party.deaths import Deaths
from bot.messaging.channels import Channels
from bot.model.adventure import Run
from bot.model.request import Route
from bot.narration.adventure import scenes
from bot.narration.message import Message
from bot.narration.party import deaths
from bot.store.adventures import AdventureStore
from rules.adventure import events
from rules.adventure.stage import Stage


class Scenes:
    def __init__(self, channels: Channels, store: AdventureStore, deaths: Deaths) -> None:
        self._channels, self._store, self._deaths = channels, store, deaths

    def post(self, run: Run, stage: Stage, route: Route | None = None) -> None:
        step = run.progress.step

        async def send() -> None:
            try:
                for number, message in enumerate(
                    [*await self._mourning(run, stage), scenes.message(run, stage)]
                ):
                    await self._channels.send(run.place, message, route, f"{run.id:x}-s{step:x}-{number}")
            finally:
                if route:
                    route.offered.set()
            await self._store.mark_posted(run.id, step)

        self._channels.queue(run.place.channel_id, send)

    def post_delay(self, run: Run, reason: str, route: Route | None = None) -> None:
        self._channels.post(run.place, [scenes.delay(run, reason)], route)

    async def _mourning(self, run: Run, stage: Stage) -> list[Message]:
        """Settle the deaths of the last step, unless it was a fight, which settles its own."""
        told, fighters = run.state.told, stage.camp.fight.fighters
        died = [
            fighters[e.who].character or 0 for e in told if isinstance(e, events.Died) and e.who in fighters
        ]
        if not (died and run.campaign) or isinstance(told[0], events.Fought):
            return []
        dead = await self._deaths.settle(run.campaign, died)
        return [deaths.notice(dead)] if dead else []
