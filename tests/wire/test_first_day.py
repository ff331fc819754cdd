"""What a real server can do that a tidy one does not: odd installs, and changes behind the bot's back."""

import asyncio
from dataclasses import dataclass, replace
from itertools import repeat

import pytest

from bot import slash_commands
from bot.campaigns import removed_servers
from bot.messaging.permissions import is_guest
from bot.model.campaign import DAY
from bot.model.encounter import Place
from bot.runtime import clock
from bot.store import personal
from cogs.common.context import has_campaign
from rules.fight.intents import Timeout
from tests.wire.discord_server import refusal, reply
from tests.wire.gateway import APPLICATION
from tests.wire.player import Player

GM_ROLE = 55
NO_ACCESS, DELETED = (403, 50001), (404, 10003)


@dataclass
class Member(Player):
    """Has `roles`, and may use the app by the user install of an `installer`."""

    roles: tuple = ()
    installer: int | None = None

    async def _interact(self, kind, data, **extra):
        person = {"id": str(self.user), "username": "member", "discriminator": "0", "avatar": None}
        extra["member"] = {"user": person, "roles": list(map(str, self.roles)), "flags": 0, "joined_at": None}
        if self.installer:
            extra["authorizing_integration_owners"] = {"1": str(self.installer)}
        return await super()._interact(kind, data, **extra)


class CommandList:
    """The commands as Discord keeps them. It answers the first `outage` calls with a 502."""

    def __init__(self, server, outage=0):
        self.commands, self.outage = [], outage
        server.intercept = self.intercept

    async def intercept(self, request):
        if not request.path.endswith("/commands"):
            return None
        if self.outage:
            self.outage -= 1
            return refusal(502)
        if request.method == "PUT":
            self.commands = [c | {"id": "1", "application_id": APPLICATION} for c in await request.json()]
        return reply(self.commands)


@pytest.fixture
def no_bot_user(server):
    server.gateway.servers.clear()
    server.fail({"/channels/": repeat(NO_ACCESS)})


async def enlist(player):
    """Put a lasting character of the player's into a fight."""
    gm = replace(player, user=1, gm=True)
    await player.answered(player.slash("character create", name="Brunna", template="dwarf"))
    await gm.answered(gm.slash("encounter start"))
    await player.answered(player.slash("encounter join"))


async def characters(bot, player):
    return await bot.characters.all_in(await bot.campaigns.at(player.guild, []))


async def is_free(bot, player):
    (character,) = await characters(bot, player)
    return character.claimed_by is None


async def test_a_server_without_the_bot_user_is_kept_until_a_year_after_its_last_use(
    no_bot_user, running, player, monkeypatch
):
    async with running() as bot:
        await removed_servers.left(bot, player.guild)
        await enlist(player)
    began = clock.now()

    async def survives(days, *, uses=False):
        monkeypatch.setattr(clock, "now", lambda: began + days * DAY)
        async with running() as bot:
            await removed_servers.resume(bot)
            await asyncio.sleep(5)  # A timer that is due starts.
            if uses:
                await player.answered(player.slash("roll", dice="d6"))
            await bot.encounters.drain()
            assert not await personal.departed(bot.database)
            kept = bool(await characters(bot, player))
            assert bool(await personal.last_used(bot.database)) == kept
            return kept

    assert await survives(300, uses=True)
    assert await survives(600)
    assert not await survives(666)


async def test_the_gm_role_counts_without_the_bot_user(no_bot_user, bot, server, player):
    manager = replace(player, gm=True)
    panel = (await manager.answered(manager.slash("campaign setup"))).answers[0]
    menu = next(item for row in panel["components"] for item in row["components"] if item["type"] == 6)
    choice = {"custom_id": menu["custom_id"], "component_type": 6, "values": [str(GM_ROLE)]}
    await manager.answered(manager._interact(3, choice, message=panel))

    other, gm = Member(server, user=8, roles=(56,)), Member(server, user=9, roles=(GM_ROLE,))
    assert "Only a GM" in (await other.answered(other.slash("campaign setup"))).told
    assert (await gm.answered(gm.slash("campaign setup"))).answers[0]["embeds"]


async def test_without_the_bot_user_rounds_are_replies_and_a_timers_round_brings_the_link(
    no_bot_user, bot, server, player, misses
):
    await player.start()
    await player.advance()
    assert server.count("/channels/") == 0

    await bot.encounters.unprompted(Place(player.guild, player.channel), Timeout(), lambda _: True)
    await bot.delivery.drain(5)
    exchange = await player.slash("encounter status")
    await player.until(lambda: "bot user" in exchange.told)
    assert f"client_id={APPLICATION}&scope=bot" in exchange.told


async def test_a_second_person_on_a_user_install_is_a_guest(no_bot_user, bot, server, player, misses):
    installer = replace(player, guest=True)
    await installer.start()
    second = Member(server, user=8, installer=installer.user)
    pressed = asyncio.ensure_future(bot.wait_for("interaction"))
    await second.answered(second.click())

    assert is_guest(await pressed)
    assert not has_campaign(await pressed)
    assert not await personal.last_used(bot.database)


@pytest.mark.parametrize("answer", [DELETED, NO_ACCESS, (503,), "archived"])
async def test_only_a_channel_that_discord_calls_deleted_loses_its_fight(running, server, player, answer):
    async with running():
        await enlist(player)

    async def look_up(request):
        if request.path == f"/api/channels/{player.channel}":
            archived = replace(player, thread={"archived": True})
            return reply(archived.place()) if answer == "archived" else refusal(*answer)
        return None

    server.intercept = look_up
    async with running() as bot:
        await server.gateway.announce(player.guild, [], unavailable=False)
        await server.until(lambda: server.count("GET /api/channels/"))
        await asyncio.gather(
            *(task for task in asyncio.all_tasks() if "on_guild_available" in task.get_name())
        )
        assert await is_free(bot, player) == (answer == DELETED)


async def test_a_player_recalls_a_character_from_a_fight_out_of_reach(no_bot_user, bot, player):
    await enlist(player)
    elsewhere, other = replace(player, channel=101), replace(player, channel=101, user=8)
    assert "None of your" in (await other.answered(other.slash("campaign recall", character="Brunna"))).told
    assert not await is_free(bot, player)

    exchange = await elsewhere.answered(elsewhere.slash("campaign recall", character="Brunna"))
    assert "Brunna has left" in exchange.told
    assert await is_free(bot, player)


async def test_commands_for_servers_are_offered_nowhere_else(running, server):
    listed = CommandList(server)
    async with running():
        offers = {c["name"]: (c["contexts"], c["integration_types"]) for c in listed.commands}
    assert [offers.pop(name) for name in ("campaign", "character", "rest")] == [([0], [0])] * 3
    assert offers["fight"] == offers["roll"] == ([0, 1, 2], [0, 1])


async def test_a_first_sync_that_fails_is_tried_again(running, server, monkeypatch):
    monkeypatch.setattr(slash_commands, "SECONDS_BETWEEN_TRIES", 0)
    listed = CommandList(server, outage=7)
    async with running() as bot:
        await server.until(lambda: listed.commands)
        assert len(listed.commands) == len(bot.tree.get_commands())


async def test_wiped_commands_are_sent_again_at_a_start_or_an_unknown_command(
    running, server, player, monkeypatch
):
    monkeypatch.setattr(slash_commands, "SECONDS_BETWEEN_TRIES", 0)
    listed = CommandList(server)
    for _ in range(2):
        async with running():
            assert server.count("PUT") == 1
    listed.commands = []
    async with running():
        assert listed.commands
        listed.commands = []
        await player.answered(player.slash("stranger"))
        await server.until(lambda: listed.commands)
    assert server.count("PUT") == 3
