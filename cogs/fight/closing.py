"""The buttons under a fight that is over: its chronicle, its record, and its experience."""

from bot.client import Interaction, Lanista
from bot.encounters import long_work, plans, records
from bot.model.encounter import Caller, Encounter
from bot.model.own_foes import tables_known_to
from bot.narration.fight import closing, reports
from bot.narration.message import Attachment, Message
from cogs.common.context import caller_of
from cogs.common.controls import control
from cogs.common.replies import acknowledge, reply
from rules.refusal import Refusal

_HOW_TO_CHECK = "The seed, the tables and every step. To check the dice, run `lanista replay record.json`."


@control("chronicle")
async def chronicle(interaction: Interaction, encounter_id: str) -> None:
    encounter, caller = await _ended(interaction, encounter_id)
    entries = await interaction.client.encounters.store.entries(encounter, 1, encounter.revision)
    await reply(interaction, await long_work.told(reports.chronicle, encounter, caller, entries))


@control("record")
async def record(interaction: Interaction, encounter_id: str) -> None:
    encounter, caller = await _ended(interaction, encounter_id)
    plans.require_gm(encounter, caller)
    if not encounter.knows_secrets(caller):
        raise Refusal("Only a GM can have the record of this fight. Press Chronicle for its story.")
    entries = await interaction.client.encounters.store.entries(encounter, 1, encounter.revision)
    encounter.tables = tables_known_to(caller, encounter.system, encounter.tables)
    record = await long_work.told(records.write, encounter, entries)
    await reply(
        interaction,
        Message(_HOW_TO_CHECK, attachments=[Attachment("record.json", record)]),
    )


@control("experience")
async def experience(interaction: Interaction, encounter_id: str) -> None:
    encounter, caller = await _ended(interaction, encounter_id)
    plans.require_gm(encounter, caller)
    await reply(interaction, Message(closing.experience(encounter) or "Nobody earned any experience."))


async def _ended(interaction: Interaction, encounter_id: str) -> tuple[Encounter, Caller]:
    await acknowledge(interaction)
    encounter = await interaction.client.encounters.store.by_id(int(encounter_id))
    if encounter is None:
        raise Refusal("I keep a fight for 30 days after its end, and that one is gone.")
    return encounter, await caller_of(interaction)


async def setup(bot: Lanista) -> None:
    """Importing this module is what registers its buttons."""
