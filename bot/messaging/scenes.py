"""Post an adventure's scenes, in turn with the channel's rounds."""

import logging

from bot.campaigns.party.deaths import Deaths
from bot.characters import timekeeping
from bot.characters.manager import Characters
from bot.messaging.channels import Channels
from bot.messaging.discord_errors import SEND_FAILURES
from bot.messaging.interaction_protocol import Interaction
from bot.messaging.marking import Marker
from bot.messaging.permissions import is_guest
from bot.model.adventure import Run
from bot.model.encounter import PUBLIC_READER
from bot.model.request import Request, Route
from bot.narration.adventure import scenes
from bot.narration.character import sheet_changes
from bot.narration.message import Message
from bot.narration.party import deaths
from rules.adventure import events
from rules.adventure.stage import Stage

log = logging.getLogger(__name__)


class Scenes:
    def __init__(self, channels: Channels, marker: Marker, characters: Characters, deaths: Deaths) -> None:
        self._channels, self._marker, self._characters, self._deaths = channels, marker, characters, deaths
        self._timed_votes: dict[int, Interaction] = {}

    def post(self, run: Run, stage: Stage, route: Route | None = None) -> None:
        step = run.progress.step

        async def send() -> None:
            try:
                messages = [*await self._aftermath(run, stage), scenes.message(run, stage)]
                for number, message in enumerate(messages):
                    await self._channels.send(run.place, message, route, f"{run.id:x}-s{step:x}-{number}")
            finally:
                if route:
                    route.offered.set()
            self._marker.add(run.id, step)

        self._channels.queue(run.place.channel_id, send)
        if (tap := self._timed_votes.pop(run.id, None)) and route is None:
            self.close_vote(tap)

    def follow_timer(self, run: Run, tap: Interaction) -> None:
        """Remember the scene that was tapped, in case its vote is closed by the timer."""
        if run.deadline:
            self._timed_votes[run.id] = tap

    def close_vote(self, tap: Interaction) -> None:
        """Take the vote and the buttons off a party's tapped scene, once what is queued has gone out."""
        posted = tap.message
        if posted is None or posted.flags.ephemeral or is_guest(tap) or not scenes.is_a_vote(posted):
            return

        async def edit() -> None:
            try:
                await posted.edit(content=None, embeds=scenes.decided(posted), view=None)
            except SEND_FAILURES as fault:
                log.info("The vote in message %d stays as it was: %s", posted.id, fault)

        self._channels.queue(posted.channel.id, edit)

    def post_delay(self, run: Run, reason: str, route: Route | None = None) -> None:
        self._channels.post(run.place, [scenes.delay(run, reason)], route)

    async def _aftermath(self, run: Run, stage: Stage) -> list[Message]:
        """Settle what the last step means for the campaign. Doing that again changes nothing more."""
        if run.campaign is None:
            return []
        messages = []
        if any(isinstance(event, events.Camped) for event in run.state.told):
            request, now = Request(0, run.place, PUBLIC_READER), run.progress.minutes
            ended = await timekeeping.end_conditions(self._characters, request, run.campaign, now)
            messages += sheet_changes.public(ended)
        died = [fighter.character or 0 for fighter in run.just_died(stage)]
        if died and (dead := await self._deaths.settle(run.campaign, died)):
            messages.append(deaths.notice(dead))
        return messages
