import pytest

from bot.encounters import forecast
from tests.support.table import controls_of, file_in, labels_of, text_of, told


async def names_in(table):
    return [fighter.name for fighter in (await table.encounter()).fight.present()]


async def test_a_fight_is_set_up_in_three_commands_and_players_join_by_button(table):
    await table.slash(table.gm, "encounter start", distance=40, surprised="party")
    lobby = table.last
    await table.slash(table.gm, "encounter add", like="orc", count=3)
    assert "**Foes** · Orc 1, Orc 2, Orc 3" in text_of(table.last)
    await table.ann.click(lobby, label="Join")
    assert "already in this fight" in told(await table.ann.click(lobby, label="Join"))
    table.script(attack=[99] * 9)

    await table.gm.click(lobby, label="Begin")

    assert "caught by surprise" in text_of(table.last)
    assert table.last.embeds[1].title == "Encounter · Round 1"
    assert table.last.content == table.ann.mention
    assert (await table.encounter()).fight.round == 2


async def test_beginning_needs_two_sides(table):
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    assert "needs two sides" in told(await table.slash(table.gm, "encounter begin"))


async def test_inline_stats_change_the_sheet_and_a_bad_one_adds_nobody(table):
    await table.slash(table.gm, "encounter start")
    assert "no value" in told(await table.slash(table.gm, "encounter add", like="orc", stats="strength"))
    await table.slash(
        table.gm, "encounter add", like="orc", name="Orc Chief", stats="strength=18, armour plate"
    )
    await table.slash(table.gm, "encounter add", like="orc")
    sheet = (await table.fighter("orc-chief")).sheet
    assert (sheet.attributes.strength, sheet.armour, await names_in(table)) == (
        18,
        "plate",
        ["Orc Chief", "Orc"],
    )


async def test_orc_beside_orc_chief_and_a_curly_quote_can_all_be_targeted(table):
    await table.muster(table.ann, table.bob, name="Orc Chief")
    await table.slash(table.gm, "encounter add", like="orc")
    await table.slash(table.gm, "encounter add", like="orc", name="D'Arc")
    for typed, name in (("orc", "Orc with"), ("orc chief", "Orc Chief"), ("D’Arc", "D'Arc")):
        assert f"attack {name}" in told(await table.slash(table.ann, "attack", target=typed))


async def test_a_name_full_of_markup_is_shown_as_typed_and_notifies_nobody(table):
    await table.muster(table.ann, name="@everyone ||[a](b)||")
    assert r"@everyone \|\|\[a\](b)\|\|" in text_of(table.last)
    assert not any(message.mention_everyone for message in table.public())


async def test_a_round_waits_for_everyone_and_pings_only_those_awaited(table):
    await table.muster(table.ann, table.bob)
    opening = table.last
    table.script(attack=[99] * 6)
    assert "Waiting for Gray Elf" in told(await table.ann.click(opening, label="Attack"))
    assert table.last.id == opening.id
    await table.bob.click(opening, label="Attack")
    assert table.last.content == f"{table.ann.mention} {table.bob.mention}"


async def test_a_latecomer_is_asked_at_once_and_one_who_leaves_is_not_waited_for(table):
    await table.muster(table.ann)
    await table.slash(table.bob, "encounter join", character="mannish")
    table.script(attack=[99] * 4)
    await table.slash(table.ann, "attack")
    assert (await table.encounter()).fight.round == 1
    await table.slash(table.bob, "encounter leave")
    assert ((await table.encounter()).fight.round, await names_in(table)) == (2, ["Orc", "Dwarf"])


async def test_friends_join_a_fight_on_the_hosts_side(table):
    await table.slash(table.ann, "fight")
    await table.bob.click(table.last, label="Join")
    assert (await table.fighter("mannish")).side == (await table.fighter("dwarf")).side


async def test_one_tap_answers_for_a_player_and_their_hirelings(table):
    await table.muster(table.ann)
    opening = table.last
    await table.slash(table.gm, "encounter add", like="mannish", name="Porter", count=2, owner=table.ann)
    table.script(attack=[99] * 8)
    assert told(await table.ann.click(opening, label="Attack")).count("to hit") == 3
    assert (await table.encounter()).fight.round == 2


async def test_the_gm_gives_a_group_orders_or_takes_one_over(table):
    await table.muster(table.ann, count=2)
    await table.slash(table.gm, "act", what="pass", as_="orcs")
    await table.slash(table.ann, "act", what="pass")
    assert text_of(table.last).count("holds back") == 3
    await table.slash(table.gm, "gm set", who="orc 2", field="controller", value="me")
    table.script(attack=[99] * 8)
    await table.slash(table.ann, "act", what="pass")
    assert table.last.content == f"{table.gm.mention} {table.ann.mention}"


@pytest.mark.parametrize(("skip", "attacks"), [(False, True), (True, False)])
async def test_next_moves_past_the_absent(table, skip, attacks):
    await table.muster(table.ann)
    table.script(attack=[99] * 8)
    await table.slash(table.ann, "attack")
    await table.slash(table.gm, "encounter next", skip=skip)
    assert "has not answered" in text_of(table.last)
    assert ("(99 against 58)" in text_of(table.last)) == attacks


async def test_a_stunt_holds_the_round_for_the_gms_ruling(table):
    await table.muster(table.ann, table.bob)
    table.script(attack=[99] * 8)
    await table.slash(table.ann, "act", what="kick the brazier over")
    held = table.last
    assert (held.content, "kick the brazier over" in text_of(held)) == (table.gm.mention, True)
    await table.slash(table.bob, "attack")
    assert (await table.encounter()).fight.round == 1
    await table.gm.click(held, label="Go on")
    assert (await table.encounter()).fight.round == 2
    assert "moved on" in told(await table.gm.click(held, label="Go on"))


async def test_a_campaign_can_leave_the_round_to_the_gm(table):
    await table.adopt(gm_resolves=True)
    await table.muster(table.ann)
    table.script(attack=[99] * 8)
    await table.slash(table.ann, "attack")
    assert "GM’s word" in text_of(table.last)
    await table.slash(table.ann, "act", what="pass")
    await table.slash(table.gm, "encounter next")
    assert "holds back" in text_of(table.last)


async def test_a_campaign_can_forbid_physical_dice(table):
    await table.adopt(physical_dice=False)
    await table.muster(table.ann)
    assert "does not use physical dice" in told(await table.slash(table.ann, "attack", dice="41"))


async def test_players_see_a_foes_wounds_in_words_and_the_gm_sees_numbers(table):
    await table.muster(table.ann)
    await table.slash(table.gm, "gm damage", who="orc", amount=2, part="chest")
    most = (await table.fighter("orc")).stats.hit_points["chest"]
    for view in ("board", "wounds"):
        assert f"chest {most - 2}/{most}" in told(await table.slash(table.gm, "encounter status", view=view))
        seen = told(await table.slash(table.ann, "encounter status", view=view))
        assert "minor wound to the chest" in seen
        assert f"/{most}" not in seen


async def test_the_wounds_view_reads_the_same_while_the_wounds_are_the_same(table):
    await table.muster(table.ann)
    before = told(await table.slash(table.ann, "encounter status", view="wounds"))
    table.script(attack=[99] * 4)
    await table.slash(table.ann, "attack")
    assert told(await table.slash(table.ann, "encounter status", view="wounds")) == before


async def test_one_who_controls_a_foe_can_still_join_as_themselves(table):
    await table.muster(table.ann)
    await table.slash(table.gm, "gm set", who="orc", field="controller", value=table.gm.mention)
    assert (await table.encounter()).fight.fighters["orc"].owner == table.gm.id
    assert "You are **" in told(await table.slash(table.gm, "encounter join"))


async def test_the_log_pages_back_to_the_start(table):
    await table.muster(table.ann)
    table.script(attack=[99] * 40)
    for _ in range(12):
        await table.slash(table.ann, "act", what="rest")
    newest = await table.slash(table.ann, "encounter status", view="log")
    assert "Round 12" in told(newest)
    await table.ann.click(newest.response, label="Earlier")
    assert "joins Party" in told(newest)


async def test_a_step_too_long_for_one_page_of_the_log_is_shown_in_parts(table):
    await table.muster(table.ann, count=60, name="Orc of the Broken Mountain")
    await table.slash(table.gm, "encounter add", like="orc", count=39, side="Party")
    table.script(attack=[99] * 300)
    await table.slash(table.ann, "act", what="rest")
    page = await table.slash(table.gm, "encounter status", view="log")
    shown = told(page)
    assert "Next" in labels_of(page.response)
    while "Next" in labels_of(page.response):
        await table.gm.click(page.response, label="Next")
        shown += told(page)
    assert all(f"Orc of the Broken Mountain {number}" in shown for number in range(1, 61))


async def test_sixty_fighters_are_all_reachable(table):
    await table.muster(table.ann, count=60)
    menu = await table.ann.click(table.last, label="Target")
    for _ in range(2):
        await table.ann.click(menu.response, label="Next")
    last = next(label for label in labels_of(menu.response) if label.startswith("Orc 60"))
    assert "attack Orc 60" in told(await table.ann.click(menu.response, label=last))
    assert "Next" in labels_of((await table.slash(table.gm, "encounter status")).response)
    assert len(await table.ann.autocomplete(table.channel, "attack", "target", "orc")) == 25
    assert "at most 100" in told(await table.slash(table.gm, "encounter add", like="orc", count=60))


async def test_a_fight_in_a_thread_is_separate_from_its_parents(table):
    await table.slash(table.ann, "fight")
    await table.last.create_thread(name="side bout")
    await table.env.settle()
    (thread,) = table.channel.threads
    assert "You are **Mannish**" in told(await table.bob.slash(thread, "fight", character="mannish"))
    assert await names_in(table) == ["Dwarf", "Gray Elf"]


@pytest.mark.real_workers
async def test_odds_give_each_sides_chance_with_its_interval(table, monkeypatch):
    monkeypatch.setattr(forecast, "MOST_FIGHTS", 40)
    monkeypatch.setattr(forecast, "SECONDS", 60)
    await table.muster(table.ann, table.bob)
    text = told(await table.slash(table.gm, "encounter odds"))
    assert all(part in text for part in ("Victory for **Party**", "% to ", "Likely to fall", "40 fights"))


async def test_the_end_offers_a_chronicle(table):
    await table.muster(table.ann)
    table.script(attack=[99] * 4)
    await table.slash(table.ann, "attack")
    await table.slash(table.gm, "encounter end")
    chronicle = (await file_in(await table.ann.click(table.last, label="Chronicle"))).decode()
    assert all(part in chronicle for part in ("# Encounter", "## Round 1", "(99 against 58)", "called off"))


async def test_an_encounter_of_someone_who_is_no_gm_is_played_on_copies(table):
    await table.slash(table.ann, "character create", name="Brunna", template="dwarf")
    await table.slash(table.bob, "encounter start")
    await table.slash(table.ann, "encounter join")
    await table.slash(table.bob, "gm damage", who="brunna", amount=3, part="chest")
    assert (await table.fighter("brunna")).sheet.wounds
    await table.slash(table.bob, "encounter end")
    (brunna,) = await table.bot.characters.all_in(await table.bot.campaigns.at(table.guild.id, []))
    assert not brunna.sheet.wounds


async def test_being_away_does_not_outlast_the_fight(table):
    await table.slash(table.ann, "character create", name="Brunna", template="dwarf")
    await table.muster(table.ann, table.bob)
    panel = (await table.slash(table.ann, "orders")).response
    await table.ann.select(panel, ["yes"], custom_id=controls_of(panel)[-1].custom_id)
    await table.slash(table.gm, "encounter end")
    await table.muster(table.ann)
    assert [fighter.name for fighter in (await table.encounter()).fight.awaited()] == ["Brunna"]


async def test_a_group_can_be_surprised_and_a_player_with_a_hireling_can_still_join(table):
    await table.slash(table.gm, "encounter start", surprised="orcs")
    await table.slash(table.gm, "encounter add", like="orc", count=2)
    await table.slash(table.gm, "encounter add", like="mannish", owner=table.ann)
    assert "You are **Dwarf**" in told(await table.slash(table.ann, "encounter join"))
    await table.slash(table.gm, "encounter begin")
    fighters = (await table.encounter()).fight.present()
    assert [fighter.name for fighter in fighters if "surprised" in fighter.conditions] == ["Orc 1", "Orc 2"]


async def test_someone_absent_from_the_start_hits_back(table):
    await table.muster(table.ann)
    table.script(attack=[99] * 8)
    await table.slash(table.gm, "encounter next")
    assert "(99 against 58)" in text_of(table.last)
