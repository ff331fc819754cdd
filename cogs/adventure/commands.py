"""`/adventure`: a story with no GM."""

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.narration.adventure import lobby, scenes
from cogs.adventure.library import LibraryCommands
from cogs.common import adventures
from cogs.common.context import caller_of, is_gm_of, place_of
from cogs.common.errors import guarded
from cogs.common.fights.catching_up import board_on_return
from cogs.common.options import Choices, choices
from cogs.common.replies import acknowledge, reply

Name = app_commands.Range[str, 1, 100]


async def _offered(interaction: Interaction, typed: str) -> Choices:
    return choices(typed, await interaction.client.library.names(await adventures.campaign_here(interaction)))


async def _dungeons(interaction: Interaction, typed: str) -> Choices:
    campaign = await adventures.campaign_here(interaction)
    is_gm = campaign and is_gm_of(interaction, campaign)
    return choices(typed, await interaction.client.maps.own_names(campaign if is_gm else None))


class Adventure(
    LibraryCommands,
    commands.GroupCog,
    group_name="adventure",
    group_description="Play a whole story, with no GM",
):
    @app_commands.command(description="Start an adventure for one to six players")
    @app_commands.describe(
        name="Which one. By default, the one for this campaign's game",
        seed="For a delve: any word. The same seed gives the same dungeon",
        map="For a delve: a One Page Dungeon that a GM has imported",
    )
    @app_commands.autocomplete(name=_offered, map=_dungeons)
    @guarded
    async def start(
        self,
        interaction: Interaction,
        name: Name | None = None,
        seed: Name | None = None,
        map: Name | None = None,
    ) -> None:
        await adventures.start_named(interaction, name, seed, map)

    @app_commands.command(description="Show the story so far and the present scene, to go on from there")
    @guarded
    async def status(self, interaction: Interaction) -> None:
        manager = interaction.client.adventures
        async with adventures.asking(interaction) as request:
            run, stage = await manager.look(request.place)
            if fight := await manager.fight_of(run):
                board = await board_on_return(interaction, fight.known_to(request.caller), request.caller)
                await adventures.answer(interaction, board)
            elif not await manager.open_fight(request.place, request.route):
                await adventures.answer(interaction, scenes.recap(run, stage), private=False)

    @app_commands.command(
        description="Join this channel's adventure, with your character or a ready-made one"
    )
    @guarded
    async def join(self, interaction: Interaction) -> None:
        async with adventures.asking(interaction) as request:
            if step := await adventures.join(interaction, request, None):
                await adventures.show(interaction, step)

    @app_commands.command(description="Leave the adventure, and keep what you have. The others go on")
    @guarded
    async def leave(self, interaction: Interaction) -> None:
        async with adventures.asking(interaction) as request:
            if step := await interaction.client.adventures.leave(request):
                await adventures.show(interaction, step)

    @app_commands.command(description="End the adventure for everyone")
    @guarded
    async def end(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
        run = await interaction.client.adventures.current(place_of(interaction))
        await interaction.client.adventures.check_ending(run, await caller_of(interaction))
        await reply(interaction, lobby.confirm_end(run))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Adventure())
