"""The record of a finished fight, from which anyone can play it again and check its dice."""

from typing import Any

import msgspec
from msgspec import Struct

from bot.model.encounter import Encounter, LogEntry
from bot.store.formats import gate
from bot.store.formats.documents import pack, unpack
from rules.fight import engine
from rules.fight.events import Event
from rules.fight.fingerprint import FIRST_RELEASE, THESE_RULES
from rules.fight.intents import Command, Undo
from rules.fight.state import Fight, Fighter, Terms
from rules.names import listed
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.tables.rows import completed


class Step(Struct):
    """One person's commands, and the events that they were said to lead to."""

    commands: list[Command]
    events: list[Any]


class Record(Struct, kw_only=True):
    """`seal` is the hash that the fight showed at its start, and `terms` hold the seed behind it.

    `rules` names the rules that made its steps: several, if the fight went on across an upgrade.
    """

    title: str
    system: str
    seal: str
    terms: Terms
    steps: list[Step]
    tables: dict[str, Any]
    rules: tuple[str, ...] = (FIRST_RELEASE,)


class _Seeded(Struct):
    seed: str


class _Header(Struct):
    """The part of a record that any release can read."""

    seal: str
    terms: _Seeded
    rules: tuple[str, ...] = (FIRST_RELEASE,)


class OtherRules(Refusal):
    """The seal is good, and these rules cannot say whether the steps are."""

    def __init__(self, record: Record | _Header) -> None:
        super().__init__(
            "The seed is the one behind the seal. To check the steps, you need the release that made them: "
            f"their rules are {listed(record.rules)}, and mine are {THESE_RULES}."
        )
        self.seal = record.seal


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
        rules=tuple(dict.fromkeys(entry.rules for entry in entries)),
    )
    return pack("record", record)


def read(document: bytes) -> Record:
    heading = None
    try:
        text = document.decode("utf-8-sig").encode()
        heading = unpack("record", text, _Header)
        return unpack("record", text, Record)
    except (msgspec.DecodeError, UnicodeError) as error:
        if heading and not is_by_these_rules(heading):
            _check_seal(heading)
            raise OtherRules(heading) from None
        raise Refusal(f"That is not the record of a fight: {error}") from None


def is_by_these_rules(record: Record | _Header) -> bool:
    return record.rules == (THESE_RULES,)


def replay(record: Record) -> Fight[Fighter]:
    """Play a record again and return how it ends. Refuses at the first thing that does not check out.

    If other rules made it, steps that turn out differently prove nothing, and the refusal is `OtherRules`.
    """
    _check_seal(record)
    try:
        return _played_again(record)
    except Exception:
        if is_by_these_rules(record):
            raise
        raise OtherRules(record) from None


def _check_seal(record: Record | _Header) -> None:
    if engine.seal_of(record.terms.seed) != record.seal:
        raise Refusal("The seed is not the one behind the seal.")


def _played_again(record: Record) -> Fight[Fighter]:
    if record.system not in SYSTEMS:
        raise Refusal(f"The record is of a game that I do not know, “{record.system}”. Update Lanista.")
    system = SYSTEMS[record.system]
    states = [pack("fight", system.fight_type(terms=record.terms))]
    fight: Fight[Fighter] = unpack("fight", states[0], system.fight_type)
    number = 0
    try:
        tables = completed(record.tables, system.tables)
        for step in record.steps:
            number += 1
            if step.commands and isinstance(undo := step.commands[0].intent, Undo):
                latest, fight = fight, unpack("fight", states[undo.to], system.fight_type)
                events = engine.rewind(fight, latest, undo)
            else:
                events = engine.play(system, fight, tables, step.commands)
            if msgspec.json.decode(msgspec.json.encode(events)) != step.events:
                raise Refusal("the dice and rules give other events than the record has.")
            # As in play, a number that has passed its bound is held there as the fight is stored.
            states.append(gate.checked("fight", fight, system.fight_type))
            fight = unpack("fight", states[-1], system.fight_type)
    except (Refusal, LookupError, ValueError, TypeError, msgspec.ValidationError) as fault:
        raise Refusal(f"{f'Step {number}' if number else 'The tables'} cannot be right: {fault}") from None
    if not fight.outcome:
        raise Refusal(f"The record stops after step {number}, before the fight is over.")
    return fight
