"""The record of a finished fight, from which anyone can play it again and check its dice."""

from typing import Any

import msgspec
from msgspec import Struct

from bot.model.encounter import Encounter, LogEntry
from bot.store.documents import pack, unpack
from rules.fight import engine
from rules.fight.events import Event
from rules.fight.intents import Command, Undo
from rules.fight.state import Fight, Fighter, Terms
from rules.refusal import Refusal
from rules.registry import SYSTEMS


class Step(Struct):
    """One person's commands, and the events that they were said to lead to."""

    commands: list[Command]
    events: list[Any]


class Record(Struct, kw_only=True):
    """`seal` is the hash that the fight showed at its start, and `terms` hold the seed behind it."""

    title: str
    system: str
    seal: str
    terms: Terms
    steps: list[Step]
    tables: dict[str, Any]


def write(encounter: Encounter, entries: list[LogEntry[Event]]) -> bytes:
    fight = encounter.fight
    if not fight.outcome:
        raise Refusal("The seed is secret until the fight is over.")
    record = Record(
        title=encounter.setup.title,
        system=encounter.system.id,
        seal=engine.seal_of(fight.terms.seed),
        terms=fight.terms,
        steps=[Step(entry.commands, entry.events) for entry in entries],
        tables=msgspec.to_builtins(encounter.tables),
    )
    return pack("record", record)


def read(document: bytes) -> Record:
    try:
        return unpack("record", document.decode("utf-8-sig").encode(), Record)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"That is not the record of a fight: {error}") from None


def replay(record: Record) -> Fight[Fighter]:
    """Play a record again and return how it ends. Refuses at the first thing that does not check out."""
    if record.system not in SYSTEMS:
        raise Refusal(f"The record is of a game that I do not know, “{record.system}”. Update Lanista.")
    if engine.seal_of(record.terms.seed) != record.seal:
        raise Refusal("The seed is not the one behind the seal.")
    system = SYSTEMS[record.system]
    states = [pack("fight", system.fight_type(terms=record.terms))]
    fight: Fight[Fighter] = unpack("fight", states[0], system.fight_type)
    number = 0
    try:
        tables = msgspec.convert(record.tables, system.tables_type)
        for step in record.steps:
            number += 1
            if step.commands and isinstance(undo := step.commands[0].intent, Undo):
                latest, fight = fight, unpack("fight", states[undo.to], system.fight_type)
                events = engine.rewind(fight, latest, undo)
            else:
                events = engine.play(system, fight, tables, step.commands)
            if msgspec.json.decode(msgspec.json.encode(events)) != step.events:
                raise Refusal("the dice and rules give other events than the record has.")
            states.append(pack("fight", fight))
    except (Refusal, LookupError, ValueError, msgspec.ValidationError) as fault:
        raise Refusal(f"{f'Step {number}' if number else 'The tables'} cannot be right: {fault}") from None
    if not fight.outcome:
        raise Refusal(f"The record stops after step {number}, before the fight is over.")
    return fight
