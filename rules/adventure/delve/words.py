"""The shapes of the files in `data/delve`, which hold all of a delve's words and figures."""

import tomllib
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any, Literal

import msgspec
from msgspec import field

from rules.adventure.script import Aside, Check, Effect, Part, Scene
from rules.fight.staging.threat.law import Level
from rules.refusal import Refusal

Kind = Literal["entrance", "lair", "trap", "hoard", "key", "secret", "friend", "refuge", "quiet", "bottom"]


class Way(Part, frozen=True, kw_only=True):
    """Something to do. `check` names one of the game's checks, and `then` and `else` name results."""

    label: str
    check: str = ""
    say: str = ""
    then: tuple[str, ...] = ()
    fail: str = ""
    otherwise: tuple[str, ...] = field(default=(), name="else")


class Room(Part, frozen=True, kw_only=True):
    """`sign` is what can be told of it from next door, and `cue` is that in a few words, for a button.

    A room with an `after` must be got past, and then reads so. `ground` is the symbol that it is strewn with.
    """

    kind: Kind
    title: str
    cue: str = ""
    sign: str = ""
    text: str
    after: str = ""
    ground: str = ""
    foes: str = ""
    attack: str = ""
    ways: tuple[Way, ...] = ()


class Theme(Part, frozen=True, kw_only=True):
    """`words` fill the blanks of the frame. `foes` has, for each game, the kinds in each band.

    An imported dungeon gets a theme that `suits` a word of its name. The bands that have `mercy` kill nobody.
    """

    names: tuple[str, ...]
    suits: tuple[str, ...]
    mercy: tuple[str, ...] = ()
    words: dict[str, str]
    foes: dict[str, dict[str, tuple[str, ...]]]
    rooms: tuple[Room, ...]


class Game(Part, frozen=True, kw_only=True):
    """What differs from game to game. `friend` is the kind of fighter that a freed captive is.

    A party is `spent`, and may rest in a lair that it has cleared, while that condition holds.
    """

    friend: str
    spent: str = ""
    master: dict[str, Level]
    checks: dict[str, Check]
    results: dict[str, Effect]


class Figures(Part, frozen=True, kw_only=True):
    find: int
    lair: Level


class Frame(Part, frozen=True, kw_only=True):
    """What all delves share. `warnings` follow any result that makes a noise."""

    figures: Figures
    lines: dict[str, str]
    pages: tuple[str, ...]
    warnings: tuple[Effect, ...]
    arrows: dict[str, str]
    ways: dict[str, Way]
    asides: dict[str, Aside]
    results: dict[str, Effect]
    scenes: dict[str, Scene]
    rooms: tuple[Room, ...]


@cache
def themes() -> dict[str, Theme]:
    names = sorted(file.name for file in (files("data") / "delve" / "themes").iterdir())
    return {name.removesuffix(".toml"): msgspec.convert(_read(f"themes/{name}"), Theme) for name in names}


def game(system: str) -> Game:
    if system not in _read("games.toml"):
        raise Refusal("This game has no delve. See /adventure list for what it has.")
    return msgspec.convert(_read("games.toml")[system], Game)


def frame(theme: Theme) -> Frame:
    """Return the frame, with its blanks filled from a theme."""
    return msgspec.convert(_filled(_read("frame.toml"), theme.words), Frame)


@cache
def _read(path: str) -> dict[str, Any]:
    return tomllib.loads((files("data") / "delve").joinpath(path).read_text("utf-8"))


def _filled(value: object, words: dict[str, str]) -> object:
    if isinstance(value, dict):
        return {key: _filled(entry, words) for key, entry in value.items()}
    if isinstance(value, list):
        return [_filled(entry, words) for entry in value]
    return Template(value).substitute(words) if isinstance(value, str) else value
