"""Set a draft out as the encounter that it would open. Nothing here is stored or posted."""

import dataclasses
from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.campaigns.npcs import require_ready
from bot.encounters.manager import Opening
from bot.model.character import Character, folded
from bot.model.encounter import Encounter, Place
from bot.model.encounter_draft import DraftFighter, EncounterDraft
from bot.model.npc import Npc
from rules.fight import engine, targets
from rules.fight.audience import Audience
from rules.fight.intents import Command, Join
from rules.refusal import Refusal

_NOWHERE = Place(None, 0)


class Staged(NamedTuple):
    """A draft, the encounter that it makes, and the `opening` that makes the same in a channel.

    `ids` has each fighter's id in the encounter, and `left_out` the reason for each that could not join.
    Both go by its place in the draft.
    """

    draft: EncounterDraft
    encounter: Encounter
    opening: Opening
    ids: dict[int, str]
    left_out: dict[int, str]


def staged(draft: EncounterDraft, empty: Opening, npcs: Sequence[Npc], *, for_play: bool) -> Staged:
    """Bring a draft's fighters into an `empty` opening. To join `for_play`, an NPC must be free and up."""
    left_out: dict[int, str] = {}
    while True:
        encounter, commands, ids = _blank(empty), list(empty.commands), {}
        for place, fighter in enumerate(draft.fighters):
            if place in left_out:
                continue
            try:
                join = _as_it_now_is(fighter, encounter, npcs, for_play=for_play)
                ids[place], given = _seat(encounter, join, fighter)
            except Refusal as refusal:
                left_out[place] = str(refusal)
                break  # It may be half seated, so begin again without it.
            commands += given
        else:
            return Staged(draft, encounter, empty._replace(commands=commands), ids, left_out)


def with_party(encounter: Encounter, party: Sequence[Character]) -> Encounter:
    """Return a copy of a staged encounter, which copies of the `party` have joined."""
    copy = dataclasses.replace(encounter, fight=deepcopy(encounter.fight))
    for member in party:
        join = Join(sheet=msgspec.to_builtins(member.sheet), side=targets.PARTY, owner=member.owner_id)
        engine.obey(copy.system, copy.scene(), Command(join))
    return copy


def admit(encounter: Encounter, join: Join) -> str:
    """Add a fighter to a staged encounter, and return its id. Any mount of its own comes after it."""
    place = len(encounter.fight.fighters)
    engine.obey(encounter.system, encounter.scene(), Command(join))
    return list(encounter.fight.fighters)[place]


def _blank(empty: Opening) -> Encounter:
    return Encounter(
        id=0,
        place=_NOWHERE,
        system=empty.system,
        tables=empty.tables,
        tables_hash="",
        setup=empty.setup,
        fight=empty.system.fight_type(terms=empty.terms),
    )


def _seat(encounter: Encounter, join: Join, fighter: DraftFighter) -> tuple[str, list[Command]]:
    """Add a fighter with its effects, and return its id and the commands that did it."""
    key = admit(encounter, join)
    effects = [Command(e.change, key, Audience.GM if e.quiet else Audience.PUBLIC) for e in fighter.effects]
    for command in effects:
        engine.obey(encounter.system, encounter.scene(), command)
    return key, [Command(join), *effects]


def _as_it_now_is(
    fighter: DraftFighter, encounter: Encounter, npcs: Sequence[Npc], *, for_play: bool
) -> Join:
    """Return a fighter's joining, with a sheet that the campaign's tables still allow."""
    owner = encounter.setup.host if fighter.run_by_gm else None
    join = replace(fighter.join, owner=owner, npc=True, character=None)
    if fighter.npc:
        npc = _npc(fighter, npcs)
        if for_play:
            require_ready(npc)
        sheet, claimed = msgspec.to_builtins(npc.character.sheet), npc.id if for_play else None
        join = replace(join, sheet=sheet, group=npc.name, character=claimed)
    try:
        encounter.system.check_sheet(
            encounter.tables, msgspec.convert(join.sheet, encounter.system.sheet_type)
        )
    except msgspec.ValidationError as fault:
        raise Refusal(f"Its sheet is not one for {encounter.system.name}: {fault}.") from None
    return join


def _npc(fighter: DraftFighter, npcs: Sequence[Npc]) -> Npc:
    """Find an NPC by its id, which outlasts a new name, or else by its name, which outlasts an export."""
    by_id = [npc for npc in npcs if npc.id == fighter.join.character]
    if found := by_id or [npc for npc in npcs if folded(npc.name) == folded(fighter.npc)]:
        return found[0]
    raise Refusal("The campaign no longer has that NPC.")
