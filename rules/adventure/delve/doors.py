"""The choices that move a party about a delve."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rules.adventure.delve.casting import Cast
from rules.adventure.delve.floor_plan import Passage, Plan
from rules.adventure.delve.phrasing import Phrasing
from rules.adventure.script import MOST_CHOICES, Aside, Choice, Effect, Scene

_DOORS_TO_A_PAGE = 8
_MOST_DOORS = 4


def cleared(room: int) -> str:
    """Return the flag for having got past what is in a room, which is also the id of its scene."""
    return f"r{room}"


def threshold(room: int) -> str:
    """Return the id of the scene in which the party faces what bars a room."""
    return f"r{room}-barred"


class Door(NamedTuple):
    room: int
    passage: Passage

    @property
    def untried(self) -> str:
        return f"{cleared(self.room)} and not {cleared(self.passage.to)}"


class Doors:
    """A party goes on by a door of its room, or straight back to any door that it has passed.

    Those are listed in scenes of their own, as many to a page as a scene can have.
    """

    def __init__(self, plan: Plan, cast: Cast, phrasing: Phrasing) -> None:
        self._plan, self._cast, self._phrasing, self._lines = plan, cast, phrasing, phrasing.frame.lines
        self._order = list(dict.fromkeys([*cast.usual, *plan.rooms]))
        doors = [Door(plan.route(room)[-2], plan.approach(room)) for room in self._order[1:]]
        size = len(doors) if len(doors) < MOST_CHOICES else _DOORS_TO_A_PAGE
        self._pages = [doors[first : first + size] for first in range(0, len(doors), size)]

    def onward(self, room: int) -> list[Choice]:
        """Return the ways out of a room, the usual one first."""
        doors = self._of(room)
        near = [self._through(door, "door") for door in doors]
        if room in self._cast.usual and not any(self._is_usual(door) for door in doors):
            return [*self.back(but=doors), *near]
        return [*near, *self.back(but=doors)]

    def signs(self, room: int) -> list[Aside]:
        doors = self._of(room)
        return [Aside(when=f"not {cleared(d.passage.to)}", text=self._worded(d, "sign")) for d in doors]

    def back(self, but: Iterable[Door] = ()) -> list[Choice]:
        """Return a choice for each page, open while the page has an untried door."""
        here, choices = set(but), []
        for number, (label, page) in enumerate(zip(self._phrasing.frame.pages, self._pages, strict=False), 1):
            if when := " or ".join(door.untried for door in page if door not in here):
                choices.append(Choice(label=label, when=when, then=Effect(go=f"doors-{number}")))
        return choices

    def retreat(self, room: int) -> Choice:
        """Return the choice to leave a room untried, for one next to it that is safe."""
        parent = self._plan.route(room)[-2]
        others = [other for other in self._plan.rooms[room].passages if other != parent]
        safe = [Effect(when=cleared(n), go=cleared(n)) for n in (parent, *others[:_MOST_DOORS])]
        return Choice(label=self._lines["retreat"], then=(*safe, Effect(go="doors-1")))

    def pages(self) -> dict[str, Scene]:
        return {f"doors-{number}": self._page(page) for number, page in enumerate(self._pages, 1)}

    def _page(self, page: list[Door]) -> Scene:
        choices = [*(self._through(door, "far-door") for door in page), *self.back(but=page)]
        return replace(
            self._phrasing.frame.scenes["doors"],
            also=tuple(Aside(when=door.untried, text=self._worded(door, "far-sign")) for door in page),
            choices=(*choices[: MOST_CHOICES - 1], self._phrasing.going_home()),
        )

    def _of(self, room: int) -> list[Door]:
        doors = [Door(room, passage) for passage in self._plan.rooms[room].passages.values()]
        doors = [door for door in doors if door.passage.to != self._plan.entrance]
        doors.sort(key=lambda door: (not self._is_usual(door), self._order.index(door.passage.to)))
        return doors[:_MOST_DOORS]

    def _is_usual(self, door: Door) -> bool:
        return door.passage.to in self._cast.usual and self._plan.rooms[door.passage.to].parent == door.room

    def _through(self, door: Door, line: str) -> Choice:
        label, to = self._worded(door, line), door.passage.to
        room = self._cast.rooms[to]
        entering = [Effect(go=threshold(to) if room.after else cleared(to))]
        if room.kind == "bottom":
            entering.insert(0, Effect(when="not unlocked", go="gate"))
        if not door.passage.secret:
            return Choice(label=label, when=door.untried, then=tuple(entering))
        way = replace(self._phrasing.frame.ways["secret-door"], label=label)
        return self._phrasing.choice(way, entering, when=door.untried)

    def _worded(self, door: Door, line: str) -> str:
        beyond, direction = self._cast.rooms[door.passage.to], door.passage.direction
        cue, sign = beyond.cue, beyond.sign
        if door.passage.secret:
            cue, sign = self._lines["secret-cue"], self._lines["secret-sign"]
        room, arrow = self._cast.rooms[door.room].title, self._phrasing.frame.arrows[direction]
        return self._lines[line].format(
            Way=direction.title(), way=direction, arrow=arrow, room=room, cue=cue, sign=sign
        )
