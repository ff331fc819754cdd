"""The news of a death, and the way on from it."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.campaigns.party.deaths import Death, estate
from bot.model.character import Character
from bot.narration.message import SLATE, Blank, Button, Form, Message
from bot.narration.party.ledger import contents
from bot.narration.text import DESCRIPTION_LIMIT, clip, plain, within_a_message

_MOST_PINGS = 40
_MOST_BUTTONS = 9
_LONGEST_ESTATE = 600
_NEW_CHARACTER = Button("New character", "new-character", style=ButtonStyle.primary)


def notice(deaths: Sequence[Death]) -> Message:
    """Tell the channel who has died, and offer their players new characters."""
    players = list(dict.fromkeys(death.character.owner_id for death in deaths))[:_MOST_PINGS]
    lines = [
        f"🪦 **{plain(dead.name)}** is dead."
        + (f" The party inherits {clip(contents(passed), _LONGEST_ESTATE)}." if passed else "")
        for dead, passed in deaths
    ]
    embed = discord.Embed(description=within_a_message(lines, DESCRIPTION_LIMIT), colour=SLATE)
    embed.set_footer(text="Begin again with New character, or from a template with /character create")
    unsettled = [_bequest(death.character) for death in deaths if estate(death.character)]
    mentions = " ".join(f"<@{player}>" for player in players)
    return Message(mentions, [embed], [_NEW_CHARACTER, *unsettled[:_MOST_BUTTONS]], pings=players)


def bequeathed(death: Death) -> Message:
    goods = clip(contents(death.passed), _LONGEST_ESTATE)
    return Message(f"From **{plain(death.character.name)}**, the party inherits {goods}.")


def buttons(dead: Character) -> list[Button]:
    """Return the buttons for a dead character's sheet."""
    return [_NEW_CHARACTER, _bequest(dead)] if estate(dead) and not dead.claimed_by else [_NEW_CHARACTER]


def name_form() -> Form:
    return Form("A new character", "new-character-named", (), [Blank("Name", most=40)])


def _bequest(dead: Character) -> Button:
    return Button(f"{dead.name}’s goods to the party", "bequeath", (dead.id,))
