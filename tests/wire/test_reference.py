from dataclasses import replace

import discord


async def test_the_reference_commands_work_where_only_the_user_has_the_app(bot, server, player):
    guest = replace(player, guest=True, granted=discord.Permissions.none())

    for command, options, title in [
        ("rules", {"topic": "dirk"}, "Dirk"),
        ("hitlocation", {"damage": "9", "armour": "mail"}, "gets through"),
        ("help", {}, "Fight now"),
    ]:
        exchange = await guest.answered(guest.slash(command, **options))
        assert title in str(exchange.answers)
    assert server.count("/channels/") == 0
