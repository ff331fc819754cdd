"""What a player does with a turn."""

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.encounters.manager import NoFight
from bot.narration.message import Message
from bot.narration.reference.welcome import FIGHT_NOW
from cogs.common import options
from cogs.common.errors import guarded
from cogs.common.options import (
    Choices,
    Modifier,
    Text,
    offered_actors,
    offered_places,
    offered_targets,
    suggested,
)
from cogs.common.play import play
from cogs.common.replies import reply
from cogs.common.sheets import roll_outside
from rules.fight import acts, intents


async def offered_acts(interaction: Interaction, typed: str) -> Choices:
    return options.choices(typed, {act: act for act in acts.ACTS})


async def _play_or_roll(
    interaction: Interaction, intent: intents.Attack | intents.Cast | intents.Dodge, as_: str | None
) -> None:
    try:
        await play(interaction, intent, as_)
    except NoFight:
        await roll_outside(interaction, intent, as_)


class Actions(commands.Cog):
    @app_commands.command()
    @app_commands.rename(as_="as")
    @app_commands.describe(
        target="Whom to attack: by default your last target, or the nearest foe",
        weapon="By default, the one in hand",
        how=options.HOW,
        modifier=options.MODIFIER,
        dice=options.DICE,
        as_=options.AS,
    )
    @app_commands.autocomplete(
        target=offered_targets,
        weapon=suggested("attack", "weapon"),
        how=suggested("attack", "how"),
        as_=offered_actors,
    )
    @guarded
    async def attack(
        self,
        interaction: Interaction,
        target: Text | None = None,
        weapon: Text | None = None,
        how: Text | None = None,
        modifier: Modifier = 0,
        dice: Text | None = None,
        as_: Text | None = None,
    ) -> None:
        """Attack, closing to reach if you have to."""
        faces = options.physical_dice(dice)
        await _play_or_roll(
            interaction,
            intents.Attack(target=target, weapon=weapon, how=how, modifier=modifier, dice=faces),
            as_,
        )

    @app_commands.command()
    @app_commands.rename(as_="as")
    @app_commands.describe(
        spell="One that you know",
        target="Whom to cast it on: a name, a list or a group",
        how=options.HOW,
        modifier=options.MODIFIER,
        dice=options.DICE,
        as_=options.AS,
    )
    @app_commands.autocomplete(
        spell=suggested("cast", "spell"),
        target=offered_targets,
        how=suggested("cast", "how"),
        as_=offered_actors,
    )
    @guarded
    async def cast(
        self,
        interaction: Interaction,
        spell: Text,
        target: Text | None = None,
        how: Text | None = None,
        modifier: Modifier = 0,
        dice: Text | None = None,
        as_: Text | None = None,
    ) -> None:
        """Cast a spell."""
        faces = options.physical_dice(dice)
        await _play_or_roll(
            interaction, intents.Cast(spell=spell, target=target, how=how, modifier=modifier, dice=faces), as_
        )

    @app_commands.command()
    @app_commands.rename(as_="as")
    @app_commands.describe(target="Whom to aim at", as_=options.AS)
    @app_commands.autocomplete(target=offered_targets, as_=offered_actors)
    @guarded
    async def aim(
        self, interaction: Interaction, target: Text | None = None, as_: Text | None = None
    ) -> None:
        """Spend an action to improve your next shot."""
        try:
            await play(interaction, intents.Aim(target=target), as_)
        except NoFight:
            await reply(
                interaction, Message("Aiming needs a fight, and there is none here.", controls=[FIGHT_NOW])
            )

    @app_commands.command()
    @app_commands.rename(as_="as")
    @app_commands.describe(mode="How, or when, to dodge", as_=options.AS)
    @app_commands.autocomplete(mode=suggested("dodge", "mode"), as_=offered_actors)
    @guarded
    async def dodge(
        self, interaction: Interaction, mode: Text | None = None, as_: Text | None = None
    ) -> None:
        """Get out of the way."""
        await _play_or_roll(interaction, intents.Dodge(mode=mode), as_)

    @app_commands.command()
    @app_commands.rename(as_="as")
    @app_commands.describe(
        where="A square such as C4, a named place, or toward, beside or away from someone",
        pace="By default, a walk",
        as_=options.AS,
    )
    @app_commands.autocomplete(where=offered_places, pace=suggested("move", "pace"), as_=offered_actors)
    @guarded
    async def move(
        self, interaction: Interaction, where: Text, pace: Text | None = None, as_: Text | None = None
    ) -> None:
        """Move, as well as this round's action."""
        await play(interaction, intents.Move(where=where, pace=pace), as_)

    @app_commands.command()
    @app_commands.rename(as_="as")
    @app_commands.describe(
        what="An action from the list, or your own words for the GM",
        detail="What to equip, reload, guard or drag; or “party”, to flee together",
        as_=options.AS,
    )
    @app_commands.autocomplete(what=offered_acts, detail=options.offered_details, as_=offered_actors)
    @guarded
    async def act(
        self, interaction: Interaction, what: Text, detail: Text | None = None, as_: Text | None = None
    ) -> None:
        """Do something else: equip, reload, guard, open, close, drag, pass, yield, flee, or your own idea."""
        await play(interaction, acts.read(what, detail), as_)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Actions())
