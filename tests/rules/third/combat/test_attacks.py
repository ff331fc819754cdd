import pytest

from rules.fight.events import Declared
from rules.fight.intents import Aim, Attack, Cast, Damage, Dodge, Equip, Pass, Reload, Set, SetOrder
from rules.refusal import Refusal
from rules.third import roll, stats
from rules.third.body import health
from rules.third.combat import action_ratings
from rules.third.events import Attacked, Defended, HitsTaken
from tests.rules.third.helpers import (
    TABLES,
    THIRD,
    TRAINED,
    VALUE,
    alone,
    awaited,
    creature,
    dice_for,
    duel,
    melee,
)
from tests.support.dice import scripted

STRIKE, DEFEND = 25, 22
"""The Actions of the glossary's creature: Body 12 and Proficiency 10, with a club of 3 to Strike!."""
ARCHER = {"weapons": ["bow", "club"], "held": "bow"}
CASTER = {"spells": ["ember", "thunderbolt", "hex"]}


def attack(fight, intent, action=STRIKE, defence=DEFEND, faces=(), who="ada"):
    """Attack with dice that are all dropped but for `faces`. The script fails if the Actions are others."""
    events = fight.declare(who, intent, scripted(attack=dice_for(action, *faces), defence=dice_for(defence)))
    assert (events.one(Attacked).throw.action.total, events.one(Defended).throw.action.total) == (
        action,
        defence,
    )
    return events


def defence_of(against="strike", **fields):
    fight = duel(bo=fields)
    return action_ratings.defence(fight.scene(), fight["bo"], against)


def test_strike_adds_body_proficiency_and_the_weapon():
    action = attack(duel(), Attack()).one(Attacked).throw.action
    assert (action.base, action.modifiers) == (12, {"Proficiency": 10, "weapon": 3})


def test_strike_without_the_weapons_proficiency_is_halved():
    events = attack(duel({"body": 6, "proficiencies": []}), Attack(), action=6)
    assert events.one(Declared).notes == ("untrained",)


def test_hits_come_off_the_action():
    fight = duel()
    fight.declare("ada", Damage(amount=16))
    assert attack(fight, Attack(), action=9).one(Attacked).throw.action.modifiers["Hits"] == -16


def test_shoot_uses_mind():
    assert attack(duel(ARCHER, distance=100), Attack(), action=10 + 10 + 6).one(Attacked).roll == "shoot"


def test_spell_uses_spirit_against_spirit():
    assert (
        attack(duel(CASTER), Cast(spell="ember"), action=8 + 10 + 2, defence=8 + 10).one(Attacked).roll
        == "spell"
    )


def test_activate_spends_its_rating_in_mana():
    fight = duel(CASTER)
    attack(fight, Cast(spell="thunder"), action=25, defence=18)
    assert stats.mana(fight["ada"].sheet, TABLES) == 5


def test_a_spell_is_refused_without_the_mana_to_activate_it():
    with pytest.raises(Refusal, match="Thunderbolt takes 3 Mana to Activate, and Ada has 2"):
        duel(CASTER | {"mana_spent": 6}).declare("ada", Cast(spell="thunderbolt"))


def test_a_hex_that_causes_hits_is_a_penalty_until_the_next_round_ends():
    fight = duel(CASTER)
    attack(fight, Cast(spell="hex"), action=18, defence=18, faces=[4])
    attack(fight, Attack(), who="bo", action=(22 - 4) // 2 + 3)
    fight.declare("ada", Pass())
    assert "hexed" in fight["bo"].conditions
    fight.declare("bo", Pass())
    assert "hexed" not in fight["bo"].conditions


def test_damage_35_against_30_is_5_hits_and_creature_30_is_then_25():
    fight = duel()
    events = fight.declare(
        "ada", Attack(), scripted(attack=[6, 6, 6, 6, 6, 4, 1, 2], defence=[6, 6, 6, 6, 5, 1, 2])
    )
    assert (events.one(Attacked).throw.result, events.one(Defended).throw.result) == (35, 30)
    assert (fight["bo"].sheet.hits, stats.current_creature(fight["bo"].sheet, TABLES)) == (5, 25)


def test_an_attack_that_only_ties_does_no_damage():
    events = attack(duel(), Attack())
    assert events.one(Attacked).throw.result == events.one(Defended).throw.result
    assert not events.of(HitsTaken)


def test_dying_puts_a_creature_out_of_the_fight():
    fight = duel()
    attack(fight, Attack(), faces=[6] * 5)
    assert (fight["bo"].down, fight.fight.outcome.winner) == ("dying", "west")


def with_one_dying():
    return melee([creature()], [creature("Bo", hits=30, armour="leather", shield="buckler"), creature("Cy")])


@pytest.mark.parametrize("intent", [Attack(target="bo"), Attack(how="finish")])
def test_the_dying_can_be_finished_off_and_have_only_their_armour(intent):
    fight = with_one_dying()
    assert "finish" in [offer.key for offer in THIRD.offers(fight.scene(), fight["ada"])]
    attack(fight, intent, defence=3, faces=[6, 3])
    assert (fight["bo"].sheet.hits, fight["bo"].down) == (40, "dead")


def test_a_finishing_blow_given_out_of_turn_keeps_its_target():
    fight = with_one_dying()
    fight.declare("ada", Pass())
    fight.declare("ada", Attack(target="bo"))
    events = fight.declare("cy", Pass(), scripted(attack=dice_for(STRIKE), defence=[1]))
    assert events.one(Attacked).target == "bo"


def test_there_is_no_finishing_one_who_stands():
    with pytest.raises(Refusal, match="No foe is Dying"):
        duel().declare("ada", Attack(how="finish"))


def test_dead_at_creature_and_proficiency():
    fight = duel()
    attack(fight, Attack(), faces=[5] * 8)
    assert fight["bo"].down == "dead"


def test_defend_without_armour_needs_dodge_even_with_natural_armour():
    assert defence_of(natural={"hide": 2}).total == 24
    assert defence_of(natural={"hide": 2}, proficiencies=["light-armour"]).total == 6 + 2


def test_defend_needs_the_armour_proficiency_of_the_class_worn():
    assert defence_of(armour="leather").total == 22 + 3
    assert defence_of(armour="mail").total == 6 + 8


def test_defend_with_a_shield_needs_shield_and_adds_proficiency_once():
    assert defence_of(shield="round-shield", proficiencies=[*TRAINED, "shield"]).total == 22 + 2
    assert defence_of(shield="round-shield").total == 11 + 2
    assert defence_of(shield="round-shield", armour="mail").total == 3 + 8 + 2


def test_a_shield_is_not_used_with_a_weapon_for_two_hands():
    assert defence_of(shield="round-shield", **ARCHER).total == 22


def test_armour_counts_in_defend_and_not_again_as_resistance():
    assert attack(duel(bo={"armour": "leather"}), Attack(), defence=25, faces=[5]).one(HitsTaken).hits == 5


@pytest.mark.parametrize(
    ("traits", "taken"),
    [
        pytest.param({"resistances": {"fire": 4}}, 5, id="resistance comes off the damage"),
        pytest.param({"resistances": {"fire": 12}}, 0, id="resistance heals nothing"),
        pytest.param({"vulnerabilities": ["fire"]}, 13, id="vulnerability adds half"),
        pytest.param({"vulnerabilities": ["fire"], "resistances": {"fire": 4}}, 7, id="resistance is first"),
        pytest.param({"immunities": ["fire"], "vulnerabilities": ["fire"]}, 0, id="immunity stops all"),
        pytest.param({"immunities": ["cold"], "resistances": {"holy": 4}}, 9, id="other types do nothing"),
    ],
)
def test_resistance_immunity_and_vulnerability_on_damage_9(traits, taken):
    assert health.caused_by(9, "fire", creature(**traits), TABLES) == taken


def test_an_inactive_creature_has_action_0_with_its_armour_but_not_its_shield():
    fight = duel(bo={"armour": "mail", "shield": "kite-shield", "orders": {"luck": "always"}})
    fight.declare("bo", Set(field="condition", value="inactive"))
    assert attack(fight, Attack(), defence=8).one(Defended).inactive
    assert (awaited(fight), fight.fight.round, fight["bo"].sheet.mana_spent) == (["ada"], 2, 0)


def test_unaware_is_inactive_until_attacked():
    fight = duel()
    fight.declare("bo", Set(field="condition", value="unaware"))
    attack(fight, Attack(), defence=0)
    assert (fight["bo"].conditions, awaited(fight)) == ({}, ["bo"])


def test_luck_adds_spirit_for_1_mana():
    fight = duel({"spirit": 6, "body": 14})
    attack(fight, Attack(how="luck"), action=14 + 10 + 3 + 6)
    assert stats.mana(fight["ada"].sheet, TABLES) == 5


def test_luck_is_not_halved_with_the_rest():
    events = attack(duel({"proficiencies": []}), Attack(how="luck, penalty"), action=3 + 3 + 8)
    assert events.one(Attacked).throw.action.modifiers["Luck"] == 8


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rank": "minion"}, "Only a Boss can Activate Luck, and Ada is a Minion"),
        ({"rank": "neither"}, "Only a Boss can Activate Luck"),
        ({"mana_spent": 8}, "takes 1 Mana, and Ada has 0"),
    ],
)
def test_only_a_boss_with_mana_can_activate_luck(fields, cause):
    with pytest.raises(Refusal, match=cause):
        duel(fields).declare("ada", Attack(how="luck"))


def test_a_spell_with_luck_needs_the_mana_for_both():
    with pytest.raises(Refusal, match="takes 2 Mana, and Ada has 1"):
        duel(CASTER | {"mana_spent": 7}).declare("ada", Cast(spell="ember", how="luck"))


@pytest.mark.parametrize(
    ("order", "mine", "theirs"), [("never", 0, 0), ("attack", 8, 0), ("defend", 0, 8), ("always", 8, 8)]
)
def test_a_standing_order_spends_luck(order, mine, theirs):
    fight = duel()
    for who in ("ada", "bo"):
        fight.declare(who, SetOrder(order="luck", value=order))
    attack(fight, Attack(), action=STRIKE + mine, defence=DEFEND + theirs)
    assert [fight[who].sheet.mana_spent for who in ("ada", "bo")] == [bool(mine), bool(theirs)]


def test_a_standing_order_gives_way_to_the_player_and_to_a_casters_last_spell():
    always = {"orders": {"luck": "always"}}
    fight = duel(always, CASTER | always | {"mana_spent": 7})
    attack(fight, Attack(how="no luck"))
    assert [fight[who].sheet.mana_spent for who in ("ada", "bo")] == [0, 7]


def test_aim_is_a_bonus_to_the_next_shoot_only():
    fight = duel(ARCHER)
    fight.declare("ada", Aim())
    fight.declare("bo", Pass())
    attack(fight, Attack(), action=30 + 6)
    assert not fight["ada"].conditions


def test_dodge_is_a_bonus_to_defend_until_the_next_turn():
    fight = duel()
    fight.declare("ada", Dodge())
    attack(fight, Attack(), who="bo", defence=33)
    assert not fight["ada"].conditions


def test_dodge_with_luck_pays_only_when_attacked():
    fight = duel()
    fight.declare("ada", Dodge(mode="luck"))
    assert fight["ada"].sheet.mana_spent == 0
    attack(fight, Attack(), who="bo", defence=33 + 8)
    assert fight["ada"].sheet.mana_spent == 1


@pytest.mark.parametrize(
    ("field", "value", "action"),
    [
        ("condition", "bonus", 36),
        ("condition", "bonus 4", 29),
        ("condition", "penalty 2", 8),
        ("modifier", "-5", 20),
    ],
)
def test_the_gm_gives_bonuses_penalties_and_modifiers(field, value, action):
    fight = duel()
    fight.declare("ada", Set(field=field, value=value))
    assert attack(fight, Attack(), action=action).one(Declared).chance.total == action


def test_natural_weapons_and_fury_grow_with_their_ratings():
    beast = {"natural": {"claws": 4}, "extraordinary": {"fury": 2}, "proficiencies": ["brawling"]}
    action = attack(duel(beast), Attack(weapon="claws"), action=29).one(Attacked).throw.action
    assert action.modifiers == {"Proficiency": 10, "Bonus": 2, "weapon": 5}


@pytest.mark.parametrize(
    ("traits", "odds"),
    [
        ({}, roll.odds_to_beat(VALUE, STRIKE, DEFEND)),
        ({"orders": {"luck": "defend"}}, roll.odds_to_beat(VALUE, STRIKE, DEFEND + 8)),
        ({"resistances": {"crushing": 5}}, roll.odds_to_beat(VALUE, STRIKE, DEFEND, 5)),
        ({"immunities": ["crushing"]}, 0),
    ],
)
def test_the_receipt_has_the_exact_odds_of_causing_hits(traits, odds):
    events = attack(duel(bo=traits), Attack(), defence=DEFEND + 8 * ("orders" in traits))
    assert events.one(Declared).odds == odds


def test_physical_dice_are_the_players_own_and_the_bot_rolls_the_rest():
    events = duel().declare("ada", Attack(dice=(6, 5, 4)), scripted(attack=[1] * 5, defence=dice_for(DEFEND)))
    assert (events.one(Attacked).throw.result, events.one(Attacked).throw.physical) == (16, True)
    assert not events.one(Defended).throw.physical


@pytest.mark.parametrize(
    ("intent", "cause"),
    [
        (Attack(dice=(7,)), "A d6 cannot show 7"),
        (Attack(dice=(3,) * 9), "at most 8"),
        (Attack(dice=(3,), modifier=-24), "Action 1 rolls no dice"),
        (Attack(weapon="bow"), "no weapon at hand"),
        (Cast(spell="ember"), "knows no spells"),
        (Aim(), "nothing to Shoot! with"),
        (Reload(), "nothing to reload"),
        (Equip(item="plate"), "Unusable with Body 12"),
    ],
)
def test_a_forbidden_act_is_refused_with_the_rule(intent, cause):
    fight = duel()
    with pytest.raises(Refusal, match=cause):
        fight.declare("ada", intent)
    assert awaited(fight) == ["ada"]


def test_outside_a_fight_only_a_spell_spends_anything():
    sheet = creature(**CASTER, **ARCHER)
    assert alone(sheet, Attack(weapon="club", how="luck"), attack=dice_for(STRIKE + 8))[0] == sheet
    assert alone(sheet, Dodge(mode="spell"), defence=dice_for(18))[0] == sheet
    assert alone(sheet, Cast(spell="ember", how="luck"), attack=dice_for(28))[0].mana_spent == 2


def test_a_strike_neither_gains_from_an_aim_nor_spends_it():
    fight = duel(ARCHER)
    fight.declare("ada", Aim())
    fight.declare("bo", Pass())
    attack(fight, Attack(weapon="club"))
    assert "aiming" in fight["ada"].conditions


def test_a_spell_whose_damage_is_all_resisted_inflicts_nothing():
    fight = duel(CASTER, {"resistances": {"shadow": 6}})
    events = attack(fight, Cast(spell="hex"), action=18, defence=18, faces=[6])
    assert (events.one(HitsTaken).hits, fight["bo"].conditions) == (0, {})


def test_luck_asked_for_with_a_dodge_goes_on_one_defence_only():
    fight = melee([creature()], [creature("Bo"), creature("Cy")])
    fight.declare("ada", Dodge(mode="luck"))
    attack(fight, Attack(), defence=33 + 8, who="bo")
    attack(fight, Attack(), defence=33, who="cy")
    assert fight["ada"].sheet.mana_spent == 1
