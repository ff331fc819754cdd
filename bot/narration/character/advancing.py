"""The Advance panel: what a character could gain, and each one's cost and result."""

import discord
from discord import ButtonStyle

from bot.characters import advancing
from bot.characters.drafts import Advancement
from bot.model.character import Character
from bot.model.encounter import PUBLIC_READER, Caller
from bot.narration.character.drafts import PER_LIST, options
from bot.narration.message import BRONZE, SLATE, Button, Menu, Message, nearest_page, page_buttons
from bot.narration.text import FIELD_LIMIT, clip, plain
from rules.fight.system import Prospect


def panel(character: Character, draft: Advancement, page: int = 0, reader: Caller = PUBLIC_READER) -> Message:
    """Offer what a character can learn or improve, and once that is chosen, its terms and Confirm."""
    found = advancing.prospects(character, draft.how)
    has = f"**{plain(character.name)}** has {character.sheet.xp:,} experience"
    if not found:
        return Message(f"{has}, and nothing to advance in just now.")
    count = -(-len(found) // PER_LIST)
    page = nearest_page(page, count)
    reach = "" if any(not p.obstacle for p in found.values()) else ", and nothing is within reach yet"
    message, label = Message(f"{has}{reach}. Choose an advance to see its cost and result."), "Advance in"
    if count > 1:
        message.content += f"\n-# There are {len(found)} choices. **Next** and **Previous** turn the list."
        label += f" (page {page + 1} of {count})"
    shown = list(found.values())[page * PER_LIST : (page + 1) * PER_LIST]
    steps = options({p.key: p.name for p in shown}, draft.what, hints={p.key: _gist(p) for p in shown})
    message.controls.append(Menu("advance-what", (draft.id, page), steps, label))
    if chosen := found.get(draft.what):
        message.embeds.append(_terms(chosen))
        message.controls += [*_ways(character, draft, page), *_confirming(chosen, draft, reader)]
    message.controls += page_buttons(page, count, "advance-page", draft.id)
    return message


def _gist(prospect: Prospect) -> str:
    parts = ("Not yet" if prospect.obstacle else "", prospect.cost, prospect.result)
    return " · ".join(filter(None, parts))


def _terms(prospect: Prospect) -> discord.Embed:
    embed = discord.Embed(
        title=clip(plain(prospect.name), 256), colour=SLATE if prospect.obstacle else BRONZE
    )
    for title, text in (("Cost", prospect.cost), ("Result", prospect.result), ("Not yet", prospect.obstacle)):
        if text:
            embed.add_field(name=title, value=clip(plain(text), FIELD_LIMIT), inline=False)
    return embed


def _ways(character: Character, draft: Advancement, page: int) -> list[Menu]:
    ways = options(character.system.suggest(character.tables, character.sheet, "advance", "how"), *draft.how)
    label = "How, if not the usual way"
    return [Menu("advance-how", (draft.id, page), ways, label, least=0, most=len(ways))] if ways else []


def _confirming(prospect: Prospect, draft: Advancement, reader: Caller) -> list[Button]:
    if not advancing.may_make(prospect, reader):
        return []
    label = "Grant it as GM" if prospect.obstacle else "Confirm"
    return [Button(label, "advance-confirm", (draft.id, advancing.checksum(prospect)), ButtonStyle.primary)]
