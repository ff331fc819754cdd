"""Send a GM's commands to the draft that they have open, in place of the channel's fight."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from bot.campaigns.drafts import changes
from bot.campaigns.drafts.manager import Draft
from bot.campaigns.drafts.staging import Staged, with_party
from bot.campaigns.npcs import npc_named
from bot.campaigns.party import membership
from bot.characters.sheet_changes import is_dead
from bot.client import Interaction
from bot.encounters import filling, joining
from bot.encounters.forecast import forecast
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.encounter import Caller, Encounter
from bot.model.encounter_draft import EncounterDraft
from bot.model.party import MOST_MEMBERS
from bot.narration.fight import drafts as told
from bot.narration.fight import reports
from bot.narration.fight.map import ground_map
from bot.narration.message import Message
from cogs.common.context import caller_of, campaign_of, has_campaign
from cogs.common.options import Autocomplete, Choices, in_fight, list_choices
from cogs.common.replies import acknowledge, reply
from rules.fight.intents import Set
from rules.fight.staging.threat.law import Level
from rules.refusal import Refusal


class Drafting(NamedTuple):
    """A GM's command, and the open draft that it goes to."""

    interaction: Interaction
    campaign: Campaign
    gm: Caller
    draft: Draft

    async def add(self, new: joining.NewFighters, threat: Level | None) -> None:
        bot, news = self.interaction.client, ""
        with self._saying_so():
            npc = (
                npc_named(self.campaign, await bot.npcs.all_in(self.campaign), new.like) if new.like else None
            )
            if threat is None:
                plan = joining.add_npc(npc.character, new) if npc else joining.add_fighters(new)
            else:
                filling.require_no_npc(npc.name if npc else None)
                trial = await self._against_the_party(await self.stage())
                plan, lineup = await filling.fill(bot.workers, trial, self.gm, new, threat)
                news = reports.threat_added(trial, lineup)
            await self._change(partial(changes.added, gm=self.gm, plan=plan), news)

    async def set(self, who: str, change: Set, *, quiet: bool) -> None:
        with self._saying_so():
            await self._change(partial(changes.amended, gm=self.gm, who=who, change=change, quiet=quiet))

    async def status(self, view: str, page: int) -> Message:
        """Return a view of the draft. Its map shows where the party would begin."""
        with self._saying_so():
            stage = await self.stage()
            if view == "map":
                trial = await asyncio.to_thread(with_party, stage.encounter, await self._party())
                message = await asyncio.to_thread(ground_map, trial, self.gm, page)
            elif view == "wounds":
                message = await asyncio.to_thread(reports.wounds, stage.encounter, self.gm, page)
            else:
                return await asyncio.to_thread(told.card, stage, self.gm, page)
        return told.of_draft(message, self.draft.body)

    async def odds(self) -> Message:
        with self._saying_so():
            if not self.draft.body.fighters:
                raise Refusal("Odds need foes. Bring some in with /encounter add.")
            trial = await self._against_the_party(await self.stage())
            tally = await forecast(self.interaction.client.workers, self.gm.user_id, trial)
        return told.of_draft(reports.odds(trial, tally), self.draft.body)

    async def stage(self) -> Staged:
        return await self.interaction.client.drafts.stage(self.campaign, self.gm, self.draft)

    async def _change(self, change: Callable[[Staged], EncounterDraft], news: str = "") -> None:
        stage = await self.interaction.client.drafts.change(self.campaign, self.gm, self.draft, change)
        await reply(self.interaction, await asyncio.to_thread(told.card, stage, self.gm, news=news))

    async def _party(self) -> list[Character]:
        """Return the party's living members, or if it has none, the campaign's living characters."""
        bot = self.interaction.client
        if members := membership.living(await bot.parties.look(self.campaign)):
            return members
        living = [c for c in await bot.characters.all_in(self.campaign) if not is_dead(c)]
        return living[:MOST_MEMBERS]

    async def _against_the_party(self, stage: Staged) -> Encounter:
        if not (party := await self._party()):
            raise Refusal("That is measured against the party, and nobody has made a character yet.")
        return await asyncio.to_thread(with_party, stage.encounter, party)

    @contextmanager
    def _saying_so(self) -> Iterator[None]:
        """Add to a refusal that the command went to the draft, which its GM may have forgotten."""
        try:
            yield
        except Refusal as refusal:
            raise Refusal(told.refused(self.draft.body, str(refusal))) from None


async def drafting(interaction: Interaction) -> Drafting | None:
    """Acknowledge, and return the caller's work on a draft, if they have one open."""
    await acknowledge(interaction)
    return await _drafting(interaction)


def in_draft(
    options: Callable[[Interaction, Encounter, Caller], Mapping[str, str]],
    otherwise: Autocomplete | None = None,
) -> Autocomplete:
    """Make an autocomplete from the caller's open draft. With none, ask `otherwise`, or else the fight."""
    live = otherwise or in_fight(options)

    async def complete(interaction: Interaction, typed: str) -> Choices:
        if (work := await _drafting(interaction)) is None:
            return await live(interaction, typed)
        try:
            return list_choices(typed, options(interaction, (await work.stage()).encounter, work.gm))
        except Refusal:
            return []

    return complete


async def _drafting(interaction: Interaction) -> Drafting | None:
    if not has_campaign(interaction):
        return None
    campaign, caller = await campaign_of(interaction), await caller_of(interaction)
    draft = await interaction.client.drafts.open_for(campaign, caller)
    return Drafting(interaction, campaign, caller, draft) if draft else None
