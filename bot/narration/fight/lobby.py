"""The lobby: the one message of a fight that is being set up, which shows who is in it so far."""

import discord
from discord import ButtonStyle

from bot.model.encounter import PUBLIC_READER, Encounter, LogEntry
from bot.narration.fight import answers, board
from bot.narration.message import BRONZE, Button, Message
from bot.narration.story import Story
from bot.narration.text import clip, feet, pages, plain
from rules.fight.engine import seal_of
from rules.fight.events import (
    Event,
    FieldSet,
    Joined,
    Mounted,
    Opened,
    Revealed,
    Sighted,
    StoodIn,
    TakenOver,
    WentOut,
)
from rules.fight.state import LEFT, REMOVED, Fighter

_ROOM_FOR_THE_SIDES = 3000
_ROOM_FOR_A_SIDE = 1200


def lobby(encounter: Encounter) -> Message:
    """Show the ground and each side, as far as the players may know them, with Join and Begin."""
    encounter = encounter.known_to(PUBLIC_READER)
    terms = encounter.fight.terms
    where = "outdoors" if terms.ground.outdoors else "indoors"
    ground = plain(encounter.tables.map.name) if encounter.tables.map else f"{feet(terms.distance)} apart"
    lines = [
        f"{encounter.system.name}, {where}, {ground}.",
        "Players: press **Join**. GM: `/encounter add` the foes, then press **Begin**.",
    ]
    if encounter.setup.throwaway:
        lines.append("This one is played on copies, so nobody’s character comes to harm.")
    if sides := _sides(encounter):
        first, *rest = pages(sides, _ROOM_FOR_THE_SIDES)
        lines += ["", f"{first}\n…and more in /encounter status" if rest else first]
    embed = discord.Embed(title=f"⚔️ {board.title(encounter, 0)}", description="\n".join(lines), colour=BRONZE)
    embed.set_footer(text=f"{board.waiting_for(encounter, PUBLIC_READER)} · Dice seal {seal_of(terms.seed)}")
    join = Button("Join", "join", (encounter.id,), ButtonStyle.primary)
    return Message(embeds=[embed], controls=[join, *answers.gm_buttons(encounter)])


def is_opening(encounter: Encounter, entry: LogEntry[Event]) -> bool:
    """Return whether an entry opened a fight, and left it to be set up."""
    return not encounter.fight.round and any(isinstance(event, Opened) for event in entry.events)


def is_setting_up(encounter: Encounter, entry: LogEntry[Event]) -> bool:
    """Return whether the players learn something of an entry, and the lobby is enough to show it."""
    if encounter.fight.round or encounter.fight.outcome:
        return False
    shown = list(encounter.events_for(PUBLIC_READER, entry.events))
    return bool(shown) and all(_only_sets_up(encounter, event) for event in shown)


def handovers(encounter: Encounter, entry: LogEntry[Event]) -> list[str]:
    """Return a line for each fighter who changes hands, if the lobby shows all the rest of an entry."""
    if encounter.fight.round or encounter.fight.outcome or is_opening(encounter, entry):
        return []
    shown = encounter.events_for(PUBLIC_READER, entry.events)
    untold = [event for event in shown if not _only_sets_up(encounter, event)]
    if not all(isinstance(event, StoodIn | TakenOver) for event in untold):
        return []
    return Story.of(encounter, PUBLIC_READER, entry.round, untold).lines


def _only_sets_up(encounter: Encounter, event: Event) -> bool:
    if isinstance(event, FieldSet):
        # What a GM changes on a player's sheet is still told.
        return event.field in ("position", "side") or encounter.fight.fighters[event.who].npc
    if isinstance(event, WentOut):
        return event.reason in (LEFT, REMOVED)
    return isinstance(event, Opened | Joined | Mounted | Revealed | Sighted)


def _sides(encounter: Encounter) -> list[str]:
    sides: dict[str, list[str]] = {}
    for fighter in encounter.fight.present():
        sides.setdefault(fighter.side, []).append(_name(fighter))
    return [
        f"**{plain(side)}** · {clip(', '.join(names), _ROOM_FOR_A_SIDE)}" for side, names in sides.items()
    ]


def _name(fighter: Fighter) -> str:
    return plain(fighter.name) + (f" (<@{fighter.owner}>)" if fighter.owner and not fighter.npc else "")
