"""`/fight`: straight into a scenario against the bot."""

from discord import app_commands
from discord.ext import commands

from bot import fights
from bot.client import Interaction, Lanista
from bot.encounter import Billing
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import Choices, Text, choices
from cogs.common.play import start
from cogs.common.replies import acknowledge
from cogs.common.whereabouts import caller_of
from rules import registry, scenarios
from rules.refusal import Refusal


async def offered_scenarios(interaction: Interaction, typed: str) -> Choices:
    return choices(typed, registry.scenario_names())


async def offered_templates(interaction: Interaction, typed: str) -> Choices:
    try:
        system, _ = registry.find_scenario(interaction.namespace.scenario or None)
    except Refusal:
        return []
    return choices(typed, scenarios.template_names(system.tables))


class Fight(commands.Cog):
    @app_commands.command()
    @app_commands.describe(scenario="Where, and how it starts", character="Who you are", foe="Who you face")
    @app_commands.autocomplete(scenario=offered_scenarios, character=offered_templates, foe=offered_templates)
    @guarded
    async def fight(
        self,
        interaction: Interaction,
        scenario: Text | None = None,
        character: Text | None = None,
        foe: Text | None = None,
    ) -> None:
        """Start a fight against the bot, here and now."""
        await _fight(interaction, Billing(scenario, character, foe))


@control("fight")
async def fight_now(interaction: Interaction) -> None:
    await _fight(interaction, Billing())


@control("rematch")
async def rematch(interaction: Interaction, encounter_id: str) -> None:
    await acknowledge(interaction)
    last = await interaction.client.encounters.store.by_id(int(encounter_id))
    if last is None or last.setup.billing is None:
        raise Refusal("I no longer have that fight. Start a new one with /fight.")
    own = last.fighters_of(await caller_of(interaction))
    orders = {name: value for name, value in own[0].sheet.orders.items() if name != "away"} if own else None
    await _fight(interaction, last.setup.billing, orders)


async def _fight(interaction: Interaction, billing: Billing, orders: dict[str, str] | None = None) -> None:
    await acknowledge(interaction)
    await start(interaction, fights.opening(billing, await caller_of(interaction), orders))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Fight())
