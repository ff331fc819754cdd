import pytest

from rules.registry import SYSTEMS
from tests.support.table import controls_of, labels_of, private_reply, text_of, told


async def last_entry(table, encounter):
    store = table.bot.encounters.store
    encounter = await store.by_id(encounter.id)
    return await store.entry(encounter, encounter.revision)


@pytest.mark.parametrize("system", SYSTEMS)
async def test_the_first_button_is_the_best_move_of_whoever_presses_it(table, system):
    await table.adopt(system)
    tables = SYSTEMS[system].tables
    players = {p.id: p for p in (table.ann, table.bob, table.player("cy"), table.player("di"))}
    await table.slash(table.gm, "encounter start", distance=60)
    await table.slash(table.gm, "encounter add", like=next(iter(tables.foes)), count=3)
    casters_first = sorted(tables.characters, key=lambda key: not tables.characters[key].sheet.spells)
    for player, key in zip(players.values(), [casters_first[0], *casters_first[-3:]], strict=True):
        await table.slash(player, "encounter join", character=key)
    await table.slash(table.gm, "encounter begin")
    for _ in range(4):
        encounter = await table.encounter()
        fighter = encounter.fight.awaited()[0]
        best = next(encounter.offers(fighter)).intent
        await players[fighter.owner].click(table.last, label=labels_of(table.last)[0])
        (command,) = (await last_entry(table, encounter)).commands
        assert (command.actor, command.intent) == (fighter.id, best)


async def test_one_who_is_best_off_fleeing_does_not_lead_the_others_away(table):
    await table.slash(table.gm, "encounter start", distance=10)
    await table.slash(table.gm, "encounter add", like="orc")
    await table.slash(table.ann, "encounter join", character="mannish")
    await table.slash(table.bob, "encounter join", character="dwarf")
    await table.slash(table.gm, "gm set", who="mannish", field="condition", value="blind")
    await table.slash(table.gm, "encounter begin")
    assert labels_of(table.last)[:2] == ["Best move", "Flee"]


async def test_anothers_button_does_not_break_a_spell(table):
    await table.slash(table.ann, "fight", scenario="out-of-time", character="wizard")
    await table.slash(table.bob, "encounter join", character="dwarf")
    await table.slash(table.ann, "cast", spell="obscure")
    await table.slash(table.bob, "act", what="pass")
    revision = (await table.encounter()).revision
    assert "not for Wizard" in told(await table.ann.click(table.last, label=labels_of(table.last)[0]))
    assert (await table.encounter()).revision == revision


async def test_only_a_real_gm_acts_for_a_friend_and_the_channel_is_told(table):
    await table.slash(table.ann, "fight")
    await table.slash(table.bob, "encounter join", character="wizard")
    assert "not yours" in told(await table.slash(table.ann, "act", what="yield", as_="wizard"))
    assert "Only a GM" in told(
        await table.slash(table.ann, "gm set", who="wizard", field="controller", value="me")
    )
    await table.slash(table.gm, "act", what="pass", as_="wizard")
    assert "**Wizard** is played by the GM" in text_of(table.last)


async def test_a_host_does_not_see_a_real_gms_quiet_change(table):
    await table.slash(table.ann, "fight")
    await table.slash(table.gm, "gm set", who="dwarf", field="tag", value="doomed", quiet=True)
    for view in ("board", "log"):
        assert "doomed" not in told(await table.slash(table.ann, "encounter status", view=view))
    undone = await table.slash(table.ann, "encounter undo")
    assert undone.response or undone.followups
    assert "doomed" not in "\n".join(map(text_of, table.channel.history(viewer=table.ann)))


async def test_a_name_wins_over_the_former_name_of_another(table):
    await table.muster(table.ann)
    await table.slash(table.gm, "gm set", who="orc", field="name", value="Grak")
    await table.slash(table.gm, "encounter add", like="orc")
    receipt = told(await table.slash(table.gm, "gm damage", who="orc", amount=1, part="chest"))
    assert "**Orc**" in receipt
    assert "attack Orc" in told(await table.slash(table.ann, "attack", target="orc"))


@pytest.mark.parametrize(
    ("system", "typed", "near"),
    [("osr", "rooted", "routed"), ("third", "vexed", "hexed"), ("third", "aware", "unaware")],
)
async def test_a_word_near_a_condition_is_a_note(table, system, typed, near):
    await table.adopt(system)
    await table.slash(table.gm, "encounter start")
    await table.slash(table.gm, "encounter add", like=next(iter(SYSTEMS[system].tables.foes)), name="It")
    assert near in told(await table.slash(table.gm, "gm set", who="it", field="condition", value=typed))
    assert list((await table.fighter("it")).conditions) == [typed]


async def test_a_ruling_on_a_group_is_for_those_it_fits(table):
    await table.muster(table.ann, table.bob, count=2)
    await table.slash(table.gm, "gm damage", who="dwarf", amount=7, part="chest")
    await table.slash(table.gm, "gm heal", who="Party", amount=3)
    assert "chest 22/26" in text_of(table.last)
    await table.slash(table.gm, "gm set", who="orc 2", field="condition", value="prone")
    await table.slash(table.gm, "gm set", who="orcs", field="condition", value="-prone")
    assert "prone" not in (await table.fighter("orc-2")).conditions
    await table.slash(table.bob, "act", what="yield")
    await table.slash(table.gm, "gm award", who="everyone", xp=777)
    assert [f.id for f in (await table.encounter()).fight.present() if f.sheet.xp >= 777] == ["dwarf"]


async def test_party_is_that_side_of_the_last_fight(table):
    for player, name in ((table.ann, "Brunna"), (table.bob, "Wren")):
        await table.slash(player, "character create", name=name, template="dwarf")
    await table.muster(table.ann)
    await table.slash(table.gm, "encounter end")
    await table.slash(table.gm, "gm award", who="Party", coins=5)
    stored = await table.bot.characters.all_in(await table.bot.campaigns.at(table.guild.id, []))
    assert [character.name for character in stored if character.sheet.coins == 5] == ["Brunna"]


async def test_a_scenarios_foes_are_a_group(table):
    key = next(k for k, row in SYSTEMS["mml"].tables.scenarios.items() if len(row.seats) > 2)
    await table.slash(table.ann, "fight", scenario=key, foe="orc")
    assert "attack Orc" in told(await table.slash(table.ann, "attack", target="orcs"))


async def test_a_rematch_keeps_friends_and_orders(table):
    await table.slash(table.ann, "fight")
    await table.slash(table.bob, "encounter join", character="wizard")
    await table.slash(table.ann, "gm set", who="dwarf", field="orders.retarget", value="ask")
    await table.slash(table.ann, "encounter end")
    await table.bob.click(table.last, label="Rematch")
    dwarf, wizard = await table.fighter("dwarf"), await table.fighter("wizard")
    assert (dwarf.owner, wizard.owner, dwarf.sheet.orders["retarget"]) == (table.ann.id, table.bob.id, "ask")


async def test_names_are_cleaned_and_the_removed_make_room(table):
    await table.slash(table.gm, "encounter start")
    assert "can be seen" in told(await table.slash(table.gm, "encounter add", like="orc", name="\u200b"))
    await table.slash(table.gm, "encounter add", like="orc", name="O\u202erc", side="Ho\u202erde", count=60)
    assert ((orc := await table.fighter("orc-1")).name, orc.side) == ("Orc 1", "Horde")
    await table.slash(table.gm, "gm set", who="orcs", field="removed", value="yes")
    await table.slash(table.gm, "encounter add", like="orc", count=50)
    assert len((await table.encounter()).fight.present()) == 50


@pytest.mark.parametrize(
    "stats", ["weapons=short bow", "weapons=short bow, dirk", "weapons=short bow, arrows=12"]
)
async def test_stats_make_a_working_archer(table, stats):
    await table.slash(table.gm, "encounter start", distance=60)
    await table.slash(table.gm, "encounter add", like="orc", stats=stats)
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter begin")
    assert "short bow" in told(await table.slash(table.gm, "attack", as_="orc"))
    sheet = (await table.fighter("orc")).sheet
    assert ("dirk" in sheet.weapons) == ("dirk" in stats)
    assert "12" not in stats or list(sheet.ammunition.values()) == [12]


async def test_the_owner_of_a_lapsed_attack_is_told_and_pinged(table):
    await table.adopt("third")
    await table.muster(
        table.ann, table.bob, like=next(iter(SYSTEMS["third"].tables.foes)), name="Foe", count=2
    )
    (first,) = (await table.encounter()).fight.awaited()
    acting, waiting = (table.ann, table.bob) if first.owner == table.ann.id else (table.bob, table.ann)
    await table.slash(waiting, "attack", target="foe 1")
    await table.slash(table.gm, "gm set", who="party", field="orders.retarget", value="ask")
    await table.slash(table.gm, "gm set", who="foe 1", field="removed", value="yes")
    await table.slash(acting, "act", what="pass")
    assert "can no longer be done" in text_of(table.last)
    assert f"<@{waiting.id}>" in table.last.content


async def test_one_who_is_out_is_not_promised_a_turn(table):
    await table.muster(table.ann, table.bob)
    await table.slash(table.ann, "act", what="yield")
    asking = next(message for message in reversed(table.public()) if "Best move" in labels_of(message))
    assert "is out of the fight" in told(await table.ann.click(asking, label="Best move"))


async def test_the_channel_is_told_when_a_gm_sets_a_players_orders(table):
    await table.slash(table.ann, "fight", character="wizard")
    orders = private_reply(await table.slash(table.gm, "orders", as_="wizard"))
    menu = controls_of(orders)[0]
    await table.gm.select(orders, [menu.options[-1].value], custom_id=menu.custom_id)
    assert "**Wizard** has new standing orders from the GM" in text_of(table.last)
