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


@cache
def topics_of(system_id: str = "") -> dict[str, Topic]:
    """Return a system's topics, or by default those that all games share."""
    source = files("data") / system_id / "help.toml"
    return msgspec.toml.decode(source.read_bytes(), type=dict[str, Topic]) if source.is_file() else {}
