"""What a released format exported opens whole. The chronicle and the privacy export are only for reading."""

import pytest

from bot.encounters import records
from tests.support.frozen import IN_THE_CAMPAIGN, every_frozen_campaign, every_frozen_game
from tests.support.table import labels_of, told

NOTES = "=Owes Wren 3; a “long” story"


async def bring(table, actor, command, path):
    reply = (await table.slash(actor, command, file=(path.name, path.read_bytes()))).response
    if "Confirm" in labels_of(reply):
        await actor.click(reply, label="Confirm")
    return await table.bot.campaigns.at(table.guild.id, [table.channel.id])


@every_frozen_game
async def test_a_character_reads_the_same_from_json_and_csv_and_fights(folder, table):
    await table.adopt(folder.name)
    await bring(table, table.ann, "character import", folder / "character.json")
    campaign = await bring(table, table.bob, "character import", folder / "character.csv")
    one, other = (character.sheet for character in await table.bot.characters.all_in(campaign))
    assert (one, one.name, one.notes) == (other, "Éowyn", NOTES)
    await table.muster(table.ann)
    assert (await table.fighter("eowyn")).character


@every_frozen_game
@pytest.mark.parametrize(("name", "characters"), [("campaign.json", [NOTES]), ("weapons.csv", [])])
async def test_a_campaign_or_a_table_brings_its_homebrew(folder, name, characters, table):
    await table.adopt(folder.name)
    campaign = await bring(table, table.gm, "campaign import", folder / name)
    assert campaign.tables.weapons["heirloom"].homebrew
    assert [character.sheet.notes for character in await table.bot.characters.all_in(campaign)] == characters


@every_frozen_campaign
async def test_a_campaign_brings_all_that_it_kept(folder, table):
    await bring(table, table.gm, "campaign import", folder / "campaign.json")
    for command, options, shown in IN_THE_CAMPAIGN:
        assert shown in told(await table.slash(table.gm, command, **options)), command


@every_frozen_game
def test_a_record_replays(folder):
    assert records.replay(records.read((folder / "record.json").read_bytes())).outcome
