"""Ask a GM first, when a ruling could end the fight or kill a player's character."""

from collections.abc import Sequence

from msgspec import Struct

from bot.client import Interaction
from bot.encounters import long_work, plans, rulings
from bot.encounters.manager import Played
from bot.model.encounter import Caller, Encounter
from bot.narration.confirmation import confirming
from bot.narration.fight.private import receipt
from bot.narration.message import Message
from bot.narration.text import plain
from cogs.common.confirmation import held, hold
from cogs.common.controls import control
from cogs.common.play import submit
from cogs.common.replies import reply, rewrite
from rules.fight.intents import Award, Command, Damage, Heal, Set
from rules.refusal import Refusal

_KIND = "ruling"


class _Waiting(Struct):
    encounter_id: int
    who: str
    intent: Damage | Set
    quiet: bool


class _Grave(Refusal):
    """Stops a ruling before anything is played. Its text is what the ruling could do."""

    def __init__(self, result: str, waiting: _Waiting) -> None:
        super().__init__(result)
        self.waiting = waiting


async def rule(
    interaction: Interaction, who: str, intent: Damage | Heal | Award | Set, *, quiet: bool
) -> None:
    """Apply a ruling in the channel's fight, or if it is a grave one, offer Confirm."""

    def plan(encounter: Encounter, caller: Caller) -> Sequence[Command]:
        commands = plans.ruling(intent, who, quiet=quiet)(encounter, caller)
        if isinstance(intent, Damage | Set) and (result := rulings.grave_result(encounter, commands)):
            raise _Grave(result, _Waiting(encounter.id, who, intent, quiet))
        return commands

    try:
        await submit(interaction, plan)
    except _Grave as grave:
        await hold(interaction, _KIND, grave.waiting)
        question = f"That could {plain(str(grave))}. A fight that has ended cannot be undone. Go ahead?"
        await reply(interaction, Message(question, controls=confirming("confirm-ruling", interaction.id)))


@control("confirm-ruling")
async def confirm(interaction: Interaction, key: str) -> None:
    async def respond(played: Played, caller: Caller) -> None:
        await rewrite(interaction, await long_work.told(receipt, *played, caller))

    waiting, spending = await held(interaction, key, _KIND, _Waiting)
    await interaction.client.database.write(spending)
    plan = plans.pressed_in(
        waiting.encounter_id, plans.ruling(waiting.intent, waiting.who, quiet=waiting.quiet)
    )
    await submit(interaction, plan, missing=plans.FIGHT_IS_OVER, respond=respond)
