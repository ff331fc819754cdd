"""Each spell's effect, reached through whole rounds."""

import pytest

from rules.fight.events import CameBack, Declared, Moved, Revealed
from rules.fight.intents import Aim, Attack, Cast, Check, Dodge, Move, Recover, Rest
from rules.fight.state import Outcome
from rules.ground import Spot
from rules.mml.body import capacity
from rules.mml.events import (
    ActionCameUp,
    AttackRolled,
    AttributeChecked,
    Checked,
    DefenceRolled,
    DodgeRolled,
    Leapt,
    Struck,
    Undefended,
)
from rules.mml.grades import Grade
from rules.mml.spell_events import Measured, Ruined, SpellEnded, SpellRolled, Spoiled
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, alone, bowman, cast, duel, hurt, mage, melee, once, play_round
from tests.support.dice import scripted

TABLES = MML.tables


def against(foe="dwarf", distance=5, wizard=None, **options):
    return duel(wizard or mage(), once(foe) if isinstance(foe, str) else foe, distance=distance, **options)


def under(spell, rounds=99, **more):
    return {"effects": {spell: {"rounds": rounds, **more}}}


def chance_of(fight, who, action):
    return fight.declare(who, action).one(Declared).chance.total


def blows(events):
    return [(blow.position, blow.damage, blow.apv, blow.through) for blow in events.of(Struck)]


def count_of(fight, who):
    return next(action.count for action in play_round(fight).of(ActionCameUp) if action.who == who)


def test_there_are_45_spells_besides_the_house_ones():
    assert sum(spell.house != ("all",) for spell in TABLES.spells.values()) == 45


# Damage


def test_discharge_strikes_three_ignores_metal_and_stuns():
    fight = melee([mage()], ["dwarf", "mannish", "bandit"], distance=10)
    script = {"position": [15] * 3, "damage": [3] * 9, "system_strength": [1, 20, 1], "overcome": [2]}
    events = cast(fight, "discharge", "east", **script)
    assert blows(events) == [("9", 9, 0, 9), ("8", 9, 0, 9), ("9", 9, 8, 1)]
    assert fight["mannish"].conditions["stunned"].until == 3


def test_the_targets_of_discharge_must_be_few_and_within_10_feet_of_each_other():
    fight = melee([mage()], ["dwarf", "mannish", "bandit", "orc"])
    fight["orc"].at = Spot(-10, 0)
    with pytest.raises(Refusal, match=r"Dwarf and Orc are 12\.5 ft apart"):
        fight.declare("wizard", Cast(spell="discharge", target="dwarf, orc"))
    with pytest.raises(Refusal, match="at most 3 targets"):
        fight.declare("wizard", Cast(spell="discharge", target="dwarf, orc, mannish, bandit"))


def test_long_fist_cannot_be_dodged_and_is_harder_at_a_named_position():
    fight = against(once("dwarf", dodge="always"), 100)
    rolled = cast(fight, "long-fist", position=[40], damage=[5, 5])
    named = cast(fight, "long-fist", how="throat", damage=[5, 5], willpower=[1])
    assert blows(rolled) + blows(named) == [("9", 10, 7, 3), ("6", 10, 7, 3)]
    assert [events.one(SpellRolled).chance.total for events in (rolled, named)] == [80, 70]


def test_flame_bolt_burns_adjacent_positions_against_surface_apv():
    events = cast(against(), "flame-bolt", positions=[2], position=[56], adjacent=[2], damage=[6, 6, 7, 7])
    assert blows(events) == [("26", 12, 10, 2), ("32", 14, 10, 4)]


def test_sheet_of_flame_burns_those_beneath_it_who_do_not_dodge():
    fight = melee([mage()], [once("dwarf"), once("gray-elf", dodge="always")], distance=30)
    script = {"positions": [3], "position": [56], "adjacent": [1, 1], "damage": [6] * 6, "dodge": [30]}
    events = cast(fight, "sheet-of-flame", "east", **script)
    assert [blow.who for blow in events.of(Struck)] == ["dwarf"] * 3
    assert events.one(DodgeRolled).chance.total == 19 + 25 - 10


def test_shower_of_sparks_does_1d8_times_1d8_and_is_dodged_as_a_crossbow_bolt():
    events = cast(
        against(once("dwarf", dodge="always"), 120),
        "shower-of-sparks",
        dodge=[50],
        position=[15],
        damage=[3, 6],
    )
    assert (blows(events), events.one(DodgeRolled).chance.total) == ([("9", 18, 9, 9)], 13 - 10 + 1)


def test_column_of_water_knocks_down_one_who_does_not_notice_it():
    fight = against(once("dwarf", dodge="always"))
    events = cast(
        fight, "column-of-water", perception=[11], positions=[1], position=[15], damage=[5], coordination=[20]
    )
    assert (blows(events), list(fight["dwarf"].conditions)) == ([("9", 5, 7, 1)], ["prone"])


def test_one_who_notices_column_of_water_is_asked_about_dodging_it():
    fight = against(once("dwarf", dodge="ask"))
    cast(fight, "column-of-water", perception=[10])
    assert fight.declare("dwarf", Dodge(), dice=scripted(dodge=[33])).one(DodgeRolled).stopped


# Hindrance


@pytest.mark.parametrize("action", [Attack(), Aim()])
def test_a_blinded_archer_cannot_shoot(action):
    fight = against(bowman(), 40)
    cast(fight, "blind", duration=[1, 1, 1])
    with pytest.raises(Refusal, match="is blind"):
        fight.declare("archer", action)


def test_the_blind_fight_at_minus_50_cannot_dodge_and_cast_only_by_touch():
    fight = against(bowman(), 40, mage(dodge="always", **under("blind")))
    with pytest.raises(Refusal, match="only by touch"):
        fight.declare("wizard", Cast(spell="slow"))
    assert play_round(fight, {"archer": Attack()}, attack=[50], position=[15], damage=[1, 1]).of(Struck)
    assert chance_of(against(once("dwarf", **under("blind"))), "dwarf", Attack()) == 8


@pytest.mark.parametrize(("spell", "chance"), [("deafen", 60), ("mute", 70)])
def test_the_deaf_and_the_mute_cast_worse(spell, chance):
    fight = against(mage(name="Rival"))
    cast(fight, spell, duration=[9, 9, 9])
    assert chance_of(fight, "rival", Cast(spell="slow")) == chance


def test_fatigue_is_a_level_that_rest_does_not_lift():
    fight = against()
    cast(fight, "fatigue", duration=[9, 9, 9])
    for _ in range(7):
        play_round(fight, {"dwarf": Rest(), "wizard": Rest()})
    assert (count_of(fight, "dwarf"), chance_of(fight, "dwarf", Attack())) == (6, 48)


@pytest.mark.parametrize(("spell", "dice", "fate"), [("paralyze", 1, "paralysed"), ("sleep", 3, "asleep")])
def test_paralyze_and_sleep_end_a_duel_with_no_check_to_resist(spell, dice, fate):
    fight = against()
    cast(fight, spell, duration=[1] * dice)
    assert (fight["dwarf"].down, fight.fight.outcome) == (fate, Outcome("beaten", "west"))


def test_one_paralysed_for_a_few_more_rounds_neither_acts_nor_defends():
    fight = against(once("dwarf", **under("paralyze", 0)))
    events = play_round(fight, {"wizard": Attack()}, attack=[50], position=[15], damage=[1, 1, 1])
    assert (events.one(Undefended).reason, len(fight.fight.awaited())) == ("paralysed", 2)


def test_slow_takes_10_initiative_and_half_of_each_pace():
    fight = against()
    cast(fight, "slow", duration=[1, 1])
    events = play_round(fight, {"dwarf": Move(where="away", only=True)})
    assert (events.of(ActionCameUp)[-1].count, events.one(Moved).feet) == (1, 6.5)


def test_induce_fear_saps_attacks_initiative_and_nerve():
    fight = against()
    cast(fight, "induce-fear", duration=[1, 1, 1])
    assert (count_of(fight, "dwarf"), chance_of(fight, "dwarf", Attack())) == (6, 48)
    assert hurt(fight, "dwarf", "chest", 14, willpower=[1]).one(AttributeChecked).chance.total == 12 - 4


def test_skunk_spray_makes_every_task_two_levels_harder():
    fight = against(mage(name="Rival"))
    cast(fight, "skunk-spray", duration=[1], willpower=[4])
    assert (chance_of(fight, "rival", Cast(spell="slow")), chance_of(fight, "rival", Attack())) == (70, 35)


def test_one_who_fails_against_skunk_spray_retches_and_tires():
    fight = against()
    cast(fight, "skunk-spray", duration=[1], willpower=[7], overcome=[2])
    dwarf = fight["dwarf"]
    assert (dwarf.down, dwarf.conditions["retching"].until, dwarf.sheet.fatigue) == ("retching", 25, 1)


# Aid


def test_armor_of_entropy_takes_6_off_each_position_before_armour_until_it_has_taken_100():
    fight = against(mage(name="Rival"))
    cast(fight, "armor-of-entropy", duration=[1] * 4)
    fight["wizard"].sheet.effects["armor-of-entropy"].absorbed = 90
    script = {"cast": [50], "positions": [3], "position": [15], "adjacent": [2, 4], "damage": [4] * 6}
    events = play_round(fight, {"rival": Cast(spell="flame-bolt")}, **script)
    assert [(blow.absorbed, blow.through) for blow in events.of(Struck)] == [(6, 1), (4, 3), (0, 7)]
    assert events.one(SpellEnded).used_up


def test_an_enchanted_weapon_is_10_better_with_triple_criticals_and_no_fumbles():
    fight = against()
    cast(fight, "enchanted-weapon", duration=[1, 1, 1])
    both = {"wizard": Attack(), "dwarf": Attack()}
    first = play_round(fight, both, attack=[21, 50], defence=[1, 45])
    second = play_round(fight, {"wizard": Attack()}, attack=[100])
    assert [(a.chance.total, a.grade) for a in (first.of(AttackRolled)[0], second.one(AttackRolled))] == [
        (65, Grade.CRITICAL),
        (65, Grade.FAILURE),
    ]
    assert first.of(DefenceRolled)[1].chance.total == 50
    fight["wizard"].sheet.held = "brawling"
    assert chance_of(fight, "wizard", Attack()) == 16


def test_quick_action_gives_a_friend_10_initiative():
    fight = melee([mage(), once("mannish", shield="")], ["dwarf"])
    cast(fight, "quick-action", "mannish", duration=[1])
    assert count_of(fight, "mannish") == 21


def test_strong_cloth_protects_as_heavy_elfin_cloth():
    fight = against(bowman(), 60)
    cast(fight, "strong-cloth", duration=[1, 1, 1])
    events = play_round(fight, {"archer": Attack()}, attack=[50], position=[15], damage=[4, 4])
    assert blows(events) == [("9", 8, 6, 2)]


def test_resist_flames_absorbs_5_fire_a_round_at_each_position():
    fight = melee([mage()], [mage(name="A"), mage(name="B")])
    cast(fight, "resist-flames", duration=[1] * 4)
    script = {"cast": [50, 50], "positions": [1, 1], "position": [15, 15], "damage": [2, 2, 2, 2]}
    events = play_round(fight, dict.fromkeys("ab", Cast(spell="flame-bolt")), **script)
    assert [blow.absorbed for blow in events.of(Struck)] == [4, 1]


@pytest.mark.parametrize(("spell", "dice"), [("obscure", 3), ("chameleon", 4)])
def test_obscure_and_chameleon_spoil_shots_and_help_stealth(spell, dice):
    fight = against(bowman(), 60)
    cast(fight, spell, duration=[1] * dice)
    sneaking = fight.declare("wizard", Check(what="stealth"), dice=scripted(check=[50])).one(Checked)
    assert (chance_of(fight, "archer", Attack()), sneaking.chance.total) == (66, 55)


def test_detect_the_unseen_shows_the_hidden_and_the_obscured():
    seer = bowman(name="Wizard", spells=["detect-the-unseen"])
    fight = against(once("dwarf", **under("obscure")), 60, seer)
    fight["dwarf"].hidden = True
    assert cast(fight, "detect-the-unseen", duration=[1, 1]).one(Revealed).who == "dwarf"
    assert chance_of(fight, "wizard", Attack()) == 76


def test_far_jump_crosses_the_pit():
    fight = against("archer", ground=TABLES.scenarios["shoot-out"].ground)
    fight["wizard"].at, fight["archer"].at = Spot(-50, 0), Spot(-70, 0)
    forward = {"wizard": Move(where="toward archer", only=True)}
    assert not play_round(fight, forward).of(Moved)
    cast(fight, "far-jump", duration=[1])
    assert (play_round(fight, forward).one(Leapt).feet, fight["wizard"].at) == (15, Spot(-65, 0))


# On things


def test_rot_wood_ruins_a_bow():
    fight = against(bowman(), 20)
    assert cast(fight, "rot-wood").one(Ruined).item == "medium-bow"
    assert (fight["archer"].sheet.weapons, fight["archer"].sheet.held) == (["dirk"], "brawling")
    with pytest.raises(Refusal, match="no weapon of Archer’s"):
        fight.declare("archer", Attack(weapon="medium-bow"))


def test_warp_wood_ruins_the_arrows_or_the_shield_that_is_named():
    fight = melee([mage()], [bowman(), "mannish"])
    cast(fight, "warp-wood", "archer", "arrows")
    cast(fight, "warp-wood", "mannish", "shield")
    assert (fight["archer"].sheet.ammunition, fight["mannish"].sheet.shield) == ({"arrows": 0}, "")


@pytest.mark.parametrize(
    ("foe", "skill", "cause"), [("gray-elf", 32, "nothing wooden"), ("dwarf", 2, "up to 2 lb")]
)
def test_rot_wood_needs_wood_and_not_too_much(foe, skill, cause):
    with pytest.raises(Refusal, match=cause):
        against(foe, wizard=mage(skills={"wizardry": skill})).declare("wizard", Cast(spell="rot-wood"))


@pytest.mark.parametrize(("roll", "freed"), [(50, True), (51, False)])
def test_disrupt_magic_frees_a_friend_with_a_margin_at_least_as_wide(roll, freed):
    fight = melee([mage(), once("mannish", **under("paralyze", margin=40))], ["dwarf"])
    assert bool(cast(fight, "disrupt-magic", "mannish", cast=[roll]).of(CameBack)) is freed


# Story


STORIES = [
    ("extinguish-fire", [], 7, None, None),
    ("repel-spirits", [2], 14, 24, 25),
    ("speak-the-truth", [1, 1, 1], 10, None, None),
    ("freeze-water-or-melt-ice", [], 5, None, 320),
    ("create-light", [2], 5, 1440, 10),
    ("detect-enchantment", [], 5, 12, None),
    ("long-reach", [7], 9, 84, 30),
    ("pace", [], 5, None, 3),
    ("remember-with-clarity", [1], 5, 720, None),
    ("spirit-watch", [1], 14, 3600, 30),
    ("flame-scry", [], 18, 12, 1),
    ("ignite", [], 8, None, None),
    ("call-water", [5], 10, 3600, 5),
    ("calm-waves", [1], 18, 720, 100),
    ("cure-foods", [], 11, None, 20),
    ("dowsing", [1], 6, 720, 100),
    ("dry", [], 6, None, 2),
    ("purify-water", [], 8, None, 25),
]


@pytest.mark.parametrize(("spell", "duration", "cost", "rounds", "amount"), STORIES)
def test_a_story_spell_is_paid_for_measured_and_timed(spell, duration, cost, rounds, amount):
    wizard, events = alone(mage(), Cast(spell=spell), cast=[30], duration=duration)
    lasting = wizard.sheet.effects.get(spell)
    assert (56 - wizard.ep, lasting and lasting.rounds) == (cost, rounds)
    assert [measured.amount for measured in events.of(Measured)] == [amount] * bool(amount)


def test_speak_the_truth_stays_on_the_one_touched():
    fight = against()
    cast(fight, "speak-the-truth", duration=[1, 1, 1])
    assert (
        list(fight["dwarf"].sheet.effects),
        list(capacity.conditions_of(fight.scene(), fight["dwarf"])),
    ) == (
        ["speak-the-truth"],
        [],
    )


def test_pace_lasts_until_the_first_rest():
    wizard, _ = alone(mage(), Cast(spell="pace"), cast=[30])
    assert alone(wizard.sheet, Recover(hours=0.1))[1].one(SpellEnded).spell == "pace"


def test_flame_scry_costs_5_more_for_each_minute_and_question():
    wizard, events = alone(mage(), Cast(spell="flame-scry", how="3"), cast=[30])
    assert (56 - wizard.ep, events.one(Measured).amount) == (24, 3)


@pytest.mark.parametrize(("roll", "spoiled"), [(90, True), (91, False)])
def test_a_failed_cure_foods_usually_spoils_the_food(roll, spoiled):
    assert (
        alone(mage(), Cast(spell="cure-foods"), cast=[99], spoiling=[roll])[1].one(Spoiled).spoiled is spoiled
    )


def test_a_spell_that_does_no_damage_still_breaks_an_aim():
    fight = against(bowman(), 60)
    both = {"wizard": Cast(spell="fatigue"), "archer": Aim()}
    play_round(fight, both, initiative=[1, 10], cast=[30], duration=[1, 1, 1])
    assert fight["archer"].aim is None


def test_a_ward_does_not_lessen_the_force_that_knocks_down():
    fight = against(wizard=mage(**under("armor-of-entropy")))
    blow = {"attack": [50], "defence": [99], "position": [15], "damage": [6, 5, 5, 5]}
    play_round(fight, {"dwarf": Attack()}, **blow, willpower=[1], coordination=[20])
    assert "prone" in fight["wizard"].conditions
