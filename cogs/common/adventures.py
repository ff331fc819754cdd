"""The one way from a command or a button into an adventure."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from copy import deepcopy

import discord
from msgspec.structs import replace

from bot.adventures.library import new_delve
from bot.adventures.steps import Step
from bot.campaigns.party import membership
from bot.characters.sheet_changes import in_a_fight, is_dead
from bot.client import Interaction
from bot.messaging import interaction_protocol
from bot.messaging.controls import custom_id
from bot.messaging.interaction_protocol import SECONDS_BEFORE_DEFERRING
from bot.model.adventure import Run
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.request import Request, Route
from bot.narration.adventure import lobby, scenes, tellers
from bot.narration.message import Message
from cogs.common.context import caller_of, campaign_of, has_campaign, is_gm_of, place_of
from cogs.common.replies import acknowledge, acknowledge_in_place, reply, rewrite
from rules import names, namesakes
from rules.adventure import casting, delve, engine
from rules.adventure.intents import Depart, Enlist, Intent
from rules.adventure.stage import Stage
from rules.ground.maps import Map
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet

_ANSWERED = "adventure-answered"


async def campaign_here(interaction: Interaction) -> Campaign | None:
    return await campaign_of(interaction) if has_campaign(interaction) else None


@asynccontextmanager
async def asking(interaction: Interaction) -> AsyncIterator[Request]:
    """Yield an interaction's request. Unless the block answers, a scene that it posts is the answer."""
    await (acknowledge_in_place if _is_on_a_public_message(interaction) else acknowledge)(interaction)
    route = Route(interaction, may_respond=True)
    try:
        yield Request(interaction.id, place_of(interaction), await caller_of(interaction), route)
        if not interaction.response.is_done():
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_BEFORE_DEFERRING):
                    await route.offered.wait()
        route.may_respond = False
        if not route.responded and not _is_answered(interaction):
            await _hold_the_place(interaction)
    finally:
        route.ready.set()


async def play(interaction: Interaction, intent: Intent, run_id: int | None = None) -> None:
    async with asking(interaction) as request:
        await show(interaction, await interaction.client.adventures.play(request, intent, run_id))


async def show(interaction: Interaction, step: Step) -> None:
    """Show a step that brought no new scene: in the scene's own message, or else in a fresh one."""
    if step.is_new:
        interaction.client.scenes.close_vote(interaction)
    if step.is_new or step.was_told:
        return
    interaction.extras[_ANSWERED] = True
    if step.run.progress.battle:
        await reply(interaction, Message("\n".join(tellers.lines(step.stage, step.run.state.since))))
    elif _is_on_this_scene(interaction, step.run):
        interaction.client.scenes.follow_timer(step.run, interaction)
        await rewrite(interaction, scenes.message(step.run, step.stage))
    else:
        await reply(interaction, scenes.afresh(step.run, step.stage), private=False)


async def answer(interaction: Interaction, message: Message, *, private: bool = True) -> None:
    """Reply from inside `asking`."""
    interaction.extras[_ANSWERED] = True
    await reply(interaction, message, private=private)


async def start_named(
    interaction: Interaction, typed: str | None, seed: str | None = None, map: str | None = None
) -> None:
    """Open an adventure, by default the game's own, with the caller's character in it if that can play."""
    library = interaction.client.library
    async with asking(interaction) as request:
        here = await campaign_here(interaction)
        known = await library.names(here)
        usual = delve.ID if seed or map else next(iter(known))
        key = names.pick(typed, known, "adventure") if typed else usual
        if key == delve.ID:
            adventure = await new_delve(here, seed, await _dungeon(interaction, here, map) if map else None)
        elif seed or map:
            raise Refusal("Only a delve has a seed and a map. Use name:delve, or leave them out.")
        else:
            adventure = await library.find(here, key)
        campaign = here if here and here.system.id == adventure.game else None
        own = await _own_character(interaction, campaign)
        first = Enlist(request.caller.user_id, own.sheet, own.id) if own and not own.claimed_by else None
        await interaction.client.adventures.start(request, campaign, key, adventure, first)
        if campaign and own and first:
            await _admit(interaction, campaign, own)


async def join(
    interaction: Interaction, request: Request, run_id: int | None, like: str | None = None
) -> Step | None:
    """Bring the caller in: as a ready-made character `like` the one named, or else as their own.

    One who has none is offered a ready-made one, or in the lobby, which lists the others, is given it.
    """
    client, player = interaction.client, request.caller.user_id
    run, stage = await client.adventures.look(request.place, run_id)
    own = None if like else await _own_character(interaction, run.campaign)
    changes_mind = like and not run.progress.scene and is_member(stage, player)
    if not changes_mind:
        engine.check_room(stage, player)
    if own is None and like is None and run.progress.scene:
        await answer(interaction, lobby.offer(run, stage))
        return None
    sheet = own.sheet if own else _ready_made(stage, like or casting.next_ready_made(stage))
    if run.campaign and own is None:
        own = await _adopted(interaction, request, run.campaign, sheet)
    if own and own.claimed_by:
        raise in_a_fight(own)
    if changes_mind:
        await client.adventures.play(request, Depart(player), run.id)
    enlist = Enlist(player, own.sheet, own.id) if own else Enlist(player, sheet)
    step = await client.adventures.play(request, enlist, run.id)
    if run.campaign and own:
        await _admit(interaction, run.campaign, own)
    return step


def is_member(stage: Stage, player: int) -> bool:
    return any(fighter.owner == player for fighter in stage.members())


async def _dungeon(interaction: Interaction, campaign: Campaign | None, typed: str) -> Map:
    """Return a map for a delve. Playing it gives it away, so only a GM may choose one."""
    if not (campaign and is_gm_of(interaction, campaign)):
        raise Refusal("A campaign’s maps are its GMs’ secret. Ask a GM to start this, or leave the map out.")
    _, map = await interaction.client.maps.find(campaign, typed)
    return map


def _ready_made(stage: Stage, typed: str) -> Sheet:
    sheets: dict[str, Sheet] = {key: template.sheet for key, template in stage.tables.characters.items()}
    return deepcopy(sheets[names.pick(typed, {key: s.name for key, s in sheets.items()}, "character")])


async def _adopted(interaction: Interaction, request: Request, campaign: Campaign, sheet: Sheet) -> Character:
    """Make a ready-made character the caller's active one. One that they took before is not made twice."""
    characters = interaction.client.characters
    own = await characters.all_in(campaign, request.caller.user_id)
    name = next(namesakes.free(sheet.name, [character.name for character in own if is_dead(character)]))
    if taken_before := next((character for character in own if character.goes_by(name)), None):
        await characters.use(request, taken_before)
        return taken_before
    return await characters.add(request, campaign, replace(sheet, name=name))


async def _own_character(interaction: Interaction, campaign: Campaign | None) -> Character | None:
    """Return the living character that the caller chose last."""
    own = await interaction.client.characters.all_in(campaign, interaction.user.id) if campaign else []
    return next((c for c in sorted(own, key=lambda c: -c.chosen) if not is_dead(c)), None)


async def _admit(interaction: Interaction, campaign: Campaign, character: Character) -> None:
    """Make a hero a member of the campaign's party, unless it is one or there is no room."""
    with suppress(Refusal):
        async with interaction.client.parties.dealing(campaign, character.owner_id, "joining") as deal:
            membership.admit(deal, [character])


def _is_on_a_public_message(interaction: Interaction) -> bool:
    return interaction.message is not None and not interaction.message.flags.ephemeral


def _is_on_this_scene(interaction: Interaction, run: Run) -> bool:
    """Return whether a control is on the question that stands. Earlier messages are the story, and stay."""
    rows = interaction.message.components if interaction.message else []
    first = rows[0].children[0] if rows and isinstance(rows[0], discord.ActionRow) else None
    vote = custom_id("adventure-vote", ":", (run.id, run.progress.step, ""))
    own = vote if run.progress.scene else custom_id("adventure-begin", ":", (run.id,))
    return isinstance(first, discord.Button) and (first.custom_id or "").startswith(own)


def _is_answered(interaction: Interaction) -> bool:
    return bool(interaction.extras.get(_ANSWERED))


async def _hold_the_place(interaction: Interaction) -> None:
    """Answer an interaction whose scene was too slow to be its response, and so follows it."""
    if _is_on_a_public_message(interaction):
        await interaction_protocol.defer(interaction)
    else:
        await reply(interaction, Message("The story goes on below."))
