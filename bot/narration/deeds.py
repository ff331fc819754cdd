"""What people are told of something done to stored characters."""

from collections.abc import Mapping, Sequence

from bot.characters.character import Character
from bot.encounters.encounter import EVERYONE, Caller
from bot.encounters.manager import Played
from bot.narration.campaigns import clock_time
from bot.narration.message import Button, Message
from bot.narration.story import Story
from bot.narration.text import CONTENT_LIMIT, clip, counted, pages, plain
from rules import fields
from rules.audience import Audience
from rules.names import listed
from rules.state import Sheet

_LONGEST_VALUE = 80
_NOTHING = {"", "0", "no"}


def receipt(played: Sequence[Played], caller: Caller) -> Message:
    """Tell the caller what the channel will not: what is private, and what happened in a fight."""
    lines = []
    for encounter, entry in played:
        own = [event for event in entry.events if encounter.id or event.audience is not Audience.PUBLIC]
        lines += Story.of(encounter, caller, entry.round, own).lines
    return Message(within_a_message(lines or ["Done."]))


def public(played: Sequence[Played], footer: str = "") -> list[Message]:
    """Tell everyone what happened outside any fight. A fight posts its own news."""
    stories = [
        Story.of(encounter, EVERYONE, 0, entry.events) for encounter, entry in played if not encounter.id
    ]
    lines = [line for story in stories for line in story.lines]
    if footer and (lines or not played):
        lines.append(f"-# {plain(footer)}")
    return [Message(text) for text in pages(lines, CONTENT_LIMIT) if text]


def time_passed(hours: float, clock: float | None) -> str:
    """Say, in plain text, how long a rest took, and the time on the campaign's `clock` if that moved."""
    days, minutes = divmod(round(60 * hours), 24 * 60)
    spans = {"day": days, "hour": minutes // 60, "minute": minutes % 60}
    passed = listed(counted(count, unit) for unit, count in spans.items() if count)
    return f"After {passed}" + ("" if clock is None else f", it is {clock_time(clock)}")


def edited(characters: Sequence[Character], played: Sequence[Played]) -> Message:
    """Show how each sheet now differs from that of `characters`, as they were read."""
    lines = []
    for character in characters:
        found = fields.differences(character.sheet, _sheet_after(character, played))
        # A new wound brings its other fields along, at their defaults.
        telling = {field: pair for field, pair in found.items() if not set(pair) <= _NOTHING} or found
        lines += [f"**{plain(character.name)}**", *(_arrows(telling) or ["No change."])]
    return Message(within_a_message(lines))


def stock(character: Character, item: str, played: Sequence[Played]) -> Message:
    count = _sheet_after(character, played).items.get(item)
    has = f"now has {_goods(item, count)}" if count else f"has no {plain(item)} left"
    return Message(f"**{plain(character.name)}** {has}.")


def advanced(character: Character, played: Sequence[Played], caller: Caller) -> Message:
    message = receipt(played, caller)
    message.controls += [
        Button("Advance again", "advance", (character.id,)),
        Button("Sheet", "sheet", (character.id, 0)),
    ]
    return message


def given(giver: Character, taker: Character, item: str, count: int) -> Message:
    return Message(f"**{plain(giver.name)}** gives **{plain(taker.name)}** {_goods(item, count)}.")


def changes(before: Sheet, after: Sheet) -> list[str]:
    """List the fields that differ: "coins: 10 → 4"."""
    return _arrows(fields.differences(before, after))


def within_a_message(lines: Sequence[str], limit: int = CONTENT_LIMIT) -> str:
    """Join as many lines as fit, and count the rest."""
    first, *rest = pages(lines, limit - 30)
    left_out = sum(len(page.splitlines()) for page in rest)
    return first + f"\n…and {left_out} more." * bool(rest)


def _sheet_after(character: Character, played: Sequence[Played]) -> Sheet:
    return next(filter(None, (character.fighter_in(encounter) for encounter, _ in played))).sheet


def _goods(item: str, count: int) -> str:
    return f"{plain(item)} × {count:,}"


def _arrows(differences: Mapping[str, tuple[str, str]]) -> list[str]:
    return [
        f"{_short(field)}: {_short(old)} → **{_short(new)}**" for field, (old, new) in differences.items()
    ]


def _short(text: str) -> str:
    return plain(clip(" ".join(text.split()), _LONGEST_VALUE)) or "nothing"
