"""Cast a scenario: who sits where, and which seat is the player's."""

from itertools import chain, count
from typing import Any

import msgspec
from msgspec.structs import replace

from rules import names, namesakes
from rules.fight.intents import Begin, Command, Join
from rules.fight.staging import foe_lists
from rules.fight.state import Terms
from rules.ground import Ground
from rules.sheets.sheet import Sheet
from rules.tables import Scenario, Seat, Tables

ROUND_CAP = 60


def template_names(tables: Tables[Sheet]) -> dict[str, str]:
    return {key: template.sheet.name for key, template in tables.templates.items()}


def template_id(tables: Tables[Sheet], typed: str) -> str:
    """Return the id of the ready-made character or foe that `typed` means."""
    return names.pick(typed, template_names(tables), "character or foe")


def terms_of(scenario: Scenario, seed: str, *, house_tactics: bool = False) -> Terms:
    return Terms(
        seed=seed,
        ground=scenario.ground,
        distance=scenario.distance,
        round_cap=ROUND_CAP,
        house_tactics=house_tactics,
    )


def moved(scenario: Scenario, ground: Ground) -> Scenario:
    """Return a scenario on other ground, where the sides take that ground's own starting places."""
    return replace(scenario, ground=ground, seats=tuple(replace(seat, at=None) for seat in scenario.seats))


def seating(
    tables: Tables[Sheet], scenario: Scenario, character: str | Sheet | None = None, foe: str | None = None
) -> tuple[list[Seat], int]:
    """Return the seats as they are filled, and the place among them of the player's.

    A `character` that the scenario already has takes that seat; any other takes the first.
    A `foe` takes every seat of the other sides, unless it has counts, as "2 orcs and a troll" does.
    """
    seats = dict(enumerate(scenario.seats))
    mine = 0
    if isinstance(character, str):
        chosen = template_id(tables, character)
        mine = next((place for place, seat in seats.items() if chosen in (seat.like, *seat.also)), 0)
        seats[mine] = _taken_by(seats[mine], chosen)
    theirs = {place: seat for place, seat in seats.items() if seat.side != seats[mine].side}
    if foe is not None and theirs:
        foes = foe_lists.read(foe, template_names(tables), usual=len(theirs))
        spare = Seat(like="", side=theirs[max(theirs)].side)
        places = chain(theirs, count(len(seats)))
        seats = {place: seat for place, seat in seats.items() if place not in theirs}
        for like, place in zip(foes, places, strict=False):
            seats[place] = _taken_by(theirs.get(place, spare), like)
    order = sorted(seats)
    return [seats[place] for place in order], order.index(mine)


def sheet_of(tables: Tables[Sheet], seat: Seat) -> dict[str, Any]:
    """Return the sheet of whoever sits in a seat, as plain data."""
    sheet: dict[str, Any] = msgspec.to_builtins(tables.templates[seat.like].sheet)
    return sheet | seat.kit


def opening(
    tables: Tables[Sheet],
    scenario: Scenario,
    *,
    player: int | None = None,
    character: str | Sheet | None = None,
    foe: str | None = None,
    orders: dict[str, str] | None = None,
) -> list[Command]:
    """Return the commands that seat everyone, as `seating` does, and begin.

    The player starts with the standing `orders`.
    """
    seats, mine = seating(tables, scenario, character, foe)
    sheets = [sheet_of(tables, seat) for seat in seats]
    if isinstance(character, Sheet):
        sheets[mine] = msgspec.to_builtins(character)
    sheets[mine]["orders"] = sheets[mine].get("orders", {}) | (orders or {})
    for sheet, name in zip(sheets, namesakes.told_apart([s["name"] for s in sheets]), strict=True):
        sheet["name"] = name
    joins = [
        Join(sheet=sheet, side=seat.side, at=seat.at, tags=seat.tags, owner=player if place == mine else None)
        for place, (seat, sheet) in enumerate(zip(seats, sheets, strict=True))
    ]
    return [*map(Command, joins), Command(Begin())]


def _taken_by(seat: Seat, like: str) -> Seat:
    return seat if like == seat.like else replace(seat, like=like, kit={})
