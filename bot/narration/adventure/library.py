"""The list of adventures, and their files coming and going."""

from collections.abc import Mapping, Sequence

import discord

from bot.narration.confirmation import confirming
from bot.narration.message import BRONZE, Attachment, Message
from bot.narration.text import DESCRIPTION_LIMIT, counted, length, plain, within_a_message
from rules.adventure.script import Adventure
from rules.registry import SYSTEMS

_MOST_FAULTS_SHOWN = 1800
_UNDER_WAY = "A party that has begun it keeps the text that it began with."


def listing(own: Sequence[str], shipped: Mapping[str, Adventure]) -> Message:
    lines = [f"**{plain(name)}** · this campaign’s own" for name in own]
    lines += [f"**{one.name}** · {SYSTEMS[one.game].name}\n{one.about}" for one in shipped.values()]
    lines.append("**Delve** · any game\nA new dungeon each time, explored room by room.")
    text = within_a_message([f"{line}\n" for line in lines], DESCRIPTION_LIMIT)
    embed = discord.Embed(title="Adventures", description=text, colour=BRONZE)
    embed.set_footer(text="Play one with /adventure start. A GM can add more with /adventure import.")
    return Message(embeds=[embed])


def not_imported(faults: str) -> Message:
    """Show the faults, one on each line. If they do not fit, attach them all."""
    lines = [f"- {plain(fault)}" for fault in faults.splitlines()]
    fit = length("\n".join(lines)) <= _MOST_FAULTS_SHOWN
    return Message(
        within_a_message(["Nothing was imported. Mend this, and import the file again:", *lines]),
        attachments=[] if fit else [Attachment("faults.txt", faults.encode())],
    )


def about_to_replace(new: Adventure, key: int) -> Message:
    return Message(
        f"That file has no faults. Replace **{plain(new.name)}** with it "
        f"({counted(len(new.scenes), 'scene')})? {_UNDER_WAY}",
        controls=confirming("adventure-replace", key),
    )


def imported(name: str) -> Message:
    return Message(
        f"**{plain(name)}** has no faults, and is saved. Anyone here can play it with `/adventure start`. "
        "Only GMs can read its file."
    )


def exported(key: str, text: str) -> Message:
    return Message(
        "Change it in any text editor, and bring it back with `/adventure import`.",
        attachments=[Attachment(f"{key.removeprefix('own-')}.toml", text.encode())],
    )


def about_to_delete(name: str, key: int) -> Message:
    return Message(
        f"Delete **{plain(name)}**? {_UNDER_WAY} `/adventure export` gives you a copy first.",
        controls=confirming("adventure-delete", key),
    )


def deleted(name: str) -> Message:
    return Message(f"**{plain(name)}** is deleted.")
