"""Which calls answer an interaction, and what happens when Discord will not take them."""

import asyncio
from dataclasses import replace

import pytest

from bot.messaging import interaction_protocol, traffic
from rules.fight.intents import Timeout
from tests.wire.player import buttons_of
from tests.wire.test_discord_faults import EXPIRED, fight_of, fighter, rounds_seen, settled

__all__ = ["fighter"]

pytestmark = pytest.mark.usefixtures("misses")


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """Keep a busy machine from turning a quick answer into a deferred one."""
    monkeypatch.setattr(interaction_protocol, "SECONDS_BEFORE_DEFERRING", 60)


def calls_for(server, exchange):
    return [(call.split()[0], call.split("/")[2]) for call in server.calls if exchange.id in call]


async def test_a_tap_that_completes_a_round_takes_one_call(bot, server, fighter):
    tap = await fighter.advance()
    await settled(bot)
    assert (rounds_seen(fighter), calls_for(server, tap)) == (["Round 1"], [("POST", "interactions")])


async def test_a_private_answer_takes_one_call(bot, server, fighter):
    status = await fighter.answered(fighter.slash("encounter status"))
    await settled(bot)
    assert calls_for(server, status) == [("POST", "interactions")]


async def test_a_receipt_with_something_private_follows_the_round(bot, player):
    start = await player.start()
    await settled(bot)
    assert start.original == player.prompt
    assert "You are **" in start.told


async def test_slow_work_is_deferred_and_its_receipt_is_edited_in(bot, server, fighter, monkeypatch):
    monkeypatch.setattr(interaction_protocol, "SECONDS_BEFORE_DEFERRING", 0.2)
    async with bot.encounters.holding(fighter.channel):
        tap = await fighter.click()
        await server.until(lambda: tap.acknowledged_in)
        assert tap.answers == []
    await settled(bot)
    assert calls_for(server, tap) == [("POST", "interactions"), ("PATCH", "webhooks"), ("POST", "webhooks")]
    assert "will attack" in tap.told
    assert rounds_seen(fighter) == ["Round 1"]


async def test_a_round_whose_response_comes_too_late_goes_to_the_channel(bot, server, fighter):
    server.fail({"/callback": [(404, 10062)] * 2})
    await fighter.advance()
    assert (rounds_seen(fighter), server.count("/channels/")) == (["Round 1"], 1)


@pytest.mark.parametrize("closed", [False, True])
async def test_near_the_follow_up_limit_a_round_goes_to_the_channel_if_that_is_open(
    bot, server, fighter, monkeypatch, closed
):
    monkeypatch.setattr(traffic, "FOLLOW_UPS_FOR_ROUNDS", 2)
    if closed:
        server.private_threads.add(fighter.channel)
    else:
        server.follow_up_limit = (2, 60)
    for _ in range(4):
        await replace(fighter, age=120).advance()
    assert (rounds_seen(fighter), server.rate_limited) == ([f"Round {n}" for n in range(1, 5)], 0)


async def test_a_rate_limited_receipt_holds_up_no_round(bot, server, player):
    release = asyncio.Event()

    async def hold_follow_ups(request):
        if "/webhooks/" in request.path:
            await release.wait()

    server.intercept = hold_follow_ups
    await player.start()
    await player.advance()
    release.set()
    assert rounds_seen(player) == ["Round 1"]


async def test_a_timers_round_in_a_private_thread_leaves_a_way_to_play_on(bot, server, fighter):
    player = replace(fighter, thread={})
    server.private_threads.add(player.channel)
    await bot.encounters.unprompted((await fight_of(bot, player)).place, Timeout(), lambda _: True)
    await settled(bot)
    assert rounds_seen(player) == []

    stale = await player.answered(player.click())
    await settled(bot)
    assert "not in this private thread. @mention me" in stale.told

    await player.advance(player.click(message=stale.answers[-1]))
    assert rounds_seen(player) == ["Round 2"]


@pytest.mark.parametrize("age", [0, 120, EXPIRED], ids=["response", "follow-up", "channel"])
async def test_a_round_that_automod_blocks_keeps_its_buttons(bot, server, fighter, age):
    server.blocked_words.add("Round 1")
    await replace(fighter, age=age).advance()
    assert "AutoMod blocked" in fighter.prompt["content"]
    assert "Details" in buttons_of(fighter.prompt)

    await fighter.advance()
    assert fighter.prompt["embeds"][0]["title"].endswith("Round 2")


async def test_another_answer_that_automod_blocks_is_explained(bot, server, player):
    server.blocked_words.add("3d1")
    roll = await player.answered(player.slash("roll", dice="3d1"))
    assert "AutoMod blocked" in roll.told
