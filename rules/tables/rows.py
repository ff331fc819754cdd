"""A system's tables: rows by id, read from `data/` or from a campaign's homebrew."""

import csv
import io
import tomllib
from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.resources import files
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta, Struct, field

from rules.ground import Ground, Spot
from rules.ground.maps import Map
from rules.refusal import Refusal
from rules.sheets.nature import Notation
from rules.sheets.sheet import Sheet
from rules.tables.wares import GearKind, Pounds, Price, Ware, by_name

S = TypeVar("S", bound=Sheet, covariant=True)
V = TypeVar("V", bound=Struct)
Habitat = Literal["road", "town", "forest", "hills", "marsh", "caves", "ruins", "crypt"]


class TableFault(Refusal):
    """A cell that play could not use."""

    def __init__(self, table: str, row: str, column: str, cause: str) -> None:
        super().__init__(f"In {table}, row “{row}”, {column}: {cause}")
        self.table, self.row, self.column, self.cause = table, row, column, cause


class Row(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One row of a table.

    `house` names the columns whose values are not the publisher's, or is ("all",).
    `homebrew` marks a row that a campaign changed or added.
    """

    house: tuple[str, ...] = ()
    homebrew: bool = False


class Number(Row, frozen=True, kw_only=True):
    """A figure that a rule uses."""

    value: int | float
    meaning: str


class Gear(Row, frozen=True, kw_only=True):
    """A thing that is neither wielded nor worn.

    Using it gives back `healing` dice of hit points, and ends the conditions that it `cures`. Its `bonus`, in
    the game's own measure, is added to the checks that it `helps` and to any `first_aid` given with it.
    One that is `used_up` serves once.
    """

    name: Annotated[str, Meta(min_length=1, max_length=40)]
    kind: GearKind = "gear"
    price: Price = 0
    weight: Pounds = 0
    about: Annotated[str, Meta(max_length=200)] = ""
    healing: Notation = ""
    cures: tuple[str, ...] = ()
    first_aid: bool = False
    helps: tuple[str, ...] = ()
    bonus: Annotated[int, Meta(ge=0, le=100)] = 0
    used_up: bool = False

    def as_ware(self, key: str) -> Ware:
        cells = msgspec.structs.asdict(self)
        return Ware(key=key, **{name: cells[name] for name in cells if name not in Row.__struct_fields__})


class Template(Row, Generic[S], frozen=True, kw_only=True):
    """A ready-made character or foe.

    Foes that have a `band` in common belong in one fight. `loot` gives, in dice, the coins and goods that
    one has besides what it fights with.
    """

    about: str = ""
    habitat: tuple[Habitat, ...] = ()
    band: tuple[str, ...] = ()
    loot: dict[str, Notation] = field(default_factory=dict)
    sheet: S


class Pack(Row, frozen=True, kw_only=True):
    """What a new character carries besides arms. `gear` names each row of that table once for each piece."""

    name: str
    coins: Price = 0
    gear: tuple[str, ...] = ()


class Mark(Row, frozen=True, kw_only=True):
    """What a grave wound can leave on one of these `places` of the body. With none, it can be on any."""

    name: Annotated[str, Meta(min_length=1, max_length=100)]
    places: tuple[Annotated[str, Meta(min_length=1, max_length=40)], ...] = ()


class Seat(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One fighter of a scenario. The first seat is the player's, unless they choose another.

    `kit` is laid over the sheet when the seat's own `like` sits there. A player who chooses
    one of the templates in `also` takes this seat too.
    """

    like: str
    side: str
    at: Spot | None = None
    tags: tuple[str, ...] = ()
    kit: dict[str, Any] = field(default_factory=dict)
    also: tuple[str, ...] = ()


class Scenario(Row, frozen=True, kw_only=True):
    name: str
    about: str
    seats: tuple[Seat, ...]
    ground: Ground = Ground()
    distance: float = 30


class Tables(Struct, Generic[S], frozen=True, kw_only=True, dict=True, omit_defaults=True):
    """The tables that every system has. Each field is one table, and one file in `data/<system>/`.

    The exception is `map`. A fight on a map has it here, so that it is stored once, by hash, with its tables.
    """

    numbers: dict[str, Number]
    characters: dict[str, Template[S]]
    foes: dict[str, Template[S]]
    scenarios: dict[str, Scenario]
    gear: dict[str, Gear] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    map: Map | None = None

    @cached_property
    def wares(self) -> dict[str, Ware]:
        """All that can be owned, by name."""
        return by_name(self.list_wares())

    @cached_property
    def caseless_wares(self) -> dict[str, Ware]:
        return {name.casefold(): ware for name, ware in self.wares.items()}

    def list_wares(self) -> Iterator[Ware]:
        """Yield the gear. A game adds its arms, without those that are part of a creature."""
        return (row.as_ware(key) for key, row in self.gear.items())

    @property
    def templates(self) -> dict[str, Template[S]]:
        return self.characters | self.foes

    def numbers_as(self, shape: type[V]) -> V:
        """Return the `numbers` table as the fields of `shape`."""
        return msgspec.convert({key.replace("-", "_"): row.value for key, row in self.numbers.items()}, shape)


T = TypeVar("T", bound=Tables[Sheet])


def table_fields(shape: type[Tables[Any]]) -> list[msgspec.structs.FieldInfo]:
    """Return the fields of a game's `Tables` that are tables."""
    return [table for table in msgspec.structs.fields(shape) if table.name != "map"]


def load_tables(system: str, shape: type[T]) -> T:
    """Read the tables that ship in `data/<system>/`, or for all games in `data/common/`."""
    folder = files("data") / system
    tables: dict[str, Any] = {}
    for table in table_fields(shape):
        sheet = folder / f"{table.name.replace('_', '-')}.csv"
        if not sheet.is_file():
            sheet = files("data") / "common" / sheet.name
        if sheet.is_file():
            row_type = get_args(table.type)[1]
            rows = csv.DictReader(io.StringIO(sheet.read_text("utf-8")))
            tables[table.name] = {row.pop("id"): _cells(row, row_type) for row in rows}
        elif (document := folder / f"{sheet.name[:-4]}.toml").is_file() or table.required:
            tables[table.name] = tomllib.loads(document.read_text("utf-8"))
    loaded: T = msgspec.convert(tables, shape, strict=False)
    return loaded


def completed(stored: Mapping[str, Any], shipped: T) -> T:
    """Read tables that were stored as plain data. Any table or row added since is as `shipped`."""
    tables = dict(stored)
    for name, rows in msgspec.to_builtins(shipped).items():
        old = stored.get(name, {})
        tables[name] = old | {key: row for key, row in rows.items() if key not in old}
    whole: T = msgspec.convert(tables, type(shipped))
    return whole


def _cells(row: Mapping[str, str], row_type: type[Row]) -> dict[str, Any]:
    """Drop the empty cells, and split those that hold a list at their spaces."""
    lists = {cell.name for cell in msgspec.structs.fields(row_type) if get_origin(cell.type) is tuple}
    return {column: cell.split() if column in lists else cell for column, cell in row.items() if cell}
