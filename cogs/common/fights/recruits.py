"""Whom `/encounter join` brings in: one's own character, a ready-made one, or for a GM anyone's."""

from bot.client import Interaction
from bot.encounters import joining
from bot.encounters.by_post import stand_ins
from bot.encounters.by_post.stand_ins import RunBy
from bot.encounters.manager import Plan
from bot.model.character import Character, labels
from bot.model.encounter import Caller, Encounter
from cogs.common.characters.own_characters import campaign_here, own_character, own_characters
from cogs.common.context import caller_of, place_of
from cogs.common.options import Choices, choices
from cogs.common.replies import acknowledge
from rules import names
from rules.refusal import Refusal


async def offered_recruits(interaction: Interaction, typed: str) -> Choices:
    encounter = await interaction.client.encounters.store.live_in(place_of(interaction).channel_id)
    if encounter is None:
        return []
    caller = await caller_of(interaction)
    stored = await own_characters(interaction, encounter.system) + await _others(
        interaction, encounter, caller
    )
    return choices(typed, labels(stored) | joining.ready_made_names(encounter, caller))


async def recruiting(
    interaction: Interaction, typed: str | None = None, side: str | None = None, run_by: RunBy | None = None
) -> Plan:
    """Acknowledge, and return the plan that brings in, hands over or takes back the character meant."""
    await acknowledge(interaction)
    encounter = await interaction.client.encounters.current(place_of(interaction))
    caller = await caller_of(interaction)
    choice = await _meant(interaction, encounter, caller, typed)
    if isinstance(choice, Character) and choice.owner_id != caller.user_id:
        return stand_ins.standing_in(choice, side, run_by or "bot")
    if run_by:
        raise Refusal(
            "“run_by” is for a GM who names an absent player’s character. "
            "To leave your own fighter to the bot, use /orders."
        )
    plan = joining.join_as(choice, side, only_once=typed is None)
    return stand_ins.taking_back(plan, choice if typed else None)


async def _meant(
    interaction: Interaction, encounter: Encounter, caller: Caller, typed: str | None
) -> Character | str | None:
    """Return the stored character that the caller means, or else the name of a ready-made one."""
    ready_made = joining.ready_made_names(encounter, caller)
    own = await own_character(interaction, encounter.system, typed, ready_made)
    if typed is None or (own and own.goes_by(typed)):
        return own
    others = await _others(interaction, encounter, caller)
    if not others:
        return own or typed
    stored = await own_characters(interaction, encounter.system) + others
    # A player's character wins over its ready-made namesake, which its id still names.
    taken = {names.fold(character.name) for character in stored}
    free = {key: name for key, name in ready_made.items() if names.fold(name) not in taken or key == typed}
    key = names.pick(typed, labels(stored) | free, "character")
    return next((character for character in stored if str(character.id) == key), key)


async def _others(interaction: Interaction, encounter: Encounter, caller: Caller) -> list[Character]:
    """Return the other people's characters that the caller may bring in, which takes a GM."""
    campaign = await campaign_here(interaction) if caller.is_gm else None
    if campaign is None or campaign.system is not encounter.system:
        return []
    everyone = await interaction.client.characters.all_in(campaign)
    return [character for character in everyone if character.owner_id != caller.user_id]
