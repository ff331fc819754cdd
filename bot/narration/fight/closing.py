"""The end of a fight: who won, at what cost, and what it was worth."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.model.encounter import PUBLIC_READER, Caller, Encounter
from bot.narration.fight.board import fate_of
from bot.narration.message import LAUREL, SLATE, Button, Message
from bot.narration.story import rounds_played
from bot.narration.text import clip, counted, pages, plain, sentence
from bot.narration.voice import voice_of
from rules.fight.ending import aftermath, spoils
from rules.fight.state import Fighter, Outcome
from rules.fight.targets import PARTY
from rules.names import listed, spoken

_PAGE = 3500
_FEW = 3
_NO_WINNER = {
    "all-out": ("A draw", "Nobody is left standing."),
    "round-cap": ("A draw", "Neither side could finish it."),
    "called-off": ("The fight is over", "It was called off."),
}


def wound_lines(encounter: Encounter, reader: Caller) -> list[str]:
    """List everyone's wounds. The lines stay the same for as long as the wounds do."""
    encounter = encounter.known_to(reader)
    voice, scene = voice_of(encounter.system), encounter.scene()
    shown = [(f, encounter.shows_numbers(f, reader)) for f in encounter.seen_by(reader)]
    return [f"**{plain(f.name)}**: {voice.wounds(scene, f, exact=exact)}" for f, exact in shown]


def with_wounds_drawn(message: Message, encounter: Encounter, reader: Caller) -> Message:
    encounter = encounter.known_to(reader)
    shown = [(fighter, encounter.shows_numbers(fighter, reader)) for fighter in encounter.seen_by(reader)]
    message.picture = voice_of(encounter.system).picture(encounter.scene(), shown) if shown else None
    return message


def verdict(encounter: Encounter, outcome: Outcome, reader: Caller) -> tuple[str, list[str]]:
    """Return a heading that names the winner, and the lines that sum the fight up."""
    encounter = encounter.known_to(reader)
    fighters, played = encounter.seen_by(reader), rounds_played(encounter.fight)
    rounds = counted(played, "round")
    if outcome.winner is None:
        heading, cause = _NO_WINNER[outcome.reason]
        summary = f"{cause} It lasted {rounds}." if played else cause
    else:
        winners = [plain(fighter.name) for fighter in fighters if fighter.side == outcome.winner]
        named = listed(winners) if 0 < len(winners) <= _FEW else plain(outcome.winner)
        heading = f"🏆 {named} wins" if len(winners) == 1 else f"🏆 Victory for {named}"
        if encounter.setup.adventure:
            heading = "🏆 The party wins" if outcome.winner == PARTY else "🏳️ The foes hold the field"
        summary = f"It took {rounds}." if played else "It was over before a round was played."
    lines, untouched = [summary], []
    for fighter, line in zip(fighters, wound_lines(encounter, reader), strict=True):
        if fighter.is_out:
            lines.append(f"{line} · {fate_of(fighter, encounter)}")
        elif len(fighters) > _FEW and line.lower().endswith(": unhurt"):
            untouched.append(plain(fighter.name))
        else:
            lines.append(line)
    if untouched:
        lines.append(f"Unhurt: {', '.join(untouched)}")
    return heading, [*lines, *_what_lasts(fighters)]


def _what_lasts(fighters: Sequence[Fighter]) -> list[str]:
    lines = [
        f"🩹 **{plain(f.name)}** is marked for good. {plain(f'{sentence(spoken(at))}: {f.sheet.marks[at]}')}."
        for f in fighters
        for at in f.marked
        if at in f.sheet.marks
    ]
    if earnings := [f"{plain(f.name)} **+{f.earned:,}**" for f in fighters if f.earned]:
        lines.append(f"⭐ Experience: {' · '.join(earnings)}")
    return lines


def closing(encounter: Encounter, outcome: Outcome) -> Message:
    encounter = encounter.known_to(PUBLIC_READER)
    heading, lines = verdict(encounter, outcome, PUBLIC_READER)
    first, *rest = pages(lines, _PAGE)
    description = f"{first}\n…and more in the Chronicle" if rest else first
    embed = discord.Embed(
        title=clip(heading, 256), description=description, colour=LAUREL if outcome.winner else SLATE
    )
    message = Message(embeds=[embed], controls=[*next_steps(encounter), *_looking_back(encounter)])
    return with_wounds_drawn(message, encounter, PUBLIC_READER)


def next_steps(encounter: Encounter) -> list[Button]:
    """Return the buttons for what follows a fight, the likeliest first."""
    if encounter.setup.billing:
        return [Button("Rematch", "rematch", (encounter.id,), ButtonStyle.success)]
    if encounter.setup.adventure:
        return []  # The next scene follows.
    buttons, fight = [], encounter.fight
    if spoils.beaten(fight):
        buttons.append(Button("Loot", "loot", (encounter.id,), ButtonStyle.success))
    if spoils.captives(encounter.system, fight):
        buttons.append(Button("Prisoners", "prisoners-open", (encounter.id,), ButtonStyle.primary))
    if any(fighter.earned for fighter in fight.present()):
        buttons.append(Button("Advance", "advance"))
    if experience(encounter):
        buttons.append(Button("Experience", "experience", (encounter.id,), ButtonStyle.primary))
    return buttons


def _looking_back(encounter: Encounter) -> list[Button]:
    return [Button("Chronicle", "chronicle", (encounter.id,)), Button("Record", "record", (encounter.id,))]


def experience(encounter: Encounter) -> str:
    """Propose to the GM an award for the foes that were beaten, if the fight did not give it itself."""
    party, beaten, total, share = aftermath.victory(encounter.system, encounter.tables, encounter.fight)
    if not (total and party) or aftermath.gives_experience(encounter.tables, encounter.fight):
        return ""
    foes = plain(listed(foe.name for foe in beaten))
    each = " to each" if share == total and party[1:] else f", which is {share} each"
    proposal = f"Beating {foes} is worth **{total}** experience{each}."
    who = plain(", ".join(fighter.name for fighter in party if fighter.character is not None))
    return clip(f"{proposal} To give it: /gm award who:{who} xp:{share}" if who else proposal, 1000)
