from itertools import product

import pytest

from rules.chance import Chance
from rules.refusal import Refusal
from rules.third import how, roll
from rules.third.roll import Edges
from tests.rules.third.helpers import VALUE
from tests.support.dice import scripted


def thrown(action, *faces):
    dice = scripted(roll=faces)
    throw = roll.throw(VALUE, dice, "roll", Chance.of(action))
    dice.assert_spent()
    return throw


def test_roll_of_action_11_on_2_3_6_is_11_and_one_six():
    throw = thrown(11, 2, 3, 6)
    assert (throw.result, throw.sixes) == (11, 1)


def test_action_14_is_four_dice_and_2():
    assert roll.pool(VALUE, 14) == (4, 2)


def test_dice_rolling_reports_12_and_1_bonus():
    throw = thrown(14, 2, 4, 6, 1)
    assert (throw.result, throw.sixes) == (12, 1)


def test_an_action_under_3_is_its_remainder_and_rolls_nothing():
    assert thrown(2).result == 2


@pytest.mark.parametrize(
    ("bonuses", "penalties", "action"),
    [((0,), 0, 18), ((), 1, 6), ((), 2, 3), ((0,), 2, 6), ((0,), 1, 12), ((0, 0), 0, 21), ((0, 0), 1, 18)],
)
def test_bonus_and_penalty_on_action_12(bonuses, penalties, action):
    assert roll.rate(VALUE, 12, edges=Edges(bonuses, penalties)).total == action


def test_each_further_penalty_takes_half_of_what_the_last_took():
    assert [roll.rate(VALUE, 64, edges=Edges((), count)).total for count in range(5)] == [64, 32, 16, 8, 4]


def test_a_bonus_with_a_rating_adds_its_rating():
    assert roll.rate(VALUE, 12, edges=Edges((4,))).total == 16
    assert roll.rate(VALUE, 12, edges=Edges((4, 0))).total == 22


def test_a_penalty_cancels_a_bonus_without_a_rating_first():
    assert roll.rate(VALUE, 12, edges=Edges((4, 0), 1)).total == 16


def test_action_6_with_weapon_3_is_9_with_its_proficiency_and_6_without():
    assert [roll.rate(VALUE, 6, lacking=lacking, added={"weapon": 3}).total for lacking in (0, 1)] == [9, 6]


def test_hits_come_off_before_the_halving():
    assert roll.rate(VALUE, 12, hits=3).total == 9
    assert roll.rate(VALUE, 12, hits=4, lacking=2).total == 2


def test_an_action_is_rounded_down_once_at_the_end():
    assert roll.rate(VALUE, 7, lacking=1, edges=Edges((0,))).total == 5


def test_hits_never_eat_into_equipment():
    assert roll.rate(VALUE, 5, hits=20, added={"armour": 4}).total == 4


def test_an_action_stays_between_0_and_the_highest():
    assert [roll.rate(VALUE, 5, added={"modifier": n}).total for n in (-200, 999)] == [0, roll.HIGHEST_ACTION]


@pytest.mark.parametrize(
    ("action", "against", "margin"), [(8, 7, 0), (9, 4, 3), (2, 6, 0), (7, 0, 6), (2, 2, 0)]
)
def test_odds_are_those_of_rolling_every_die_every_way(action, against, margin):
    def results(rating):
        return [thrown(rating, *faces).result for faces in product(range(1, 7), repeat=rating // 3)]

    wins = [ours - theirs > margin for ours, theirs in product(results(action), results(against))]
    assert roll.odds_to_beat(VALUE, action, against, margin) == pytest.approx(sum(wins) / len(wins))


@pytest.mark.parametrize(
    ("typed", "words", "edges"),
    [
        ("Luck", {"luck"}, Edges()),
        ("no-luck", {"no-luck"}, Edges()),
        ("luck, with a bonus", {"luck", "bonus"}, Edges((0,))),
        ("bonus 4 and 2 penalties", {"bonus", "penalty"}, Edges((4,), 2)),
        ("bonus, 2 penalties", {"bonus", "penalty"}, Edges((0,), 2)),
        ("penalty penalty", {"penalty"}, Edges((), 2)),
    ],
)
def test_how_is_read_as_people_write_it(typed, words, edges):
    assert how.read(typed) == how.How(frozenset(words), edges)


def test_an_unknown_how_is_refused_with_the_choices():
    with pytest.raises(Refusal, match="luck, no luck, bonus, penalty or finish"):
        how.read("disarm")


def test_the_odds_of_the_highest_actions_add_up():
    wins, holds = (roll.odds_to_beat(VALUE, 300, 299), roll.odds_to_beat(VALUE, 299, 300, -1))
    assert 0.5 < wins < 0.52
    assert wins + holds == pytest.approx(1)
