"""`/use` and `/treat`: an action in a fight, and free outside one."""

from collections.abc import Callable

from discord import app_commands
from discord.ext import commands

from bot.campaigns.party import aid
from bot.campaigns.party.deals import Deal
from bot.campaigns.party.membership import PARTY
from bot.characters.sheet_changes import fighters_for_check
from bot.client import Interaction, Lanista
from bot.encounters import plans
from bot.encounters.manager import NO_FIGHT, NoFight, Played
from bot.model.campaign import Campaign
from bot.model.character import labels
from bot.model.encounter import Caller, Encounter
from bot.narration.party.ledger import thing
from cogs.common import options
from cogs.common.context import has_campaign
from cogs.common.errors import guarded
from cogs.common.options import Text, in_campaign, in_fight, list_choices, offered_actors
from cogs.common.play import submit
from cogs.common.sheets import announce, campaign_request
from rules.fight import uses
from rules.fight.intents import Action, Command, Treat
from rules.fight.state import Fighter
from rules.refusal import Refusal


def _actor(encounter: Encounter, caller: Caller, as_: str | None) -> Fighter:
    """Return who acts. For an onlooker there is `NoFight`, and they act from a stored sheet."""
    fighters_for_check(encounter, caller, as_)
    return plans.actors(encounter, caller, as_)[0]


def _pack_in_fight(interaction: Interaction, encounter: Encounter, caller: Caller) -> dict[str, str]:
    sheet = _actor(encounter, caller, options.acting_as(interaction)).sheet
    return _counted(uses.usable(encounter.system, encounter.tables, sheet))


async def _pack(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    user = await interaction.client.characters.find(campaign, caller, options.acting_as(interaction))
    return _counted(uses.usable(user.system, user.tables, user.sheet))


def _counted(goods: dict[str, int]) -> dict[str, str]:
    return {name: thing(name, count) for name, count in goods.items()}


def _allies(interaction: Interaction, encounter: Encounter, caller: Caller) -> dict[str, str]:
    side = _actor(encounter, caller, options.acting_as(interaction)).side
    allies = [f for f in encounter.seen_by(caller) if f.side == side and not (f.gone or f.is_dead)]
    return {ally.name: ally.name for ally in sorted(allies, key=lambda ally: not ally.down)}


async def _characters(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    return labels(await interaction.client.characters.all_in(campaign))


async def _patients(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    return {PARTY: PARTY} | await _characters(interaction, campaign, caller)


async def _act(
    interaction: Interaction,
    as_: str | None,
    action: Callable[[Encounter, Fighter], Action],
    outside: Callable[[Deal, int], Played],
) -> None:
    """Play a fighter's `action` or, for one who is in no fight here, what their character does `outside`."""

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        fighter = _actor(encounter, caller, as_)
        return list(plans.acting(action(encounter, fighter), as_)(encounter, caller))[:1]

    try:
        await submit(interaction, plan)
    except NoFight:
        await _between_fights(interaction, as_, outside)


async def _between_fights(
    interaction: Interaction, as_: str | None, deed: Callable[[Deal, int], Played]
) -> None:
    if not has_campaign(interaction):
        raise Refusal(NO_FIGHT)
    client = interaction.client
    async with campaign_request(interaction) as (request, campaign):
        helper = await client.characters.find(campaign, request.caller, as_)
        async with client.parties.dealing(campaign, request.caller.user_id, "used") as deal:
            played = deed(deal, helper.id)
        await announce(interaction, request.caller, [played])


class Using(commands.Cog):
    @app_commands.command()
    @app_commands.rename(as_="as")
    @app_commands.describe(
        item="Something that you carry", target="Whom to use it on: by default yourself", as_=options.AS
    )
    @app_commands.autocomplete(
        item=in_fight(_pack_in_fight, in_campaign(_pack)),
        target=in_fight(_allies, in_campaign(_characters)),
        as_=offered_actors,
    )
    @guarded
    async def use(
        self, interaction: Interaction, item: Text, target: Text | None = None, as_: Text | None = None
    ) -> None:
        """Wield, wear, drink or apply something."""
        await _act(
            interaction,
            as_,
            lambda here, fighter: uses.in_a_fight(here.system, here.tables, fighter.sheet, item, target),
            lambda deal, key: aid.use(deal, key, item, target),
        )

    @app_commands.command()
    @app_commands.rename(as_="as")
    @app_commands.describe(
        who="An ally or yourself. Between fights, also several or the party", as_=options.AS
    )
    @app_commands.autocomplete(
        who=in_fight(_allies, in_campaign(_patients, list_choices)), as_=offered_actors
    )
    @guarded
    async def treat(self, interaction: Interaction, who: Text, as_: Text | None = None) -> None:
        """Give first aid. Bandages or a healer's kit help."""
        await _act(
            interaction, as_, lambda *_: Treat(target=who), lambda deal, key: aid.treat(deal, key, who)
        )


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Using())
