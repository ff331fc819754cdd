"""`/rules` and `/help`."""

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.narration.message import Message
from bot.narration.reference import pages
from bot.narration.reference.library import Library
from bot.narration.reference.welcome import guide
from cogs.common.characters.own_characters import campaign_here
from cogs.common.context import caller_of
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import MOST_CHOICES, Choices, Text
from cogs.common.replies import acknowledge, acknowledge_in_place, reply, rewrite
from rules.refusal import Refusal


async def offered_topics(interaction: Interaction, typed: str) -> Choices:
    library = await _library(interaction)
    found = library.search(typed) if typed.strip() else library.sections()
    return [app_commands.Choice(name=pages.label(e), value=e.address) for e in found[:MOST_CHOICES]]


class Reference(commands.Cog):
    @app_commands.command()
    @app_commands.describe(topic="A rule, weapon, armour, spell or foe")
    @app_commands.autocomplete(topic=offered_topics)
    @guarded
    async def rules(self, interaction: Interaction, topic: Text | None = None) -> None:
        """Look up anything in the three games, or browse them."""
        await acknowledge(interaction)
        library = await _library(interaction)
        await reply(interaction, pages.page_of(*library.find(topic)) if topic else pages.contents(library))

    @app_commands.command()
    @guarded
    async def help(self, interaction: Interaction) -> None:
        """See what Lanista can do."""
        await reply(interaction, guide())


@control("help")
async def turn_help_to(interaction: Interaction, topic: str) -> None:
    await rewrite(interaction, guide(topic))


@control("rules")
async def turn_to(interaction: Interaction, address: str = "", page: str = "0") -> None:
    await acknowledge_in_place(interaction)
    library = await _library(interaction)
    await rewrite(interaction, _page(library, address, int(page)) if address else pages.contents(library))


@control("rules-pick")
async def pick(interaction: Interaction, menu: str, address: str) -> None:
    await turn_to(interaction, address)


@control("rules-share")
async def share(interaction: Interaction, address: str) -> None:
    await acknowledge_in_place(interaction)
    page = _page(await _library(interaction), address)
    await reply(interaction, Message(embeds=page.embeds), private=False)


def _page(library: Library, address: str, page: int = 0) -> Message:
    if address not in library.entries:
        raise Refusal("That is no longer in the tables here. Look it up afresh with /rules.")
    entry, others = library.find(address)
    return pages.page_of(entry, others if entry.content else (), page)


async def _library(interaction: Interaction) -> Library:
    return Library(await campaign_here(interaction), await caller_of(interaction))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Reference())
