"""The old-school game, played through the real commands."""

import re

import pytest

from tests.support.table import labels_of, text_of, told

SCENARIOS = ["osr-skirmish", "osr-gunfight"]


def said(table):
    return "\n".join(map(text_of, table.public()))


async def encounter_with(table, template, like="orc", distance=5, **foes):
    """Seat Ann's new character, Pat, against the GM's foes, and have Pat's side win the initiative."""
    await table.adopt("osr")
    await table.slash(table.ann, "character create", name="Pat", template=template)
    await table.slash(table.gm, "encounter start", distance=distance)
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter add", like=like, **foes)
    table.script(initiative=[6, 1])
    await table.slash(table.gm, "encounter begin")


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_a_scenario_is_played_to_its_end_with_buttons_alone(table, scenario):
    table.script()
    await table.slash(table.ann, "fight", scenario=scenario)
    closing = await table.tap_to_the_end(table.ann)
    assert "🏆" in closing.embeds[0].title
    assert "Rematch" in labels_of(closing)


@pytest.mark.parametrize(("scenario", "how"), [("osr-skirmish", "bash"), ("osr-gunfight", "fan")])
async def test_a_scenario_is_played_to_its_end_with_commands_alone(table, scenario, how):
    table.script()
    await table.slash(table.ann, "fight", scenario=scenario)
    await table.slash(table.ann, "attack", how=how)
    for _ in range(60):
        if "Rematch" in labels_of(table.last):
            break
        if "/act reload" in told(await table.slash(table.ann, "attack")):
            await table.slash(table.ann, "act", what="reload")
    assert "🏆" in table.last.embeds[0].title


async def test_an_emptied_gun_offers_reload_and_stays_empty_after_the_fight(table):
    await encounter_with(table, "ranger", "ogre", distance=100)
    table.script(attack=[19, 2, 2, 2, 2, 2], damage=[1], initiative=[6, 1])
    await table.ann.click(table.last, label="Fan the hammer")
    assert "6 shots, 1 hit\n↳ Shot 1 finds Ogre (19): **3** damage, a flesh wound" in said(table)
    assert labels_of(table.last)[0] == "Reload"
    await table.slash(table.gm, "encounter end")
    assert "0/6 loaded, 24 bullets" in told(await table.slash(table.ann, "character show"))
    await table.slash(table.ann, "rest", duration="10m")
    assert "6/6 loaded, 18 bullets" in told(await table.slash(table.ann, "character show"))


async def test_a_foes_numbers_stay_with_the_gm(table):
    table.defer_answers()
    await encounter_with(table, "fighter", "orc-chief")
    table.script(attack=[18, 19], damage=[4, 1], initiative=[6, 1])
    receipt = told(await table.slash(table.ann, "attack"))
    story = table.last
    details = told(await table.ann.click(story, label="Details"))
    assert "% to hit" in receipt.replace("*", "")
    assert "(18) and hits: **6** damage, a deep gash" in text_of(story)
    assert "lightly wounded" in text_of(story)
    assert "needs" not in details + text_of(story)
    assert "against AC 5" in told(await table.gm.click(story, label="Details"))


async def test_one_command_answers_for_a_character_and_a_hireling_who_retargets(table):
    await encounter_with(table, "fighter", "villager", count=2)
    await table.slash(table.gm, "encounter add", like="spearman", side="Party", owner=table.ann)
    table.script(attack=[19, 19], damage=[6, 6])
    await table.slash(table.ann, "attack", target="villager 1", as_="Pat, Spearman")
    assert "Villager 2 goes down" in said(table)


async def test_a_forbidden_act_is_refused_with_the_rule(table):
    await encounter_with(table, "barbarian")
    await table.slash(table.ann, "character set", field="weapons", value="+musket")
    assert "finds firearms incomprehensible" in told(await table.slash(table.ann, "attack", weapon="musket"))


async def test_a_spell_written_on_the_sheet_is_cast_from_its_button(table):
    await encounter_with(table, "wizard", "ogre")
    await table.slash(table.ann, "character set", field="own_spells.hail.damage", value="2d4")
    table.script(damage=[4, 4])
    menu = (await table.ann.click(table.last, label="Cast")).response
    await table.ann.click(menu, label="Hail (1 left) on Ogre")
    assert "casts *Hail* (0 uses left)\n↳ Ogre is seared: **8** damage" in said(table)


async def test_a_sheet_rolls_outside_a_fight(table):
    await table.adopt("osr")
    await table.slash(table.ann, "character create", name="Pat", template="fighter")
    await table.slash(table.ann, "check", what="toughness", dice="13")
    assert "13 🎲, needs 13 (14 − 1 constitution) or over: **success**" in text_of(table.last)
    await table.slash(table.ann, "attack", dice="14 3")
    assert "hits **AC 3** or worse" in text_of(table.last)
    ways = await table.ann.autocomplete(table.channel, "attack", "how", "")
    assert {"bash", "fan"}.intersection(way["value"] for way in ways) == {"bash"}


@pytest.mark.parametrize(
    ("face", "miss"), [(11, "but it glances off"), (9, "but the shield takes it"), (6, "and misses")]
)
async def test_a_miss_is_put_down_to_what_made_it_one(table, face, miss):
    table.defer_answers()
    await encounter_with(table, "fighter", distance=30)
    table.script(attack=[face, 1], initiative=[6, 1])
    receipt = told(await table.slash(table.ann, "attack"))
    assert "d20 + 2 strength must reach THAC0 19 less the target’s AC" in receipt
    assert re.search(rf"charges 25 ft, then \w+ at Orc \({face}\) {miss}", said(table))
    assert "__Party to act first__" in said(table)


async def test_the_gms_damage_to_a_secret_foe_is_told_in_words(table):
    await encounter_with(table, "fighter", "ogre")
    await table.slash(table.gm, "gm damage", who="Ogre", amount=3)
    assert table.last.embeds[0].description == "**Ogre** is lightly wounded."


async def test_an_ambushers_first_attack_has_a_line_of_its_own_and_its_dice_stay_secret(table):
    await encounter_with(table, "fighter")
    await table.slash(table.gm, "encounter add", like="ogre", hidden=True)
    table.script(attack=[2, 2, 19], damage=[1], initiative=[6, 1])
    await table.slash(table.ann, "attack")
    assert "\n**Ogre** comes out of hiding\n↳ **Ogre**" in said(table)
    assert "damage: d6" not in told(await table.ann.click(table.last, label="Details"))


async def test_the_fight_card_has_the_damage_bonus(table):
    await encounter_with(table, "fighter")
    assert "THAC0 19, damage d6+2" in said(table)


async def test_an_illusionist_is_refused_a_gun_in_good_english(table):
    await encounter_with(table, "wizard")
    await table.slash(table.ann, "character set", field="character_class", value="illusionist")
    await table.slash(table.ann, "character set", field="weapons", value="musket")
    assert "Every illusionist needs training" in told(await table.slash(table.ann, "attack"))


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("rest healing", "Rest and healing"),
        ("hp", "Hit points"),
        ("xp experience advance", "Experience"),
        ("initiative", "Initiative and surprise"),
    ],
)
async def test_the_rules_have_a_page_for_what_people_ask_first(table, words, title):
    await table.adopt("osr")
    for word in words.split():
        assert title in (await table.slash(table.ann, "rules", topic=word)).response.embeds[0].title


HORROR = {
    "id": "horror",
    "sheet.name": "Horror",
    "sheet.hit_points": "40",
    "sheet.weapons": '"sting, claws"',
    "sheet.nature.beast": "true",
    "sheet.nature.span": "2",
    "sheet.nature.flight": "60",
    "sheet.nature.regeneration": "2",
    "sheet.nature.attacks": '"sting, claws"',
    "sheet.nature.on_hit.sting.damage": "d3",
    "sheet.nature.breath.damage": "d4",
    "sheet.nature.breath.element": "acid",
}


async def import_foe(table, row):
    file = ("foes.csv", f"{','.join(row)}\n{','.join(row.values())}\n".encode())
    return told(await table.slash(table.gm, "campaign import", file=file))


async def test_an_imported_foe_breathes_poisons_and_regenerates(table):
    await table.adopt("osr")
    assert "nature.breath.damage" in await import_foe(table, HORROR | {"sheet.nature.breath.damage": "hot"})
    assert "“stign”" in await import_foe(table, HORROR | {"sheet.nature.attacks": "stign"})
    await import_foe(table, HORROR)
    await table.slash(table.ann, "character create", name="Pat", template="barbarian")
    await table.slash(table.gm, "encounter start", distance=5)
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter add", like="horror")
    table.script(initiative=[1, 6], breath=[2], save=[2])
    await table.slash(table.gm, "encounter begin")
    table.script(initiative=[1, 6], attack=[19, 19, 2], damage=[3, 3, 1], save=[2])
    await table.slash(table.ann, "attack")
    for words in (
        "spews acid at Pat",
        "**Horror** regenerates",
        "is **poisoned** for 2 rounds",
        "**Horror** claws at Pat",
    ):
        assert words in said(table)
