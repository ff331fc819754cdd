"""A campaign's party, and the lines of its ledger."""

from typing import Annotated

from msgspec import Meta, Struct, field

from bot.model.character import Character
from rules.fight.audience import Audience
from rules.fight.ending.spoils import Prisoner
from rules.goods import Bundle
from rules.goods.trade import ItemName, Shop
from rules.sheets.sheet import MOST, Count

MOST_MEMBERS = 24
MOST_IN_STASH = 500
MOST_PRISONERS = 24


class Party(Struct, kw_only=True, omit_defaults=True):
    """`members` are the ids of characters, in the order of joining. The purse has the `coins`."""

    members: list[int] = field(default_factory=list)
    coins: Count = 0
    stash: dict[str, Count] = field(default_factory=dict)
    prisoners: list[Prisoner] = field(default_factory=list)


class Spoils(Struct, kw_only=True, omit_defaults=True):
    """What is left of one won fight: whether it has been `looted`, and the `prisoners` not yet dealt with."""

    looted: bool = False
    prisoners: list[Prisoner] = field(default_factory=list)


class PartyCopy(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The purse, the stash, the shop and the prisoners, as a campaign's file has them."""

    coins: Count = 0
    stash: Annotated[dict[ItemName, Annotated[int, Meta(ge=1, le=MOST)]], Meta(max_length=MOST_IN_STASH)] = {}
    shop: Shop = field(default_factory=Shop)
    prisoners: Annotated[list[Prisoner], Meta(max_length=MOST_PRISONERS)] = []


class Holder(Struct, frozen=True, omit_defaults=True):
    """One end of a transfer: a `character`, the `party`, or else the world outside, such as the shop.

    `owner` is the character's player.
    """

    name: str
    character: int | None = None
    party: bool = False
    owner: int = 0


THE_PARTY = Holder("the party", party=True)
THE_SHOP = Holder("the shop")
THE_WORLD = Holder("")


def holder(character: Character) -> Holder:
    return Holder(character.name, character.id, owner=character.owner_id)


class Transfer(Struct, frozen=True):
    giver: Holder
    taker: Holder
    bundle: Bundle


class LedgerLine(Struct, frozen=True, omit_defaults=True):
    """All that moved in one transaction. The `reason` is a word such as "gift", "purchase" or "loot".

    With the `audience` of a player, each transfer is for the GMs and for the owners of those in it.
    """

    reason: str
    transfers: tuple[Transfer, ...]
    audience: Audience = Audience.PUBLIC
