"""What an adventure reports, among the game's own events for checks and wounds. `who` is a fighter's id."""

from typing import Literal

from rules.fight.events import Event
from rules.goods import Bundle

Result = Literal["won", "fled", "lost"]


class Enlisted(Event, kw_only=True, tag="adventure-enlisted"):
    pass


class Departed(Event, kw_only=True, tag="adventure-departed"):
    pass


class Chose(Event, kw_only=True, tag="adventure-chose"):
    """A choice won so many `votes` of those `cast`. After a `tie`, the dice picked it."""

    label: str
    votes: int
    cast: int
    tie: bool = False


class Tried(Event, kw_only=True, tag="adventure-tried"):
    """Follows the rolls of a check that several made."""

    passes: int
    tries: int
    passed: bool


class Said(Event, kw_only=True, tag="adventure-said"):
    """The file's own words."""

    text: str


class Arrived(Event, kw_only=True, tag="adventure-arrived"):
    """The party faces a scene. `text` is the file's words for it this time, and may be empty."""

    scene: str
    text: tuple[str, ...] = ()


class Gained(Event, kw_only=True, tag="adventure-gained"):
    """Negative counts were given up. With no `who`, it is the whole party's."""

    bundle: Bundle
    how: Literal["", "loot", "trade", "used", "gathered"] = ""


class Learned(Event, kw_only=True, tag="adventure-learned"):
    xp: int


class Camped(Event, kw_only=True, tag="adventure-camped"):
    hours: float


class Tended(Event, kw_only=True, tag="adventure-tended"):
    pass


class CameRound(Event, kw_only=True, tag="adventure-came-round"):
    """One that was `spared` had been left for dead."""

    spared: bool = False


class Died(Event, kw_only=True, tag="adventure-died"):
    pass


class Fought(Event, kw_only=True, tag="adventure-fought"):
    result: Result


KINDS = (
    Enlisted,
    Departed,
    Chose,
    Tried,
    Said,
    Arrived,
    Gained,
    Learned,
    Camped,
    Tended,
    CameRound,
    Died,
    Fought,
)
