import re

import pytest

from bot.narration.reference.welcome import welcome
from tests.support.table import controls_of, labels_of, text_of, told


def menu_of(message, name):
    return next(control.custom_id for control in controls_of(message) if name in control.custom_id)


async def test_a_suggested_topic_opens_in_private_and_can_be_shown_to_everyone(table):
    choices = await table.ann.autocomplete(table.channel, "rules", "topic", "quarters")
    assert choices[0]["name"] == "Quarterstaff · MML weapons"

    result = await table.slash(table.ann, "rules", topic=choices[0]["value"])
    assert "3d8" in told(result)
    await table.ann.click(result.response or result.followups[0], label="Share")

    assert table.last.embeds[0].title == "Quarterstaff"
    assert labels_of(table.last) == []


async def test_help_leads_through_the_contents_to_any_row_across_a_restart(table):
    page = (await table.slash(table.ann, "help")).response
    assert len(page.embeds[0].description.splitlines()) <= 18
    assert "a party on a map" in text_of(page)

    await table.ann.click(page, label="Browse the rules")
    await table.ann.select(page, ["mml/positions/"], custom_id=menu_of(page, "mml"))
    await table.restart()
    await table.ann.click(page, label="Next")
    await table.ann.select(page, ["mml/positions/20"], custom_id=menu_of(page, "row"))

    assert text_of(page).startswith("Right elbow")


async def test_help_names_every_command_and_each_page_fits_a_phone(table):
    page = (await table.slash(table.ann, "help")).response
    named = {"help"}
    for option in controls_of(page)[-1].options:
        await table.ann.select(page, [option.value], custom_id=menu_of(page, "help"))
        text = page.embeds[0].description
        assert sum(1 + len(line) // 40 for line in text.splitlines()) <= 16, option.label
        named.update(re.findall(r"`/([a-z ]+)`", text))

    tree = table.bot.tree
    assert named <= {command.qualified_name for command in tree.walk_commands()}
    assert {name.split()[0] for name in named} == {command.name for command in tree.get_commands()}


@pytest.mark.parametrize("source", ["help", "welcome"])
async def test_help_and_the_welcome_start_the_games_own_adventure(table, source):
    if source == "help":
        card = (await table.slash(table.ann, "help")).response
    else:
        channel = table.bot.get_partial_messageable(table.channel.id)
        await channel.send(**await table.bot.channels.prepare(welcome()))
        card = table.last

    await table.ann.click(card, label="Play an adventure")

    assert labels_of(table.last)[0] == "Begin"
    assert table.last.embeds[0].footer.text.startswith("MML")
    assert labels_of(card)[0] == "Play an adventure"


async def test_help_starts_a_fight(table):
    await table.ann.click((await table.slash(table.ann, "help")).response, label="Fight now")

    assert (await table.encounter()).fight.round == 1


async def test_the_rules_and_hit_locations_need_no_server(table):
    user = table.env.create_user("cat")

    assert "2d8" in told(await user.slash("rules", topic="dirk"))
    hit = await user.slash("hitlocation", damage="12", armour="plate")
    assert "gets through" in text_of(hit.response or hit.followups[0])
