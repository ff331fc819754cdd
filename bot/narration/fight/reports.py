"""The wounds and the log of a fight, its chronicle, and its odds."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

import discord

from bot.model.encounter import Caller, Encounter, LogEntry
from bot.narration.fight import board, closing
from bot.narration.message import SLATE, Attachment, Button, Message, nearest_page, page_buttons
from bot.narration.story import Chapter, Story
from bot.narration.text import DESCRIPTION_LIMIT, counted, pages, plain
from rules.fight.engine import seal_of
from rules.fight.events import Declared, Event, Kept, OrderSet, Undone
from rules.fight.simulation import Tally
from rules.fight.staging.threat.lineups import Lineup
from rules.names import listed, slug

STEPS_PER_PAGE = 12
_LIKELIEST_TO_FALL = 8
_REROLLED = "↩️ The GM went back to this point, and **the dice were rolled anew.**"


def wounds(encounter: Encounter, reader: Caller, page: int = 0) -> Message:
    texts = pages(closing.wound_lines(encounter, reader) or ["Nobody has joined yet."], DESCRIPTION_LIMIT)
    page = nearest_page(page, len(texts))
    embed = discord.Embed(title="Wounds", description=texts[page], colour=SLATE)
    message = Message(embeds=[embed], controls=[*page_buttons(page, len(texts), "status", "wounds")])
    return closing.with_wounds_drawn(message, encounter, reader)


def log(
    encounter: Encounter, reader: Caller, entries: list[LogEntry[Event]], last: int, part: int = 0
) -> Message:
    """Show the newest of `entries` that fit, or a `part` of one long step. The last is revision `last`."""
    while True:
        standing, before = _what_stands(entries, last)
        texts = pages(_told(encounter, reader, standing, "###"), DESCRIPTION_LIMIT)
        if len(texts) == 1 or len(standing) <= 1:
            break
        entries = entries[1:]
    part = nearest_page(part, len(texts))
    text = texts[part] or ("Nothing to tell here. Press Earlier." if before else "Nothing yet.")
    embed = discord.Embed(title=f"{board.title(encounter, 0)} · Log", description=text, colour=SLATE)
    earlier = [Button("Earlier", "status", ("log", before))] if before else []
    latest = [Button("Latest", "status", ("log", 0))] if last < encounter.revision else []
    parts = page_buttons(part, len(texts), "status", "log", last)
    return Message(embeds=[embed], controls=[*earlier, *parts, *latest])


def chronicle(encounter: Encounter, reader: Caller, entries: list[LogEntry[Event]]) -> Message:
    """Return the whole story, as far as the reader may know it, as a Markdown file."""
    standing, _ = _what_stands(entries, len(entries))
    lines = [f"# {plain(encounter.setup.title)}", *_told(encounter, reader, standing, "\n##")]
    if outcome := encounter.fight.outcome:
        heading, summary = closing.verdict(encounter, outcome, reader)
        lines += [f"\n## {heading}", *summary]
    lines.append(f"\nDice seal: `{seal_of(encounter.fight.terms.seed)}`")
    # Two spaces end a line in Markdown proper, as a bare line break does on Discord.
    text = "".join(f"{line}  \n" for line in lines)
    name = f"{slug(encounter.setup.title)[:40] or 'fight'}-chronicle.md"
    return Message("The story of the fight, in Markdown.", attachments=[Attachment(name, text.encode())])


def filled(encounter: Encounter, lineup: Lineup) -> Message:
    return Message(
        f"{threat_added(encounter, lineup)}\n"
        "-# `/encounter odds` simulates this very fight, and `/encounter undo` takes them back."
    )


def threat_added(encounter: Encounter, lineup: Lineup) -> str:
    """Tell the GM whom a threat has added, and how the party stands."""
    templates = encounter.tables.templates
    cast = listed(f"{templates[key].sheet.name} × {number}" for key, number in Counter(lineup.foes).items())
    wins = round(10 * lineup.chance)
    often = {0: "hardly ever wins", 10: "nearly always wins"}.get(wins, f"wins about {wins} in 10")
    return f"Added {plain(cast)}. The fight is **{lineup.level}**: on open ground, the party {often}."


def odds(encounter: Encounter, tally: Tally) -> Message:
    lines = []
    winners: list[str | None] = list(encounter.fight.sides)
    if tally.wins[None]:
        winners.append(None)
    for side in winners:
        low, high = tally.interval(side)
        # A scenario's sides are named for where they stand, which tells a player nothing.
        members = listed(fighter.name for fighter in encounter.fight.present() if fighter.side == side)
        name = members if encounter.setup.billing else side
        outcome = f"Victory for **{plain(name)}**" if name else "A draw"
        lines.append(f"{outcome}: **{tally.wins[side] / tally.fights:.0%}** ({low:.0%} to {high:.0%})")
    short, usual, long = map(tally.length, (0.1, 0.5, 0.9))
    lines.append(f"Likely to end in round **{usual}** (8 times in 10, between {short} and {long})")
    embed = discord.Embed(
        title=f"{board.title(encounter, 0)} · Odds", description=pages(lines, 3000)[0], colour=SLATE
    )
    risk = sorted(encounter.fight.standing(), key=lambda fighter: -tally.fallen[fighter.id])
    ours, theirs = [f for f in risk if not f.npc], [f for f in risk if f.npc]
    for name, fighters in (("Likely to fall", ours), ("Foes likely to fall", theirs)):
        if chances := [f"{plain(f.name)} {tally.fallen[f.id] / tally.fights:.0%}" for f in fighters]:
            embed.add_field(name=name, value=" · ".join(chances[:_LIKELIEST_TO_FALL]), inline=False)
    embed.set_footer(
        text=f"{counted(tally.fights, 'fight')} from here, with the bot running everyone. 95% intervals."
    )
    return Message(embeds=[embed])


def story_in(encounter: Encounter, reader: Caller, entries: list[LogEntry[Event]], last: int) -> list[str]:
    """Tell the `entries` that no undo took back, under a heading for each round. They end with `last`."""
    standing, _ = _what_stands(entries, last)
    return _told(encounter, reader, standing, "###")


def _what_stands(entries: list[LogEntry[Event]], last: int) -> tuple[list[LogEntry[Event]], int]:
    """Return the entries that no undo took back, and the newest revision before them all that stands.

    `entries` end with revision `last`.
    """
    standing, revision = [], last
    while last - revision < len(entries):
        standing.append(entry := entries[revision - last - 1])
        revision = entry.undo.to if entry.undo else revision - 1
    return standing[::-1], revision


def _told(encounter: Encounter, reader: Caller, entries: Iterable[LogEntry[Event]], mark: str) -> list[str]:
    """Tell what happened, under a heading for each round, without the receipts."""
    encounter = encounter.known_to(reader)
    chapters = []
    for entry in entries:
        if entry.undo and entry.undo.reroll:
            chapters.append(Chapter(entry.round, lines=[_REROLLED]))
        happenings = (e for e in entry.events if not isinstance(e, Declared | Kept | OrderSet | Undone))
        chapters += [c for c in Story.of(encounter, reader, entry.round, happenings).chapters if c.lines]
    lines = []
    for round, parts in groupby(chapters, key=lambda chapter: chapter.round):
        lines += [
            f"{mark} {f'Round {round}' if round else 'Before the fight'}",
            *(n for part in parts for n in part.lines),
        ]
    return lines
