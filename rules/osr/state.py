"""What an old-school fight remembers between one answer and the next."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct, field

from rules.chance import Chance
from rules.fight import scene, state
from rules.fight.intents import Action
from rules.ground import Spot
from rules.osr.sheet import Sheet
from rules.osr.tables import Tables


class Turn(Struct, omit_defaults=True):
    """One fighter's round: how far it has moved, and whom it has faced, in the order they came.

    `shooters` are those of them who used a missile. `start` is where it stood before its first `/move`.
    """

    feet: float = 0
    done: bool = False
    faced: list[str] = field(default_factory=list)
    shooters: list[str] = field(default_factory=list)
    start: Spot | None = None


class Fighter(state.Fighter, kw_only=True):
    """`thrown` weapons are picked up after the fight. `winding` counts the rounds spent on a slow reload.

    `shaken` is how many of its side's setbacks the fighter has checked morale for.
    One who left the fight and has joined again under another id has `returned`.
    """

    sheet: Sheet
    turn: Turn = field(default_factory=Turn)
    aiming_at: str = ""
    thrown: list[str] = field(default_factory=list)
    winding: dict[str, int] = field(default_factory=dict)
    shaken: int = 0
    fleeing: bool = False
    been_in_wall: bool = False
    returned: bool = False


class Pool(Struct, frozen=True, omit_defaults=True):
    """One flask's oil, which burns on the ground and on its `victim` to the end of round `until`."""

    at: Spot
    until: int
    victim: str = ""
    halved: bool = False


class Fight(state.Fight[Fighter], kw_only=True):
    """`order` holds the sides yet to act this round, or is None before initiative is rolled.

    `checked_at` is how many each band had lost when it last checked its morale.
    """

    order: list[str] | None = None
    acting: str | None = None
    pools: list[Pool] = field(default_factory=list)
    checked_at: dict[str, int] = field(default_factory=dict)


Scene = scene.Scene[Fight, Tables]


class CheckedAction(NamedTuple):
    """An action that has been found legal: what its receipt says, and how to `do` it.

    A `free` one leaves the turn open.
    """

    action: Action
    do: Callable[[], None]
    target: str = ""
    chance: Chance | None = None
    odds: float | None = None
    goal: str = "hit"
    notes: tuple[str, ...] = ()
    free: bool = False
