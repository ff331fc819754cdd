"""What people ask for. Every system takes the same intents; names in them are as typed."""

from functools import cached_property
from typing import Any, NamedTuple, Self

from msgspec import Struct

from rules.fight.audience import Audience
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


class Cast(Rolled, frozen=True, kw_only=True, tag="cast"):
    spell: str
    target: str | None = None


class Aim(Intent, frozen=True, kw_only=True, tag="aim"):
    target: str | None = None


class Dodge(Intent, frozen=True, kw_only=True, tag="dodge"):
    mode: str | None = None


class Goal(NamedTuple):
    """The id of the fighter that a move goes toward, or `away` from. With no id, it is the obvious foe."""

    target: str = ""
    away: bool = False


class Move(Intent, frozen=True, kw_only=True, dict=True, tag="move"):
    """Go toward or away from someone, or to a spot. Unless `only`, an action can still be added.

    `where` is a person's words. The rules make their own moves with `Move.to`.
    One that goes `onward` is a best move, to which the game adds the best action from where it ends.
    """

    where: str
    pace: str | None = None
    only: bool = False
    onward: bool = False

    @classmethod
    def to(cls, goal: Goal, *, pace: str | None = None, only: bool = False) -> Self:
        """Return a move that knows its goal. Its `where` says the same in words, to be shown and stored."""
        heading = "away" if goal.away else "toward"
        move = cls(where=f"{heading} {goal.target}".strip(), pace=pace, only=only)
        vars(move)["goal"] = goal
        return move

    @cached_property
    def goal(self) -> Goal | None:
        """The goal given to `Move.to`, or None if the move was typed, copied or read from storage.

        It is not a field, so that a move is stored and compared by its words alone.
        """
        return None


class Equip(Intent, frozen=True, kw_only=True, tag="equip"):
    item: str | None = None


class Reload(Intent, frozen=True, kw_only=True, tag="reload"):
    detail: str | None = None


class Observe(Intent, frozen=True, tag="observe"):
    pass


class Defend(Intent, frozen=True, tag="defend"):
    pass


class Stand(Intent, frozen=True, tag="stand"):
    pass


class Rest(Intent, frozen=True, tag="rest"):
    pass


class Pass(Intent, frozen=True, kw_only=True, tag="pass"):
    """Do nothing, or nothing that the rules know of: the turn went on a `stunt` that the GM ruled on."""

    stunt: bool = False


class Flee(Intent, frozen=True, tag="flee"):
    """Run for it. With `party`, call on the whole side to come too."""

    party: bool = False


class Guard(Intent, frozen=True, kw_only=True, tag="guard"):
    """Guard an ally or a place. By default, that is the place where one stands."""

    what: str | None = None


class OpenDoor(Intent, frozen=True, kw_only=True, tag="open-door"):
    """Open the door at a place. By default, that is the nearest shut one."""

    door: str | None = None


class CloseDoor(Intent, frozen=True, kw_only=True, tag="close-door"):
    door: str | None = None


class Drag(Intent, frozen=True, kw_only=True, tag="drag"):
    """Take hold of someone who has fallen, or let go of the one who is held."""

    who: str | None = None


class Breathe(Intent, frozen=True, kw_only=True, tag="breathe"):
    """Use one's breath on a foe, and on all who are in its way. By default, that is where it does most."""

    at: str | None = None


class Mount(Intent, frozen=True, kw_only=True, tag="mount"):
    """Get onto a mount. By default, that is the nearest free one of one's own side."""

    steed: str | None = None


class Dismount(Intent, frozen=True, tag="dismount"):
    pass


class Use(Intent, frozen=True, kw_only=True, tag="use"):
    """Drink or apply something that one carries. By default, the `target` is oneself."""

    item: str
    target: str | None = None


class Treat(Intent, frozen=True, kw_only=True, tag="treat"):
    """Give first aid, with an `item` or else with the best that one carries."""

    target: str | None = None
    item: str | None = None


FieldAction = Guard | OpenDoor | CloseDoor | Drag | Breathe | Mount | Dismount | Use | Treat
"""The actions that `rules.fight.field` checks and does for every game."""

Action = (
    Attack | Cast | Aim | Dodge | Move | Equip | Reload | Observe | Defend | Stand | Rest | Pass | Flee
) | FieldAction


# What each system does to a sheet in its own way, in a fight or outside one. None of it takes a turn.


class Check(Rolled, frozen=True, kw_only=True, tag="check"):
    """A skill, attribute, save or Challenge from the sheet. Nobody learns from one that is `unasked`."""

    what: str
    difficulty: str | None = None
    unasked: bool = False


class Damage(Intent, frozen=True, kw_only=True, tag="damage"):
    """Harm that nobody's attack dealt: the `amount`, plus a `roll` of dice for each victim.

    Unless `armour` says otherwise, harm of some `type` meets armour, and the rest all gets through.
    """

    amount: int = 0
    part: str | None = None
    roll: str | None = None
    type: str | None = None
    armour: bool | None = None

    @property
    def meets_armour(self) -> bool:
        return bool(self.type) if self.armour is None else self.armour


class Heal(Intent, frozen=True, kw_only=True, tag="heal"):
    amount: int
    part: str | None = None


class Recover(Intent, frozen=True, kw_only=True, tag="recover"):
    """Time passes at rest: wounds heal, energy returns and spells run out."""

    hours: float


class Advance(Rolled, frozen=True, kw_only=True, tag="advance"):
    """Learn a spell, spend experience or gain a level."""

    what: str


Adjustment = Check | Damage | Heal | Recover | Advance


# What happens around the turns, and works the same in every system.


class Yield(Intent, frozen=True, tag="yield"):
    pass


class SetOrder(Intent, frozen=True, kw_only=True, tag="order"):
    order: str
    value: str


class Award(Intent, frozen=True, kw_only=True, tag="award"):
    xp: int = 0
    coins: int = 0
    item: str | None = None


class Rewrite(Intent, frozen=True, kw_only=True, tag="rewrite"):
    """Replace a fighter's sheet with an edited one, given as plain data."""

    sheet: dict[str, Any]


class Set(Intent, frozen=True, kw_only=True, tag="set"):
    """The GM sets a field of a fighter or of its sheet. A condition can last some `rounds`.

    A `lasting` one goes on the sheet instead, and may end at the minute `until` of the campaign's clock.
    """

    field: str
    value: str
    rounds: int | None = None
    lasting: bool = False
    until: int | None = None


class RunOut(Intent, frozen=True, kw_only=True, tag="run-out"):
    """The campaign's clock has reached the minute `now`, and the conditions whose time is up end."""

    now: int


class StandIn(Intent, frozen=True, kw_only=True, tag="stand-in"):
    """An absent `player`'s fighter is run by the `gm`, or else by the bot, until they take it back."""

    player: int
    gm: int | None = None


class Leave(Intent, frozen=True, tag="leave"):
    pass


class Stunt(Intent, frozen=True, kw_only=True, tag="stunt"):
    """Something that no rule covers. The round waits for the GM's ruling."""

    text: str


# What is done to the fight as a whole.


class Open(Intent, frozen=True, tag="open"):
    pass


class Join(Intent, frozen=True, kw_only=True, tag="join"):
    """Bring a sheet, given as plain data, into the fight. `like` is the template that it was made from."""

    sheet: dict[str, Any]
    side: str
    owner: int | None = None
    npc: bool = False
    hidden: bool = False
    group: str = ""
    character: int | None = None
    at: Spot | None = None
    tags: tuple[str, ...] = ()
    like: str = ""
    stand_in: StandIn | None = None


class Begin(Intent, frozen=True, tag="begin"):
    pass


class Next(Intent, frozen=True, kw_only=True, tag="next"):
    skip: bool = False


class Timeout(Intent, frozen=True, tag="timeout"):
    pass


class Undo(Intent, frozen=True, kw_only=True, tag="undo"):
    """Go back to the state after step `to`, counting the fight's first step as 1.

    It is `quiet` if it takes back something that the players never knew of.
    """

    to: int
    reroll: bool = False
    quiet: bool = False


class End(Intent, frozen=True, tag="end"):
    pass


FighterIntent = (
    Action | Adjustment | Yield | SetOrder | Award | Rewrite | RunOut | Set | StandIn | Leave | Stunt
)
AnyIntent = FighterIntent | Open | Join | Begin | Next | Timeout | Undo | End


class Command(Struct, frozen=True, omit_defaults=True):
    """An intent, and the id of the fighter it is for, if it is for one.

    The `audience` of a secret roll or a quiet change holds for all that the command itself reports.
    It is `unseen` if its fighter was hidden when it was given, and `by_proxy` if a GM gave it for a player.
    It is `over_host` if it is a GM's secret in a fight that someone else hosts.
    """

    intent: AnyIntent
    actor: str | None = None
    audience: Audience = Audience.PUBLIC
    unseen: bool = False
    by_proxy: bool = False
    over_host: bool = False
