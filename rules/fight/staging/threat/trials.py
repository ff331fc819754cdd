"""The fights by which threats are found: on open ground, with house tactics, and the bot on both sides."""

from collections.abc import Iterable, Sequence

import msgspec

from rules.fight import engine, simulation, targets
from rules.fight.intents import Command, Join
from rules.fight.state import Fight, Fighter, Terms
from rules.fight.system import AnySystem
from rules.sheets.sheet import Sheet
from rules.tables import Tables

ROUND_CAP = 30
_PLAYER = 1


def staged(
    system: AnySystem, tables: Tables[Sheet], party: Sequence[Sheet], foes: Sequence[Sheet], terms: Terms
) -> Fight[Fighter]:
    """Return an encounter before it begins. The party is a player's, so it makes no morale checks."""
    joins = [Join(sheet=msgspec.to_builtins(sheet), side=targets.PARTY, owner=_PLAYER) for sheet in party]
    joins += [
        Join(sheet=msgspec.to_builtins(sheet), side=targets.FOES, npc=True, group=targets.plural(sheet.name))
        for sheet in foes
    ]
    fight: Fight[Fighter] = system.fight_type(terms=terms)
    engine.play(system, fight, tables, [*map(Command, joins)])
    return fight


def wins(
    system: AnySystem,
    tables: Tables[Sheet],
    party: Sequence[Sheet],
    foes: Sequence[Sheet],
    seeds: Iterable[object],
) -> int:
    """Fight once for each seed, and return how often the party won. A draw is no win."""
    fight = staged(system, tables, party, foes, Terms(seed="", round_cap=ROUND_CAP, house_tactics=True))
    tally = simulation.Tally()
    for ended in simulation.fought_out(system, tables, fight, seeds):
        tally.count(ended)
    return tally.wins[targets.PARTY]
