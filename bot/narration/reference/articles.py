"""What `/rules` says of one topic, row, scenario or creature, and whose its figures are."""

import re
from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any

import discord

from bot.narration.reference import rows
from bot.narration.reference.library import ReferenceEntry
from bot.narration.text import FIELD_LIMIT, clip, feet, number, plain
from bot.narration.voice import voice_of
from rules.dice.game_dice import Dice
from rules.fight.scene import Scene
from rules.fight.staging import solo
from rules.fight.staging.threat import scales
from rules.fight.system import AnySystem
from rules.ground import distance
from rules.names import listed, spoken
from rules.tables import Number, Row, Scenario, Tables, Template
from rules.tables.topics import Topic

_DESCRIPTION, _SHEET = 2000, 3000
_NUMBER = re.compile(r"\{([a-z0-9-]+)\}")
_HOUSE = "not the publisher's"


def article(entry: ReferenceEntry) -> discord.Embed:
    content, system, tables = entry.content, entry.book.system, entry.book.tables
    if isinstance(content, Topic):
        return _topic(content, tables.numbers if tables else {})
    assert content
    assert system
    assert tables
    lines = _scenario(entry, content, tables) if isinstance(content, Scenario) else _row(entry, content)
    if entry.section == "foes":
        lines.append(_threat(system, tables, entry.key))
    embed = _embed(lines, _provenance(entry, content))
    if isinstance(content, Template):
        _add_sheet(embed, system, tables, content)
    return embed


def summary(entry: ReferenceEntry) -> str:
    """Say in plain text what tells an entry from its neighbours in a list."""
    row = entry.content
    if isinstance(row, Scenario | Template):
        return row.about
    return rows.brief(entry.book, entry.section, row) if isinstance(row, Row) else ""


def _embed(lines: Iterable[str], footer: str) -> discord.Embed:
    embed = discord.Embed(description=clip("\n".join(filter(None, lines)), _DESCRIPTION))
    return embed.set_footer(text=clip(footer, 500) or None)


def _topic(topic: Topic, numbers: dict[str, Number]) -> discord.Embed:
    used = {key: numbers[key] for key in _NUMBER.findall(topic.text) if key in numbers}
    text = _NUMBER.sub(
        lambda found: number(used[found[1]].value) if found[1] in used else found[0], topic.text
    )
    figures = {f"{spoken(key)} ({number(row.value)})": row for key, row in used.items()}
    house = ", ".join(figure for figure, row in figures.items() if row.house and not row.homebrew)
    own = ", ".join(figure for figure, row in figures.items() if row.homebrew)
    notes = [
        f"A house rule, {_HOUSE}." if topic.house else house and f"House values: {house}.",
        own and f"This campaign's own: {own}.",
    ]
    return _embed([text.strip()], " ".join(notes).strip())


def _row(entry: ReferenceEntry, row: Row) -> list[str]:
    prose, figures = [], []
    for fact in rows.facts(entry.book, entry.section, row):
        first, newline, rest = plain(fact.value).partition("\n")
        mark = fact.house and f" *({fact.house})*"
        text = f"{first}{mark}{newline}{rest}".strip(" ")
        if fact.label:
            figures.append(f"**{fact.label}{':' if fact.value else ''}** {text}".strip())
        else:
            prose.append(text)
    if prose or figures or isinstance(row, Template):
        return prose + figures
    return [f"One of the {spoken(entry.section)} of {entry.book.name}."]


def _threat(system: AnySystem, tables: Tables[Any], key: str) -> str:
    threat = scales.listed(system, tables).get(key)
    if threat is None:
        return "**Threat:** measured when `/encounter add` is given a `threat`"
    return f"**Threat:** {number(float(f'{threat:.2g}'))}, where a ready-made hero is about 1 *(house)*"


def _scenario(entry: ReferenceEntry, scenario: Scenario, tables: Tables[Any]) -> list[str]:
    sides: dict[str, Counter[str]] = {}
    for seat in scenario.seats:
        sides.setdefault(seat.side, Counter())[tables.templates[seat.like].sheet.name] += 1
    lines = [plain(scenario.about)]
    for side, cast in sides.items():
        names = listed(name if count == 1 else f"{name} × {count}" for name, count in cast.items())
        lines.append(f"**{plain(side)}:** {plain(names)}")
    first, *rest = scenario.seats
    gaps = [distance(first.at, seat.at) for seat in rest if first.at and seat.at and seat.side != first.side]
    radius = scenario.ground.radius
    ground = f"in an arena {feet(2 * radius)} across" if radius else "on open ground"
    return [
        *lines,
        f"They start {feet(min(gaps, default=scenario.distance))} apart, {ground}.",
        "" if scenario.homebrew else f"Play it with `/fight scenario:{entry.key}`.",
    ]


def _provenance(entry: ReferenceEntry, row: Row) -> str:
    if row.homebrew:
        return "This campaign's own: it was changed or added here."
    if "all" in row.house:
        return f"All house values, {_HOUSE}."
    if not isinstance(row, Scenario) and any(
        fact.house for fact in rows.facts(entry.book, entry.section, row)
    ):
        return f"House values are Lanista's, {_HOUSE}."
    columns = ", ".join("name" if column == "id" else spoken(column) for column in row.house)
    return columns and f"House values, {_HOUSE}: {columns}."


def _add_sheet(embed: discord.Embed, system: AnySystem, tables: Tables[Any], template: Template[Any]) -> None:
    dice, room = Dice(Random(0)), _SHEET
    fight = solo.alone(system, tables, template.sheet, dice)
    (fighter,) = fight.fighters.values()
    for title, text in voice_of(system).sheet(Scene(fight, tables, dice), fighter):
        if text and room > 0:
            value = clip(text, min(FIELD_LIMIT, room))
            embed.add_field(name=title, value=value, inline=False)
            room -= len(title) + len(value)
