"""`/roll` and `/odds`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from random import Random, SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.messaging.controls import build_view
from bot.narration.dice import rolls as wording
from bot.narration.dice.odds import odds_message
from bot.narration.message import Button, Message
from bot.store import pending
from bot.users import macros
from cogs.common.context import caller_of, has_campaign
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import LONGEST_CHOICE, MOST_CHOICES, Choices
from cogs.common.replies import acknowledge, acknowledge_in_place, reply, rewrite
from rules.dice import parse, roll
from rules.dice.effort import effort
from rules.dice.odds_summary import summarise
from rules.refusal import Refusal

_SEALED = "sealed-roll"
_MOST_STEPS_IN_THE_LOOP = 200_000

_being_posted: set[discord.Message | None] = set()


async def offered_macros(interaction: Interaction, typed: str) -> Choices:
    # Each is named as its value: Discord sends the name of a choice that is picked and then added to.
    found = await macros.completions(interaction.client.database, interaction.user.id, typed)
    if any(len(text) > LONGEST_CHOICE for text in found[:1]):
        return []
    fitting = [text for text in found if len(text) <= LONGEST_CHOICE]
    return [app_commands.Choice(name=text, value=text) for text in fitting[:MOST_CHOICES]]


class Dice(commands.Cog):
    rng: Random = SystemRandom()

    @app_commands.command()
    @app_commands.describe(dice="Such as 1d20+5, 4d6kh3, d100<=45, or a macro", secret="Show it to you alone")
    @app_commands.autocomplete(dice=offered_macros)
    @guarded
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        """Roll some dice."""
        rolls = await macros.resolve_all(interaction.client.database, interaction.user.id, dice)
        await _post_rolls(interaction, rolls, secret)

    @app_commands.command()
    @app_commands.describe(dice="Such as 3d6, 1d20+5>=15 adv, or a macro")
    @app_commands.autocomplete(dice=offered_macros)
    @guarded
    async def odds(self, interaction: Interaction, dice: str) -> None:
        """Chart the exact odds of a roll."""
        text = await macros.resolve(interaction.client.database, interaction.user.id, dice)
        notation = parse(text)
        figures = summarise(text) if effort(notation) <= _MOST_STEPS_IN_THE_LOOP else None
        await acknowledge(interaction, private=False)
        figures = figures or await interaction.client.workers.run(interaction.user.id, summarise, text)
        await reply(interaction, odds_message(notation, figures), private=False)


async def _post_rolls(interaction: Interaction, rolls: list[str], secret: bool) -> None:
    buttons: tuple[Button, ...] = (wording.AGAIN,)
    if secret:
        sealing = [wording.SEAL] if has_campaign(interaction) else []
        buttons = (wording.REVEAL, *sealing, wording.AGAIN_IN_SECRET)
    content = wording.all_rolled([roll(text, Dice.rng) for text in rolls], interaction.user.display_name)
    await interaction.response.send_message(content, view=_view(buttons), ephemeral=secret)


@cache
def _view(buttons: tuple[Button, ...]) -> discord.ui.View:
    """Return a view that all rolls share: building one costs more than the roll."""
    return build_view(buttons)


def _content(interaction: Interaction) -> str:
    return interaction.message.content if interaction.message else ""


@contextmanager
def _posting(interaction: Interaction) -> Iterator[str]:
    """Yield the text of a secret roll to post. A second tap is refused until its button is gone."""
    if interaction.message in _being_posted:
        raise Refusal("I am posting that roll already.")
    _being_posted.add(interaction.message)
    try:
        yield _content(interaction)
    finally:
        _being_posted.remove(interaction.message)


@control("roll")
async def roll_again(interaction: Interaction, secret: str = "") -> None:
    await _post_rolls(interaction, wording.read_all_back(_content(interaction)), bool(secret))


@control("roll-reveal")
async def reveal(interaction: Interaction) -> None:
    with _posting(interaction) as content:
        await rewrite(interaction, Message(content, controls=[wording.AGAIN_IN_SECRET]))
        await reply(interaction, wording.revealed(content), private=False)


@control("roll-seal")
async def seal(interaction: Interaction) -> None:
    user_id = interaction.user.id
    with _posting(interaction) as content:
        await acknowledge_in_place(interaction)
        await pending.put(
            interaction.client.database,
            interaction.id,
            _SEALED,
            (user_id, content),
            user_id=user_id,
            guild_id=interaction.guild_id,
            seconds=wording.SEALED_DAYS * 24 * 60 * 60,
        )
        await rewrite(interaction, Message(content, controls=[wording.REVEAL, wording.AGAIN_IN_SECRET]))
        await reply(interaction, wording.sealed(interaction.user.display_name, interaction.id), private=False)


@control("roll-open")
async def open_sealed(interaction: Interaction, key: str) -> None:
    await acknowledge(interaction)
    kept = await pending.get(interaction.client.database, int(key), _SEALED, tuple[int, str])
    if kept is None:
        raise Refusal(
            f"That roll is gone: a sealed roll is kept for {wording.SEALED_DAYS} days. Ask for another."
        )
    roller, content = kept
    if interaction.user.id != roller and not (await caller_of(interaction)).is_gm:
        raise Refusal(
            "Only a GM, or whoever rolled it, can open a sealed roll. Ask one of them to reveal it."
        )
    await reply(interaction, Message(content, controls=[wording.REVEAL]))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Dice())
