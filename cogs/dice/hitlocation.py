"""`/hitlocation`: where a blow lands, and what gets through."""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.narration.mml import hit_locations
from bot.narration.mml.hit_locations import DAMAGE_TYPES, HUMANOID, LONGEST, STANCES
from cogs.common.characters.own_characters import campaign_here
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import Choices, Text, choices
from cogs.common.replies import acknowledge, reply

Damage = app_commands.Range[str, 1, LONGEST]


async def offered_armour(interaction: Interaction, typed: str) -> Choices:
    campaign = await campaign_here(interaction)
    return choices(typed, hit_locations.armour_names(campaign))


async def offered_bodies(interaction: Interaction, typed: str) -> Choices:
    campaign = await campaign_here(interaction)
    return choices(typed, hit_locations.body_names(campaign))


class HitLocation(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        stance="What the defender holds",
        damage="A number or dice, such as 21 or 4d10+2",
        type="The type of damage",
        armour="What the defender wears",
        body="The defender's shape, such as four-legged or winged",
        left_handed="Mirror the positions, for a left-handed defender",
    )
    @app_commands.choices(
        stance=[Choice[str](name=f"{key.upper()}: {held}", value=key) for key, held in STANCES.items()],
        type=[Choice[str](name=kind.title(), value=kind) for kind in DAMAGE_TYPES],
    )
    @app_commands.autocomplete(armour=offered_armour, body=offered_bodies)
    @guarded
    async def hitlocation(
        self,
        interaction: Interaction,
        stance: str = "a",
        damage: Damage | None = None,
        type: str = "",
        armour: Text | None = None,
        body: Text | None = None,
        left_handed: bool = False,
    ) -> None:
        """Roll where an MML blow lands, and see what gets through the armour."""
        blow = (stance, type, armour or "", damage or "")
        await roll_hit_on(interaction, body or HUMANOID, str(int(left_handed)), *blow)


@control("hit")
async def roll_hit(
    interaction: Interaction, stance: str, damage_type: str, armour: str, *damage: str
) -> None:
    await roll_hit_on(interaction, HUMANOID, "0", stance, damage_type, armour, *damage)


@control("hit-body")
async def roll_hit_on(
    interaction: Interaction, body: str, left: str, stance: str, damage_type: str, armour: str, *damage: str
) -> None:
    # The roll comes first, so that a refusal shows the channel no placeholder. Campaigns are cached.
    campaign = await campaign_here(interaction)
    message = hit_locations.roll(
        campaign, stance, "|".join(damage), damage_type, armour, body, left_handed=left == "1"
    )
    await acknowledge(interaction, private=False)
    await reply(interaction, message, private=False)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(HitLocation())
