from bot.campaigns.random_tables import manager
from tests.support.table import labels_of, private_reply, text_of, told


async def paste(table, name, text):
    form = await table.slash(table.gm, "table add", name=name)
    return await table.gm.submit_modal(form, {"0": name, "1": text})


async def press(actor, message, label):
    return await actor.click(message, label=next(x for x in labels_of(message) if x.startswith(label)))


async def test_a_gm_brings_in_what_was_rolled_once_even_after_a_restart(table):
    await table.adopt("osr")
    await table.slash(table.gm, "table add", name="Loot", file=("loot.csv", b"1,5d1 coins and a lantern"))
    await paste(table, "Road", "d2 Road\n1-2 3d1 goblins and a wolf, with [Loot]")
    await table.slash(table.gm, "table roll", name="road")
    roll = table.last
    assert "3 goblins and a wolf, with 5 coins and a lantern" in text_of(roll)
    await table.restart()
    for label in ("Bring in 3 goblins and Wolf", "Give the party 5 coins and Lantern"):
        assert "Only a GM" in told(await press(table.ann, roll, label))
        await press(table.gm, roll, label)
        assert "brought in already" in told(await press(table.gm, roll, label))
    assert list((await table.encounter()).fight.fighters) == ["goblin-1", "goblin-2", "goblin-3", "wolf"]
    party = (await table.bot.parties.look((await table.bot.campaigns.server(table.guild.id)).default)).party
    assert (party.coins, party.stash) == (5, {"Lantern": 1})

    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter begin")
    secret = private_reply(await table.slash(table.gm, "table roll", name="Road", count=2, secret=True))
    await press(table.gm, secret, "Bring in 6 goblins and 2 wolves")
    assert len((await table.encounter()).fight.fighters) == 13


async def test_players_have_only_the_shipped_tables(table):
    await paste(table, "Traitors", "The duke")
    await paste(table, "Given name", "Zzyzx")
    assert "Traitors" not in told(await table.slash(table.ann, "table list"))
    for command in ("table show", "table roll"):
        assert "no table called" in told(await table.slash(table.ann, command, name="Traitors"))
    for command in ("table add", "table delete"):
        assert "Only a GM" in told(await table.slash(table.ann, command, name="Traitors"))
    assert "Zzyzx" in told(await table.slash(table.gm, "table roll", name="Name", secret=True))
    assert "Zzyzx" not in told(await table.slash(table.ann, "table roll", name="Name", secret=True))
    await table.slash(table.gm, "table roll", name="Traitors")
    assert "a GM’s to roll on" in told(await press(table.ann, table.last, "Roll again"))


async def test_every_games_tables_work_in_a_dm(table):
    first = (await table.ann.user.slash("table roll", name="osr:treasure")).response
    assert labels_of(first) == ["Roll again"]
    again = (await press(table.ann.user, first, "Roll again")).response
    assert again.embeds[0].author.name == first.embeds[0].author.name != "Treasure"


async def test_a_refused_paste_can_be_edited_and_a_loop_saves_nothing(table):
    assert "No table is called \\[Egg\\]" in told(await paste(table, "Hen", "[Egg]"))
    refused = private_reply(await paste(table, "Egg", "[Hen]"))
    assert "Egg → Hen → Egg" in text_of(refused)
    assert "Egg" not in told(await table.slash(table.gm, "table list"))
    form = await press(table.gm, refused, "Edit it")
    assert "is saved" in told(await table.gm.submit_modal(form, {"0": "Egg", "1": "A yolk"}))


async def test_replacing_and_deleting_ask_first_and_a_full_campaign_takes_no_more(table, monkeypatch):
    monkeypatch.setattr(manager, "MOST_TABLES", 1)
    await paste(table, "Omens", "A crow")
    assert "Make room" in told(await table.slash(table.gm, "table add", name="More"))
    question = private_reply(await paste(table, "Omens", "A comet"))
    assert "A crow" in told(await table.slash(table.gm, "table show", name="Omens"))
    await press(table.gm, question, "Confirm")
    assert "A comet" in told(await table.slash(table.gm, "table show", name="Omens"))
    await press(table.gm, private_reply(await table.slash(table.gm, "table delete", name="omens")), "Confirm")
    assert "Omens" not in told(await table.slash(table.gm, "table list"))


async def test_the_longest_table_has_pages_and_its_results_fit_a_message(table):
    text = "\n".join(f"{number} @everyone {'*' * 1400}" for number in range(1, 4))
    shown = private_reply(
        await table.slash(table.gm, "table add", name="Long", file=("t.txt", text.encode()))
    )
    assert "page 2 of 3" in text_of((await press(table.gm, shown, "Next")).response)
    await table.slash(table.gm, "table roll", name="Long", count=20)
    assert text_of(table.last).count("d3 = ") == 20
