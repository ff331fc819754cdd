"""The pages of `/rules`: one entry, one section, or the contents."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

import discord

from bot.narration import rows
from bot.narration.message import BRONZE, Button, Menu, Message, page_buttons
from bot.narration.text import FIELD_LIMIT, clip, feet, number, plain
from bot.narration.voices import voice_of
from bot.reference import RULES, Entry, Library
from rules import solo
from rules.ground import distance
from rules.names import fold, listed, spoken
from rules.rolls import Dice
from rules.scene import Scene
from rules.tables import Row, Scenario, Tables, Template
from rules.topics import Topic

_PER_PAGE = 15
_MOST_OPTIONS = 25
_SUMMARY, _DESCRIPTION, _SHEET = 110, 2500, 3000
_NUMBER = re.compile(r"\{([a-z0-9-]+)\}")
_CONTENTS = Button("Contents", "rules")
_HOUSE = "house values, not the publisher's"


def label(entry: Entry) -> str:
    """Name an entry among those of all games: "Orc · OSR foes"."""
    where = f"{entry.book.name} {spoken(entry.section) if entry.content else 'list'}"
    return f"{clip(entry.name, 60)} · {where}"


def contents(library: Library) -> Message:
    """List the sections of each book, with a menu for each."""
    embed = discord.Embed(
        title="The rules",
        description="Choose from a list, or search: `/rules dodge`, `/rules long sword`, `/rules orc`.",
        colour=BRONZE,
    )
    books: dict[str, list[Entry]] = {}
    for section in library.sections():
        book = section.book
        books.setdefault(book.system.name if book.system else "Dice, and how fights run", []).append(section)
    controls: list[Button | Menu] = []
    for name, sections in books.items():
        choices = sections if len(sections) > 1 else sections[0].rows
        largest = sorted(choices, key=lambda entry: (entry.section != RULES, -len(entry.rows)))
        embed.add_field(name=name, value=listed(entry.name for entry in largest), inline=False)
        controls.append(_menu(f"-{sections[0].book.id}", name, choices, placed=False))
    return Message(embeds=[embed], controls=controls)


def page_of(entry: Entry, others: Sequence[Entry] = (), page: int = 0) -> Message:
    """Show an entry, and offer the `others` that the reader may have meant."""
    message = _article(entry) if entry.content else _section(entry, page)
    embed = message.embeds[0]
    embed.set_author(
        name=f"{entry.book.name} · {spoken(entry.section)}" if entry.content else entry.book.name
    )
    namesakes = [
        o.book.name for o in others if o.book.id != entry.book.id and fold(o.name) == fold(entry.name)
    ]
    if namesakes:
        embed.set_footer(text=f"Also in {listed(dict.fromkeys(namesakes))}: see the list below.")
    if others:
        first = sorted(others, key=lambda other: fold(other.name) != fold(entry.name))
        message.controls.insert(0, _menu("-also", "See also", first, placed=True))
    return message


def _menu(which: str, placeholder: str, entries: Sequence[Entry], *, placed: bool) -> Menu:
    options = [
        discord.SelectOption(label=label(entry) if placed else clip(entry.name, 100), value=entry.address)
        for entry in entries[:_MOST_OPTIONS]
    ]
    return Menu("rules-pick", (which,), options, placeholder)


def _embed(entry: Entry, lines: Iterable[str]) -> discord.Embed:
    text = clip("\n".join(filter(None, lines)), _DESCRIPTION if entry.content else _SHEET)
    return discord.Embed(title=clip(plain(entry.name), 200), description=text, colour=BRONZE)


def _section(section: Entry, page: int) -> Message:
    pages = -(-len(section.rows) // _PER_PAGE)
    page = min(page, pages - 1)
    shown = section.rows[page * _PER_PAGE : (page + 1) * _PER_PAGE]
    marks = [_mark(entry) for entry in shown]
    lines = [
        f"**{plain(clip(entry.name, 40))}**{mark} {plain(clip(_summary(entry), _SUMMARY))}"
        for entry, mark in zip(shown, marks, strict=True)
    ]
    legend = [f"† has {_HOUSE}."] * ("†" in marks) + ["‡ is this campaign's own."] * ("‡" in marks)
    legend += [f"Page {page + 1} of {pages}."] * (pages > 1)
    turning = page_buttons(page, pages, "rules", section.address)
    return Message(
        embeds=[_embed(section, [*lines, f"-# {' '.join(legend)}" if legend else ""])],
        controls=[_menu("-row", "Open one", shown, placed=False), *turning, _CONTENTS],
    )


def _mark(entry: Entry) -> str:
    if isinstance(entry.content, Row) and entry.content.homebrew:
        return "‡"
    return "†" if entry.content and entry.content.house else ""


def _summary(entry: Entry) -> str:
    row = entry.content
    if not isinstance(row, Row):
        return ""
    if isinstance(row, Scenario | Template):
        return row.about
    facts = list(rows.facts(entry.book.id, entry.section, row))
    figures = [f"{fact.label.lower()} {fact.value}".strip() for fact in facts if fact.label]
    prose = [fact.value for fact in facts if not fact.label]
    return " · ".join([*figures, *prose] if len(figures) < 3 else [*prose, *figures])


def _article(entry: Entry) -> Message:
    content, tables = entry.content, entry.book.tables
    if isinstance(content, Topic):
        embed = _embed(entry, _topic(content, tables))
    else:
        assert content
        assert tables
        lines = _scenario(entry, content, tables) if isinstance(content, Scenario) else _row(entry, content)
        embed = _embed(entry, [*lines, _provenance(content)])
        if isinstance(content, Template):
            _add_sheet(embed, entry, content)
    section = Button(f"All {spoken(entry.section)}", "rules", (f"{entry.book.id}/{entry.section}/", 0))
    share = Button("Show everyone", "rules-share", (entry.address,))
    return Message(embeds=[embed], controls=[section, _CONTENTS, share])


def _topic(topic: Topic, tables: Tables[Any] | None) -> list[str]:
    numbers = tables.numbers if tables else {}
    used = {key: numbers[key] for key in _NUMBER.findall(topic.text) if key in numbers}
    text = _NUMBER.sub(
        lambda found: number(used[found[1]].value) if found[1] in used else found[0], topic.text
    )
    figures = {f"{spoken(key)} ({number(row.value)})": row for key, row in used.items()}
    house = ", ".join(figure for figure, row in figures.items() if row.house and not row.homebrew)
    own = ", ".join(figure for figure, row in figures.items() if row.homebrew)
    return [
        text.strip(),
        "-# A house rule, not the publisher's." if topic.house else house and f"-# House values: {house}.",
        own and f"-# This campaign's own: {own}.",
    ]


def _row(entry: Entry, row: Row) -> list[str]:
    prose, figures = [], []
    for fact in rows.facts(entry.book.id, entry.section, row):
        text = f"{plain(fact.value)}{' *(house)*' * fact.house}".strip()
        if fact.label:
            figures.append(f"**{fact.label}{':' * bool(fact.value)}** {text}".strip())
        else:
            prose.append(text)
    return [*prose, *figures] or [f"One of the {spoken(entry.section)} of {entry.book.name}."]


def _scenario(entry: Entry, scenario: Scenario, tables: Tables[Any]) -> list[str]:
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


def _provenance(row: Row) -> str:
    if row.homebrew:
        return "-# This campaign's own: it was changed or added here."
    if "all" in row.house:
        return f"-# These are all {_HOUSE}."
    if row.house and isinstance(row, Template | Scenario):
        return f"-# Some are {_HOUSE}: {', '.join(spoken(column) for column in row.house)}."
    return "-# A house value is Lanista's own, not the publisher's." if row.house else ""


def _add_sheet(embed: discord.Embed, entry: Entry, template: Template[Any]) -> None:
    system, tables, dice = entry.book.system, entry.book.tables, Dice(Random(0))
    assert system
    assert tables
    fight = solo.alone(system, tables, template.sheet, dice)
    (fighter,) = fight.fighters.values()
    sections = [(t, text) for t, text in voice_of(system).sheet(Scene(fight, tables, dice), fighter) if text]
    room = _SHEET
    for title, text in sections:
        value = clip(text, max(1, min(FIELD_LIMIT, room)))
        embed.add_field(name=title, value=value, inline=False)
        room -= len(title) + len(value)
