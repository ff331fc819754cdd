"""The journal: the story so far, in pages, and the controls that change it."""

from collections.abc import Iterable
from typing import NamedTuple

import discord
from discord import ButtonStyle

from bot.model.journal import LONGEST_NOTE, Advanced, Died, Fought, JournalEntry, Looted
from bot.narration.message import BRONZE, Blank, Button, Form, Menu, Message, nearest_page
from bot.narration.party.ledger import coins, thing
from bot.narration.text import CONTENT_LIMIT, DESCRIPTION_LIMIT, clip, counted, length, plain
from bot.store.shelves import Line
from rules.fight.targets import plural
from rules.names import listed

_MOST_TO_A_PAGE = 15
_ICONS: dict[type, str] = {Fought: "⚔️", Died: "🪦", Looted: "💰", Advanced: "⭐"}
_VERBS = {"won": "beat", "lost": "fell to", "fled": "fled from", "undecided": "fought"}
_EMPTY = (
    "Nothing yet. Add a note with `/journal note:`. Fights, deaths, loot and advances go in by themselves."
)


class Page(NamedTuple):
    """Page 0 has the newest entries. Within a page, the `lines` run from the oldest."""

    lines: list[Line[JournalEntry]]
    number: int
    out_of: int


def page_of(lines: Iterable[Line[JournalEntry]], number: int) -> Page:
    """Return a page of `lines`, which come newest first, or the nearest page that there is."""
    filled: list[list[Line[JournalEntry]]] = [[]]
    room = DESCRIPTION_LIMIT
    for line in lines:
        size = length(_shown(line)) + 1
        if size > room or len(filled[-1]) == _MOST_TO_A_PAGE:
            filled.append([])
            room = DESCRIPTION_LIMIT
        filled[-1].append(line)
        room -= size
    number = nearest_page(number, len(filled))
    return Page(filled[number][::-1], number, len(filled))


def story(page: Page, *, changeable: bool, news: str = "") -> Message:
    controls: list[Button | Menu] = []
    if page.number + 1 < page.out_of:
        controls.append(Button("Earlier", "journal", (page.number + 1,)))
    if page.number:
        controls.append(Button("Later", "journal", (page.number - 1,)))
    controls.append(Button("Add a note", "journal-add"))
    if changeable:
        controls += [
            Button(verb.title(), "journal-which", (verb, page.number)) for verb in ("edit", "delete")
        ]
    return Message(news, [_embed(page)], controls)


def which(page: Page, verb: str, choices: dict[str, JournalEntry]) -> Message:
    """Ask which of a page's entries to edit or delete. The `choices` are by key."""
    options = [
        discord.SelectOption(label=clip(" ".join(f"{_lock(entry)}{words(entry)}".split()), 100), value=key)
        for key, entry in choices.items()
    ]
    menu = Menu(f"journal-{verb}", (page.number,), options, f"Which entry to {verb}?")
    return Message(embeds=[_embed(page)], controls=[menu, Button("Back", "journal", (page.number,))])


def deletion(line: Line[JournalEntry], page: int, key: str) -> Message:
    embed = discord.Embed(title="Delete this entry?", description=_shown(line), colour=BRONZE)
    delete = Button("Delete", "journal-deleted", (page, key), ButtonStyle.danger)
    return Message(embeds=[embed], controls=[Button("Keep it", "journal", (page,)), delete])


def new_note() -> Form:
    return Form("Add a note", "journal-added", (), [Blank("For all to read", long=True, most=LONGEST_NOTE)])


def editing(entry: JournalEntry, page: int, key: str) -> Form:
    label = "For GMs alone" if entry.secret else "For all to read"
    blank = Blank(label, clip(words(entry), LONGEST_NOTE), long=True, most=LONGEST_NOTE)
    return Form("Edit the entry", "journal-edited", (page, key), [blank])


def noted(note: JournalEntry, author_id: int) -> Message:
    heading = "🔒 Noted, for GMs alone:" if note.secret else f"📖 <@{author_id}> writes in the journal:"
    text = clip(f"{heading}\n>>> {plain(note.text)}", CONTENT_LIMIT)
    return Message(text, controls=[Button("Journal", "journal-open")])


def words(entry: JournalEntry) -> str:
    """Return an entry in plain text."""
    match entry.milestone:
        case Fought() as fight:
            return _fight(fight)
        case Died(name):
            return f"{name} died."
        case Looted(bundle):
            money = [coins(bundle.coins)] if bundle.coins else []
            return f"The party took {listed([*money, *(thing(*each) for each in bundle.goods.items())])}."
        case Advanced(name, gain):
            return f"{name} advanced: {gain}."
    return entry.text


def _fight(fight: Fought) -> str:
    kinds = (f"the {kind.lower()}" if n == 1 else f"{n} {plural(kind)}" for kind, n in fight.foes.items())
    foes = listed([*fight.named, *kinds])
    told = f"{listed(fight.party)} {_VERBS[fight.result]} {foes or 'their foes'}"
    if fight.rounds:
        told += f" {'for' if fight.result == 'undecided' else 'after'} {counted(fight.rounds, 'round')}"
    return f"{told}, and neither side won." if fight.result == "undecided" else f"{told}."


def _embed(page: Page) -> discord.Embed:
    text = "\n".join(map(_shown, page.lines))
    embed = discord.Embed(title="The story so far", description=text or _EMPTY, colour=BRONZE)
    if page.out_of > 1:
        embed.set_footer(text=f"Page {page.out_of - page.number} of {page.out_of}")
    return embed


def _shown(line: Line[JournalEntry]) -> str:
    entry = line.body
    author = f"**{plain(entry.signed)}**" if entry.signed else f"<@{line.user_id}>"
    mark = f"{author}:" if line.user_id else _ICONS.get(type(entry.milestone), "📜")
    return clip(f"<t:{line.at}:d> {_lock(entry)}{mark} {plain(words(entry))}", DESCRIPTION_LIMIT - 1)


def _lock(entry: JournalEntry) -> str:
    return "🔒 " if entry.secret else ""
