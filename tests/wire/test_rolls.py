import asyncio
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


async def test_a_double_tap_on_reveal_posts_the_roll_once(bot, server, player):
    secret = (await player.answered(player.slash("roll", dice="3d1", secret=True))).answers[0]
    release = asyncio.Event()

    async def hold_the_post(request):
        if "/webhooks/" in request.path:
            await release.wait()

    server.intercept = hold_the_post
    await player.answered(player.click("Reveal", secret))
    second = await player.answered(player.click("Reveal", secret))
    release.set()
    await player.until(lambda: player.seen)

    assert "already" in second.told
    assert len(player.seen) == 1
