"""Cast a scenario: who sits where, and which seat is the player's."""

from typing import Any

import msgspec

from rules import names, namesakes
from rules.fight.intents import Begin, Command, Join
from rules.fight.state import Terms
from rules.sheets.sheet import Sheet
from rules.tables import Scenario, Tables

ROUND_CAP = 60


def template_names(tables: Tables[Sheet]) -> dict[str, str]:
    return {key: template.sheet.name for key, template in tables.templates.items()}


def template_id(tables: Tables[Sheet], typed: str) -> str:
    """Return the id of the ready-made character or foe that `typed` means."""
    return names.pick(typed, template_names(tables), "character or foe")


def terms_of(scenario: Scenario, seed: str) -> Terms:
    return Terms(seed=seed, ground=scenario.ground, distance=scenario.distance, round_cap=ROUND_CAP)


def opening(
    tables: Tables[Sheet],
    scenario: Scenario,
    *,
    player: int | None = None,
    character: str | Sheet | None = None,
    foe: str | None = None,
    orders: dict[str, str] | None = None,
) -> list[Command]:
    """Return the commands that seat everyone and begin.

    A `character` that the scenario already has takes that seat; any other takes the first.
    A `foe` takes every seat of the other sides. The player starts with the standing `orders`.
    """
    seats = scenario.seats
    cast = [seat.like for seat in seats]
    mine = 0
    if isinstance(character, str):
        chosen = template_id(tables, character)
        mine = next((place for place, seat in enumerate(seats) if chosen in (seat.like, *seat.also)), 0)
        cast[mine] = chosen
    if foe is not None:
        other = template_id(tables, foe)
        cast = [
            like if seat.side == seats[mine].side else other for seat, like in zip(seats, cast, strict=True)
        ]
    sheets: list[dict[str, Any]] = [
        msgspec.to_builtins(tables.templates[like].sheet) | (seat.kit if like == seat.like else {})
        for seat, like in zip(seats, cast, strict=True)
    ]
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
