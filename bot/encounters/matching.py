"""Keep a `/fight` as hard as it began, by adding foes when friends join."""

from collections.abc import Iterable
from itertools import cycle, islice
from typing import Any

from bot.model.encounter import Balance
from rules import namesakes
from rules.fight.intents import Join
from rules.fight.staging import scenarios
from rules.fight.state import Fighter
from rules.tables import Tables

MOST_MATCHED = 60


def foes_to_add(
    tables: Tables[Any], balance: Balance | None, everyone: Iterable[Fighter | Join]
) -> list[Join]:
    """Return the foes that restore the balance, given everyone who has been in the fight or is joining it.

    A person counts once, however often they have joined. Those whom the GM added do not count.
    """
    if balance is None:
        return []
    heroes: set[object] = set()
    foes: set[object] = set()
    taken = []
    for place, one in enumerate(everyone):
        taken.append(one.name if isinstance(one, Fighter) else one.sheet["name"])
        if not one.group:
            (heroes if one.side == balance.side else foes).add(one.owner or ("seat", place))
    wanted = min(MOST_MATCHED, round(len(balance.foes) * len(heroes) / balance.heroes))
    joins = []
    for seat in islice(cycle(balance.foes), len(foes), wanted):
        sheet = scenarios.sheet_of(tables, seat)
        name = sheet["name"]
        taken.append(next(namesakes.free(name, taken, bare_first=f"{name} 1" not in taken)))
        joins.append(Join(sheet=sheet | {"name": taken[-1]}, side=seat.side))
    return joins
