"""`/encounter`: set a fight up, steer it, and end it."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.encounters import filling, joining, long_work, plans, starting
from bot.encounters.by_post.stand_ins import RunBy
from bot.encounters.forecast import forecast
from bot.encounters.manager import Played
from bot.model.encounter import Caller, Encounter, LogEntry
from bot.model.own_foes import tables_known_to
from bot.narration.fight import board, reports
from bot.narration.fight.map import ground_map
from bot.narration.message import Message
from cogs.common.characters.npcs import npc_meant, with_npcs
from cogs.common.characters.own_characters import campaign_here
from cogs.common.context import caller_of
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.fights.catching_up import board_on_return
from cogs.common.fights.drafts import drafting, in_draft
from cogs.common.fights.recruits import offered_recruits, recruiting
from cogs.common.options import Choices, Text, choices, in_fight
from cogs.common.play import look, submit, undo
from cogs.common.replies import acknowledge, acknowledge_in_place, reply, rewrite
from cogs.fight import drafts
from rules.fight import targets
from rules.fight.events import Event
from rules.fight.intents import Begin, End
from rules.fight.staging import scenarios
from rules.fight.staging.threat.law import Level
from rules.refusal import Refusal

View = Literal["board", "map", "wounds", "log"]
Name = app_commands.Range[str, 1, 36]


@in_draft
def offered_foes(interaction: Interaction, encounter: Encounter, caller: Caller) -> dict[str, str]:
    plans.require_gm(encounter, caller)
    tables = tables_known_to(caller, encounter.system, encounter.tables)
    everyone = scenarios.template_names(tables)
    return {key: everyone[key] for key in [*tables.foes, *everyone]}


def _sides(interaction: Interaction, encounter: Encounter, caller: Caller) -> dict[str, str]:
    sides = [fighter.side for fighter in encounter.seen_by(caller)]
    return {
        side: side for side in (sides if encounter.setup.billing else [targets.PARTY, targets.FOES, *sides])
    }


offered_sides = in_fight(_sides)


async def offered_surprised(interaction: Interaction, typed: str) -> Choices:
    return choices(typed, {side: side for side in (targets.PARTY, targets.FOES)})


async def offered_grounds(interaction: Interaction, typed: str) -> Choices:
    is_gm = (await caller_of(interaction)).is_gm
    return choices(
        typed, await interaction.client.maps.names(await campaign_here(interaction) if is_gm else None)
    )


class Encounters(commands.GroupCog, name="encounter", description="Run the fight in this channel"):
    @app_commands.command()
    @app_commands.describe(
        distance="Feet between the sides: 30 by default",
        surprised="The side that is caught off guard",
        outdoors="Whether it is in the open, where some ranges are longer",
        ground="A map to fight on. By default, open ground",
        from_="GM: an encounter that you have prepared",
    )
    @app_commands.rename(from_="from")
    @app_commands.autocomplete(
        surprised=offered_surprised, ground=offered_grounds, from_=drafts.offered_drafts
    )
    @guarded
    async def start(
        self,
        interaction: Interaction,
        distance: app_commands.Range[int, 0, 5000] = starting.USUAL_DISTANCE,
        surprised: Name | None = None,
        outdoors: bool = False,
        ground: Text | None = None,
        from_: Text | None = None,
    ) -> None:
        """Open an encounter for players to join. Then add the foes, and begin."""
        if ground and from_:
            raise Refusal("A prepared encounter has its own ground. To change that, use /encounter prepare.")
        await acknowledge(interaction)
        caller, campaign = await caller_of(interaction), await campaign_here(interaction)
        opening = starting.encounter(
            caller, campaign, distance=distance, surprised=surprised or "", outdoors=outdoors
        )
        if ground:
            # Whoever hosts sees the whole map, so the campaign's own maps are for its GMs.
            key, map = await interaction.client.maps.find(campaign if caller.is_gm else None, ground)
            opening = starting.on_map(opening, key, map)
        await drafts.start(interaction, opening, from_)

    @app_commands.command()
    @app_commands.describe(
        name="A new name, or that of one to reopen", ground="A map to fight on. By default, open ground"
    )
    @app_commands.autocomplete(name=drafts.offered_drafts, ground=offered_grounds)
    @guarded
    async def prepare(self, interaction: Interaction, name: Text, ground: Text | None = None) -> None:
        """GM: open a private draft. Your add, status, odds and /gm set go to it until you save."""
        await drafts.prepare(interaction, name, ground)

    @app_commands.command()
    @guarded
    async def save(self, interaction: Interaction) -> None:
        """GM: keep your draft, and close it."""
        await drafts.save(interaction)

    @app_commands.command(name="list")
    @guarded
    async def list_(self, interaction: Interaction) -> None:
        """GM: see the encounters that are prepared."""
        await acknowledge(interaction)
        await reply(interaction, await drafts.listing(interaction))

    @app_commands.command()
    @app_commands.describe(name="The prepared encounter")
    @app_commands.autocomplete(name=drafts.offered_drafts)
    @guarded
    async def delete(self, interaction: Interaction, name: Text) -> None:
        """GM: delete a prepared encounter. Asks first."""
        await drafts.ask_to_delete(interaction, name)

    @app_commands.command()
    @app_commands.describe(
        like="The foe or ready-made character to copy, or one of your NPCs",
        name="What to call it",
        count="How many",
        side="By default the foes, or the party for a hireling",
        stats="Changes to its sheet: strength=14, armour=mail",
        owner="A player who runs it, as a hireling",
        hidden="Keep it from the players until it attacks",
        threat="Add as many as make the fight this hard for the party. Without like, a mix",
    )
    @app_commands.autocomplete(like=with_npcs(offered_foes), side=in_draft(_sides))
    @guarded
    async def add(
        self,
        interaction: Interaction,
        like: Text | None = None,
        name: Name | None = None,
        count: app_commands.Range[int, 1, joining.MOST_AT_ONCE] = 1,
        side: Name | None = None,
        stats: Text | None = None,
        owner: discord.User | None = None,
        hidden: bool = False,
        threat: Level | None = None,
    ) -> None:
        """GM: add foes or hirelings, before the fight or during it."""
        if not (like or threat):
            raise Refusal("Say whom to add with like, such as like:orc, or let me choose with threat:fair.")
        new = joining.NewFighters(like or "", name, count, side, stats, owner.id if owner else None, hidden)
        if work := await drafting(interaction):
            await work.add(new, threat)
            return
        npc = await npc_meant(interaction, like) if like else None
        if threat is None:
            await submit(interaction, joining.add_npc(npc, new) if npc else joining.add_fighters(new))
        else:
            filling.require_no_npc(npc.name if npc else None)
            await _fill(interaction, new, threat)

    @app_commands.command()
    @app_commands.describe(
        character="By default your active one, or else a ready-made one. A GM can name an absent player’s",
        side="By default, the party",
        run_by="GM: who plays an absent player’s character. By default, the bot",
    )
    @app_commands.autocomplete(character=offered_recruits, side=offered_sides)
    @guarded
    async def join(
        self,
        interaction: Interaction,
        character: Text | None = None,
        side: Name | None = None,
        run_by: RunBy | None = None,
    ) -> None:
        """Join the fight, early or late, or take back your character from a stand-in."""
        await submit(interaction, await recruiting(interaction, character, side, run_by))

    @app_commands.command()
    @guarded
    async def leave(self, interaction: Interaction) -> None:
        """Leave the fight, with the wounds that you have."""
        await submit(interaction, joining.leave)

    @app_commands.command()
    @guarded
    async def begin(self, interaction: Interaction) -> None:
        """GM: start round 1."""
        await submit(interaction, plans.as_gm(Begin()))

    @app_commands.command()
    @app_commands.describe(skip="The absent lose their turn, and do not take their usual action")
    @guarded
    async def next(self, interaction: Interaction, skip: bool = False) -> None:
        """GM: go on after a ruling, or move past whoever is absent."""
        await submit(interaction, plans.moving_past(skip=skip))

    @app_commands.command()
    @app_commands.describe(view="By default, the board")
    @guarded
    async def status(self, interaction: Interaction, view: View = "board") -> None:
        """See how the fight stands."""
        await reply(interaction, await _status(interaction, view, 0))

    @app_commands.command()
    @guarded
    async def odds(self, interaction: Interaction) -> None:
        """GM: see each side's chance, from simulating the fight as it stands."""
        if work := await drafting(interaction):
            await reply(interaction, await work.odds())
            return
        encounter, caller = await look(interaction)
        if encounter.setup.billing is None:
            plans.require_gm(encounter, caller)
        tally = await forecast(interaction.client.workers, caller.user_id, encounter)
        await reply(interaction, reports.odds(encounter, tally))

    @app_commands.command()
    @app_commands.describe(reroll="Roll new dice. Otherwise the same choices give the same dice again")
    @guarded
    async def undo(self, interaction: Interaction, reroll: bool = False) -> None:
        """GM: take back the last step, and all that it set off."""
        await undo(interaction, reroll=reroll)

    @app_commands.command()
    @guarded
    async def end(self, interaction: Interaction) -> None:
        """GM: end the fight, for good."""
        await submit(interaction, plans.as_gm(End()))


@control("join")
async def join_button(interaction: Interaction, encounter_id: str) -> None:
    plan = await recruiting(interaction)
    await submit(interaction, plans.pressed_in(int(encounter_id), plan), missing=plans.FIGHT_IS_OVER)


@control("begin")
async def begin_button(interaction: Interaction, encounter_id: str) -> None:
    await submit(
        interaction, plans.pressed_in(int(encounter_id), plans.as_gm(Begin())), missing=plans.FIGHT_IS_OVER
    )


@control("next")
async def go_on_button(interaction: Interaction, encounter_id: str, prompt_id: str) -> None:
    await submit(
        interaction,
        plans.pressed_in(int(encounter_id), plans.going_on(int(prompt_id))),
        missing=plans.FIGHT_IS_OVER,
    )


@control("status")
async def turn_page(interaction: Interaction, view: str, page: str, part: str = "0") -> None:
    await acknowledge_in_place(interaction)
    await rewrite(interaction, await _status(interaction, view, int(page), int(part)))


async def _fill(interaction: Interaction, new: joining.NewFighters, level: Level) -> None:
    encounter, caller = await look(interaction)
    plan, lineup = await filling.fill(interaction.client.workers, encounter, caller, new, level)

    async def respond(played: Played, caller: Caller) -> None:
        await reply(interaction, reports.filled(played.encounter.known_to(caller), lineup))

    await submit(interaction, plans.pressed_in(encounter.id, plan), respond=respond)


async def _status(interaction: Interaction, view: str, page: int, part: int = 0) -> Message:
    """Return a page of a view. A page of the log is the last revision on it, and 0 is the newest."""
    if work := await drafting(interaction):
        return await work.status(view, page)
    encounter, caller = await look(interaction)
    if view == "board" and not page:
        return await board_on_return(interaction, encounter, caller)
    if view != "log":
        show = {"map": ground_map, "wounds": reports.wounds}.get(view, board.board)
        return await long_work.told(show, encounter, caller, page)
    last = min(page or encounter.revision, encounter.revision)
    entries = await _page_of_log(interaction, encounter, caller, last)
    return await long_work.told(reports.log, encounter, caller, entries, last, part)


async def _page_of_log(
    interaction: Interaction, encounter: Encounter, caller: Caller, last: int
) -> list[LogEntry[Event]]:
    """Return the entries up to revision `last` that fill a page. A secret one takes no room on it."""
    entries: list[LogEntry[Event]] = []
    room = reports.STEPS_PER_PAGE
    while room and last > 0:
        earlier = await interaction.client.encounters.store.entries(encounter, last - room + 1, last)
        entries, last = earlier + entries, last - room
        room -= sum(any(encounter.events_for(caller, entry.events)) for entry in earlier)
    return entries


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Encounters())
