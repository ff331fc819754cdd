from dataclasses import replace

import discord

from tests.wire.player import buttons_of


async def test_a_user_install_rolls_in_one_call_and_offers_no_seal(bot, server, player):
    guest = replace(player, guest=True, granted=discord.Permissions.none())
    before = server.count("/")

    exchange = await guest.answered(guest.slash("roll", dice="3d1", secret=True))

    assert exchange.told.startswith("# 3")
    assert list(buttons_of(exchange.answers[0])) == ["Reveal", "Roll again"]
    assert server.count("/") == before + 1
