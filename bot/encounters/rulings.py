"""Whom a GM's ruling is for, and whether it is grave enough to ask first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from random import Random

from msgspec.structs import replace

from bot.model.encounter import Caller, Encounter
from rules import names
from rules.dice.game_dice import Dice
from rules.fight import engine, targets
from rules.fight.changes import fighter_changes, harm
from rules.fight.intents import Award, Command, Damage, FighterIntent, Heal, Set
from rules.fight.scene import Scene
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.refusal import Refusal


def subjects(encounter: Encounter, caller: Caller, intent: FighterIntent, who: str) -> list[Fighter]:
    """Return the fighters that `who` names, less those of a group for whom the ruling makes no sense."""
    seen = encounter.seen_by(caller)
    named = targets.find(seen, targets.by_name(seen, who))
    if not named:
        raise Refusal("Nobody has joined yet. Bring someone in with /encounter add.")
    if isinstance(intent, Heal) or (isinstance(intent, Set) and fighter_changes.lifts(intent)):
        return _those_it_fits(encounter, named, intent)
    if not isinstance(intent, Damage | Award):
        return named
    words = {names.fold(word) for word in who.split(",")}
    if words.isdisjoint(targets.EVERYONE):
        if len(named) <= len(words):
            return named
    elif isinstance(intent, Award):
        named = [fighter for fighter in named if _is_a_players(fighter)]
    if fitting := [f for f in named if names.fold(f.name) in words or not (f.gone or f.is_dead)]:
        return fitting
    raise Refusal("That leaves nobody: a group means those alive and still here. Name whom you mean.")


def takes_over(intent: FighterIntent) -> bool:
    """Return whether a ruling changes who decides what a fighter does."""
    return isinstance(intent, Set) and names.slug(intent.field).startswith(("controller", "orders"))


def is_secret(intent: FighterIntent) -> bool:
    """Return whether a ruling is kept from the players even when it is not quiet."""
    return isinstance(intent, Set) and names.slug(intent.field) in ("tag", "hidden")


def grave_result(encounter: Encounter, commands: Sequence[Command]) -> str:
    """Say whose character the commands could kill, or that they could end the fight. Empty if neither."""
    fight = encounter.fight
    living = [f for f in fight.present() if _is_a_players(f) and not f.is_dead]
    for variant in _wherever_it_lands(encounter, commands):
        trial = _trial(encounter)
        with suppress(Refusal):  # If the ruling itself is at fault, playing it says so.
            for command in variant:
                engine.obey(encounter.system, trial, command)
        killed = [fighter.name for fighter in living if trial.fight.fighters[fighter.id].is_dead]
        results = [f"kill {names.listed(killed)}"] if killed else []
        if fight.round and len({fighter.side for fighter in trial.fight.standing()}) < 2:
            results.append("end the fight")
        if results:
            return ", and ".join(results)
    return ""


def _wherever_it_lands(encounter: Encounter, commands: Sequence[Command]) -> Iterator[Sequence[Command]]:
    """Yield the commands, with damage at its worst. If its place is left to the dice, yield it at each."""
    damage, first = commands[0].intent, encounter.fight.fighters[commands[0].actor or ""]
    if not isinstance(damage, Damage):
        yield commands
        return
    damage = harm.at_worst(damage)
    yield [replace(command, intent=damage) for command in commands]
    if damage.part is None:
        for part in encounter.system.suggest(encounter.tables, first.sheet, "damage", "part"):
            yield [replace(command, intent=replace(damage, part=part)) for command in commands]


def _those_it_fits(encounter: Encounter, fighters: list[Fighter], intent: FighterIntent) -> list[Fighter]:
    """Return those for whom `intent` is not refused, or else all, so that the refusal is heard."""
    trial, fitting = _trial(encounter), []
    for fighter in fighters:
        try:
            engine.obey(encounter.system, trial, Command(intent, fighter.id))
        except Refusal:
            continue
        fitting.append(fighter)
    return fitting or fighters


def _trial(encounter: Encounter) -> AnyScene:
    """Return a copy of the fight with dice of its own, so that trying tells nothing of the real ones."""
    return Scene(deepcopy(encounter.fight), encounter.tables, Dice(Random(0)), commanding=True)


def _is_a_players(fighter: Fighter) -> bool:
    is_own_character = fighter.character is not None and not fighter.is_extra
    return is_own_character or not (fighter.npc or fighter.owner is None)
