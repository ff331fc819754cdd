"""Gathering a party, and the ready-made characters for those who have none."""

import discord
from discord import ButtonStyle

from bot.model.adventure import Run
from bot.model.campaign import short_name
from bot.narration.message import BRONZE, Button, Menu, Message
from bot.narration.text import clip, plain
from bot.narration.voice import voice_of
from rules.adventure import casting
from rules.adventure.stage import Stage
from rules.adventure.state import MOST_HEROES
from rules.fight.staging import camp

_MOST_OPTIONS = 25


def message(run: Run, stage: Stage) -> Message:
    party = [f"**{plain(fighter.name)}** · <@{fighter.owner}>" for fighter in stage.members()]
    how = (
        "Wounds, loot and experience stay on your character’s sheet."
        if run.campaign
        else "This is played on copies of ready-made characters."
    )
    friends = " Friends can **Join**, now or later." if run.place.guild_id else ""
    lines = [plain(run.adventure.about), f"{how}{friends}"]
    given = (
        "With no character, you get a ready-made one" if run.campaign else "You get a ready-made character"
    )
    lines.append(f"*{given}. Or choose one below.*")
    embed = discord.Embed(
        title=f"📜 {plain(run.adventure.name)}", description="\n\n".join(filter(None, lines)), colour=BRONZE
    )
    embed.set_footer(text=f"{short_name(run.system)} · 1 to {MOST_HEROES} players · no GM needed")
    controls: list[Button | Menu] = [
        Button("Begin", "adventure-begin", (run.id,), ButtonStyle.success),
        Button("Join", "adventure-join", (run.id,), ButtonStyle.primary),
        Button("Another adventure", "adventure-choose"),
        _ready_made(run, stage),
    ]
    # A mention in an embed can show as a bare number, so the party is listed above it.
    return Message("\n".join(party), [embed], controls)


def offer(run: Run, stage: Stage) -> Message:
    """Offer a ready-made character to one who has none that can play."""
    key = casting.next_ready_made(stage)
    name = stage.tables.characters[key].sheet.name
    own = " It becomes yours. To make your own, use `/character create`, and then **Join**."
    first = Button(clip(f"Play the {name}", 80), "adventure-take", (run.id, key), ButtonStyle.success)
    return Message(
        f"Join with a ready-made character.{own if run.campaign else ''}",
        controls=[first, _ready_made(run, stage)],
    )


def choice_of(adventures: dict[str, str]) -> Message:
    options = [discord.SelectOption(label=clip(name, 100), value=key) for key, name in adventures.items()]
    return Message("Which adventure?", controls=[Menu("adventure-start", (), options[:_MOST_OPTIONS])])


def confirm_end(run: Run) -> Message:
    button = Button("End it", "adventure-end", (run.id,), ButtonStyle.danger)
    return Message(
        f"End **{plain(run.adventure.name)}** for good? The party keeps what it has. "
        "To take a break, just stop: `/adventure status` brings you back.",
        controls=[button],
    )


def _ready_made(run: Run, stage: Stage) -> Menu:
    voice, options = voice_of(run.system), []
    for key, template in list(stage.tables.characters.items())[:_MOST_OPTIONS]:
        scene = camp.gather(run.system, stage.tables, [template.sheet], stage.dice)
        kit = voice.introduce(scene, scene.fight.present()[0], exact=False)
        options.append(discord.SelectOption(label=template.sheet.name, value=key, description=clip(kit, 100)))
    return Menu("adventure-take", (run.id,), options, "Play a ready-made character")
