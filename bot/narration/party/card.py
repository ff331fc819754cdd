"""What `/party` shows, and the list from which a member takes things."""

import hashlib
from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.campaigns.party.deals import Deal
from bot.characters.sheet_changes import new_dice
from bot.model.character import Character, folded
from bot.model.encounter import Caller
from bot.model.party import Party
from bot.narration.conditions import condition_notes
from bot.narration.message import BRONZE, Blank, Button, Form, Menu, Message, nearest_page, page_buttons
from bot.narration.party import spoils
from bot.narration.party.ledger import coins, thing
from bot.narration.text import FIELD_LIMIT, clip, plain, within_a_message
from bot.narration.voice import voice_of
from rules.names import listed, spoken
from rules.sheets import fields

_ROOM_FOR_MEMBERS = 3000
_LONGEST_WOUNDS = 120
_MOST_CONDITIONS = 4
_MOST_OPTIONS = 25
_NOBODY = (
    "Nobody has joined yet. **Join** brings in your active character. A GM can use `/party add:everyone`."
)


def card(deal: Deal, reader: Caller) -> Message:
    """Show the party, with the buttons that are of use to this reader."""
    party, members = deal.party, deal.members
    embed = discord.Embed(
        title="The party",
        description=within_a_message(
            [_member(m.known_to(reader), members) for m in members], _ROOM_FOR_MEMBERS
        )
        or _NOBODY,
        colour=BRONZE,
    )
    stash = [plain(thing(name, count)) for name, count in _stash(party)]
    embed.add_field(name="Purse", value=coins(party.coins) if party.coins else "Empty")
    embed.add_field(name="Stash", value=within_a_message(stash, FIELD_LIMIT) or "Empty")
    if party.prisoners:
        held = within_a_message([*map(spoils.standing, party.prisoners)], FIELD_LIMIT)
        embed.add_field(name="Prisoners", value=held, inline=False)
    embed.set_footer(text="Add to the purse or the stash with /give to:party")
    return Message(embeds=[embed], controls=[*_buttons(deal, reader)])


def joined(characters: Sequence[Character]) -> Message:
    text = f"{_named(characters)} {'join' if len(characters) > 1 else 'joins'} the party."
    return Message(text, controls=[Button("Join too", "party-join-too")])


def left(characters: Sequence[Character]) -> Message:
    return Message(f"{_named(characters)} {'leave' if len(characters) > 1 else 'leaves'} the party.")


def key_of(name: str) -> str:
    """Return what stands for a thing in a control's id, where its name might not fit."""
    return hashlib.sha256(name.encode()).hexdigest()[:16]


def to_take(party: Party, taker: Character, page: int) -> Message:
    """Offer the purse and one page of the stash. An option's value is a thing's key and its count."""
    options = [
        discord.SelectOption(label=clip(thing(name, count), 100), value=f"{key_of(name)} {count}")
        for name, count in _stash(party)
    ]
    count = max(1, -(-len(options) // _MOST_OPTIONS))
    page = nearest_page(page, count)
    message = Message(f"What does **{plain(taker.name)}** take?")
    if shown := options[page * _MOST_OPTIONS :][:_MOST_OPTIONS]:
        message.controls.append(Menu("party-take-thing", (), shown, "From the stash"))
    if party.coins:
        message.controls.append(Button(f"Coins ({party.coins:,})", "party-take-coins"))
    if not message.controls:
        message.content = "The purse and the stash are empty."
    message.controls += [Button("Back", "party"), *page_buttons(page, count, "party-take")]
    return message


def how_many(key: str, there: int) -> Form:
    return Form(
        "Take from the stash", "party-took-thing", (key,), [Blank(f"How many, of {there:,}?", "1", most=15)]
    )


def how_many_coins() -> Form:
    return Form("Take from the purse", "party-took-coins", (), [Blank("How many coins?", most=15)])


def _buttons(deal: Deal, reader: Caller) -> list[Button]:
    active = deal.active(reader.user_id)
    is_member = any(member.owner_id == reader.user_id for member in deal.members)
    buttons = []
    could_join = active.id not in deal.party.members if active else not reader.is_gm
    if could_join:
        buttons.append(Button("Join", "party-join", style=ButtonStyle.primary))
    if is_member and (deal.party.coins or deal.party.stash):
        buttons.append(Button("Take", "party-take", (0,)))
    if (is_member or reader.is_gm) and deal.party.coins:
        buttons.append(Button("Split", "party-split"))
    if (is_member or reader.is_gm) and deal.party.prisoners:
        buttons.append(Button("Prisoners", "prisoners", (spoils.KEPT,)))
    buttons.append(Button("Ledger", "ledger", (0,)))
    if is_member:
        buttons.append(Button("Leave", "party-leave"))
    return buttons


def _member(character: Character, members: Sequence[Character]) -> str:
    """Name a member, and its player only if that tells two apart: an embed may show a mention as a number."""
    has_namesake = sum(folded(other.name) == folded(character.name) for other in members) > 1
    player = f" (<@{character.owner_id}>)" if has_namesake else ""
    return f"**{plain(character.name)}**{player} · {_health(character)}"


def _health(character: Character) -> str:
    """Say how a member is. A fight tells of its own wounds, since some of them may be secret."""
    if character.claimed_by:
        return "in a fight"
    if not fields.fits(character.system, character.tables, character.sheet):
        return "the sheet needs mending"
    encounter, fighter = character.alone(new_dice())
    if fighter.is_dead:
        return "dead"
    wounds = voice_of(character.system).wounds(encounter.scene(), fighter, exact=True)
    health = clip(f"{spoken(fighter.down)}, {wounds}" if fighter.down else wounds, _LONGEST_WOUNDS)
    conditions = condition_notes(fighter)
    if conditions[_MOST_CONDITIONS:]:
        conditions[_MOST_CONDITIONS:] = [f"{len(conditions) - _MOST_CONDITIONS} more"]
    return " · ".join([health, *conditions])


def _stash(party: Party) -> list[tuple[str, int]]:
    return sorted(party.stash.items(), key=lambda pair: pair[0].casefold())


def _named(characters: Sequence[Character]) -> str:
    return listed(f"**{plain(character.name)}**" for character in characters)
