"""Something done to a character, and how it turns out on a copy of the sheet, away from any fight."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from random import Random

import msgspec

from bot.encounters import plans
from bot.encounters.manager import NoFight, Played, new_seed
from bot.model.character import Character
from bot.model.encounter import Caller, Encounter, LogEntry
from bot.store import characters as store
from bot.store.connection.database import Write
from rules.dice.game_dice import Dice
from rules.fight.audience import Audience
from rules.fight.intents import Advance, Attack, Award, Cast, Check, Command, Dodge, Recover, Rewrite, Set
from rules.fight.secrecy import quiet_changes
from rules.fight.staging import solo
from rules.fight.state import DEAD, Fighter
from rules.refusal import Refusal
from rules.sheets import fields, paths
from rules.sheets.sheet import Sheet

SheetChange = Callable[[Character], solo.SoloIntent]
"""Decides what is done to a character, from its sheet as it is at that moment."""


def new_dice() -> Dice:
    return Dice(Random(new_seed()))


def rewriting(edit: Callable[[Character], Sheet]) -> SheetChange:
    """Return the change that replaces a sheet with what `edit` makes of it."""

    def change(character: Character) -> Rewrite:
        sheet = edit(character)
        if character.claimed_by and sheet.name != character.name:
            raise Refusal(f"{character.name} is in a fight. Change the name when it is over.")
        return Rewrite(sheet=msgspec.to_builtins(sheet))

    return change


def in_a_fight(character: Character) -> Refusal:
    return Refusal(
        f"{character.name} is in a fight. Finish it first, or use /encounter leave there. "
        "If you cannot reach its channel, use /campaign recall."
    )


def is_dead(character: Character) -> bool:
    """Return whether a character is dead. One whose sheet needs mending is not known to be."""
    return why_down(character) == DEAD


def why_down(character: Character) -> str:
    """Return what keeps a character from fighting, such as "dead" or "out-cold", if anything is known to."""
    if character.encounter and (fighter := character.fighter_in(character.encounter)):
        return fighter.down
    if not fields.fits(character.system, character.tables, character.sheet):
        return ""
    return character.alone(Dice(Random(0)))[1].down


def is_practice(intent: solo.SoloIntent) -> bool:
    """Return whether an intent made outside a character's fight can leave that fight untouched."""
    return isinstance(intent, Attack | Cast | Dodge | Check | Recover)


def fighters_for_check(encounter: Encounter, caller: Caller, as_: str | None) -> list[Fighter]:
    """Return who makes a check in a fight: a person's own character, even when their hireling is awaited.

    For an onlooker there is `NoFight`, and they roll from a stored sheet.
    """
    own = encounter.fighters_of(caller)
    if as_ and (own or encounter.is_gm(caller)):
        return plans.actors(encounter, caller, as_)
    if not own:
        raise NoFight
    return [min(own, key=lambda fighter: (fighter.character is None, encounter.seat_of(fighter)))]


def work_out(caller: Caller, character: Character, intent: solo.SoloIntent, audience: Audience) -> Played:
    """Return what `intent` makes of a copy of the sheet. Nothing is stored."""
    if isinstance(intent, Recover) and character.claimed_by:
        raise in_a_fight(character)
    if isinstance(intent, Rewrite):
        # The edit may be the very cure for a sheet that the campaign's tables no longer fit.
        character = character._replace(sheet=msgspec.convert(intent.sheet, character.system.sheet_type))
    fields.check_fit(character.system, character.tables, character.sheet)
    if _needs_life(intent) and is_dead(character):
        raise Refusal(f"{character.name} is dead. A GM can change that with /gm heal or /gm set.")
    dice = new_dice()
    encounter, fighter = character.alone(dice)
    is_quiet = isinstance(intent, Set) and audience is Audience.GM
    with quiet_changes.unnoticed(fighter) if is_quiet else nullcontext():
        events = solo.apply(character.system, character.tables, encounter.fight, intent, dice)
    _check_bounds(fighter.sheet)
    for event in events:
        if event.audience is Audience.PUBLIC:
            event.audience = audience
    commands = [Command(intent, fighter.id, audience)]
    return Played(encounter, LogEntry(user_id=caller.user_id, round=0, commands=commands, events=events))


def those_it_fits(
    caller: Caller, characters: Sequence[Character], intent: solo.SoloIntent
) -> list[Character]:
    """Return the characters for whom `intent` would not be refused. If there are none, refuse it."""
    fitting, refusals = [], []
    for character in characters:
        try:
            work_out(caller, character, intent, Audience.GM)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            fitting.append(character)
    if refusals and not fitting:
        raise refusals[0]
    return fitting


def _needs_life(intent: solo.SoloIntent) -> bool:
    return is_practice(intent) or isinstance(intent, Advance) or (isinstance(intent, Award) and intent.xp > 0)


def _check_bounds(sheet: Sheet) -> None:
    """Refuse a sheet that could not be read back, with the field that is to blame."""
    try:
        msgspec.convert(msgspec.to_builtins(sheet), type(sheet))
    except msgspec.ValidationError:
        try:
            paths.build(type(sheet), paths.flatten(sheet))
        except paths.FieldFault as fault:
            raise Refusal(
                f"That would take {sheet.name}’s {paths.echo(fault.field)} past its limit. "
                "Change it with /character set."
            ) from None
        raise


def writes_for(character: Character, played: Played) -> list[Write]:
    """Return the write that stores what `work_out` gave, if the sheet changed."""
    (fighter,) = played.encounter.fight.fighters.values()
    if fighter.sheet == character.sheet:
        return []
    if character.claimed_by:
        # A check can be rolled away from the character's fight, but then the sheet keeps nothing of it.
        if all(isinstance(command.intent, Check) for command in played.entry.commands):
            return []
        raise in_a_fight(character)
    return [store.replacing(character, fighter.sheet)]
