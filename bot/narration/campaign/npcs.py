"""A campaign's NPCs as GMs and players see them, and speech in character."""

from collections.abc import Sequence

import discord

from bot.campaigns.npcs import NONE_MET, NONE_YET
from bot.campaigns.speakers import Speaker
from bot.characters.sheet_changes import is_dead, why_down
from bot.model.encounter import Caller
from bot.model.npc import Npc
from bot.narration.confirmation import brief, confirming
from bot.narration.message import BRONZE, SLATE, Button, Menu, Message, nearest_page, page_buttons
from bot.narration.text import DESCRIPTION_LIMIT, clip, plain
from rules.names import spoken
from rules.sheets import fields, paths

_PER_PAGE = 15
_MOST_CHANGES = 8


def card(npc: Npc, reader: Caller, lead: str = "") -> Message:
    """Show an NPC's name, portrait and public line. A GM also gets its state, notes and buttons."""
    embed = discord.Embed(title=plain(npc.name), description=plain(npc.profile.about), colour=BRONZE)
    if npc.profile.portrait:
        embed.set_thumbnail(url=npc.profile.portrait)
    if not reader.is_gm:
        embed.description = embed.description or "You know no more than the name."
        return Message(lead, [embed])
    notes = plain(npc.profile.notes) or "No notes. `/npc set` takes `notes`, `about` and `portrait`."
    text = clip(f"{' · '.join(_state(npc))}\n\n{notes}", DESCRIPTION_LIMIT)
    controls: list[Button | Menu] = [Button("Sheet", "sheet", (npc.id, 0))]
    if not npc.character.claimed_by:
        controls.append(Button("Heal", "npc-heal", (npc.id,)))
    return Message(lead, [embed, discord.Embed(title="For GMs", description=text, colour=SLATE)], controls)


def created(npc: Npc, reader: Caller, model: str) -> Message:
    lead = (
        f"**{plain(npc.name)}** is ready, with a copy of the sheet of {plain(model)}. "
        "Speak as them with `/say`, or bring them into a fight with `/encounter add`."
    )
    return card(npc, reader, lead)


def changed(before: Npc, after: Npc, reader: Caller) -> Message:
    """Show a GM an NPC under what has just changed."""
    found = {
        **paths.differences(paths.flatten(before.profile), paths.flatten(after.profile)),
        **paths.differences({"met": paths.write(before.met)}, {"met": paths.write(after.met)}),
        **fields.differences(before.character.sheet, after.character.sheet),
    }
    lines = [
        f"{brief(field)}: {brief(old) or 'nothing'} → **{brief(new) or 'nothing'}**"
        for field, (old, new) in list(found.items())[:_MOST_CHANGES]
    ]
    if len(found) > _MOST_CHANGES:
        lines.append(f"…and {len(found) - _MOST_CHANGES} more.")
    if after.met and after.name != before.name:
        lines.append("The players have met them, and can see the new name. To hide it, set `met` to `no`.")
    return card(after, reader, clip("\n".join(lines), 1900) or "No change.")


def healed(before: Npc, after: Npc, reader: Caller) -> Message:
    news = "lives again" if is_dead(before.character) else "has no wounds now"
    return card(after, reader, f"**{plain(after.name)}** {news}.")


def npc_list(npcs: Sequence[Npc], reader: Caller, page: int = 0) -> Message:
    """List the NPCs that the reader knows of, with a menu that opens each."""
    if not npcs:
        return Message(NONE_YET if reader.is_gm else NONE_MET)
    pages = -(-len(npcs) // _PER_PAGE)
    page = nearest_page(page, pages)
    shown = npcs[page * _PER_PAGE :][:_PER_PAGE]
    lines = [
        " · ".join(
            filter(
                None, [f"**{plain(n.name)}**", *(_state(n) if reader.is_gm else ()), brief(n.profile.about)]
            )
        )
        for n in shown
    ]
    title = "The campaign’s NPCs" if reader.is_gm else "Those you have met"
    embed = discord.Embed(title=title, description=clip("\n".join(lines), DESCRIPTION_LIMIT), colour=BRONZE)
    options = [discord.SelectOption(label=npc.name, value=str(npc.id)) for npc in shown]
    menu = Menu("npc", (), options, "Look at one")
    return Message(embeds=[embed], controls=[menu, *page_buttons(page, pages, "npcs")])


def about_to_delete(npc: Npc, key: int) -> Message:
    return Message(
        f"Delete **{plain(npc.name)}** for good, with the sheet and your notes?",
        controls=confirming("npc-delete", key),
    )


def deleted(npc: Npc) -> Message:
    return Message(f"**{plain(npc.name)}** is deleted.")


def speech(speaker: Speaker, text: str) -> Message:
    embed = discord.Embed(description=clip(plain(text), DESCRIPTION_LIMIT), colour=BRONZE)
    embed.set_author(name=speaker.name)
    if speaker.portrait:
        embed.set_thumbnail(url=speaker.portrait)
    return Message(embeds=[embed])


def _state(npc: Npc) -> list[str]:
    state = ["met" if npc.met else "not met"]
    if down := why_down(npc.character):
        state.append(spoken(down))
    if encounter := npc.character.encounter:
        state.append(f"fighting in <#{encounter.place.channel_id}>")
    return state
