"""What people are told of something done to stored characters."""

from collections.abc import Mapping, Sequence

from bot.encounters.manager import Played
from bot.model.character import Character
from bot.model.encounter import PUBLIC_READER, Caller
from bot.narration.confirmation import brief
from bot.narration.message import Button, Message
from bot.narration.story import Story
from bot.narration.text import CONTENT_LIMIT, clock_time, counted, pages, plain, within_a_message
from rules import goods
from rules.fight.audience import Audience
from rules.names import listed
from rules.sheets import fields, items, paths
from rules.sheets.sheet import Sheet

_NOTHING = {"", "0", "no"}


def receipt(played: Sequence[Played], caller: Caller) -> Message | None:
    """Tell the caller what the channel will not: what is private, or happened in a fight, if any."""
    lines = []
    for encounter, entry in played:
        own = [event for event in entry.events if encounter.id or event.audience is not Audience.PUBLIC]
        lines += Story.of(encounter, caller, entry.round, own).lines
    return Message(within_a_message(lines)) if lines else None


def public(played: Sequence[Played], footer: str = "") -> list[Message]:
    """Tell everyone what happened outside any fight. A fight posts its own news."""
    stories = [
        Story.of(encounter, PUBLIC_READER, 0, entry.events) for encounter, entry in played if not encounter.id
    ]
    lines = [line for story in stories for line in story.lines]
    if footer and (lines or not played):
        lines.append(f"-# {plain(footer)}")
    return [Message(text) for text in pages(lines, CONTENT_LIMIT) if text]


def time_passed(hours: float, clock: float | None) -> str:
    """Say, in plain text, how long a rest took, and the time on the campaign's `clock` if that moved."""
    return f"{_length(hours)} later" + ("" if clock is None else f", it is {clock_time(clock)}")


def time_spent(hours: float, before: float, clock: float) -> str:
    """Say, in plain text, how long an advance took. The clock moves by less if others spent the same days."""
    if round(60 * (clock - before)) >= round(60 * hours):
        return time_passed(hours, clock)
    still = "still " if clock == before else ""
    return f"{_length(hours)}, side by side with the others. It is {still}{clock_time(clock)}"


def _length(hours: float) -> str:
    days, minutes = divmod(round(60 * hours), 24 * 60)
    long = {"day": days} if days % 7 else {"week": days // 7}
    spans = long | {"hour": minutes // 60, "minute": minutes % 60}
    return listed(counted(count, unit) for unit, count in spans.items() if count)


def aimed_at(target: str, *, is_spell: bool) -> str:
    """Name, in plain text, a target that is only a name: no sheet takes the harm or the help."""
    if is_spell:
        return f"Target: {target}. What it does there is for the GM to apply, with /gm."
    return f"Target: {target}"


def edited(characters: Sequence[Character], played: Sequence[Played]) -> Message:
    """Show how each sheet now differs from that of `characters`, as they were read."""
    lines = []
    for character in characters:
        found = fields.differences(character.sheet, _sheet_after(character, played))
        lines += [f"**{plain(character.name)}**", *(difference_lines(found) or ["No change."])]
    return Message(within_a_message(lines))


def not_healed(characters: Sequence[Character]) -> str:
    """Name, in plain text, those of a group whom a healing did not fit."""
    return f"Not healed: {listed(character.name for character in characters)}" if characters else ""


def stock(character: Character, item: str, played: Sequence[Played]) -> Message:
    """Say how many of an item are left, and list whatever else changed with it."""
    after = _sheet_after(character, played)
    path = items.path_of(character.system, character.tables, after, item)
    count = int(paths.flatten(after).get(path) or 0)
    others = {
        field: pair
        for field, pair in fields.differences(character.sheet, after).items()
        if field.casefold() != path.casefold()
    }
    return Message(within_a_message([_has(character, item, count), *difference_lines(others)]))


def after_giving(giver: Character, item: str, played: Sequence[Played]) -> Message:
    """Say how many of a thing are left, at hand or packed."""
    owned = goods.carried(giver.system, giver.tables, _sheet_after(giver, played))
    return Message(_has(giver, item, owned.goods.get(item, 0)))


def advanced(character: Character, played: Sequence[Played], caller: Caller) -> Message:
    xp = _sheet_after(character, played).xp
    left = f" **{plain(character.name)}** has {xp:,} experience left." if xp < character.sheet.xp else ""
    message = receipt(played, caller) or Message(f"The result is in the channel.{left}")
    message.controls += [
        Button("Advance again", "advance", (character.id,)),
        Button("Sheet", "sheet", (character.id, 0)),
    ]
    return message


def given(giver: Character, taker: Character, item: str, count: int) -> Message:
    return Message(f"**{plain(giver.name)}** gives **{plain(taker.name)}** {_goods(item, count)}.")


def difference_lines(differences: Mapping[str, tuple[str, str]]) -> list[str]:
    """List the fields that differ: "coins: 10 → 4"."""
    # A wound that comes or goes takes its other fields along, at their defaults.
    telling = {f: pair for f, pair in differences.items() if f.count(".") < 2 or set(pair) - _NOTHING}
    return [
        f"{brief(field)}: {brief(old) or 'nothing'} → **{brief(new) or 'nothing'}**"
        for field, (old, new) in (telling or differences).items()
    ]


def in_full(differences: Mapping[str, tuple[str, str]]) -> str:
    """List the fields that differ, with nothing cut short, for a file."""
    return "".join(f"{field}\n- {old}\n+ {new}\n\n" for field, (old, new) in differences.items())


def _sheet_after(character: Character, played: Sequence[Played]) -> Sheet:
    return next(filter(None, (character.fighter_in(encounter) for encounter, _ in played))).sheet


def _has(character: Character, item: str, count: int) -> str:
    has = f"now has {_goods(item, count)}" if count else f"has no {plain(item)} left"
    return f"**{plain(character.name)}** {has}."


def _goods(item: str, count: int) -> str:
    return f"{plain(item)} × {count:,}"
