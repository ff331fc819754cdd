"""Shorthand for keeping characters at the table."""

from random import Random

import discord
import pytest

from bot.characters import sheet_changes
from bot.model.encounter import Caller
from rules.dice.game_dice import Dice
from rules.registry import SYSTEMS
from tests.support.campaigns import campaign_at, file_of
from tests.support.dice import ScriptedDice
from tests.support.table import controls_of

every_game = pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))


async def play(table, system):
    await table.slash(table.gm, "campaign setup", system=system.id)


async def create(table, actor, name="Brunna", template="dwarf"):
    return await table.slash(actor, "character create", name=name, template=template)


async def change(table, actor, field, value, **options):
    return await table.slash(actor, "character set", field=field, value=value, **options)


async def sheet_of(table, actor, name=None):
    return (await table.bot.characters.find(await campaign_at(table), Caller(actor.id), name)).sheet


async def export(table, actor, channel=None, **options):
    return await file_of(await actor.slash(channel or table.channel, "character export", **options))


def lists_of(message):
    return [control for control in controls_of(message) if isinstance(control, discord.SelectMenu)]


async def offered(table, actor, command, option, typed="", **filled):
    choices = await actor.autocomplete(table.channel, command, option, typed, **filled)
    return {choice["value"]: choice["name"] for choice in choices}


def script(monkeypatch, **faces):
    """Make the coming rolls outside a fight show `faces`."""
    dice = ScriptedDice(faces, others=Dice(Random(0)))
    monkeypatch.setattr(sheet_changes, "Dice", lambda rng: dice)
