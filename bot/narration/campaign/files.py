"""What is said as a campaign is exported, imported or deleted."""

from collections import Counter
from collections.abc import Callable, Sequence

import discord

from bot.campaigns.differences import Difference
from bot.campaigns.files import NO_PARTY, Contents, file_name
from bot.campaigns.imports import ImportResult
from bot.files.parts import MINUTES_KEPT, Incomplete
from bot.model.campaign import Campaign
from bot.narration.confirmation import brief, confirming
from bot.narration.message import BRONZE, CRIMSON, LAUREL, Attachment, Message
from bot.narration.text import counted, pages, plain
from rules.names import listed, spoken
from rules.tables.homebrew import own_rows

_ROOM = 1500


def exported_table(campaign: Campaign, table: str, file: Attachment) -> Message:
    return Message(
        f"The {spoken(table)} of **{plain(campaign.name)}**. Change or add rows, save it as CSV UTF-8, "
        "and send it back with `/campaign import`.",
        attachments=[file],
    )


def exported(campaign: Campaign, characters: int, file: Attachment, more: Sequence[str] = ()) -> Message:
    *things, last = "settings", "clock", "homebrew", counted(characters, "character"), *more
    return Message(
        f"**{plain(campaign.name)}**: its {', '.join(things)} and {last}. "
        "It has your secrets, so keep it from the players. "
        "`/campaign import` brings it back, here or on another server.",
        attachments=[file],
    )


def exported_whole(campaign: Campaign, contents: Contents, pieces: Sequence[bytes]) -> list[Message]:
    """Return a message for a campaign's file, or for each of its parts."""
    count = len(pieces)
    first, *rest = (Attachment(file_name(campaign, n, count), piece) for n, piece in enumerate(pieces, 1))
    held = {"party": contents.party != NO_PARTY, "NPCs": contents.npcs, **contents.cargo}
    opening = exported(campaign, len(contents.members), first, [spoken(name) for name in held if held[name]])
    if rest:
        opening.content += (
            f"\nIt is too large for one file, so it comes in {count} parts. Save them all, "
            f"and import each, in any order.\nPart 1 of {count}."
        )
    return [
        opening,
        *(Message(f"Part {n} of {count}.", attachments=[file]) for n, file in enumerate(rest, 2)),
    ]


def incomplete(waiting: Incomplete) -> Message:
    part, missing, strays = waiting
    lacking = f"{'part' if len(missing) == 1 else 'parts'} {listed(map(str, missing))}"
    other = " Some that came earlier are from another export, and do not fit this one." if strays else ""
    return Message(
        f"I have part {part.number} of {part.of}. **Still missing: {lacking}.**{other}\n"
        f"Send each with `/campaign import`, in any order. I keep a part for {MINUTES_KEPT} minutes, "
        "and nothing changes until I have them all."
    )


def imported(outcome: ImportResult, key: int, *, again: bool = False) -> Message:
    """Say what an import did, or ask whether it should. `key` is where it waits."""
    found, name = outcome.differences, plain(outcome.campaign.name)
    skipped = outcome.skipped and f"{plain(outcome.skipped)} I skipped that part of the file.\n"
    if not found:
        return Message(f"{skipped}That file is the same as what **{name}** has. Nothing was changed.")
    worst_first = sorted(found, key=lambda difference: ("removed", "changed", "added").index(difference.fate))
    first, *rest = pages((_line(difference, brief) for difference in worst_first), _ROOM)
    tally = listed(f"{count} {fate}" for fate, count in Counter(d.fate for d in worst_first).items())
    embed = discord.Embed(description=f"{first}\n…and more, in the file." if rest else first)
    message = Message(skipped, embeds=[embed])
    if rest or first.endswith("…"):
        whole = "\n".join(_line(difference, str) for difference in worst_first)
        message.attachments.append(Attachment("differences.txt", whole.encode()))
    if outcome.done:
        embed.title, embed.colour = f"Imported: {tally}", discord.Colour(LAUREL)
        embed.set_footer(text="A fight that is on keeps the tables it began with.")
    else:
        embed.title, embed.colour = f"Import into {name}?", discord.Colour(BRONZE)
        embed.set_footer(text=f"{tally}. Nothing changes until you confirm.")
        message.content += (
            "The campaign has changed since I asked. This is what the file would do now." if again else ""
        )
        message.controls = confirming("campaign-import", key)
    return message


def deletion(campaign: Campaign, characters: int, key: int, npcs: int = 0) -> Message:
    rows = sum(map(len, own_rows(campaign.system, campaign.tables).values()))
    afterwards = (
        "As the server's default it starts afresh, with the same game and GM role."
        if campaign.is_default
        else "Its channels go back to the campaign around them."
    )
    embed = discord.Embed(
        title=f"Delete {plain(campaign.name)}?",
        description=(
            f"That deletes {_people(characters, npcs)}, {counted(rows, 'homebrew row')}, "
            f"and its party, maps, drafts, random tables, adventures, journal, settings, "
            f"clock and past fights. {afterwards}\n\n"
            "It cannot be undone. `/campaign export` gives you a copy of all but its fights."
        ),
        colour=CRIMSON,
    )
    return Message(embeds=[embed], controls=confirming("campaign-delete", key))


def deleted(campaign: Campaign) -> Message:
    return Message(f"**{plain(campaign.name)}** is deleted.")


def _people(characters: int, npcs: int) -> str:
    party = counted(characters, "character")
    return f"{party} (and {counted(npcs, 'NPC')})" if npcs else party


def _line(difference: Difference, show: Callable[[str], str]) -> str:
    line = f"{difference.fate.capitalize()}: {show(difference.subject)}"
    changes = [
        f"{show(field)} {show(old) or 'nothing'} → {show(new) or 'nothing'}"
        for field, (old, new) in difference.fields.items()
    ]
    return f"{line} ({'; '.join(changes)})" if changes else line
