"""The one message of a group check: who has rolled what, who is awaited, and how it came out."""

import discord
from discord import ButtonStyle
from msgspec.structs import replace

from bot.encounters.manager import Played
from bot.model.encounter import PUBLIC_READER
from bot.model.group_check import Asked, GroupCheck, Roller, Standing
from bot.narration.message import BRONZE, SLATE, Button, Message
from bot.narration.story import Story
from bot.narration.text import clip, percent, plain, sentence, within_a_message
from rules.fight.audience import Audience
from rules.fight.intents import Check

_MARKS = {True: "✅", False: "❌", None: "🎲"}
_LONGEST_SUMMARY = 4096
_LONGEST_OBSTACLE = 150


def note_result(asked: Asked, fighter_id: str, played: Played) -> None:
    """Write down how a roll went, as everyone may know it. Of one who is hidden, nothing is."""
    encounter, entry = played
    if encounter.fight.fighters[fighter_id].hidden:
        return
    events = [replace(event, audience=Audience.PUBLIC) for event in entry.events if event.who == fighter_id]
    asked.passed = encounter.system.check_passed(encounter.events_for(PUBLIC_READER, events))
    asked.told = "\n".join(Story.of(encounter, PUBLIC_READER, entry.round, events).lines)


def summary(standing: Standing, *, calling: bool = False) -> Message:
    """Show where the check stands. The players are notified only by the message that is `calling` for it."""
    call, rollers, _ = standing
    title = sentence(call.title) + (f" ({call.check.difficulty})" if call.check.difficulty else "")
    lines = [_line(standing, place) for place in range(len(call.asked))]
    embed = discord.Embed(
        title=clip(plain(title), 256),
        description=within_a_message(lines, _LONGEST_SUMMARY),
        colour=BRONZE if rollers else SLATE,
    ).set_footer(text=_tally(call, len(rollers)))
    if not rollers:
        return Message(embeds=[embed])
    players = list(dict.fromkeys(roller.player for roller in rollers.values() if roller.player))
    controls = [
        Button("Roll", "group-check", (call.id, "own"), ButtonStyle.primary),
        *(Button(clip(call.asked[place].name, 80), "group-check", (call.id, place)) for place in rollers),
        Button("GM: roll for the rest", "group-check", (call.id, "rest")),
    ]
    content = " ".join(["The GM calls for a check.", *(f"<@{player}>" for player in players)])
    return Message(content, [embed], [*controls], pings=players if calling else [])


def _line(standing: Standing, place: int) -> str:
    asked = standing.call.asked[place]
    name = f"**{plain(asked.name)}**"
    if asked.rolled:
        proxy = " *(rolled by the GM)*" if asked.by_proxy else ""
        first, *rest = asked.told.splitlines() or [f"{name} has rolled."]
        return "\n".join([f"{_MARKS[asked.passed]} {first}{proxy}", *rest])
    if place in standing.obstacles:
        return f"🚫 {name} cannot roll. {plain(clip(standing.obstacles[place], _LONGEST_OBSTACLE))}"
    return f"⏳ {name} has yet to roll{_odds(standing.rollers[place], standing.call.check)}."


def _odds(roller: Roller, check: Check) -> str:
    known, fighter, _ = roller
    if not known.shows_numbers(fighter, PUBLIC_READER):
        return ""
    odds = known.system.check_odds(known.scene(), fighter, check)
    return "" if odds is None else f": {percent(odds)} to pass"


def _tally(call: GroupCheck, awaited: int) -> str:
    verdicts = [asked.passed for asked in call.asked if asked.passed is not None]
    passes = f"{sum(verdicts)} of {len(verdicts)} passed · " if verdicts else ""
    return passes + (f"{awaited} to roll" if awaited else "Nobody is left to roll")
