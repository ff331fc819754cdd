"""A character's sheet, and the list of a person's characters."""

import textwrap
from collections.abc import Sequence

import discord

from bot.characters.manager import NO_CHARACTER
from bot.characters.sheet_changes import is_dead, new_dice
from bot.model.character import Character, labels
from bot.model.encounter import PUBLIC_READER, Caller, Encounter
from bot.narration.character.pack import pack_lines
from bot.narration.conditions import condition_notes
from bot.narration.confirmation import confirming
from bot.narration.message import BRONZE, Button, Message, nearest_page, page_buttons
from bot.narration.party import deaths
from bot.narration.text import CONTENT_LIMIT, FIELD_LIMIT, clip, length, pages, plain, sentence
from bot.narration.voice import voice_of
from rules.fight.state import Fighter
from rules.names import spoken
from rules.sheets import fields

_PAGE = 4500
_MOST_FIELDS = 20
_CONTINUED = "\N{ZERO WIDTH SPACE}"


def sheet(character: Character, lead: str = "", page: int = 0, reader: Caller = PUBLIC_READER) -> Message:
    """Show a sheet with every derived value, under the line `lead`. Only a GM reads its quiet conditions."""
    if not character.is_npc:
        character = character.known_to(reader)
    fields.check_fit(character.system, character.tables, character.sheet)
    encounter, fighter = _as_fighter(character)
    voice, scene = voice_of(character.system), encounter.scene()
    leaves = _paged([*voice.sheet(scene, fighter), *_belongings(character)])
    page = nearest_page(page, len(leaves))
    embed = discord.Embed(title=plain(character.name), description=_state(character, fighter), colour=BRONZE)
    for title, text in leaves[page]:
        embed.add_field(name=title, value=text, inline=False)
    if character.sheet.portrait:
        embed.set_thumbnail(url=character.sheet.portrait)
    message = Message(lead, [embed])
    if not page and (picture := voice.picture(scene, [(fighter, True)])):
        message.picture = picture._replace(key="")
    message.controls += [
        *_buttons(character, fighter),
        *page_buttons(page, len(leaves), "sheet", character.id),
    ]
    return message


def _buttons(character: Character, fighter: Fighter) -> list[Button]:
    if character.is_npc:
        return [Button("Back", "npc", (character.id,))]
    return deaths.buttons(character) if fighter.is_dead else [Button("Advance", "advance", (character.id,))]


def welcomed(character: Character) -> Message:
    lead = f"**{plain(character.name)}** is ready, and is your active character. Fight with /encounter join."
    return sheet(character, lead)


def replaced(character: Character) -> Message:
    """Show a GM the sheet of a player's character, after a file has replaced it."""
    return sheet(character, f"<@{character.owner_id}>’s **{plain(character.name)}** is now as in the file.")


def character_list(
    characters: Sequence[Character], active: Character | None, user_id: int, page: int = 0
) -> Message:
    """List the reader's own characters, and then those of others, with their owners."""
    if not characters:
        return Message(NO_CHARACTER)
    named, lines = labels(characters), []
    for character in sorted(characters, key=lambda character: character.owner_id != user_id):
        notes = [f"**{plain(named[str(character.id)])}**"]
        if character.owner_id != user_id:
            notes.append(f"<@{character.owner_id}>")
        if active is not None and character.id == active.id:
            notes.append("active")
        if is_dead(character):
            notes.append("dead")
        notes.append(f"{character.sheet.xp:,} experience")
        if character.encounter:
            notes.append(f"fighting in <#{character.encounter.place.channel_id}>")
        lines.append(" · ".join(notes))
    texts = pages(lines, CONTENT_LIMIT)
    page = nearest_page(page, len(texts))
    return Message(texts[page], controls=[*page_buttons(page, len(texts), "characters")])


def about_to_delete(character: Character, user_id: int, key: int) -> Message:
    whose = "your" if character.owner_id == user_id else f"<@{character.owner_id}>’s"
    return Message(
        f"Delete {whose} **{plain(character.name)}** for good? To keep a copy, use /character export first.",
        controls=confirming("character-delete", key),
    )


def _as_fighter(character: Character) -> tuple[Encounter, Fighter]:
    if character.encounter and (fighter := character.fighter_in(character.encounter)):
        return character.encounter, fighter
    return character.alone(new_dice())


def _state(character: Character, fighter: Fighter) -> str:
    notes = [character.system.name]
    if character.claimed_by:
        notes.append("in a fight")
    if fighter.down:
        notes.append(f"**{plain(spoken(fighter.down))}**")
    notes += condition_notes(fighter)
    return clip(" · ".join(notes), FIELD_LIMIT)


def _belongings(character: Character) -> list[tuple[str, str]]:
    sheet = character.sheet
    return [
        (
            "Lasting marks",
            "\n".join(plain(f"{sentence(spoken(at))}: {mark}") for at, mark in sheet.marks.items()),
        ),
        ("Coins and experience", f"Coins **{sheet.coins:,}** · Experience **{sheet.xp:,}**"),
        ("Items", "\n".join(pack_lines(character.tables, sheet))),
        ("Notes", plain(sheet.notes)),
    ]


def _paged(sections: Sequence[tuple[str, str]]) -> list[list[tuple[str, str]]]:
    """Cut sections into fields, and deal those out to as many messages as they need."""
    leaves: list[list[tuple[str, str]]] = [[]]
    room = _PAGE
    for title, text in sections:
        lines = [part for line in text.splitlines() for part in _shorter(line)]
        for place, part in enumerate(part for part in pages(lines, FIELD_LIMIT) if part.strip()):
            if length(title + part) > room or len(leaves[-1]) == _MOST_FIELDS:
                leaves.append([])
                room = _PAGE
            leaves[-1].append((_CONTINUED if place and leaves[-1] else title, part))
            room -= length(title + part)
    return leaves


def _shorter(line: str) -> list[str]:
    """Break a line that no field could hold. A character may count double, hence the half."""
    return textwrap.wrap(line, FIELD_LIMIT // 2) if length(line) > FIELD_LIMIT else [line]
