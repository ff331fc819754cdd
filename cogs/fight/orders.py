"""`/orders`: what a fighter does without being asked."""

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.encounters import plans
from bot.encounters.manager import Played
from bot.model.encounter import Caller, Encounter
from bot.narration.fight import private
from cogs.common import options
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import Text, offered_actors
from cogs.common.play import look, submit
from cogs.common.replies import acknowledge_in_place, reply, rewrite
from rules.fight.intents import Command, SetOrder
from rules.fight.state import Fighter
from rules.refusal import Refusal


class Orders(commands.Cog):
    @app_commands.command()
    @app_commands.rename(as_="as")
    @app_commands.describe(as_=options.AS)
    @app_commands.autocomplete(as_=offered_actors)
    @guarded
    async def orders(self, interaction: Interaction, as_: Text | None = None) -> None:
        """Set what your fighter does without asking you."""
        encounter, caller = await look(interaction)
        await reply(interaction, private.orders(encounter, plans.actors(encounter, caller, as_)))


@control("order")
async def set_order(interaction: Interaction, encounter_id: str, seats: str, order: str, value: str) -> None:
    def chosen(encounter: Encounter, caller: Caller) -> list[Fighter]:
        ids = [key for seat, key in enumerate(encounter.fight.fighters) if int(seats, 16) >> seat & 1]
        if encounter.id != int(encounter_id) or not ids:
            raise Refusal(plans.FIGHT_IS_OVER)
        if own := [f for f in encounter.seen_by(caller) if f.id in ids and encounter.may_run(caller, f)]:
            return own
        raise Refusal("That fighter is not yours to run. See your own with /orders.")

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        return [
            Command(SetOrder(order=order, value=value), f.id, by_proxy=plans.is_anothers(f, caller))
            for f in chosen(encounter, caller)
        ]

    async def respond(played: Played, caller: Caller) -> None:
        await rewrite(interaction, private.orders(played.encounter, chosen(played.encounter, caller)))

    await acknowledge_in_place(interaction)
    await submit(interaction, plan, missing=plans.FIGHT_IS_OVER, respond=respond)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Orders())
