"""The options that commands share: their limits, how they are read, and their autocomplete."""

import re
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import Any

from discord import app_commands

from bot.campaigns.party import membership
from bot.characters.sheet_changes import fighters_for_check
from bot.client import Interaction
from bot.encounters import long_work, plans
from bot.model.campaign import Campaign
from bot.model.character import labels
from bot.model.encounter import Caller, Encounter
from bot.narration.text import clip
from cogs.common.context import caller_of, campaign_of, place_of
from rules import names
from rules.fight import field
from rules.fight.state import Fighter
from rules.refusal import Refusal

Text = app_commands.Range[str, 1, 300]
Modifier = app_commands.Range[int, -200, 200]
Choices = list[app_commands.Choice[str]]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, Choices]]

AS = "Whom you act for, if you run more than one fighter"
HOW = "A variant that the game offers"
MODIFIER = "A situation modifier that the GM has allowed"
DICE = "Your own dice, one number for each, in order: 41 17"

MOST_CHOICES = 25
LONGEST_CHOICE = 100


def physical_dice(text: str | None) -> tuple[int, ...]:
    """Read "41 17" or "41, 00". Percentile dice show 100 as 00."""
    words = re.findall(r"[^\s,;]+", text or "")
    if not all(re.fullmatch(r"[0-9]{1,7}", word) for word in words):
        raise Refusal("Give your dice as the numbers they show, such as 41 17.")
    return tuple(100 if word == "00" else int(word) for word in words)


def choices(typed: str, options: Mapping[str, str]) -> Choices:
    """Return the `options` (values, with their names) that fit what is typed, within Discord's limits."""
    found = [key for key in names.search(typed, options) if len(key) <= LONGEST_CHOICE][:MOST_CHOICES]
    return [app_commands.Choice(name=clip(options[key], LONGEST_CHOICE), value=key) for key in found]


def list_choices(typed: str, options: Mapping[str, str]) -> Choices:
    """Return the same as `choices`, but after a comma complete a list of names."""
    done, comma, last = typed.rpartition(",")
    if not comma:
        return choices(typed, options)
    lists = (f"{done}, {choice.name}" for choice in choices(last, options))
    return [app_commands.Choice(name=text, value=text) for text in lists if len(text) <= LONGEST_CHOICE]


def in_campaign(
    options: Callable[[Interaction, Campaign, Caller], Awaitable[Mapping[str, str]]],
    narrow: Callable[[str, Mapping[str, str]], Choices] = choices,
) -> Autocomplete:
    """Make an autocomplete from what the channel's campaign offers."""

    async def complete(interaction: Interaction, typed: str) -> Choices:
        try:
            campaign = await campaign_of(interaction)
            return narrow(typed, await options(interaction, campaign, await caller_of(interaction)))
        except Refusal:
            return []

    return complete


def in_fight(
    options: Callable[[Interaction, Encounter, Caller], Mapping[str, str]],
    otherwise: Autocomplete | None = None,
) -> Autocomplete:
    """Make an autocomplete from what the channel's fight offers the caller, and `otherwise` if nothing."""

    async def complete(interaction: Interaction, typed: str) -> Choices:
        try:
            encounter = await interaction.client.encounters.current(place_of(interaction))
            caller = await caller_of(interaction)
            offered = await long_work.done(
                lambda: options(interaction, encounter.known_to(caller), caller), encounter
            )
            return list_choices(typed, offered)
        except Refusal:
            return await otherwise(interaction, typed) if otherwise else []

    return complete


def with_groups(fighters: list[Fighter]) -> dict[str, str]:
    """Offer fighters by name, since an id can tell of a hidden namesake or of an earlier name."""
    groups = {fighter.group: fighter.group for fighter in fighters if fighter.group}
    return {fighter.name: fighter.name for fighter in fighters} | groups


def acting_as(interaction: Interaction) -> str | None:
    return getattr(interaction.namespace, "as") or None


def _actor(interaction: Interaction, encounter: Encounter, caller: Caller) -> Fighter:
    return plans.actors(encounter, caller, acting_as(interaction))[0]


def _targets(interaction: Interaction, encounter: Encounter, caller: Caller) -> dict[str, str]:
    actor = _actor(interaction, encounter, caller)
    others = [fighter for fighter in encounter.seen_by(caller) if fighter is not actor and not fighter.is_out]
    return with_groups(sorted(others, key=lambda fighter: fighter.side == actor.side))


def _actors(interaction: Interaction, encounter: Encounter, caller: Caller) -> dict[str, str]:
    return with_groups([f for f in encounter.seen_by(caller) if encounter.may_run(caller, f)])


async def _party_names(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    return {
        character.name: character.name for character in await interaction.client.characters.all_in(campaign)
    }


async def _sheets(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    party = (
        {membership.PARTY: membership.PARTY}
        if (await interaction.client.parties.look(campaign)).members
        else {}
    )
    return labels(await interaction.client.characters.within_reach(campaign, caller)) | party


offered_targets = in_fight(_targets, in_campaign(_party_names))
offered_actors = in_fight(_actors, in_campaign(_sheets, list_choices))


@in_fight
def offered_places(interaction: Interaction, encounter: Encounter, caller: Caller) -> dict[str, str]:
    actor = _actor(interaction, encounter, caller)
    places = [mark.name for mark in field.landmarks(encounter.scene())]
    for other in encounter.seen_by(caller):
        if other is not actor and not other.is_out:
            heading = "beside" if other.side == actor.side else "toward"
            places += [f"{heading} {other.name}", f"away from {other.name}"]
    return {place: place for place in places}


@in_fight
def _field_details(interaction: Interaction, encounter: Encounter, caller: Caller) -> dict[str, str]:
    actor, act = _actor(interaction, encounter, caller), names.fold(interaction.namespace.what)
    others = [fighter for fighter in encounter.seen_by(caller) if fighter is not actor and not fighter.gone]
    places = [mark.name for mark in field.landmarks(encounter.scene())]
    details = {
        "guard": ["here", *(other.name for other in others if other.side == actor.side), *places],
        "drag": [other.name for other in others if other.down],
        "flee": ["party"],
        "mount": [other.name for other in field.free_for(encounter.scene(), actor) if other in others],
    }
    return {detail: detail for detail in details.get(act, places)}


async def offered_details(interaction: Interaction, typed: str) -> Choices:
    """Autocomplete the `detail` of `/act`, for the act that has been chosen."""
    on_the_field = names.fold(interaction.namespace.what or "") in (
        "guard",
        "drag",
        "flee",
        "open",
        "close",
        "mount",
    )
    return await (_field_details if on_the_field else suggested("act", "detail"))(interaction, typed)


def suggested(command: str, option: str) -> Autocomplete:
    """Autocomplete an option whose values the game decides."""

    def options(interaction: Interaction, encounter: Encounter, caller: Caller) -> Mapping[str, str]:
        choose = fighters_for_check if command == "check" else plans.actors
        sheet = choose(encounter, caller, acting_as(interaction))[0].sheet
        return encounter.system.suggest(encounter.tables, sheet, command, option)

    async def outside(interaction: Interaction, campaign: Campaign, caller: Caller) -> Mapping[str, str]:
        if membership.means_party(acting_as(interaction), ()):
            character = membership.led_by(await interaction.client.parties.look(campaign), caller)[0]
        else:
            character = await interaction.client.characters.find(campaign, caller, acting_as(interaction))
        return character.system.suggest(character.tables, character.sheet, command, option)

    return in_fight(options, in_campaign(outside, list_choices))
