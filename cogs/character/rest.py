"""`/rest`: time passing between fights."""

from discord import app_commands
from discord.ext import commands

from bot.characters.manager import EVERYONE
from bot.client import Interaction, Lanista
from bot.narration.character import sheet_changes
from cogs.common.characters.lasting import clock_moved
from cogs.common.errors import guarded
from cogs.common.options import Choices, Text, choices
from cogs.common.sheets import announce, campaign_request, meant_by, offered_characters
from rules import durations
from rules.fight.intents import Recover

_USUAL = ("10 minutes", "1 hour", "8 hours", "1 day", "3 days", "1 week", "3 weeks")


async def offered_durations(interaction: Interaction, typed: str) -> Choices:
    """Offer only what begins as typed: a near miss would be another length of time."""
    return choices("", {text: text for text in _USUAL if text.startswith(typed.strip().lower())})


class Rest(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        duration="How long: 8h, 2 days, 3 weeks",
        who="Names, party or everyone. By default your active character, and for a GM everyone",
    )
    @app_commands.autocomplete(duration=offered_durations, who=offered_characters)
    @guarded
    async def rest(self, interaction: Interaction, duration: Text, who: Text | None = None) -> None:
        """Heal and recover between fights. A GM's rest moves the campaign's clock."""
        client, intent = interaction.client, Recover(hours=durations.hours_in(duration))
        async with campaign_request(interaction) as (request, campaign):
            caller = request.caller
            resting = await meant_by(
                interaction, campaign, caller, who or (EVERYONE if caller.is_gm else None), whole=True
            )
            if not caller.is_gm:
                await client.adventures.check_free_to_rest(campaign, resting)
            clock = [client.campaigns.passing_time(campaign, intent.hours)] if caller.is_gm else []
            played = await client.characters.apply(request, campaign, resting, lambda _: intent, also=clock)
            now, ended = await clock_moved(interaction, request, campaign) if clock else (None, [])
            await announce(interaction, caller, played + ended, sheet_changes.time_passed(intent.hours, now))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Rest())
