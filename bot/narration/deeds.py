"""What people are told of something done to stored characters."""

from collections.abc import Sequence

import discord

from bot.character import Character
from bot.encounter import EVERYONE, Caller
from bot.encounters import Played
from bot.narration.message import BRONZE, Button, Message
from bot.narration.story import Story
from bot.narration.text import CONTENT_LIMIT, DESCRIPTION_LIMIT, clip, pages, plain
from rules import fields
from rules.audience import Audience
from rules.state import Sheet

_LONGEST_VALUE = 80


def receipt(played: Sequence[Played], caller: Caller) -> Message:
    """Tell the caller what the channel will not: what is private, and what happened in a fight elsewhere."""
    lines = []
    for encounter, entry in played:
        own = [event for event in entry.events if encounter.id or event.audience is not Audience.PUBLIC]
        lines += _lines(Story.of(encounter, caller, entry.round, own), dice=len(played) == 1)
    return Message(within_a_message(lines or ["Done."]))


def public(played: Sequence[Played], last: str = "") -> list[Message]:
    """Tell everyone what happened outside any fight. A fight posts its own news."""
    stories = [
        Story.of(encounter, EVERYONE, 0, entry.events) for encounter, entry in played if not encounter.id
    ]
    lines = [line for story in stories for line in _lines(story, dice=len(played) == 1)] + [last] * bool(last)
    texts = pages(lines, DESCRIPTION_LIMIT) if lines else []
    return [Message(embeds=[discord.Embed(description=text, colour=BRONZE)]) for text in texts]


def edited(characters: Sequence[Character], played: Sequence[Played]) -> Message:
    """Show how each sheet now differs from that of `characters`, as they were read."""
    lines = []
    for character in characters:
        fighter = next(filter(None, (character.fighter_in(encounter) for encounter, _ in played)))
        lines += [
            f"**{plain(character.name)}**",
            *(changes(character.sheet, fighter.sheet) or ["No change."]),
        ]
    return Message(within_a_message(lines))


def advanced(character: Character, played: Sequence[Played], caller: Caller) -> Message:
    message = receipt(played, caller)
    message.controls += [
        Button("Advance again", "advance", (character.id,)),
        Button("Sheet", "sheet", (character.id, 0)),
    ]
    return message


def given(giver: Character, taker: Character, item: str, count: int) -> Message:
    goods = plain(item) + f" × {count:,}" * (count > 1)
    return Message(f"**{plain(giver.name)}** gives **{plain(taker.name)}** {goods}.")


def changes(before: Sheet, after: Sheet) -> list[str]:
    """List the fields that differ: "coins: 10 → 4"."""
    return [
        f"{_short(field)}: {_short(old)} → **{_short(new)}**"
        for field, (old, new) in fields.differences(before, after).items()
    ]


def within_a_message(lines: Sequence[str], limit: int = CONTENT_LIMIT) -> str:
    """Join as many lines as fit, and count the rest."""
    first, *rest = pages(lines, limit - 30)
    left_out = sum(len(page.splitlines()) for page in rest)
    return first + f"\n…and {left_out} more." * bool(rest)


def _short(text: str) -> str:
    return plain(clip(" ".join(text.split()), _LONGEST_VALUE)) or "nothing"


def _lines(story: Story, *, dice: bool) -> list[str]:
    details = [f"-# {line}" for chapter in story.chapters for line in chapter.details]
    return story.lines + details * dice
