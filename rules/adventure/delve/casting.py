"""Decide what is in each room of a delve."""

from collections.abc import Iterator
from itertools import chain, cycle
from random import Random
from typing import NamedTuple

from rules import names
from rules.adventure.delve import words
from rules.adventure.delve.floor_plan import Plan
from rules.adventure.delve.words import Kind, Room, Theme

_USUAL_ROOMS = 7
_ON_THE_WAY: tuple[Kind, ...] = ("lair", "trap", "lair", "hoard", "refuge")
_ASIDE: tuple[Kind, ...] = ("secret", "friend", "refuge")


class Cast(NamedTuple):
    """What is in each room. `usual` is the order in which the first buttons go through some of them."""

    rooms: dict[int, Room]
    usual: list[int]

    def has(self, kind: Kind) -> bool:
        return any(room.kind == kind for room in self.rooms.values())


def choose_theme(name: str, rng: Random) -> Theme:
    """Return a theme, and one that suits a dungeon's name if any does."""
    themes, said = list(words.themes().values()), set(names.fold(name).split())
    return rng.choice([theme for theme in themes if said.intersection(theme.suits)] or themes)


def cast(plan: Plan, theme: Theme, common: tuple[Room, ...], rng: Random) -> Cast:
    """Put two lairs and the key on the usual way to the deepest room, and what would help there aside."""
    bottom = max(rng.sample(list(plan.rooms), len(plan.rooms)), key=lambda room: len(plan.route(room)))
    usual = _usual_way(plan, bottom, rng)
    detours = [room for room in usual if room not in plan.route(bottom)]
    key = (detours or usual[:-1])[-1]
    stock = [*rng.sample(theme.rooms, len(theme.rooms)), *rng.sample(common, len(common))]

    def take(kinds: tuple[Kind, ...]) -> list[Room]:
        taken = []
        for kind in kinds:
            if room := next((room for room in stock if room.kind == kind), None):
                stock.remove(room)
                taken.append(room)
        return taken

    rooms = dict(zip((plan.entrance, key, bottom), take(("entrance", "key", "bottom")), strict=True))
    between = [room for room in usual if room not in rooms]
    met = take(_ON_THE_WAY[: len(between)])
    peaceful = (room for room in _leftovers(stock) if room.kind in ("quiet", "hoard"))
    met += [next(peaceful) for _ in between[len(met) :]]
    stock = [room for room in stock if room not in met]
    rooms |= zip(between, rng.sample(met, len(met)), strict=True)
    aside = [room for room in plan.rooms if room not in rooms]
    rooms |= zip(rng.sample(aside, len(aside)), chain(take(_ASIDE), _leftovers(stock)), strict=False)
    return Cast(rooms, usual)


def _leftovers(stock: list[Room]) -> Iterator[Room]:
    """In a dungeon too large for the stock, the quiet rooms come round again."""
    yield from stock
    yield from cycle(room for room in stock if room.kind == "quiet")


def _usual_way(plan: Plan, bottom: int, rng: Random) -> list[int]:
    """Return the route to the bottom with a detour or more, each taken as its door is passed."""
    route = plan.route(bottom)
    rooms = list(route)
    while len(rooms) < _USUAL_ROOMS or rooms == route:
        beyond = [n for n, room in plan.rooms.items() if room.parent in rooms and n not in rooms]
        if not beyond:
            break
        further = [n for n in beyond if plan.rooms[n].parent not in route]
        rooms.append(rng.choice(further or beyond))
    return sorted(rooms, key=lambda room: [(step in route, step) for step in plan.route(room)])
