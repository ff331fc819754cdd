"""Players' edits of their own sheets: those that wait, the log, and what is said of a verdict."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle, SelectOption

from bot.characters.edits import MOST_LOGGED_EACH, Held, Preview
from bot.model.campaign import Campaign
from bot.model.edit import AddItem, How, LoggedEdit, SetField, Verdict, WaitingEdit
from bot.model.encounter import Caller
from bot.narration.campaign.panel import SHEET_EDITS
from bot.narration.character.sheet_changes import difference_lines, in_full
from bot.narration.confirmation import brief
from bot.narration.message import BRONZE, SLATE, Attachment, Button, Menu, Message, nearest_page, page_buttons
from bot.narration.text import DESCRIPTION_LIMIT, FIELD_LIMIT, clip, counted, plain, within_a_message
from bot.store.shelves import Line
from rules.names import listed

_LINES_TO_A_PAGE = 5
_HOW: dict[How, str] = {
    "set": "edit",
    "item": "item",
    "file": "file over the sheet",
    "new": "new character from a file",
}
_VERDICTS: dict[Verdict, str] = {"made": "", "approved": " · ✅ approved", "refused": " · ❌ refused"}


def held(kept: Held) -> Message:
    """Tell a player that nothing has changed yet, and what will."""
    lines = ["⏳ **That waits for a GM’s approval.** Nothing changes until then."]
    for asked, changes in kept.edits:
        lines.append(f"**{plain(asked.name)}**")
        lines += ["Joins the campaign as in the file."] if asked.how == "new" else difference_lines(changes)
    return Message(within_a_message(lines), controls=[Button("My edits", "edits")])


def call_for_a_gm(kept: Held) -> Message:
    """Tell the channel that there is something to judge, but not what: sheets are private."""
    names = listed(f"**{plain(asked.name)}**" for asked, _ in kept.edits)
    review = Button("Review", "edits-open", style=ButtonStyle.primary)
    return Message(f"⏳ An edit to {names} waits for a GM.", controls=[review])


def verdict(line: Line[WaitingEdit], word: str) -> Message:
    """Tell a player, in the channel, what became of their edit."""
    text = f"<@{line.user_id}>, a GM has {word} your edit to **{plain(line.body.name)}**."
    return Message(text, controls=[Button("Edits", "edits-open")], pings=[line.user_id])


def settled(line: Line[WaitingEdit], word: str) -> str:
    return f"The edit to **{plain(line.body.name)}** is {word}."


def waiting(campaign: Campaign, reader: Caller, preview: Preview, place: int, count: int) -> Message:
    """Show the waiting edit that is at `place` among `count`, with what its reader can do about it."""
    line, changes, obstacle = preview
    lines = [f"<@{line.user_id}> <t:{line.at}:R>: {_asked_for(line.body)}", ""]
    if obstacle:
        lines.append(f"⚠️ This cannot be made now. {plain(obstacle)}")
    else:
        lines += difference_lines(changes) or ["The sheet is like that already."]
    text = within_a_message(lines, DESCRIPTION_LIMIT)
    embed = discord.Embed(title=f"Waiting: {plain(line.body.name)}", description=text, colour=BRONZE)
    embed.set_footer(text=f"{place + 1} of {count} · {_setting(campaign)}")
    message, key = Message(embeds=[embed]), (line.body.id, place)
    if not reader.is_gm:
        message.controls.append(Button("Log", "edits-log", (0,)))
        message.controls.append(Button("Withdraw", "edit-withdraw", key, ButtonStyle.danger))
    else:
        if not obstacle:
            message.controls.append(Button("Approve", "edit-approve", key, ButtonStyle.success))
        message.controls.append(Button("Refuse", "edit-refuse", key, ButtonStyle.danger))
        message.controls.append(Button("Log", "edits-log", (0,)))
    message.controls += [*page_buttons(place, count, "edits"), *_setting_menu(campaign, reader)]
    if "…" in text:
        message.attachments.append(Attachment("differences.txt", in_full(changes).encode()))
    return message


def log(
    campaign: Campaign, reader: Caller, lines: Sequence[Line[LoggedEdit]], page: int, waits: int
) -> Message:
    """Show one page of `lines`, which come newest first. `waits` is how many edits wait."""
    count = max(1, -(-len(lines) // _LINES_TO_A_PAGE))
    page = nearest_page(page, count)
    shown = lines[page * _LINES_TO_A_PAGE :][:_LINES_TO_A_PAGE]
    embed = discord.Embed(
        title="Players’ edits" if reader.is_gm else "Your edits",
        description=None if lines else "No edit has been logged.",
        colour=SLATE,
    )
    texts = [_entry(line) for line in shown]
    for line, text in zip(shown, texts, strict=True):
        embed.add_field(name=clip(plain(line.body.name), 80), value=text, inline=False)
    embed.set_footer(text=f"{_setting(campaign)} · Each player’s newest {MOST_LOGGED_EACH} are kept")
    message = Message(embeds=[embed])
    if waits:
        message.controls.append(Button(f"Waiting ({waits})", "edits", style=ButtonStyle.primary))
    message.controls += [*page_buttons(page, count, "edits-log"), *_setting_menu(campaign, reader)]
    if any("…" in text for text in texts):
        whole = "".join(f"# {line.body.name}\n\n{in_full(line.body.changes)}" for line in shown)
        message.attachments.append(Attachment("differences.txt", whole.encode()))
    return message


def _entry(line: Line[LoggedEdit]) -> str:
    edit = line.body
    heading = f"<@{line.user_id}> <t:{line.at}:R> · {_HOW[edit.how]}{_VERDICTS[edit.verdict]}"
    if edit.more:
        heading += f" · {counted(edit.more, 'more field')} than the log keeps"
    return within_a_message([heading, *difference_lines(edit.changes)], FIELD_LIMIT)


def _asked_for(asked: WaitingEdit) -> str:
    match asked.edit:
        case SetField(field=field, value=value):
            return f"set {brief(field)} to {brief(value)}"
        case AddItem(item=item, count=count):
            return f"add {brief(item)} × {count:,}"
    return _HOW[asked.how]


def _setting(campaign: Campaign) -> str:
    return f"Players’ edits: {SHEET_EDITS[campaign.customs.sheet_edits]}"


def _setting_menu(campaign: Campaign, reader: Caller) -> list[Menu]:
    options = [
        SelectOption(label=f"Players’ edits: {label}", value=key, default=key == campaign.customs.sheet_edits)
        for key, label in SHEET_EDITS.items()
    ]
    return [Menu("edits-setting", (campaign.id,), options)] if reader.is_gm else []
