"""A message as narration describes it. `bot.messaging` builds its buttons and sends it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import discord
from discord import ButtonStyle

BRONZE = 0xC8873A
CRIMSON = 0xB5342C
LAUREL = 0x5C9E55
SLATE = 0x6B7785


class Button(NamedTuple):
    """Pressing it calls the cogs' handler of `action` with `arguments`, as text. A restart loses nothing."""

    label: str
    action: str
    arguments: tuple[object, ...] = ()
    style: ButtonStyle = ButtonStyle.secondary


class Menu(NamedTuple):
    """A drop-down list of `options`, or of the server's roles or channels with those in `chosen` ticked.

    Its handler gets the values picked, from `least` to `most` of them, after `arguments`.
    """

    action: str
    arguments: tuple[object, ...]
    options: Sequence[discord.SelectOption] = ()
    placeholder: str | None = None
    kind: Literal["options", "role", "channel"] = "options"
    least: int = 1
    most: int = 1
    chosen: Sequence[int] = ()


class Blank(NamedTuple):
    """One box of a form, which starts out holding `text`."""

    label: str
    text: str = ""
    required: bool = True
    long: bool = False
    most: int = 1000


class Form(NamedTuple):
    """A pop-up of one to five blanks. Its handler gets what was typed in each, after `arguments`."""

    title: str
    action: str
    arguments: tuple[object, ...]
    blanks: Sequence[Blank]


class Picture(NamedTuple):
    """A PNG for the last embed, drawn off the event loop when the message is sent.

    Pictures carry only ASCII. A `key` to their numbers, in plain text, goes in the embed's footer.
    """

    draw: Callable[[], bytes]
    alt: str
    name: str = "picture.png"
    key: str = ""


@dataclass(frozen=True, slots=True)
class Overlay:
    """A `Picture.draw` that goes over the stored picture whose hash is `backdrop`, if that can be had."""

    backdrop: str
    draw_over: Callable[[bytes | None], bytes]

    def __call__(self) -> bytes:
        return self.draw_over(None)


class Attachment(NamedTuple):
    name: str
    content: bytes


@dataclass(slots=True)
class Message:
    """Nobody is notified but the users in `pings`, whatever the text says."""

    content: str = ""
    embeds: list[discord.Embed] = field(default_factory=list)
    controls: list[Button | Menu] = field(default_factory=list)
    picture: Picture | None = None
    attachments: list[Attachment] = field(default_factory=list)
    pings: list[int] = field(default_factory=list)


def nearest_page(page: int, pages: int) -> int:
    """Return `page`, or the nearest that there is: what an old button pages through may have shrunk."""
    return max(0, min(page, pages - 1))


def page_buttons(page: int, pages: int, action: str, *arguments: object) -> list[Button]:
    """Return Previous and Next, as far as they apply. The page to show is their last argument."""
    turns = (("Previous", page - 1), ("Next", page + 1))
    return [Button(label, action, (*arguments, to)) for label, to in turns if 0 <= to < pages]
