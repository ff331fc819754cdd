"""`/fight`: straight into a scenario against the bot."""

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.encounters import starting
from bot.encounters.rematch import people_in, standing_orders, together
from bot.model.campaign import Campaign
from bot.model.character import labels
from bot.model.encounter import FightOptions
from bot.model.own_foes import campaign_known_to
from cogs.common.characters.own_characters import campaign_here, own_character, own_characters
from cogs.common.context import caller_of
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import Choices, Text, choices
from cogs.common.play import start
from cogs.common.replies import acknowledge
from rules.fight.staging import foe_lists
from rules.refusal import Refusal


async def _campaign(interaction: Interaction) -> Campaign | None:
    return campaign_known_to(await caller_of(interaction), await campaign_here(interaction))


async def _templates(interaction: Interaction, scenario: str | None) -> dict[str, str]:
    """Return the ready-made fighters of the scenario's game, or else of every game."""
    campaign = await _campaign(interaction)
    return starting.template_names(scenario or None, campaign)


async def offered_scenarios(interaction: Interaction, typed: str) -> Choices:
    return choices(typed, starting.scenario_names(await _campaign(interaction)))


async def offered_characters(interaction: Interaction, typed: str) -> Choices:
    own = labels(await own_characters(interaction))
    return choices(typed, own | await _templates(interaction, interaction.namespace.scenario))


async def offered_foes(interaction: Interaction, typed: str) -> Choices:
    lists = foe_lists.completions(typed, await _templates(interaction, interaction.namespace.scenario))
    return choices("", lists)


class Fight(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        scenario="Where, and how it starts",
        character="Who you are: someone ready-made, or a copy of your own",
        foe="Who you face, and how many: orc, 3 orcs, or 2 orcs and an ogre",
    )
    @app_commands.autocomplete(scenario=offered_scenarios, character=offered_characters, foe=offered_foes)
    @guarded
    async def fight(
        self,
        interaction: Interaction,
        scenario: Text | None = None,
        character: Text | None = None,
        foe: Text | None = None,
    ) -> None:
        """Start a fight against the bot, here and now."""
        await _fight(interaction, FightOptions(scenario, character, foe))


@control("fight")
async def fight_now(interaction: Interaction) -> None:
    await _fight(interaction, FightOptions())


@control("rematch")
async def rematch(interaction: Interaction, encounter_id: str) -> None:
    await acknowledge(interaction)
    last = await interaction.client.encounters.store.by_id(int(encounter_id))
    if last is None or last.setup.billing is None:
        raise Refusal("I no longer have that fight. Start a new one with /fight.")
    caller, people = await caller_of(interaction), people_in(last)
    if caller.user_id in people and people != {last.setup.host}:
        log = await interaction.client.encounters.store.entries(last, 1, last.revision)
        await start(interaction, together(last, log))
    else:
        own = last.fighters_of(caller)
        await _fight(interaction, last.setup.billing, standing_orders(own[0]) if own else None)


async def _fight(
    interaction: Interaction, billing: FightOptions, orders: dict[str, str] | None = None
) -> None:
    await acknowledge(interaction)
    caller, campaign, own = await caller_of(interaction), await campaign_here(interaction), None
    if billing.character:
        own = await own_character(
            interaction, None, billing.character, await _templates(interaction, billing.scenario)
        )
    opening = starting.fight(billing, caller, campaign, own=own.sheet if own else None, orders=orders)
    if opening.terms.ground.map and opening.tables.map is None:
        # A homebrew scenario can be set on one of the campaign's own maps.
        key, map = await interaction.client.maps.find(campaign, opening.terms.ground.map)
        opening = starting.on_map(opening, key, map)
    await start(interaction, opening)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Fight())
