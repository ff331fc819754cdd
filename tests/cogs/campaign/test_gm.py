import pytest

from tests.support.table import file_in, labels_of, text_of, told

GM_COMMANDS = [
    ("encounter add", {"like": "orc"}),
    ("encounter begin", {}),
    ("encounter next", {}),
    ("encounter odds", {}),
    ("encounter undo", {}),
    ("encounter end", {}),
    ("gm damage", {"who": "orc", "amount": 5}),
    ("gm heal", {"who": "dwarf", "amount": 5}),
    ("gm set", {"who": "orc", "field": "removed", "value": "yes"}),
    ("gm award", {"who": "dwarf", "xp": 5}),
]
PLAYER_COMMANDS = [
    ("attack", {}),
    ("cast", {"spell": "blind"}),
    ("aim", {}),
    ("dodge", {}),
    ("move", {"where": "away"}),
    ("act", {"what": "yield"}),
    ("orders", {}),
]


async def test_a_player_may_use_no_command_of_the_gms_and_nobody_elses_fighter(table):
    await table.muster(table.ann, table.bob)
    revision = (await table.encounter()).revision
    for command, options in GM_COMMANDS:
        assert "Only a GM" in told(await table.slash(table.ann, command, **options)), command
    for command, options in PLAYER_COMMANDS:
        for other in ("orc", "gray elf"):
            assert "not yours" in told(await table.slash(table.ann, command, as_=other, **options)), command
    assert "no fighter" in told(await table.slash(table.player("cy"), "encounter leave"))
    assert (await table.encounter()).revision == revision
    assert await table.ann.autocomplete(table.channel, "gm set", "field", "", who="orc") == []


async def test_without_a_fight_only_a_gm_may_use_gm(table):
    for command, options in GM_COMMANDS[6:]:
        assert "Only a GM" in told(await table.slash(table.ann, command, **options)), command


async def test_a_player_may_press_no_button_of_the_gms_and_a_bystander_none_of_a_players(table):
    await table.adopt(gm_resolves=True)
    await table.slash(table.gm, "encounter start")
    assert "Only a GM" in told(await table.ann.click(table.last, label="Begin"))
    await table.slash(table.gm, "encounter add", like="orc", count=2)
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter begin")
    for label in ("Attack", "Target", "More"):
        assert "no fighter" in told(await table.bob.click(table.last, label=label))
    await table.slash(table.ann, "attack")
    assert "Only a GM" in told(await table.ann.click(table.last, label="Go on"))
    await table.slash(table.gm, "encounter end")
    assert "Only a GM" in told(await table.ann.click(table.last, label="Record"))


async def test_damage_ignores_armour_and_rolls_a_position_when_given_no_part(table):
    await table.muster(table.ann)
    table.script(position=[15])
    await table.slash(table.gm, "gm damage", who="dwarf", amount=7)
    assert "chest 19/26" in text_of(table.last)
    await table.slash(table.gm, "gm heal", who="dwarf", amount=3)
    assert "chest 22/26" in text_of(table.last)


async def test_a_quiet_change_is_told_to_the_gm_alone(table):
    await table.muster(table.ann)
    posted = len(table.public())
    assert "Dwarf" in told(
        await table.slash(table.gm, "gm damage", who="dwarf", amount=7, part="chest", quiet=True)
    )
    await table.slash(table.gm, "gm award", who="dwarf", item="cursed ring", quiet=True)
    assert len(table.public()) == posted
    assert "cursed ring" not in told(await table.slash(table.ann, "encounter status", view="log"))
    assert "cursed ring" in told(await table.slash(table.gm, "encounter status", view="log"))


async def test_a_modifier_counts_is_shown_and_runs_out(table):
    table.defer_answers()
    await table.muster(table.ann)
    table.script(attack=[99] * 8)
    await table.slash(table.gm, "gm set", who="party", field="modifier", value="-15", duration=0)
    assert "58 − 15 modifier" in told(await table.slash(table.ann, "attack"))
    later = told(await table.slash(table.ann, "attack"))
    assert "to hit" in later
    assert "modifier" not in later


@pytest.mark.parametrize(
    ("field", "value", "check"),
    [
        ("strength", "18", lambda orc: orc.sheet.attributes.strength == 18),
        ("condition", "prone", lambda orc: "prone" in orc.conditions),
        ("condition", "pron", lambda orc: "prone" in orc.conditions),
        ("prone", "yes", lambda orc: "prone" in orc.conditions),
        ("tag", "fearless", lambda orc: orc.conditions["fearless"].tag),
        ("position", "30, -20", lambda orc: orc.at == (30, -20)),
        ("hidden", "yes", lambda orc: orc.hidden),
        ("side", "party", lambda orc: orc.side == "Party"),
        ("removed", "yes", lambda orc: orc.gone == "removed"),
    ],
)
async def test_set_reaches_any_field(table, field, value, check):
    await table.muster(table.ann, count=2)
    await table.slash(table.gm, "gm set", who="orc 1", field=field, value=value)
    assert check(await table.fighter("orc-1"))


async def test_a_bad_value_is_refused_and_changes_nobody(table):
    await table.muster(table.ann, count=2)
    revision = (await table.encounter()).revision
    for field, value, advice in (
        ("modifier", "lots", "whole number"),
        ("condition", "-prone", "no condition"),
        ("controller", "Zed", "@mention"),
    ):
        assert advice in told(await table.slash(table.gm, "gm set", who="orcs", field=field, value=value))
    assert (await table.encounter()).revision == revision


async def test_nothing_that_a_player_can_receive_names_a_hidden_foe(table):
    await table.muster(table.ann)
    await table.slash(table.gm, "encounter add", like="orc", name="Lurker", side="Shadows", hidden=True)
    await table.slash(table.gm, "gm set", who="lurker", field="position", value="900, 0")
    await table.slash(table.gm, "gm damage", who="lurker", amount=2)
    table.script(attack=[99] * 8)
    await table.slash(table.ann, "attack")
    assert "Lurker" in told(await table.gm.click(table.last, label="Details"))

    for label in labels_of(round := table.last)[1:]:
        await table.ann.click(round, label=label)
    for view in ("board", "map", "wounds", "log"):
        await table.slash(table.ann, "encounter status", view=view)
    for command, options in [
        ("attack", {"target": "zzz"}),
        ("attack", {"as_": "zzz"}),
        ("move", {"where": "zzz"}),
        ("gm damage", {"who": "zzz", "amount": 1}),
    ]:
        await table.slash(table.ann, command, **options)
    assert "There is no fighter" in told(await table.slash(table.ann, "attack", target="l-u-r-k-e-r"))
    completions = [
        await table.ann.autocomplete(table.channel, command, option, "")
        for command, option in [
            ("attack", "target"),
            ("attack", "as"),
            ("move", "where"),
            ("gm damage", "who"),
            ("encounter join", "side"),
        ]
    ]
    await table.slash(table.gm, "encounter undo")
    await table.slash(table.gm, "encounter end")
    chronicle = await file_in(await table.ann.click(table.last, label="Chronicle"))

    received = [*map(text_of, table.channel.history(viewer=table.ann)), str(completions), chronicle.decode()]
    assert [text for text in received if "lurker" in text.lower() or "Shadows" in text] == []


async def test_a_hidden_foe_is_seen_when_it_attacks(table):
    await table.muster(table.ann, name="Lurker", hidden=True)
    table.script(attack=[99] * 4)
    await table.slash(table.ann, "act", what="pass")
    assert "**Lurker** comes out of hiding" in text_of(table.last)


async def test_an_ambiguous_name_is_never_taken_for_a_stored_character(table):
    await table.slash(table.bob, "character create", name="Orcus", template="dwarf")
    await table.muster(table.ann, count=2)
    assert "fits Orc 1 and Orc 2" in told(await table.slash(table.gm, "gm damage", who="orc", amount=3))


async def test_an_award_reaches_the_character_and_not_its_copy_in_someones_fight(table):
    await table.slash(table.ann, "character create", name="Brunna", template="dwarf")
    await table.slash(table.ann, "fight", character="Brunna")
    await table.slash(table.gm, "gm award", who="Brunna", coins=500)
    (brunna,) = await table.bot.characters.all_in(await table.bot.campaigns.at(table.guild.id, []))
    assert (brunna.sheet.coins, (await table.fighter("brunna")).sheet.coins) == (500, 0)


async def test_a_quiet_tag_is_seen_by_no_player(table):
    await table.muster(table.ann)
    await table.slash(table.gm, "gm set", who="dwarf", field="tag", value="cursed", quiet=True)
    for view in ("board", "log"):
        assert "cursed" not in told(await table.slash(table.ann, "encounter status", view=view))


async def test_a_foe_can_be_renamed(table):
    table.defer_answers()
    await table.muster(table.ann)
    await table.slash(table.gm, "gm set", who="orc", field="name", value="Grak")
    assert "attack Grak" in told(await table.slash(table.ann, "attack", target="grak"))


async def test_a_stunt_goes_out_with_its_fighter(table):
    await table.muster(table.ann, table.bob)
    await table.slash(table.ann, "act", what="leap the chasm")
    asked = await table.slash(table.gm, "gm damage", who="dwarf", amount=99, part="head")
    await table.gm.click(asked.response, label="Confirm")
    await table.slash(table.gm, "encounter next")
    assert "has not answered" in text_of(table.last)


async def test_a_foes_stunt_holds_nothing_and_a_player_cannot_be_hidden(table):
    await table.muster(table.ann)
    await table.slash(table.gm, "act", what="bellow for help", as_="orc")
    assert not (await table.encounter()).fight.is_held
    assert "only foes" in told(
        await table.slash(table.gm, "gm set", who="dwarf", field="hidden", value="yes")
    )


async def test_a_ruling_that_kills_the_party_asks_first_and_rolls_nothing(table):
    await table.muster(table.ann, table.bob)
    before = await table.encounter()
    asked = await table.slash(table.gm, "gm damage", who="Party", amount=50, part="head")
    assert "kill Dwarf and Gray Elf, and end the fight" in told(asked)
    assert (await table.encounter()).fight == before.fight
    await table.gm.click(asked.response, label="Confirm")
    assert (await table.bot.encounters.store.by_id(before.id)).fight.outcome.winner == "Foes"
