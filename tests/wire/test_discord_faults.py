"""What Discord does to a bot on a bad day, and SimCord cannot."""

import asyncio
from dataclasses import replace
from itertools import repeat

import discord
import pytest

from bot.messaging import delivery, traffic
from bot.messaging.permissions import PERMISSIONS
from bot.narration.message import Message
from cogs.common.errors import guarded
from cogs.common.replies import acknowledge
from rules.refusal import Refusal
from tests.wire.discord_server import refusal
from tests.wire.player import buttons_of, title_of

pytestmark = pytest.mark.usefixtures("misses")

RATE_LIMITED, BANNED = (429, 0, {"Via": "1.1 google"}), (429,)
DEAD_TOKEN, FORBIDDEN = (401, 50027), (403, 50013)
EXPIRED = 16 * 60
SLOW = 2  # An interaction this old is deferred at once, so its round is a follow-up.


async def settled(bot):
    """Wait until all that the bot has begun is done."""
    await bot.door.close(60)
    bot.door.is_open = True
    await bot.delivery.drain(60)


async def fight_of(bot, player):
    return await bot.encounters.store.live_in(player.channel)


def rounds_seen(player):
    return [title_of(message).rpartition("· ")[2] for message in player.seen[1:]]


@pytest.fixture
async def fighter(bot, player):
    """A player who has just started a fight."""
    await player.start()
    await settled(bot)
    return player


async def test_a_repeated_interaction_is_dropped(bot, server, fighter):
    exchange = await fighter.slash("attack")
    await server.interact(exchange.payload)
    await fighter.answered(fighter.slash("roll", dice="d6", secret=True))
    await settled(bot)
    assert (rounds_seen(fighter), server.count(exchange.id)) == (["Round 1"], 1)


async def test_a_repeat_that_the_bot_has_forgotten_is_dropped_by_the_log(bot, server, fighter, monkeypatch):
    monkeypatch.setattr(traffic.Traffic, "take_up", lambda self, interaction_id: True)
    exchange = await fighter.advance(fighter.slash("attack"))
    await server.interact(exchange.payload)
    await fighter.answered(fighter.slash("roll", dice="d6", secret=True))
    await settled(bot)
    assert (rounds_seen(fighter), (await fight_of(bot, fighter)).revision) == (["Round 1"], 2)


async def test_a_double_tap_plays_one_round(bot, fighter):
    taps = await asyncio.gather(*(fighter.answered(fighter.click()) for _ in range(2)))
    await settled(bot)
    assert rounds_seen(fighter) == ["Round 1"]
    assert sum("has moved on" in tap.told for tap in taps) == 1


async def test_commands_sent_at_once_are_played_and_posted_in_order(bot, fighter):
    await asyncio.gather(*(fighter.answered(fighter.slash("attack")) for _ in range(8)))
    await settled(bot)
    assert rounds_seen(fighter) == [f"Round {number}" for number in range(1, 9)]


async def test_of_many_who_start_a_fight_at_once_in_one_channel_one_does(bot, player):
    crowd = [replace(player, user=user) for user in range(1, 13)]
    starts = await asyncio.gather(*(person.answered(person.slash("fight")) for person in crowd))
    await settled(bot)
    assert (len(player.seen), sum("already on" in start.told for start in starts)) == (1, 11)


async def test_many_players_who_join_and_declare_at_once_get_one_round(bot, player):
    gm, crowd = replace(player, gm=True), [replace(player, user=user) for user in range(11, 23)]
    await gm.answered(gm.slash("encounter start", distance=5))
    await gm.answered(gm.slash("encounter add", like="dwarf"))
    await asyncio.gather(*(p.answered(p.slash("encounter join", character="dwarf")) for p in crowd))
    await gm.advance(gm.slash("encounter begin"))

    taps = await asyncio.gather(*(person.answered(person.click()) for person in crowd))
    await settled(bot)

    fight = (await fight_of(bot, player)).fight
    assert (len(fight.fighters), fight.round) == (13, 2)
    assert all("** will " in tap.told or tap.original == player.prompt for tap in taps)


async def test_a_start_goes_on_when_discord_cannot_take_the_commands(server, running, player):
    server.fail({"PUT": [(503,)]})
    for _ in range(3):
        async with running():
            await player.answered(player.slash("roll", dice="d6"))
    assert server.count("PUT") == 2


async def test_an_interaction_that_came_too_late_changes_nothing(bot, server, fighter):
    server.fail({"/callback": [(404, 10062)]})
    late = await replace(fighter, age=4).click()
    await server.until(lambda: server.count(late.id))
    await settled(bot)
    assert (late.answers, (await fight_of(bot, fighter)).revision) == ([], 1)


async def test_rate_limits_and_server_errors_only_delay_a_round(bot, server, fighter):
    for fault in (RATE_LIMITED, BANNED, (500,), (503,)):
        # The receipt gets through. The round then fails more often than discord.py tries by itself.
        server.fail({"/webhooks/": [None, *[fault] * 7]})
        await replace(fighter, age=SLOW).advance()
    server.fail({"/callback": [RATE_LIMITED, (502,)]})
    await fighter.advance()
    await settled(bot)
    assert rounds_seen(fighter) == [f"Round {number}" for number in range(1, 6)]


async def test_a_round_is_public_even_when_its_receipt_is_lost(server, fighter):
    server.fail({"/webhooks/": [(500,)] * 5})
    await replace(fighter, age=SLOW).advance()
    assert rounds_seen(fighter) == ["Round 1"]


async def test_a_channel_message_whose_answer_is_lost_is_posted_once(bot, server, fighter):
    async def post_and_then_fail(request):
        if "/channels/" not in request.path:
            return None
        server.intercept = None
        await request.match_info.handler(request)
        return refusal(503)

    server.intercept = post_and_then_fail
    await replace(fighter, age=EXPIRED).advance()
    await settled(bot)
    assert (rounds_seen(fighter), server.count("/channels/")) == (["Round 1"], 2)


async def test_a_dropped_gateway_resumes_and_plays_what_it_missed(server, fighter):
    await server.gateway.drop()
    await fighter.advance()
    assert (rounds_seen(fighter), server.gateway.sessions) == (["Round 1"], ["identify", "resume"])


async def test_a_dead_token_is_not_tried_again_and_the_channel_gets_the_messages(bot, server, fighter):
    server.fail({"/webhooks/": repeat(DEAD_TOKEN)})
    exchange = await fighter.advance(replace(fighter, age=SLOW).slash("encounter end"))
    await settled(bot)
    assert fighter.is_over
    assert server.count(f"/webhooks/1000/secret{exchange.id}") <= 2


@pytest.mark.parametrize(
    ("thread", "withheld", "fault", "needed"),
    [
        (None, "send_messages", FORBIDDEN, "Send Messages"),
        (None, "embed_links", FORBIDDEN, "Embed Links"),
        ({}, "send_messages_in_threads", FORBIDDEN, "Send Messages in Threads"),
        ({"locked": True}, "manage_threads", (403, 160005), "Manage Threads"),
    ],
)
async def test_a_missing_permission_is_named_once(bot, server, fighter, thread, withheld, fault, needed):
    player = replace(fighter, thread=thread, granted=PERMISSIONS & ~discord.Permissions(**{withheld: True}))
    server.fail({"/channels/": repeat(fault)})
    await player.answered(replace(player, age=EXPIRED).click())
    await settled(bot)

    first = await player.answered(player.click())
    await settled(bot)
    second = await player.advance(player.slash("attack"))
    await settled(bot)

    assert f"I need **{needed}** here" in first.told
    assert "I need" not in second.told
    assert (rounds_seen(player), server.count("/channels/")) == (["Round 2"], 1)


@pytest.mark.parametrize("fault", [(404, 10008), (400, 50083)], ids=["deleted", "archived"])
async def test_a_message_that_cannot_be_edited_is_sent_anew(server, fighter, fault):
    await fighter.advance()
    row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "Next"}]}
    row["components"][0]["custom_id"] = buttons_of(fighter.prompt)["Details"] + "|0"
    server.fail({"PATCH": [fault]})
    slow = replace(fighter, age=SLOW)
    exchange = await slow.answered(slow.click("Next", fighter.prompt | {"components": [row]}))
    assert (title_of(exchange.answers[0]), server.count("PATCH")) == ("Details", 1)


@pytest.mark.parametrize("how", ["channel", "thread", "unannounced"])
async def test_deleting_a_channel_ends_its_fight(bot, server, fighter, how):
    await server.gateway.announce(fighter.guild, [fighter.place()])
    server.fail({"/channels/": repeat((404, 10003)), "/webhooks/": repeat((404, 10015))})
    if how == "channel":
        await server.gateway.dispatch(fighter.guild, "CHANNEL_DELETE", fighter.place())
    elif how == "thread":
        await server.gateway.dispatch(fighter.guild, "THREAD_DELETE", replace(fighter, thread={}).place())
    else:
        await replace(fighter, age=SLOW).click()
    # The bot may also look the channel up, and that can come before the ending is committed.
    await server.until(lambda: server.count(f"/channels/{fighter.channel}/messages") > (how == "unannounced"))
    await settled(bot)
    assert await fight_of(bot, fighter) is None
    assert await bot.encounters.store.unsent() == []


async def test_a_user_install_never_posts_in_the_channel(bot, server, player):
    guest = replace(player, guest=True, granted=discord.Permissions.none(), age=SLOW)
    await guest.start()
    server.fail({"/webhooks/": [None, *[(500,)] * 7]})
    await guest.advance()
    server.fail({"/webhooks/": [None, DEAD_TOKEN]})
    await guest.answered(guest.click())
    await settled(bot)
    assert (rounds_seen(guest), server.count("/channels/")) == (["Round 1"], 0)


async def test_a_user_install_gets_the_end_of_a_long_story_in_five_follow_ups(bot, player, monkeypatch):
    tell = delivery.public_messages
    monkeypatch.setattr(
        delivery, "public_messages", lambda *entry: [*(Message("Earlier") for _ in range(6)), *tell(*entry)]
    )
    guest = replace(player, guest=True)
    exchange = await guest.start()
    await settled(bot)
    assert len(exchange.answers) == 5
    assert "only the end" in guest.seen[0]["content"]


async def test_a_refusal_after_a_public_deferral_is_still_private(bot, player):
    @bot.tree.command()
    @guarded
    async def slow(interaction: discord.Interaction):
        await acknowledge(interaction, private=False)
        raise Refusal("Not that.")

    exchange = await player.answered(replace(player, age=SLOW).slash("slow"))
    await settled(bot)
    assert (exchange.told, player.seen) == ("Not that.", [])


async def test_a_command_that_no_longer_exists_says_to_restart_discord(bot, player):
    exchange = await player.answered(player.slash("retired"))
    assert "Restart your Discord app" in exchange.told


async def test_a_lone_round_is_marked_at_once_and_those_on_its_heels_together(bot, player, monkeypatch):
    monkeypatch.setattr(delivery, "SECONDS_BETWEEN_MARKS", 10_000)
    for channel in range(100, 106):
        await replace(player, channel=channel).start()
    assert len(await bot.encounters.store.unsent()) == 5

    commits = bot.database.commits
    await settled(bot)
    assert (await bot.encounters.store.unsent(), bot.database.commits - commits) == ([], 1)
