"""Whom a person may speak as, and with what name and portrait."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.character import Character
from bot.model.encounter import Caller, Encounter
from bot.model.npc import Npc
from rules import names, namesakes
from rules.fight.secrecy.quiet_changes import believed_sheet
from rules.fight.state import Fighter
from rules.refusal import Refusal


class Speaker(NamedTuple):
    """All that a speech shows of who gives it. One that `is_own` is the person's own character."""

    name: str
    portrait: str
    is_own: bool = False
    npc_id: int | None = None


def available(
    caller: Caller, encounter: Encounter | None, own: Sequence[Character], npcs: Sequence[Npc]
) -> dict[str, Speaker]:
    """Return whom a person may speak as, by a name to choose them by. Their own in the fight come first.

    Of the campaign's `npcs`, a player gets only those that they have been given to run.
    """
    people = {npc.id: Speaker(npc.name, npc.profile.portrait, npc_id=npc.id) for npc in npcs}
    fighters = _fighters(encounter, caller) if encounter else []
    fighting = {fighter.character for fighter in fighters}
    # A throwaway fight has copies, which are known only by their names.
    copies = {f.name for f in fighters if f.owner == caller.user_id and f.character is None}
    resting = [c for c in own if c.id not in fighting and c.name not in copies]
    speakers = [
        *(people.get(fighter.character or 0) or _as_known(fighter, caller) for fighter in fighters),
        *(Speaker(c.name, c.sheet.portrait, True) for c in sorted(resting, key=lambda c: -c.chosen)),
        *(speaker for key, speaker in people.items() if caller.is_gm and key not in fighting),
    ]
    labels = namesakes.told_apart([speaker.name for speaker in speakers], mark=" #")
    return dict(zip(labels, speakers, strict=True))


def pick(speakers: dict[str, Speaker], caller: Caller, typed: str | None) -> Speaker:
    """Return the speaker that `typed` means, or by default the person's own character."""
    if typed and speakers:
        return speakers[names.pick(typed, {label: label for label in speakers}, "speaker of yours")]
    if own := next((speaker for speaker in speakers.values() if speaker.is_own), None):
        return own
    if speakers:
        raise Refusal(f"Say who speaks, with “as”: {names.listed(speakers, 'or')}.")
    advice = "/npc create or /character create" if caller.is_gm else "/character create, or join a /fight"
    raise Refusal(f"You have nobody to speak as. Make someone with {advice}.")


def _fighters(encounter: Encounter, caller: Caller) -> list[Fighter]:
    """Return a person's own fighters, and for a GM those that are no other person's character."""
    known = {fighter.id for fighter in encounter.seen_by(caller)}
    return [
        fighter
        for fighter in encounter.fight.present()
        if fighter.id in known
        and encounter.may_run(caller, fighter)
        and (fighter.owner == caller.user_id or fighter.is_extra or not _is_a_character(fighter))
    ]


def _is_a_character(fighter: Fighter) -> bool:
    return fighter.is_players or fighter.character is not None


def _as_known(fighter: Fighter, caller: Caller) -> Speaker:
    """Return a fighter as the players know it. One that they have never seen is a name and no more."""
    portrait = "" if fighter.is_stranger else believed_sheet(fighter).portrait
    is_own = fighter.owner == caller.user_id and not (fighter.is_extra or fighter.is_stranger)
    return Speaker(fighter.name, portrait, is_own)
