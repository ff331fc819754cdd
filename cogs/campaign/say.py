"""`/say`: speak in character."""

from discord import app_commands
from discord.ext import commands

from bot.campaigns import speakers
from bot.campaigns.speakers import Speaker
from bot.client import Interaction, Lanista
from bot.model.encounter import Caller
from bot.narration.campaign.npcs import speech
from cogs.common.characters.own_characters import campaign_here, own_characters
from cogs.common.context import caller_of, place_of
from cogs.common.errors import guarded
from cogs.common.options import Choices, Text, choices
from cogs.common.replies import acknowledge, reply
from rules import names
from rules.refusal import Refusal

Speech = app_commands.Range[str, 1, 2000]


async def _speakers(interaction: Interaction, caller: Caller) -> dict[str, Speaker]:
    client, campaign = interaction.client, await campaign_here(interaction)
    encounter = await client.encounters.store.live_in(place_of(interaction).channel_id)
    npcs = await client.npcs.all_in(campaign) if campaign else []
    return speakers.available(caller, encounter, await own_characters(interaction), npcs)


async def offered_speakers(interaction: Interaction, typed: str) -> Choices:
    try:
        found = await _speakers(interaction, await caller_of(interaction))
    except Refusal:
        return []
    return choices(typed, {label: label for label in found})


class Say(commands.Cog):
    @app_commands.command()
    @app_commands.rename(as_="as")
    @app_commands.describe(
        text="What is said", as_="By default, your character. A GM can be any NPC, or a foe in this fight"
    )
    @app_commands.autocomplete(as_=offered_speakers)
    @guarded
    async def say(self, interaction: Interaction, text: Speech, as_: Text | None = None) -> None:
        """Speak in character, with a name and a portrait."""
        await acknowledge(interaction, private=False)
        if not names.visible(text):
            raise Refusal("That has nothing in it that can be seen. Type what is said.")
        caller = await caller_of(interaction)
        speaker = speakers.pick(await _speakers(interaction, caller), caller, as_)
        await reply(interaction, speech(speaker, text), private=False)
        if speaker.npc_id is not None:
            await interaction.client.npcs.meet(speaker.npc_id)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Say())
