"""The buttons under a round."""

from bot.client import Interaction, Lanista
from bot.encounters import long_work, plans
from bot.narration.fight import answers, private
from cogs.common.context import caller_of, place_of
from cogs.common.controls import control
from cogs.common.fights.catching_up import board_on_return
from cogs.common.play import submit
from cogs.common.replies import acknowledge, acknowledge_in_place, reply, rewrite
from rules.refusal import Refusal


@control("answer")
async def answer(
    interaction: Interaction, encounter_id: str, prompt_id: str, key: str, seat: str = ""
) -> None:
    plan = plans.answering(int(encounter_id), int(prompt_id), key, int(seat) if seat else None)
    await submit(interaction, plan, missing=plans.FIGHT_IS_OVER)


@control("menu")
async def menu(
    interaction: Interaction, encounter_id: str, prompt_id: str, name: str, page: str = ""
) -> None:
    await (acknowledge_in_place(interaction) if page else acknowledge(interaction))
    encounter = await interaction.client.encounters.store.live_in(place_of(interaction).channel_id)
    if encounter is None:
        raise Refusal(plans.FIGHT_IS_OVER)
    caller = await caller_of(interaction)
    encounter = encounter.known_to(caller)
    fighter = plans.asked(encounter, caller, int(encounter_id), int(prompt_id))[0]
    await (rewrite if page else reply)(interaction, answers.menu(encounter, fighter, name, int(page or 0)))


@control("catch-up")
async def catch_up(interaction: Interaction, encounter_id: str) -> None:
    await acknowledge(interaction)
    encounter = await interaction.client.encounters.store.live_in(place_of(interaction).channel_id)
    if encounter is None or encounter.id != int(encounter_id):
        raise Refusal(plans.FIGHT_IS_OVER)
    await reply(interaction, await board_on_return(interaction, encounter, await caller_of(interaction)))


@control("details")
async def details(interaction: Interaction, encounter_id: str, revision: str, page: str = "") -> None:
    await (acknowledge_in_place(interaction) if page else acknowledge(interaction))
    store = interaction.client.encounters.store
    encounter = await store.by_id(int(encounter_id))
    entry = await store.entry(encounter, int(revision)) if encounter else None
    if encounter is None or entry is None:
        raise Refusal("I no longer keep the dice of that round.")
    message = await long_work.told(
        private.details, encounter, entry, int(revision), await caller_of(interaction), int(page or 0)
    )
    await (rewrite if page else reply)(interaction, message)


async def setup(bot: Lanista) -> None:
    """Importing this module is what registers its buttons."""
