"""`/check`: a roll from the sheet that takes no turn."""

from discord import app_commands
from discord.ext import commands

from bot.characters.sheet_changes import fighters_for_check
from bot.client import Interaction, Lanista
from bot.encounters.manager import NoFight
from bot.model.encounter import Caller, Encounter
from cogs.common import options
from cogs.common.context import caller_of
from cogs.common.errors import guarded
from cogs.common.options import Modifier, Text, offered_actors, suggested
from cogs.common.play import submit
from cogs.common.sheets import roll_outside
from rules.fight import intents
from rules.fight.audience import Audience
from rules.fight.intents import Command


class Check(commands.Cog):
    @app_commands.command()
    @app_commands.rename(as_="as")
    @app_commands.describe(
        what="A skill, attribute, save or Challenge",
        difficulty="How hard the GM says it is",
        how=options.HOW,
        modifier=options.MODIFIER,
        dice=options.DICE,
        secret="Keep the roll from the other players",
        as_=options.AS,
    )
    @app_commands.autocomplete(
        what=suggested("check", "what"),
        difficulty=suggested("check", "difficulty"),
        how=suggested("check", "how"),
        as_=offered_actors,
    )
    @guarded
    async def check(
        self,
        interaction: Interaction,
        what: Text,
        difficulty: Text | None = None,
        how: Text | None = None,
        modifier: Modifier = 0,
        dice: Text | None = None,
        secret: bool = False,
        as_: Text | None = None,
    ) -> None:
        """Roll a skill, attribute or save from your sheet."""
        faces, audience = options.physical_dice(dice), Audience.PLAYER if secret else Audience.PUBLIC
        unasked = not (await caller_of(interaction)).is_gm
        intent = intents.Check(
            what=what, difficulty=difficulty, how=how, modifier=modifier, dice=faces, unasked=unasked
        )

        def plan(encounter: Encounter, caller: Caller) -> list[Command]:
            # What a GM rolls in secret for someone else's fighter is kept from that player too.
            return [
                Command(
                    intent,
                    fighter.id,
                    Audience.GM if secret and fighter.owner != caller.user_id else audience,
                )
                for fighter in fighters_for_check(encounter, caller, as_)
            ]

        try:
            await submit(interaction, plan)
        except NoFight:
            await roll_outside(interaction, intent, as_, audience)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Check())
