"""Play a `/fight` again with the people who were in it."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.encounters import matching
from bot.encounters.manager import Opening, new_seed
from bot.model.encounter import Encounter, LogEntry
from rules.fight.events import Event, Joined
from rules.fight.intents import Begin, Command, Join, StandIn
from rules.fight.state import Fighter


def standing_orders(fighter: Fighter) -> dict[str, str]:
    """Return the orders that a person takes into the next fight."""
    return {name: value for name, value in fighter.sheet.orders.items() if name != "away"}


def people_in(last: Encounter) -> set[int]:
    return {f.player for f in last.fight.present() if f.player is not None and not f.is_extra}


def together(last: Encounter, log: Iterable[LogEntry[Event]]) -> Opening:
    """Return the scenario again, with each friend who stayed, as they joined, and foes to match."""
    joins: dict[str, Join] = {}
    for place, entry in enumerate(log):
        joined = (event.who for event in entry.events if isinstance(event, Joined) and not event.target)
        given = (command.intent for command in entry.commands if isinstance(command.intent, Join))
        for key, join in zip(joined, given, strict=False):
            fighter = last.fight.fighters.get(key)
            if fighter in last.fight.present() and fighter and fighter.owner and not fighter.is_extra:
                sheet = join.sheet | {"orders": standing_orders(fighter)}
                joins[key] = replace(join, sheet=sheet, owner=fighter.player, stand_in=_stand_in(fighter))
            elif place == 0:
                joins[key] = replace(join, owner=None)
    foes = matching.foes_to_add(last.tables, last.setup.balance, joins.values())
    commands = [*map(Command, [*joins.values(), *foes]), Command(Begin())]
    return Opening(last.system, last.tables, last.setup, replace(last.fight.terms, seed=new_seed()), commands)


def _stand_in(fighter: Fighter) -> StandIn | None:
    if fighter.absent is None:
        return None
    return StandIn(player=fighter.absent, gm=None if fighter.is_bot_run else fighter.owner)
