"""An adventure across real crashes."""

import signal
from pathlib import Path

import discord

from bot.adventures.library import Library
from bot.campaigns.manager import Campaigns
from bot.store import characters
from rules.registry import SYSTEMS
from tests.support.toll import TOLL
from tests.wire.host import exit_code, stop
from tests.wire.player import GUILD, Player, buttons_of
from tests.wire.test_discord_faults import settled

DYING = Path(__file__).with_name("dying.py")


async def campaign_with_the_toll(database):
    campaigns, osr = Campaigns(database), SYSTEMS["osr"]
    campaign = (await campaigns.at(GUILD, []))._replace(system=osr, tables=osr.tables)
    await Library(database).save(campaign, TOLL, campaigns.store.saving(campaign))
    return campaign


def offering(player, label):
    return [message for message in player.seen if label in buttons_of(message)]


async def press(player, label):
    return await player.click(label, (await player.until(lambda: offering(player, label)))[-1])


async def test_sigkill_around_a_fight_neither_loses_nor_doubles_a_reward(server, host, database):
    player, campaign = Player(server, gm=True), await campaign_with_the_toll(database)

    async def coins():
        (hero,) = await characters.load(database, campaign)
        return hero.sheet.coins

    process = await host.run(script=DYING, DIE="before a fight opens")
    await player.slash("adventure start", name=TOLL.name)
    await press(player, "Begin")
    await player.until(lambda: offering(player, "Refuse"))
    purse = await coins()
    await press(player, "Refuse")
    assert await exit_code(process) == -signal.SIGKILL
    assert (await coins(), player.prompt) == (purse + 7, None)

    process = await host.run(script=DYING, DIE="before its end is stored")
    await player.until(lambda: player.prompt)
    await player.slash("encounter end")
    assert await exit_code(process) == -signal.SIGKILL
    assert await coins() == purse + 7

    process = await host.run(script=DYING, DIE="before its end is told")
    await player.slash("encounter end")
    assert await exit_code(process) == -signal.SIGKILL
    assert (await coins(), offering(player, "Go home")) == (purse + 1007, [])

    process = await host.run()
    await press(player, "Go home")
    await player.until(lambda: offering(player, "Play again"))
    await stop(process)
    assert len(offering(player, "Go home")) == 1
    assert await coins() == purse + 1007


async def test_a_user_install_plays_on_copies_and_never_posts_in_the_channel(bot, server):
    guest = Player(server, guest=True, granted=discord.Permissions.none())

    await guest.slash("adventure start", name="frontier")
    await press(guest, "Begin")
    for shown in range(2, 6):
        await guest.until(lambda shown=shown: len(guest.seen) >= shown)
        await settled(bot)
        await guest.answered(guest.click(message=guest.seen[-1]))

    assert "copies" in guest.seen[0]["embeds"][0]["description"]
    assert server.count("/channels/") == 0
