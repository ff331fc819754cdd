from tests.support.table import told


async def test_setup_gives_a_channel_its_own_campaign(table):
    assert "plays" in told(await table.slash(table.gm, "campaign setup", system="mml"))
    campaign = await table.bot.campaigns.at(table.guild.id, [table.channel.id])
    for _ in range(2):
        await table.bot.database.write(table.bot.campaigns.passing_time(campaign, 1.5))

    assert not campaign.is_default
    assert await table.bot.campaigns.hours(campaign) == 3
