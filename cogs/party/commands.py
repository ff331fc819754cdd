"""`/party`: its members, and the buttons that share out its purse and stash."""

from collections.abc import Callable

from discord import app_commands
from discord.ext import commands

from bot.campaigns.party import membership, sharing
from bot.client import Interaction, Lanista
from bot.model.campaign import Campaign
from bot.model.character import labels
from bot.model.encounter import Caller
from bot.model.party import Party
from bot.narration.message import Message
from bot.narration.party import card, ledger
from cogs.common.controls import control
from cogs.common.counts import count_in
from cogs.common.errors import guarded
from cogs.common.forms import show_form
from cogs.common.options import Text, in_campaign, list_choices
from cogs.common.replies import acknowledge, reply, rewrite
from cogs.common.sheets import campaign_request, campaign_request_in_place, meant_by
from rules.goods import Bundle
from rules.refusal import Refusal


async def _outsiders(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    party = (await interaction.client.parties.look(campaign)).party
    reach = labels(await interaction.client.characters.within_reach(campaign, caller))
    return {key: name for key, name in reach.items() if int(key) not in party.members}


async def _members(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    party = (await interaction.client.parties.look(campaign)).party
    reach = labels(await interaction.client.characters.within_reach(campaign, caller))
    return {key: name for key, name in reach.items() if int(key) in party.members}


class PartyCommand(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        add="Your characters to bring in. A GM can name anyone's, or everyone",
        remove="Your characters to take out. A GM can name anyone's",
    )
    @app_commands.autocomplete(
        add=in_campaign(_outsiders, list_choices), remove=in_campaign(_members, list_choices)
    )
    @guarded
    async def party(
        self, interaction: Interaction, add: Text | None = None, remove: Text | None = None
    ) -> None:
        """See the party, with its purse, stash and ledger. Join it, take from it, or split its coins."""
        parties, news = interaction.client.parties, []
        async with campaign_request(interaction) as (request, campaign):
            caller = request.caller
            if add or remove:
                leaving = await meant_by(interaction, campaign, caller, remove) if remove else []
                coming = await meant_by(interaction, campaign, caller, add) if add else []
                async with parties.dealing(campaign, caller.user_id, "membership") as deal:
                    if remove:
                        news.append(card.left(membership.dismiss(deal, leaving)))
                    if add:
                        news.append(card.joined(membership.admit(deal, coming)))
            await reply(interaction, card.card(await parties.look(campaign), caller))
            for message in news:
                await reply(interaction, message, private=False)


@control("party")
async def show(interaction: Interaction) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        await rewrite(interaction, card.card(await interaction.client.parties.look(campaign), request.caller))


@control("party-join")
async def join(interaction: Interaction) -> None:
    """Admit the caller's active character. After `acknowledge`, the card comes as a new message."""
    client = interaction.client
    async with campaign_request_in_place(interaction) as (request, campaign):
        character = await client.characters.find(campaign, request.caller, None)
        async with client.parties.dealing(campaign, request.caller.user_id, "membership") as deal:
            new = membership.admit(deal, [character])
        await _tell(interaction, card.card(deal, request.caller), card.joined(new))


@control("party-join-too")
async def join_too(interaction: Interaction) -> None:
    await acknowledge(interaction)
    await join(interaction)


@control("party-leave")
async def leave(interaction: Interaction) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        user_id = request.caller.user_id
        async with interaction.client.parties.dealing(campaign, user_id, "membership") as deal:
            own = [member for member in deal.members if member.owner_id == user_id]
            if not own:
                raise Refusal("You have no character in the party.")
            gone = membership.dismiss(deal, [max(own, key=lambda member: member.chosen)])
        await _tell(interaction, card.card(deal, request.caller), card.left(gone))


@control("party-split")
async def split(interaction: Interaction) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        async with interaction.client.parties.dealing(campaign, request.caller.user_id, "split") as deal:
            sharing.split(deal, request.caller)
        news = ledger.splitting(deal.transfers, deal.party.coins)
        await _tell(interaction, card.card(deal, request.caller), news)


@control("party-take")
async def offer_things(interaction: Interaction, page: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        deal = await interaction.client.parties.look(campaign)
        taker = membership.member_of(deal, request.caller)
        await rewrite(interaction, card.to_take(deal.party, taker, int(page)))


@control("party-take-thing")
async def choose_thing(interaction: Interaction, chosen: str) -> None:
    key, there = chosen.split()
    if int(there) > 1:
        await show_form(interaction, card.how_many(key, int(there)))
    else:
        await take_thing(interaction, key, there)


@control("party-took-thing")
async def take_thing(interaction: Interaction, key: str, typed: str) -> None:
    def wanted(party: Party) -> Bundle:
        for name, there in party.stash.items():
            if card.key_of(name) == key:
                return Bundle(goods={name: count_in(typed, there)})
        raise Refusal("That is no longer in the stash: someone has just taken it. See /party.")

    await _take(interaction, wanted)


@control("party-take-coins")
async def ask_for_coins(interaction: Interaction) -> None:
    await show_form(interaction, card.how_many_coins())


@control("party-took-coins")
async def take_coins(interaction: Interaction, typed: str) -> None:
    def wanted(party: Party) -> Bundle:
        if not party.coins:
            raise Refusal("The purse is empty: someone has just had the last of it. See /party.")
        return Bundle(count_in(typed, party.coins))

    await _take(interaction, wanted)


@control("ledger")
async def show_ledger(interaction: Interaction, page: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        lines = await interaction.client.parties.ledger(campaign, request.caller)
        await rewrite(interaction, ledger.ledger(lines, int(page)))


async def _take(interaction: Interaction, wanted: Callable[[Party], Bundle]) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        caller = request.caller
        async with interaction.client.parties.dealing(campaign, caller.user_id, "taken") as deal:
            sharing.take(deal, caller, wanted(deal.party))
        more = card.to_take(deal.party, membership.member_of(deal, caller), 0)
        await _tell(interaction, more, ledger.taking(*deal.transfers))


async def _tell(interaction: Interaction, own: Message, news: Message) -> None:
    await rewrite(interaction, own)
    await reply(interaction, news, private=False)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(PartyCommand())
