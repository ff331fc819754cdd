"""A campaign's drafts, and which of them each GM has open."""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.campaigns.drafts import changes
from bot.campaigns.drafts.staging import Staged, staged
from bot.campaigns.manager import Campaigns
from bot.campaigns.maps import Maps, id_of
from bot.campaigns.npcs import Npcs
from bot.encounters import starting
from bot.encounters.manager import Opening
from bot.model.campaign import Campaign
from bot.model.encounter import Caller
from bot.model.encounter_draft import LONGEST_NAME, MOST_DRAFTS, EncounterDraft, OpenDraft
from bot.store.connection.database import Database, Write
from bot.store.shelves import DRAFTS, OPEN_DRAFTS, Kept
from rules import names
from rules.refusal import Refusal

NONE_YET = "This campaign has no prepared encounters. Make one with /encounter prepare."
NONE_OPEN = "You have no draft open. Open one with /encounter prepare."

Draft = Kept[EncounterDraft]


class Drafts:
    """All of this is for GMs alone. Each change is stored at once, so saving only closes a draft."""

    def __init__(self, database: Database, campaigns: Campaigns, maps: Maps, npcs: Npcs) -> None:
        self._database = database
        self._campaigns = campaigns
        self._maps = maps
        self._npcs = npcs

    async def all_in(self, campaign: Campaign) -> list[Draft]:
        return await DRAFTS.all(self._database, campaign)

    async def get(self, campaign: Campaign, key: str) -> Draft | None:
        return await DRAFTS.get(self._database, campaign, key)

    async def find(self, campaign: Campaign, typed: str) -> Draft:
        drafts = {draft.id: draft for draft in await self.all_in(campaign)}
        if not drafts:
            raise Refusal(NONE_YET)
        return drafts[
            names.pick(typed, {key: d.body.name for key, d in drafts.items()}, "prepared encounter")
        ]

    async def open_for(self, campaign: Campaign, caller: Caller) -> Draft | None:
        """Return the draft that a person is working on, if they are still a GM."""
        mark = await OPEN_DRAFTS.get(self._database, campaign, str(caller.user_id)) if caller.is_gm else None
        return await self.get(campaign, mark.body.draft) if mark else None

    async def open(self, campaign: Campaign, gm: Caller, typed: str, ground: str | None) -> Staged:
        """Open the draft of just this name for a GM, or a new one. With `ground`, move it to that map."""
        name = names.clean(typed)
        key = id_of(name)
        if max(len(name), len(key)) > LONGEST_NAME:
            raise Refusal(f"Give the encounter a name of 1 to {LONGEST_NAME} characters.")
        async with self._campaigns.changing(campaign.guild_id):
            draft = await self.get(campaign, key) or await self._new(campaign, key, name)
            if ground:
                moved = changes.on_ground(draft.body, (await self._maps.find(campaign, ground))[0])
                draft = draft._replace(body=moved)
            stage = await self.stage(campaign, gm, draft)
            mark = await OPEN_DRAFTS.get(self._database, campaign, str(gm.user_id))
            opened = Kept(str(gm.user_id), OpenDraft(key), mark.revision if mark else 0)
            await self._database.write(
                DRAFTS.saving(self._database, campaign, draft),
                OPEN_DRAFTS.saving(self._database, campaign, opened),
            )
        return stage

    async def close(self, campaign: Campaign, gm: Caller) -> Draft | None:
        """Close a GM's draft, and return it, if one was open."""
        mark = await OPEN_DRAFTS.get(self._database, campaign, str(gm.user_id))
        if mark is None:
            return None
        await self._database.write(OPEN_DRAFTS.deleting(campaign, mark))
        return await self.get(campaign, mark.body.draft)

    async def change(
        self, campaign: Campaign, gm: Caller, draft: Draft, change: Callable[[Staged], EncounterDraft]
    ) -> Staged:
        """Store what `change` makes of a draft, and return that, staged."""
        changed = draft._replace(body=await asyncio.to_thread(change, await self.stage(campaign, gm, draft)))
        await self._database.write(DRAFTS.saving(self._database, campaign, changed))
        return await self.stage(campaign, gm, changed)

    async def delete(self, campaign: Campaign, draft: Draft, *along: Write) -> None:
        """Delete a draft, and close it for every GM. Fights that were opened from it go on."""
        marks = [m for m in await OPEN_DRAFTS.all(self._database, campaign) if m.body.draft == draft.id]
        closing = (OPEN_DRAFTS.deleting(campaign, mark) for mark in marks)
        await self._database.write(*along, DRAFTS.deleting(campaign, draft), *closing)

    async def stage(self, campaign: Campaign, gm: Caller, draft: Draft) -> Staged:
        """Set a draft out to be looked at or changed."""
        empty = starting.encounter(
            gm, campaign, distance=starting.USUAL_DISTANCE, surprised="", outdoors=False
        )
        titled = empty._replace(setup=replace(empty.setup, title=f"Draft: {draft.body.name}"))
        return await self._staged(campaign, draft.body, titled, for_play=False)

    async def for_play(self, campaign: Campaign, draft: Draft, empty: Opening) -> Staged:
        """Set a draft out to be played, on the terms of an `empty` opening. Its name stays a secret."""
        return await self._staged(campaign, draft.body, empty, for_play=True)

    async def _staged(
        self, campaign: Campaign, draft: EncounterDraft, empty: Opening, *, for_play: bool
    ) -> Staged:
        if draft.system != campaign.system.id:
            raise Refusal(
                f"“{draft.name}” was prepared for another game than {campaign.system.name}. "
                "Delete it with /encounter delete, and prepare it anew."
            )
        if draft.ground:
            stored = await self._maps.get(campaign, draft.ground)
            if stored is None:
                raise Refusal(
                    f"The map of “{draft.name}”, {names.spoken(draft.ground)}, has been deleted. "
                    "Bring it in again, or give /encounter prepare another ground."
                )
            empty = starting.on_map(empty, draft.ground, stored.map)
        npcs = await self._npcs.all_in(campaign) if any(fighter.npc for fighter in draft.fighters) else []
        return await asyncio.to_thread(partial(staged, draft, empty, npcs, for_play=for_play))

    async def _new(self, campaign: Campaign, key: str, name: str) -> Draft:
        if len(await DRAFTS.ids(self._database, campaign)) >= MOST_DRAFTS:
            raise Refusal(
                f"A campaign can have {MOST_DRAFTS} prepared encounters. Make room with /encounter delete."
            )
        return Kept(key, EncounterDraft(name=name, system=campaign.system.id))
