"""The panels on which a character is made, advanced or replaced by a file."""

from collections.abc import Mapping

import discord
from discord import ButtonStyle

from bot.characters import drafts
from bot.characters.drafts import Advancement, Creation
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.narration.character import sheet_changes
from bot.narration.confirmation import confirming
from bot.narration.message import (
    SLATE,
    Attachment,
    Blank,
    Button,
    Form,
    Menu,
    Message,
    nearest_page,
    page_buttons,
)
from bot.narration.text import DESCRIPTION_LIMIT, clip, counted, plain, sentence
from bot.narration.voice import voice_of
from rules.fight.system import Question
from rules.names import listed, spoken
from rules.refusal import Refusal
from rules.sheets import fields
from rules.sheets.sheet import Sheet

_PER_LIST = 25


def creation(campaign: Campaign, draft: Creation) -> Message:
    lists, blanks = drafts.split(campaign.system.questions(campaign.tables))
    step = "Choose below, then press" if lists else "Press"
    button = "Next" if blanks else "Create"
    message = Message(
        f"Making **{plain(draft.name)}** for {campaign.system.name}. {step} **{button}**.\n"
        "-# For a ready-made character, give /character create a template."
    )
    for question in lists:
        options = _options(question.choices or {}, draft.answers.get(question.key))
        message.controls.append(
            Menu("create-choose", (draft.id, question.key), options, _label(campaign, question))
        )
    message.controls.append(Button(button, "create-next", (draft.id,), ButtonStyle.primary))
    return message


def creation_form(campaign: Campaign, draft: Creation) -> Form | None:
    """Return the form that finishes a character, if it takes one. Refuse while a list is unanswered."""
    lists, blanks = drafts.split(campaign.system.questions(campaign.tables))
    if open_ := [f"“{_label(campaign, q)}”" for q in lists if q.key not in draft.answers]:
        raise Refusal(f"First choose from {listed(open_)}.")
    boxes = [
        Blank(_label(campaign, q), draft.answers.get(q.key, q.example), required=False, long=not q.choices)
        for q in blanks
    ]
    return Form(draft.name, "create-finish", (draft.id,), boxes) if boxes else None


def advancement(character: Character, draft: Advancement, page: int = 0) -> Message:
    """Offer what a character can learn or improve, and once that is chosen, the ways to go about it."""
    system, name = character.system, f"**{plain(character.name)}**"
    steps = [*system.suggest(character.tables, character.sheet, "advance", "what").items()]
    ways = system.suggest(character.tables, character.sheet, "advance", "how")
    has = f"{name} has {character.sheet.xp:,} experience"
    if not steps:
        return Message(f"{has}, and nothing to advance in just now. The GM gives more with /gm award.")
    count = -(-len(steps) // _PER_LIST)
    page = nearest_page(page, count)
    shown = dict(steps[page * _PER_LIST : (page + 1) * _PER_LIST])
    message, label = Message(f"{has}. Choose how to advance, then confirm."), "Advance in"
    if count > 1:
        message.content += f"\n-# There are {len(steps)} choices. **Next** and **Previous** turn the list."
        label += f" (page {page + 1} of {count})"
    message.controls.append(Menu("advance-what", (draft.id, page), _options(shown, draft.what), label))
    if draft.what and ways:
        options = _options(ways, *draft.how)
        menu = Menu(
            "advance-how", (draft.id, page), options, "How, if not the usual way", least=0, most=len(options)
        )
        message.controls.append(menu)
    if draft.what in shown:
        message.controls.append(Button("Confirm", "advance-confirm", (draft.id,), ButtonStyle.primary))
    message.controls += page_buttons(page, count, "advance-page", draft.id)
    return message


def replacement(character: Character, sheet: Sheet, key: int, *, own: bool = True) -> Message:
    """Show what an import would change. What the message cannot hold in full is attached."""
    differences = fields.differences(character.sheet, sheet)
    lines = sheet_changes.difference_lines(differences)
    embed = discord.Embed(
        title=counted(len(lines), "difference"),
        description=within_a_message(lines, DESCRIPTION_LIMIT),
        colour=SLATE,
    )
    whose = "your" if own else f"<@{character.owner_id}>’s"
    message = Message(f"This file would replace {whose} **{plain(character.name)}**.", [embed])
    message.controls += confirming("character-replace", key)
    if "…" in (embed.description or ""):
        whole = "".join(f"{field}\n- {old}\n+ {new}\n\n" for field, (old, new) in differences.items())
        message.attachments.append(Attachment("differences.txt", whole.encode()))
    return message


def _label(campaign: Campaign, question: Question) -> str:
    return voice_of(campaign.system).creation.get(question.key) or sentence(spoken(question.key))


def _options(choices: Mapping[str, str], *chosen: str | None) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(label=clip(name, 100), value=key, default=key in chosen)
        for key, name in list(choices.items())[:_PER_LIST]
    ]
