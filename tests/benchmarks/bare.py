"""The yardstick: a discord.py bot with fixed embeds and buttons, no rules and no storage."""

import os

import discord
from discord import app_commands

from tests.wire.launch import point_at_loopback

ROLL = discord.Embed(title="23", description="4d10 (3, 9, 4, 5) + 2")
ROUND = discord.Embed(
    title="The arena · Round 3",
    description="21 Dwarf hits Gray Elf (41 against 58), and the parry fails\n"
    "Right upper chest, 21 Chop: major wound\n12 Gray Elf misses Dwarf (77 against 52)",
).add_field(name="As it stands", value="**Gray Elf** chest 9/30")


def buttons(*labels):
    view = discord.ui.View(timeout=None)
    for label in labels:
        button = discord.ui.Button(label=label, custom_id=f"answer:{label}")
        button.callback = play
        view.add_item(button)
    return view


class Bare(discord.AutoShardedClient):
    async def setup_hook(self):
        labels = ("Attack again", "Target", "More", "Details")
        self.add_view(buttons(*labels))
        # Stopped views are not kept for each message that they are sent with.
        self.answers, self.again = buttons(*labels), buttons("Roll again")
        self.answers.stop()
        self.again.stop()


client = Bare(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)


async def play(interaction):
    if client.in_one_call:
        await interaction.response.send_message(embed=ROUND, view=client.answers)
        return
    await interaction.response.defer(ephemeral=True, thinking=True)
    await interaction.followup.send("Dwarf will attack Gray Elf: 58% to hit.", ephemeral=True)
    await interaction.followup.send(embed=ROUND, view=client.answers)


@tree.command()
async def fight(interaction: discord.Interaction):
    await play(interaction)


@tree.command()
async def roll(interaction: discord.Interaction, dice: str):
    await interaction.response.send_message(embed=ROLL, view=client.again)


def run(*, in_one_call):
    client.in_one_call = in_one_call
    point_at_loopback()
    client.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    run(in_one_call=False)
