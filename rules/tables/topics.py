"""The rules in words, from the `help.toml` files in `data/`."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    """One rule. In its `text`, which is Markdown, `{some-number}` stands for a row of the numbers table."""

    title: str
    text: str
    house: bool = False


class Meaning(Struct, frozen=True, forbid_unknown_fields=True):
    """Some `words` for one thing, and the ids or titles of the `topics` that could cover it, best first."""

    words: tuple[str, ...]
    topics: tuple[str, ...]


@cache
def meanings() -> list[Meaning]:
    source = files("data") / "synonyms.toml"
    return msgspec.toml.decode(source.read_bytes(), type=dict[str, list[Meaning]])["meanings"]


@cache
def topics_of(system_id: str = "") -> dict[str, Topic]:
    """Return a system's topics, or by default those that all games share."""
    source = files("data") / system_id / "help.toml"
    return msgspec.toml.decode(source.read_bytes(), type=dict[str, Topic]) if source.is_file() else {}


@cache
def guide_pages() -> dict[str, Topic]:
    """Return the pages of `/help`, which between them name every command."""
    return msgspec.toml.decode((files("data") / "guide.toml").read_bytes(), type=dict[str, Topic])
