"""The maps that come with Lanista. Each is a text in `data/grounds`, and its id is the file's name."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

from rules.ground.formats import text
from rules.ground.maps import Map
from rules.ground.terrain import Ground

_SUFFIX = ".txt"


@cache
def drawings() -> Mapping[str, str]:
    """Return the text of each shipped map, by id."""
    found = sorted((files("data") / "grounds").iterdir(), key=lambda file: file.name)
    return {f.name.removesuffix(_SUFFIX): f.read_text("utf-8") for f in found if f.name.endswith(_SUFFIX)}


@cache
def _shipped(key: str) -> Map:
    return text.read(drawings()[key])


class _Shipped(Mapping[str, Map]):
    """Reads each map when it is first asked for."""

    def __getitem__(self, key: str) -> Map:
        return _shipped(key)

    def __iter__(self) -> Iterator[str]:
        return iter(drawings())

    def __len__(self) -> int:
        return len(drawings())


SHIPPED: Mapping[str, Map] = _Shipped()


def map_of(ground: Ground, own: Map | None) -> Map | None:
    """Return the map that a fight is on: its `own` copy, or else the shipped one. Open ground has none."""
    return own or (SHIPPED.get(ground.map) if ground.map else None)
