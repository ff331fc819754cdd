"""The panels on which a character is made, or replaced by a file."""

from collections.abc import Mapping

import discord
from discord import ButtonStyle

from bot.characters import drafts
from bot.characters.drafts import Creation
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
)
from bot.narration.text import DESCRIPTION_LIMIT, clip, counted, plain, sentence, within_a_message
from bot.narration.voice import voice_of
from rules.fight.system import Question
from rules.names import listed, spoken
from rules.refusal import Refusal
from rules.sheets import fields
from rules.sheets.sheet import Sheet

PER_LIST = 25


def creation(campaign: Campaign, draft: Creation) -> Message:
    lists, blanks = drafts.split(campaign.system.questions(campaign.tables))
    step = "Choose below, then press" if lists else "Press"
    button = "Next" if blanks else "Create"
    lines = [
        f"Making **{plain(draft.name)}** for {campaign.system.name}. {step} **{button}**.",
        *(f"- **{sentence(spoken(q.key))}**: {plain(q.about)}" for q in (*lists, *blanks) if q.about),
        "-# For a ready-made character, give /character create a template.",
    ]
    message = Message(within_a_message(lines))
    for question in lists:
        chosen = draft.answers.get(question.key, question.example)
        choices = options(question.choices or {}, chosen, hints=question.hints)
        message.controls.append(
            Menu("create-choose", (draft.id, question.key), choices, _label(campaign, question))
        )
    message.controls.append(Button(button, "create-next", (draft.id,), ButtonStyle.primary))
    return message


def creation_form(campaign: Campaign, draft: Creation) -> Form | None:
    """Return the form that finishes a character, if it takes one. Refuse while a list is unanswered."""
    lists, blanks = drafts.split(campaign.system.questions(campaign.tables))
    if open_ := [f"“{_label(campaign, q)}”" for q in lists if not draft.answers.get(q.key, q.example)]:
        raise Refusal(f"First choose from {listed(open_)}.")
    boxes = [
        Blank(
            _label(campaign, q),
            draft.answers.get(q.key, q.example_after(draft.answers)),
            required=False,
            long=not q.choices,
        )
        for q in blanks
    ]
    return Form(draft.name, "create-finish", (draft.id,), boxes) if boxes else None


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
        message.attachments.append(Attachment("differences.txt", sheet_changes.in_full(differences).encode()))
    return message


def _label(campaign: Campaign, question: Question) -> str:
    return voice_of(campaign.system).creation.get(question.key) or sentence(spoken(question.key))


def options(
    choices: Mapping[str, str], *chosen: str | None, hints: Mapping[str, str] | None = None
) -> list[discord.SelectOption]:
    """Return as many choices as a drop-down list holds, each with its line from `hints`."""
    return [
        discord.SelectOption(
            label=clip(name, 100),
            value=key,
            description=clip((hints or {}).get(key, ""), 100) or None,
            default=key in chosen,
        )
        for key, name in list(choices.items())[:PER_LIST]
    ]
