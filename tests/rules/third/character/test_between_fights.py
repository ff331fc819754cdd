import pytest

from rules.fight.intents import Advance, Award, Check, Damage, Heal, Recover
from rules.refusal import Refusal
from rules.sheets.sheet import MOST
from rules.third import stats
from rules.third.events import Challenged, PastHealing
from tests.rules.third.helpers import TABLES, THIRD, alone, creature, dice_for


def checked(sheet=None, faces=(4, 4, 4, 1), challenge=(), what="body", **options):
    """Make a check. By default it is a Body Roll! that comes to 12."""
    _, events = alone(sheet or creature(), Check(what=what, **options), check=faces, challenge=challenge)
    return events.one(Challenged)


@pytest.mark.parametrize(("rating", "overcome"), [(11, True), (12, False)])
def test_a_static_challenge_is_overcome_by_a_roll_greater_than_its_rating(rating, overcome):
    assert checked(difficulty=f"SC {rating}").overcome is overcome


@pytest.mark.parametrize(("faces", "overcome"), [((6, 3, 1, 1, 1, 1), True), ((6, 4, 1, 1, 1, 1), False)])
def test_an_active_challenge_is_the_default_and_is_itself_rolled(faces, overcome):
    assert checked(difficulty="20", challenge=faces).overcome is overcome


@pytest.mark.parametrize(
    ("options", "static"),
    [
        ({"difficulty": "AC 6"}, False),
        ({"difficulty": "Challenge (6)"}, False),
        ({"difficulty": "easy"}, False),
        ({"difficulty": "SC(6)"}, True),
        ({"difficulty": "static easy"}, True),
        ({"difficulty": "6", "how": "static"}, True),
    ],
)
def test_a_challenge_rating_is_read_as_the_glossary_writes_it(options, static):
    event = checked(challenge=() if static else (1, 1), **options)
    assert (event.rating, event.active is None) == (6, static)


@pytest.mark.parametrize("difficulty", ["-3", "301", "static", "1.5", "9" * 50])
def test_a_challenge_without_a_usable_rating_is_refused(difficulty):
    with pytest.raises(Refusal, match="one rating from 0 to 300"):
        checked(difficulty=difficulty)


def test_a_challenge_reports_its_exact_odds():
    assert checked(creature(body=3), faces=[5], difficulty="sc 4").odds == pytest.approx(2 / 6)


def test_a_saving_roll_is_a_roll_against_a_challenge():
    event = checked(what="spirit save", faces=[6, 3], difficulty="sc 10")
    assert (event.saving, event.throw.result, event.overcome) == (True, 11, True)


def test_a_proficiency_adds_its_rating_to_a_roll_and_lacking_it_halves():
    assert checked(creature(proficiencies=["lore"]), dice_for(20), what="lore").throw.action.total == 20
    assert checked(creature(), dice_for(5), what="lore").throw.action.total == 5


def test_luck_on_a_check_spends_mana():
    assert alone(creature(), Check(what="body", how="luck"), check=dice_for(20))[0].mana_spent == 1


def test_a_dying_creature_is_inactive_on_every_roll():
    assert checked(creature(body=30, hits=10, overrides={"creature": 10}), faces=()).throw.result == 0


def test_a_nights_rest_heals_a_third_of_body_and_all_mana():
    sheet, _ = alone(creature(body=14, hits=9, mana_spent=5), Recover(hours=8))
    assert (sheet.hits, sheet.mana_spent) == (5, 0)


def test_short_rests_add_up_to_a_night():
    sheet, hits = creature(hits=9), []
    for _ in range(3):
        sheet, _ = alone(sheet, Recover(hours=3))
        hits.append(sheet.hits)
    assert hits == [9, 9, 5]


def test_a_long_rest_has_one_night_in_each_day():
    assert alone(creature(hits=20), Recover(hours=72))[0].hits == 8


@pytest.mark.parametrize("intent", [Recover(hours=500), Heal(amount=40)])
def test_the_dying_heal_but_the_dead_do_not(intent):
    assert alone(creature(hits=39), intent)[0].hits == 0
    sheet, events = alone(creature(hits=40), intent)
    assert (sheet.hits, len(events.of(PastHealing))) == (40, 1)


def test_damage_3_adds_3_hits_whatever_the_armour():
    assert alone(creature(armour="mail", hits=1), Damage(amount=3))[0].hits == 4


def test_armour_is_resistance_to_damage_that_meets_no_defence():
    sheet = creature(armour="leather", natural={"hide": 1}, resistances={"piercing": 2})
    stopped = TABLES.armour["leather"].rating + 1 + 2
    assert alone(sheet, Damage(amount=12, part="piercing"))[0].hits == 12 - stopped


def test_each_of_four_who_beat_a_troll_earns_its_worth_less_their_proficiency():
    award = THIRD.share(THIRD.worth(TABLES, TABLES.templates["troll"].sheet), 4)
    assert (award, alone(creature(), Award(xp=award))[0].xp) == (57, 47)


def test_a_new_ability_costs_experience():
    with pytest.raises(Refusal, match="Flight 1 costs 10 experience"):
        alone(creature(xp=9), Advance(what="flight"))
    sheet, _ = alone(creature(xp=10), Advance(what="flight"))
    assert (sheet.natural, sheet.xp) == ({"flight": 1}, 0)


def test_the_label_of_an_advance_names_all_that_it_costs():
    labels = THIRD.suggest(TABLES, creature(supernatural={"undead": 1}), "advance", "what")
    assert labels["warding"] == "Warding 1 (1 Spirit and 1 Mana for good)"
    assert labels["undead"] == "Undead 2 (2 experience)"
    assert labels["fury"] == "Fury 1 (10 experience, 1 more off each award)"


def test_hits_are_held_at_the_bound_of_the_sheet():
    assert alone(creature(hits=MOST), Damage(amount=1))[0].hits == MOST


def test_the_gms_damage_can_have_a_type_or_drain_mana():
    assert alone(creature(vulnerabilities=["fire"]), Damage(amount=10, part="fire"))[0].hits == 15
    drained, _ = alone(creature(), Damage(amount=20, part="mana"))
    assert (drained.hits, stats.mana(drained, TABLES)) == (0, 0)
    assert stats.mana(alone(drained, Heal(amount=3, part="mana"))[0], TABLES) == 3


def test_experience_36_earns_24_and_raising_12_to_13_leaves_11():
    beaten = creature(body=14, mind=12, spirit=10, rank="neither")
    assert THIRD.worth(TABLES, beaten) == 36
    sheet, _ = alone(creature(body=12, mind=12, spirit=12), Award(xp=36))
    assert sheet.xp == 24
    sheet, _ = alone(sheet, Advance(what="Body"))
    assert (sheet.attributes.body, sheet.xp) == (13, 11)


def test_creature_30_with_monster_4_is_worth_42_and_subtracts_14():
    monster = creature(rank="neither", natural={"hide": 3}, extraordinary={"fury": 1})
    assert THIRD.worth(TABLES, monster) == 42
    assert THIRD.earned(TABLES, monster, 50) == 50 - 14


def test_a_boss_is_worth_more_and_a_minion_less():
    assert [THIRD.worth(TABLES, creature(body=13, rank=rank)) for rank in ("boss", "minion")] == [62, 15]


def test_no_award_goes_below_0():
    assert alone(creature(xp=5), Award(xp=3))[0].xp == 5


def test_any_proficiency_can_be_taken_once_its_prerequisites_are():
    with pytest.raises(Refusal, match="Medicine needs Lore"):
        alone(creature(), Advance(what="medicine"))
    sheet, _ = alone(creature(proficiencies=["lore"]), Advance(what="medicine"))
    assert sheet.proficiencies == ["lore", "medicine"]


def test_a_supernatural_ability_is_paid_for_once_in_spirit_and_mana():
    sheet, _ = alone(creature(xp=2), Advance(what="warding"))
    sheet, _ = alone(sheet, Advance(what="warding"))
    assert (sheet.supernatural, sheet.xp) == ({"warding": 2}, 0)
    assert (stats.attribute(sheet, TABLES, "spirit"), stats.most_mana(sheet, TABLES)) == (7, 7)


def test_a_spell_is_learnt_for_experience():
    sheet, _ = alone(creature(xp=12), Advance(what="thunderbolt"))
    assert (sheet.spells, sheet.xp) == (["thunderbolt"], 2)


@pytest.mark.parametrize(
    ("fields", "what", "cause"),
    [
        ({"xp": 12}, "body", "Body 13 costs 13 experience, and Ada has 12"),
        ({"xp": 500, "body": 99}, "body", "no higher than 99"),
        ({"xp": 10, "natural": {f"gift-{n}": 1 for n in range(30)}}, "flight", "30 Natural abilities"),
        ({}, "dodge", "already has Dodge"),
        ({"spirit": 1, "supernatural": {"undead": 1}}, "warding", "costs 1 Spirit and 1 Mana"),
    ],
)
def test_an_advance_that_cannot_be_had_is_refused(fields, what, cause):
    with pytest.raises(Refusal, match=cause):
        alone(creature(**fields), Advance(what=what))
