"""How a fight stands: the line on each fighter, and who is awaited."""

import discord

from bot.encounter import Caller, Encounter
from bot.narration import answers
from bot.narration.message import SLATE, Message, page_buttons
from bot.narration.text import clip, feet, pages, plain
from bot.narration.voices import voice_of
from rules.ground import distance
from rules.names import listed, spoken
from rules.state import TURN, Fighter

_PAGE = 3500


def state_of(encounter: Encounter, fighter: Fighter, reader: Caller) -> str:
    """Return what has changed for a fighter since it was fresh, as far as the reader may know."""
    exact = encounter.shows_numbers(fighter, reader)
    notes = voice_of(encounter.system).status(encounter.scene(), fighter, exact=exact)
    if fighter.is_out:
        return " · ".join([*notes, f"**{spoken(fighter.gone or fighter.down)}**"])
    conditions = [name for name, condition in fighter.conditions.items() if exact or not condition.tag]
    return " · ".join([*notes, *(plain(spoken(name)) for name in conditions), *["hidden"] * fighter.hidden])


def awaited(encounter: Encounter, reader: Caller) -> list[Fighter]:
    """Return the people's fighters that are awaited, as far as the reader may know of them."""
    known = {fighter.id for fighter in encounter.seen_by(reader)}
    return [
        fighter for fighter in encounter.fight.awaited() if fighter.id in known and not fighter.is_bot_run
    ]


def waiting_for(encounter: Encounter, reader: Caller) -> str:
    """Say who is awaited, in plain text."""
    fight = encounter.fight
    if fight.outcome:
        return ""
    if not fight.round:
        return "Waiting for the GM to begin"
    names = [fighter.name for fighter in awaited(encounter, reader) if not fighter.stunt]
    return f"Waiting for {listed(names + ['the GM’s ruling'] * fight.is_held) or 'the GM'}"


def runner(fighter: Fighter) -> str:
    """Name, without notifying them, the player who is running a fighter."""
    return "" if fighter.is_bot_run or fighter.npc else f" <@{fighter.owner}>"


def questions(encounter: Encounter, reader: Caller) -> list[str]:
    """Return a line for each fighter that has stopped the round to be asked something."""
    kinds = ((fighter, encounter.fight.prompts[fighter.id].kind) for fighter in awaited(encounter, reader))
    wording = voice_of(encounter.system).questions
    return [f"❓ **{plain(fighter.name)}** {wording[kind]}" for fighter, kind in kinds if kind != TURN]


def title(encounter: Encounter, round: int) -> str:
    return clip(plain(encounter.setup.title), 200) + (f" · Round {round}" if round else "")


def board(encounter: Encounter, reader: Caller, page: int = 0) -> Message:
    """Show everyone that the reader may know of, side by side, with the reader's own buttons."""
    voice, scene = voice_of(encounter.system), encounter.scene()
    own = encounter.fighters_of(reader)
    fighters = encounter.seen_by(reader)
    is_gm, lines = encounter.is_gm(reader), []
    for side in dict.fromkeys(fighter.side for fighter in fighters):
        lines.append(f"### {plain(side)}")
        for fighter in (fighter for fighter in fighters if fighter.side == side):
            away = f" · {feet(distance(own[0].at, fighter.at))} away" if own and fighter is not own[0] else ""
            kit = voice.introduce(scene, fighter, exact=encounter.shows_numbers(fighter, reader))
            plan = f" · <@{fighter.owner}> runs it" if fighter.npc and fighter.owner and is_gm else ""
            state = state_of(encounter, fighter, reader) or "unhurt"
            lines.append(f"**{plain(fighter.name)}**{runner(fighter)}{away}{plan}\n{state}\n-# {kit}")
    texts = pages([*lines, *questions(encounter, reader)] or ["Nobody has joined yet."], _PAGE)
    page = min(page, len(texts) - 1)
    embed = discord.Embed(
        title=title(encounter, encounter.fight.round), description=texts[page], colour=SLATE
    )
    embed.set_footer(text=waiting_for(encounter, reader))
    turning = page_buttons(page, len(texts), "status", "board")
    return Message(
        embeds=[embed],
        controls=[*answers.buttons(encounter, own), *answers.gm_buttons(encounter) * is_gm, *turning],
    )
