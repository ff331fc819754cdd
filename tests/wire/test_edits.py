"""Which calls keep a fight's message up to date, and when they are made."""

import asyncio
from dataclasses import replace

import pytest

from bot.messaging import live_messages
from tests.wire.test_discord_faults import DEAD_TOKEN, FORBIDDEN, RATE_LIMITED, settled

pytestmark = pytest.mark.usefixtures("misses")


@pytest.fixture(autouse=True)
def no_pause(bot):
    bot.delivery.live_messages.seconds_between_edits = 0


def editors():
    return [task for task in asyncio.all_tasks() if task.get_name().startswith("editor-")]


def shown(player):
    embed = player.seen[-1]["embeds"][-1]
    return f"{embed.get('description')}\n{embed['footer']['text']}"


async def lobby_of(player):
    """Open a lobby, and return four people who are yet to join."""
    await player.answered(player.slash("encounter start", distance=5))
    await player.answered(player.slash("encounter add", like="orc"))
    await player.until(lambda: "Orc" in shown(player))
    await asyncio.gather(*editors())
    return [replace(player, user=number) for number in range(11, 15)]


async def join(person):
    await person.answered(person.slash("encounter join"))
    await asyncio.gather(*editors())


async def test_a_duel_makes_one_call_a_round_and_stores_no_message(bot, server, player):
    await player.start()
    await settled(bot)
    fight = await bot.encounters.store.live_in(player.channel)
    server.calls.clear()
    await player.advance()
    assert [call.rpartition("/")[2] for call in server.calls] == ["callback"]
    assert not editors()
    assert not await bot.delivery.live_messages.has_one(fight)


async def test_the_receipt_comes_first_and_changes_in_a_pause_share_an_edit(bot, server, player, monkeypatch):
    first, *others = await lobby_of(player)
    paused, over, sleep = asyncio.Event(), asyncio.Event(), asyncio.sleep

    async def held(seconds):
        if seconds != 5:
            return await sleep(seconds)
        paused.set()
        return await over.wait()

    bot.delivery.live_messages.seconds_between_edits = live_messages.SECONDS_BETWEEN_EDITS
    monkeypatch.setattr(asyncio, "sleep", held)
    server.calls.clear()
    await first.slash("encounter join")
    await paused.wait()
    for person in others:
        await person.answered(person.slash("encounter join"))
    over.set()
    await asyncio.gather(*editors())
    assert [call.split()[0] for call in server.calls] == ["POST", "PATCH", "POST", "POST", "POST", "PATCH"]
    assert "<@14>" in shown(player)


async def test_a_dead_token_is_tried_once_and_then_the_channel(bot, server, player):
    people = await lobby_of(player)
    server.calls.clear()
    server.fail({"PATCH /api/webhooks": [DEAD_TOKEN]})
    await join(people[0])
    await join(people[1])
    assert (server.count("PATCH /api/webhooks"), server.count("PATCH /api/channels")) == (1, 2)
    assert "<@12>" in shown(player)


async def test_an_edit_is_tried_again_after_a_passing_fault(bot, server, player):
    people = await lobby_of(player)
    server.fail({"PATCH": [RATE_LIMITED[:1]]})
    await join(people[0])
    assert len(player.seen) == 1
    assert "<@11>" in shown(player)


@pytest.mark.parametrize("guest", [True, False])
async def test_a_lobby_out_of_reach_is_replaced(bot, server, player, guest):
    player = replace(player, guest=guest, guild=player.guild + guest)
    people = await lobby_of(player)
    server.fail({"PATCH /api/webhooks": [DEAD_TOKEN], "PATCH /api/channels": [FORBIDDEN]})
    await join(people[0])
    await join(people[1])
    await player.until(lambda: "<@12>" in shown(player))
    assert len(player.seen) == 2
    assert server.count("/api/channels") == (0 if guest else 1)
