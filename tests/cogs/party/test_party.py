from functools import partial

from bot.campaigns.party import deals, membership
from rules.goods import Bundle
from tests.cogs.character.helpers import offered
from tests.cogs.party.helpers import card, gather, holdings, ledger_for, lines, pick, press, purses
from tests.support.campaigns import give_character, shown
from tests.support.table import labels_of, text_of, told


async def test_strangers_join_by_the_first_button_and_leave_again(table):
    await give_character(table, table.ann, "Brunna")
    await give_character(table, table.bob, "Wren")
    assert labels_of(await card(table, table.ann)) == ["Join", "Ledger"]

    await press(table, table.ann, "Join")
    invitation = table.last
    await table.bob.click(invitation, label="Join too")
    assert table.last.content == "**Wren** joins the party."
    assert "in the party already" in told(await table.bob.click(invitation, label="Join too"))
    assert "no character" in told(await table.gm.click(invitation, label="Join too"))
    assert "not yours" in told(await table.slash(table.bob, "party", remove="Brunna"))
    await press(table, table.ann, "Leave")

    seen = text_of(await card(table, table.gm))
    assert "**Wren**" in seen
    assert "Brunna" not in seen


async def test_giving_splitting_and_taking(table):
    await gather(table)

    receipt = await table.slash(table.ann, "give", to="the party", item="conk", count=3, coins=51)
    assert told(receipt) == "**Brunna** has 49 coins and no Conker left."
    assert table.last.content == "**Brunna** gives **the party** 51 coins and Conker × 3."
    await press(table, table.bob, "Split")
    assert "25 coins each to **Brunna** and **Wren**. It keeps 1 coin." in table.last.content
    things = shown(await press(table, table.bob, "Take"))
    await table.bob.submit_modal(await pick(table.bob, things, "party-take-thing", "Conker"), {"0": "2"})
    await table.ann.submit_modal(await press(table, table.ann, "Take", "Coins (1)"), {"0": "all"})

    assert await purses(table) == {"Brunna": 75, "Wren": 125, "party": 0}
    assert (await holdings(table))["party"] == Bundle(0, {"Conker": 1})
    assert "**Taken** · Conker × 2 from the party to Wren" in await ledger_for(table, table.ann)


async def test_of_two_who_take_the_last_thing_at_once_one_is_told_that_it_is_gone(table):
    await gather(table)
    await table.slash(table.ann, "give", to="party", item="Conker")
    lists = {actor: shown(await press(table, actor, "Take")) for actor in (table.ann, table.bob)}

    results = await table.at_once(
        *(partial(pick, who, own, "party-take-thing", "Conker") for who, own in lists.items())
    )

    assert sum("someone has just taken it" in text_of(shown(result)) for result in results) == 1
    assert sum(bundle.goods.get("Conker", 0) for bundle in (await holdings(table)).values()) == 3


async def test_the_stash_counts_a_thing_under_one_name_whatever_its_letter_case(table):
    await gather(table)
    await table.slash(table.gm, "gm award", who="Wren", item="CONKER")

    for giver in (table.ann, table.bob):
        await table.slash(giver, "give", to="party", item="conker")

    assert (await holdings(table))["party"].goods == {"Conker": 2}


async def test_bad_gifts_are_refused_and_change_nothing(table):
    await gather(table)
    await give_character(table, table.player("cy"), "Ghost")
    await table.slash(table.gm, "gm set", who="Ghost", field="coins", value="0")
    for part in ("head", "chest"):
        await table.slash(table.gm, "gm damage", who="Ghost", amount=500, part=part)
    await table.muster(table.bob)
    before, recorded = await holdings(table), await lines(table)

    for options, why in [
        ({"to": "party", "coins": 101}, "has only 100 coins"),
        ({"to": "party", "coins": 5, "item": "Conker", "count": 4}, "has only 3 of Conker"),
        ({"to": "party", "item": "Zither"}, "Zither"),
        ({"to": "party", "count": 2}, "needs an item"),
        ({"to": "party"}, "Say what to give"),
        ({"to": "Brunna", "coins": 1}, "the one who is giving"),
        ({"to": "Ghost", "coins": 1}, "is dead"),
        ({"to": "Wren", "coins": 1}, "is in a fight"),
        ({"to": "Zed", "coins": 1}, "Zed"),
    ]:
        assert why in told(await table.slash(table.ann, "give", **options))
    assert "is in a fight" in told(await table.slash(table.bob, "give", to="party", coins=1))
    assert "is dead" in told(await table.slash(table.gm, "party", add="Ghost"))

    assert (await holdings(table), await lines(table)) == (before, recorded)


async def test_a_form_takes_only_a_count_that_is_there_and_only_from_a_member(table):
    await gather(table)
    await table.slash(table.ann, "give", to="party", coins=10)
    things = shown(await press(table, table.bob, "Take"))

    for typed, why in [("-5", "above zero"), ("1,5", "above zero"), ("²", "above zero"), ("11", "only 10")]:
        form = await table.bob.click(things, label="Coins (10)")
        assert why in told(await table.bob.submit_modal(form, {"0": typed}))
    await press(table, table.bob, "Leave")
    form = await table.bob.click(things, label="Coins (10)")
    assert "Press Join" in told(await table.bob.submit_modal(form, {"0": "1"}))

    assert (await purses(table))["party"] == 10


async def test_party_is_a_name_alone_or_in_a_list_and_a_player_reaches_only_their_own(table):
    await gather(table)
    await give_character(table, table.player("cy"), "Stranger", coins=0)

    await table.slash(table.gm, "gm award", who="Party", coins=1)
    await table.slash(table.gm, "gm award", who="Stranger, party, Wren", coins=10)
    assert await purses(table) == {"Brunna": 111, "Wren": 111, "Stranger": 10, "party": 0}

    await table.slash(table.ann, "check", what="strength", as_="party")
    assert "Brunna" in text_of(table.last)
    assert "Wren" not in text_of(table.last)
    for command, option in [("gm award", "who"), ("rest", "who"), ("check", "as"), ("give", "to")]:
        assert "party" in await offered(table, table.gm, command, option)
    assert await offered(table, table.gm, "check", "what", "stre", **{"as": "party"})


async def test_a_party_and_its_stash_have_limits(table, monkeypatch):
    await gather(table)
    await give_character(table, table.gm, "Third")
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    monkeypatch.setattr(deals, "MOST_IN_STASH", 0)

    assert "at most 2 members" in told(await press(table, table.gm, "Join"))
    assert "0 kinds of thing" in told(await table.slash(table.ann, "give", to="party", item="Conker"))


async def test_the_older_way_of_giving_refuses_the_dead_too(table):
    await gather(table)
    await table.slash(table.ann, "character item", name="Crown")
    await table.slash(table.gm, "gm damage", who="Wren", amount=900, part="head")
    before = await holdings(table)
    assert "Wren is dead" in told(await table.slash(table.ann, "character item", name="Crown", to="Wren"))
    assert await holdings(table) == before


async def test_a_player_is_named_only_to_tell_namesakes_apart(table):
    await gather(table)
    assert "<@" not in text_of(await card(table, table.ann))
    await table.slash(table.player("cat"), "character create", name="Wren", template="dwarf")
    await table.slash(table.gm, "party", add="everyone")
    assert f"**Wren** ({table.bob.mention})" in text_of(await card(table, table.ann))


async def test_a_gm_with_no_character_is_not_offered_join(table):
    await gather(table)
    assert labels_of(await card(table, table.gm)) == ["Ledger"]
