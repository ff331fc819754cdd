"""`/hitlocation`: where a blow lands, and what gets through."""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.narration.mml import hit_locations
from bot.narration.mml.hit_locations import DAMAGE_TYPES, LONGEST, STANCES
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import Choices, Text, choices
from cogs.common.own_characters import campaign_here
from cogs.common.replies import acknowledge, reply

Damage = app_commands.Range[str, 1, LONGEST]


async def offered_armour(interaction: Interaction, typed: str) -> Choices:
    campaign = await campaign_here(interaction)
    return choices(typed, hit_locations.armour_names(campaign))


class HitLocation(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        stance="What the defender holds",
        damage="A number or dice, such as 21 or 4d10+2",
        type="The type of damage",
        armour="What the defender wears",
    )
    @app_commands.choices(
        stance=[Choice[str](name=f"{key.upper()}: {held}", value=key) for key, held in STANCES.items()],
        type=[Choice[str](name=kind.title(), value=kind) for kind in DAMAGE_TYPES],
    )
    @app_commands.autocomplete(armour=offered_armour)
    @guarded
    async def hitlocation(
        self,
        interaction: Interaction,
        stance: str = "a",
        damage: Damage | None = None,
        type: str = "",
        armour: Text | None = None,
    ) -> None:
        """Roll where an MML blow lands, and see what gets through the armour."""
        await roll_hit(interaction, stance, type, armour or "", damage or "")


@control("hit")
async def roll_hit(
    interaction: Interaction, stance: str, damage_type: str, armour: str, *damage: str
) -> None:
    # The roll comes first, so that a refusal shows the channel no placeholder. Campaigns are cached.
    campaign = await campaign_here(interaction)
    message = hit_locations.roll(campaign, stance, "|".join(damage), damage_type, armour)
    await acknowledge(interaction, private=False)
    await reply(interaction, message, private=False)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(HitLocation())
