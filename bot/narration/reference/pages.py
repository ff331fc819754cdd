"""The pages of `/rules`: the contents, one section, or one entry."""

from collections.abc import Sequence

import discord

from bot.narration.message import BRONZE, Button, Menu, Message, nearest_page, page_buttons
from bot.narration.reference import articles
from bot.narration.reference.library import RULES, Library, ReferenceEntry
from bot.narration.text import clip, plain
from rules.names import fold, listed, spoken
from rules.tables import Row

_PER_PAGE = 15
_MOST_OPTIONS = 25
_LONGEST_NAME, _LONGEST_SUMMARY = 40, 80
_LEGEND = {"†": "has house values.", "‡": "is this campaign's own."}
_CONTENTS = Button("Contents", "rules")


def label(entry: ReferenceEntry) -> str:
    """Name an entry among those of all games: "Orc · OSR foes"."""
    where = f"{entry.book.name} {spoken(entry.section) if entry.content else 'list'}"
    return f"{clip(entry.name, 60)} · {where}"


def contents(library: Library) -> Message:
    """Give each book a menu of its sections, or of its topics if it has nothing else."""
    books: dict[str, list[ReferenceEntry]] = {}
    for section in library.sections():
        system = section.book.system
        books.setdefault(system.name if system else "Dice, and how fights run", []).append(section)
    menus = []
    for name, sections in books.items():
        book, entries = sections[0].book.id, _in_order(sections) if len(sections) > 1 else sections[0].rows
        menus.append(_menu(book, name, entries))
        if rest := entries[_MOST_OPTIONS:]:
            menus.append(_menu(f"{book}-more", f"{name}, continued", rest))
    text = (
        "Every rule, weapon, armour, spell and foe, with the figures that play uses.\n"
        "Browse below, or search: `/rules dodge`, `/rules long sword`, `/rules orc`."
    )
    return Message(
        embeds=[discord.Embed(title="The rules", description=text, colour=BRONZE)], controls=[*menus]
    )


def page_of(entry: ReferenceEntry, others: Sequence[ReferenceEntry] = (), page: int = 0) -> Message:
    """Show an entry, and offer the `others` that the reader may have meant, its namesakes first."""
    embed, controls = _article(entry) if entry.content else _section(entry, page)
    embed.title, embed.colour = clip(plain(entry.name), 200), discord.Colour(BRONZE)
    embed.set_author(
        name=f"{entry.book.name} · {spoken(entry.section)}" if entry.content else entry.book.name
    )
    if others:
        namesakes = [other for other in others if fold(other.name) == fold(entry.name)]
        games = dict.fromkeys(other.book.name for other in namesakes if other.book.id != entry.book.id)
        offered = list(dict.fromkeys([*namesakes, *others]))[:_MOST_OPTIONS]
        options = [discord.SelectOption(label=label(other), value=other.address) for other in offered]
        heading = f"Also in {listed(games)}" if games else f"See also: {listed(o.name for o in offered[:3])}"
        controls.insert(1 if entry.rows else 0, Menu("rules-pick", ("also",), options, clip(heading, 100)))
    return Message(embeds=[embed], controls=controls)


def _in_order(sections: list[ReferenceEntry]) -> list[ReferenceEntry]:
    return sorted(sections, key=lambda section: (section.section != RULES, section.name))


def _menu(which: str, placeholder: str, entries: Sequence[ReferenceEntry]) -> Menu:
    shown = entries[:_MOST_OPTIONS]
    options = [discord.SelectOption(label=clip(entry.name, 100), value=entry.address) for entry in shown]
    return Menu("rules-pick", (which,), options, placeholder)


def _article(entry: ReferenceEntry) -> tuple[discord.Embed, list[Button | Menu]]:
    section = Button(f"All {spoken(entry.section)}", "rules", (f"{entry.book.id}/{entry.section}/", 0))
    return articles.article(entry), [section, _CONTENTS, Button("Share", "rules-share", (entry.address,))]


def _section(section: ReferenceEntry, page: int) -> tuple[discord.Embed, list[Button | Menu]]:
    pages = -(-len(section.rows) // _PER_PAGE)
    page = nearest_page(page, pages)
    shown = section.rows[page * _PER_PAGE : (page + 1) * _PER_PAGE]
    marks = [_mark(entry) for entry in shown]
    lines = [
        f"**{plain(clip(e.name, _LONGEST_NAME))}**{mark} {plain(clip(articles.summary(e), _LONGEST_SUMMARY))}"
        for e, mark in zip(shown, marks, strict=True)
    ]
    notes = [f"{mark} {meaning}" for mark, meaning in _LEGEND.items() if mark in marks]
    embed = discord.Embed(description="\n".join(lines))
    if pages > 1:
        notes.append(f"Page {page + 1} of {pages}.")
    embed.set_footer(text=" ".join(notes) or None)
    turning = page_buttons(page, pages, "rules", section.address)
    return embed, [_menu("row", "Open one", shown), *turning, _CONTENTS]


def _mark(entry: ReferenceEntry) -> str:
    if isinstance(entry.content, Row) and entry.content.homebrew:
        return "‡"
    return "†" if entry.content and entry.content.house else ""
