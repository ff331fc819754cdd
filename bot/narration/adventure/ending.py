"""The end of an adventure: what the party did and won."""

import discord
from discord import ButtonStyle

from bot.model.adventure import Run
from bot.narration.adventure.tellers import gains_and_losses, latest_deeds
from bot.narration.message import BRONZE, CRIMSON, LAUREL, SLATE, Button, Menu, Message
from bot.narration.text import FIELD_LIMIT, clip, counted, plain
from rules.adventure.engine import ABANDONED
from rules.adventure.stage import Stage
from rules.names import listed

_ENDINGS = {
    "good": ("🏆", "A good ending", LAUREL),
    "mixed": ("⚖️", "A mixed ending", BRONZE),
    "bad": ("🕯️", "A bad ending", CRIMSON),
    ABANDONED: ("📕", "Left unfinished", SLATE),
}


def message(run: Run, stage: Stage, before: list[discord.Embed], text: str) -> Message:
    progress, adventure = run.progress, run.adventure
    sign, kind, colour = _ENDINGS[progress.ending]
    is_written = progress.ending != ABANDONED and stage.scene.ending
    title = plain((is_written and stage.scene.title) or adventure.name)
    unwritten = "The story stops here." if progress.ending == ABANDONED else "Nobody is left to tell of it."
    embed = discord.Embed(
        title=f"{sign} {title}", description=text if is_written else unwritten, colour=colour
    )
    if deeds := latest_deeds(progress.deeds, FIELD_LIMIT):
        embed.add_field(name="What you did", value=deeds, inline=False)
    if reckoning := _reckoning(run):
        embed.add_field(name="What came of it", value=clip("\n".join(reckoning), 500), inline=False)
    endings = sum(bool(scene.ending) for scene in adventure.scenes.values())
    others = f", one of {endings}" if is_written and endings > 1 else ""
    embed.set_footer(text=f"{adventure.name} · {kind}{others}")
    controls: list[Button | Menu] = [
        Button("Play again", "adventure-start", (run.state.key,), ButtonStyle.success),
        Button("Another adventure", "adventure-choose"),
    ]
    if run.campaign and stage.members():
        controls.append(Button("Advance", "advance"))
    return Message(embeds=[*before, embed], controls=controls)


def _reckoning(run: Run) -> list[str]:
    progress = run.progress
    gained, lost = gains_and_losses(progress.gains)
    fights = listed(f"{count} {result}" for result, count in progress.fights.items())
    lines = (
        gained and f"💰 Won: {gained}",
        lost and f"🎒 Spent: {lost}",
        progress.xp and f"⭐ {progress.xp:,} experience",
        progress.fights and f"⚔️ {counted(sum(progress.fights.values()), 'fight')}: {fights}",
        progress.dead and f"🪦 {plain(listed(progress.dead))}",
    )
    return [line for line in lines if isinstance(line, str) and line]
