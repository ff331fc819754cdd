"""What people ask for. Every system takes the same intents; names in them are as typed."""

from typing import Any

from msgspec import Struct

from rules.ground import Spot


class Intent(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    """A request to the rules."""


class Rolled(Intent, frozen=True, kw_only=True):
    """An intent that leads to a roll, which a player may modify or make with physical dice."""

    how: str | None = None
    modifier: int = 0
    dice: tuple[int, ...] = ()


# What a fighter does with a turn.


class Attack(Rolled, frozen=True, kw_only=True, tag="attack"):
    target: str | None = None
    weapon: str | None = None


class Move(Intent, frozen=True, kw_only=True, tag="move"):
    """Go toward or away from someone, or to a spot. Unless `only`, an action can still be added."""

    where: str
    pace: str | None = None
    only: bool = False


class Equip(Intent, frozen=True, kw_only=True, tag="equip"):
    item: str | None = None


class Observe(Intent, frozen=True, tag="observe"):
    pass


class Defend(Intent, frozen=True, tag="defend"):
    pass


class Stand(Intent, frozen=True, tag="stand"):
    pass


class Rest(Intent, frozen=True, tag="rest"):
    pass


class Pass(Intent, frozen=True, tag="pass"):
    pass


class Flee(Intent, frozen=True, tag="flee"):
    pass


Action = Attack | Move | Equip | Observe | Defend | Stand | Rest | Pass | Flee


# What happens around the turns, and works the same in every system.


class Yield(Intent, frozen=True, tag="yield"):
    pass


class SetOrder(Intent, frozen=True, kw_only=True, tag="order"):
    order: str
    value: str


class Join(Intent, frozen=True, kw_only=True, tag="join"):
    """Bring a sheet, given as plain data, into the fight."""

    sheet: dict[str, Any]
    side: str
    owner: int | None = None
    npc: bool = False
    hidden: bool = False
    group: str = ""
    character: int | None = None
    at: Spot | None = None
    tags: tuple[str, ...] = ()


class Begin(Intent, frozen=True, tag="begin"):
    pass


class End(Intent, frozen=True, tag="end"):
    pass


AnyIntent = Action | Yield | SetOrder | Join | Begin | End


class Command(Struct, frozen=True, omit_defaults=True):
    """An intent, and the id of the fighter it is for, if it is for one."""

    intent: AnyIntent
    actor: str | None = None
