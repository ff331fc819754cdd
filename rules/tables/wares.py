"""What can be owned, in the same shape whichever game and table it comes from."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.sheets.nature import Notation

Price = Annotated[int, Meta(ge=0, le=1_000_000)]
Pounds = Annotated[float, Meta(ge=0, le=100_000)]
GearKind = Literal["gear", "potion", "ammunition", "treasure"]
Kind = Literal["weapon", "armour", "shield", "ammunition", "gear", "potion", "treasure"]


class Ware(Struct, frozen=True, kw_only=True):
    """One kind of thing. `key` is the id of its row. With a `price` of 0, nobody has priced it.

    A weapon `shoots` the ammunition of that name.
    Ammunition that is a weapon in itself, such as a flask of oil, is `thrown_as` that row of the weapons.
    The fields from `about` on are those of `rules.tables.rows.Gear`.
    """

    name: str
    kind: Kind
    key: str
    price: int = 0
    weight: float = 0
    shoots: str = ""
    thrown_as: str = ""
    about: str = ""
    healing: Notation = ""
    cures: tuple[str, ...] = ()
    first_aid: bool = False
    helps: tuple[str, ...] = ()
    bonus: int = 0
    used_up: bool = False


def by_name(wares: Iterable[Ware]) -> dict[str, Ware]:
    """Return wares by name. If homebrew gives two the same, the later is told apart by its kind and id."""
    named: dict[str, Ware] = {}
    for ware in wares:
        name = f"{ware.name} ({ware.kind} {ware.key})" if ware.name.casefold() in named else ware.name
        named[name.casefold()] = replace(ware, name=name)
    return {ware.name: ware for ware in named.values()}
