import msgspec
import pytest

from rules.fight import simulation
from rules.fight.audience import Audience
from rules.fight.events import Kept, Lapsed, Moved, Revealed
from rules.fight.intents import (
    Aim,
    Attack,
    Cast,
    Command,
    Damage,
    Equip,
    Flee,
    Heal,
    Join,
    Move,
    Pass,
    Set,
    Yield,
)
from rules.ground import distance
from rules.refusal import Refusal
from rules.third.events import Attacked, OrderRolled
from tests.rules.third.helpers import TABLES, THIRD, awaited, begin, creature, dice_for, duel, melee
from tests.support.bout import Bout
from tests.support.dice import scripted


def a_miss():
    return scripted(attack=dice_for(25), defence=dice_for(22))


def trio(**ada):
    """Ada, then her foes Bo and Cy."""
    return melee([creature(**ada)], [creature("Bo"), creature("Cy")])


def join(fight, *faces, **seat):
    sheet = msgspec.to_builtins(creature("Di"))
    return fight.play(Command(Join(sheet=sheet, side="east", owner=1, **seat)), dice=scripted(order=faces))


def test_combat_order_is_one_mind_roll_each_highest_first():
    fight = Bout(THIRD, [creature()], [creature("Bo")], begin=False)
    events = begin(fight, 3, 2, 1, 6, 5, 1)
    assert [(rolled.who, rolled.throw.result) for rolled in events.of(OrderRolled)] == [
        ("bo", 12),
        ("ada", 4),
    ]
    turns = []
    for _ in range(4):
        turns.append((fight.fight.round, *awaited(fight)))
        fight.declare(*awaited(fight), Pass())
    assert turns == [(1, "bo"), (1, "ada"), (2, "bo"), (2, "ada")]


def test_a_tie_for_the_order_goes_to_the_higher_mind():
    assert duel(bo={"mind": 13}).fight.order == ["bo", "ada"]


def test_removing_the_last_in_the_order_on_its_own_turn_makes_the_first_act_in_the_next_round():
    fight = trio()
    fight.declare("ada", Pass())
    fight.declare("bo", Pass())
    fight.declare("cy", Set(field="removed", value="yes"))
    assert (awaited(fight), fight.fight.round) == (["ada"], 2)


@pytest.mark.parametrize("change", [Damage(amount=30), Set(field="condition", value="inactive"), Yield()])
def test_the_turn_passes_on_from_one_who_can_no_longer_take_it(change):
    fight = trio()
    fight.declare("ada", Pass())
    fight.declare("bo", change)
    assert (awaited(fight), fight.fight.round) == (["cy"], 1)


def test_one_who_is_healed_from_dying_has_its_old_place():
    fight = trio()
    fight.declare("bo", Damage(amount=30))
    fight.declare("bo", Heal(amount=1))
    fight.declare("ada", Pass())
    assert awaited(fight) == ["bo"]


@pytest.mark.parametrize(("faces", "round"), [((1, 1, 1), 1), ((6, 6, 6), 2)])
def test_a_latecomer_waits_for_the_next_round_if_its_place_has_gone_by(faces, round):
    fight = duel()
    assert join(fight, *faces).one(OrderRolled).late
    fight.declare("ada", Pass())
    fight.declare("bo", Pass())
    assert (awaited(fight), fight.fight.round) == (["di"], round)


def test_a_hidden_foe_rolls_for_the_order_in_secret_and_is_seen_when_it_attacks():
    fight = duel()
    assert Audience.PUBLIC not in {event.audience for event in join(fight, 1, 1, 1, hidden=True, npc=True)}
    fight.declare("ada", Pass())
    fight.declare("bo", Pass())
    events = fight.declare("di", Attack(), a_miss())
    assert events.one(Revealed).audience is events.one(Attacked).audience is Audience.PUBLIC


def test_a_surprised_side_is_unaware_for_the_first_round():
    fight = duel(surprised="west")
    assert awaited(fight) == ["bo"]
    fight.declare("bo", Pass())
    assert (awaited(fight), fight.fight.round, fight["ada"].conditions) == (["bo"], 2, {})


def test_a_command_out_of_turn_is_kept_until_its_turn():
    fight = duel()
    assert fight.declare("bo", Attack()).of(Kept)
    assert fight.declare("ada", Pass(), a_miss()).one(Attacked).who == "bo"


def test_a_command_out_of_turn_that_could_never_be_done_is_refused_at_once():
    with pytest.raises(Refusal, match="Only a Boss"):
        duel(bo={"rank": "minion"}).declare("bo", Attack(how="luck"))


@pytest.mark.parametrize("order", ["nearest", "ask"])
def test_a_kept_attack_whose_target_fell_follows_the_standing_order(order):
    fight = trio(orders={"retarget": order})
    fight.declare("ada", Pass())
    fight.declare("ada", Attack(target="bo"))
    fight.declare("bo", Yield())
    if order == "nearest":
        assert fight.declare("cy", Pass(), a_miss()).one(Attacked).target == "cy"
    else:
        assert fight.declare("cy", Pass()).of(Lapsed)
        assert awaited(fight) == ["ada"]


def test_an_attack_walks_into_reach_first():
    events = duel(distance=35).declare("ada", Attack(), a_miss())
    assert (events.one(Moved).feet, events.one(Attacked).target) == (30, "bo")


def test_an_attack_from_too_far_spends_the_turn_running():
    fight = duel(distance=100)
    assert fight.declare("ada", Attack(how="luck")).one(Moved).feet == 60
    assert (awaited(fight), fight["ada"].sheet.mana_spent) == (["bo"], 0)


def test_a_walk_and_a_change_of_weapon_add_to_the_action_but_a_run_takes_it():
    fight = duel({"weapons": ["club", "sword"]})
    fight.declare("ada", Move(where="away"))
    fight.declare("ada", Equip(item="sword"))
    assert (awaited(fight), fight["ada"].sheet.held) == (["ada"], "sword")
    with pytest.raises(Refusal, match="as far as a turn allows"):
        fight.declare("ada", Move(where="away"))
    fight.declare("ada", Move(where="away", pace="run"))
    assert (awaited(fight), distance(fight["ada"].at, fight["bo"].at)) == (["bo"], 65)


def test_one_who_flees_far_enough_gets_away():
    fight = duel(distance=30)
    fight.declare("ada", Flee())
    assert fight["ada"].gone == "fled"


def test_regeneration_heals_as_the_turn_begins():
    fight = duel(bo={"extraordinary": {"regeneration": 2}})
    fight.declare("bo", Damage(amount=5))
    fight.declare("ada", Pass())
    assert fight["bo"].sheet.hits == 3


def chosen(fight):
    return THIRD.choose(fight.scene(), fight["ada"])


def test_the_bot_picks_the_attack_that_its_foe_takes_worst():
    armed = {"weapons": ["sword", "club"], "spells": ["ember"], "held": "sword"}
    assert chosen(duel(armed, {"resistances": {"fire": 3}})).weapon == "sword"
    assert chosen(duel(armed, {"immunities": ["cutting", "fire"]})).weapon == "club"
    assert chosen(duel(armed, {"spirit": 1, "body": 19})) == Cast(spell="ember", target="bo")


def test_the_bot_aims_while_nobody_can_reach_it():
    archer = {"weapons": ["bow"], "held": "bow"}
    assert chosen(duel(archer, distance=100)) == Aim(target="bo")
    assert chosen(duel(archer, distance=40)) == Attack(target="bo", weapon="bow")


def test_the_bot_yields_to_a_foe_that_it_cannot_hurt():
    assert chosen(duel(bo={"immunities": ["crushing"]})) == Yield()


def test_the_default_for_an_absent_caster_is_never_a_spell():
    fight = duel({"spells": ["thunderbolt"]})
    fight["ada"].last_target = "bo"
    assert THIRD.default(fight.scene(), fight["ada"]) == Attack()


@pytest.mark.parametrize(
    ("fields", "keys"),
    [
        ({}, ["attack", "luck", "dodge"]),
        ({"rank": "minion"}, ["attack", "dodge"]),
        ({"orders": {"luck": "always"}}, ["attack", "no-luck", "dodge"]),
        ({"weapons": ["bow"], "held": "bow"}, ["attack", "luck", "aim", "dodge"]),
        ({"spells": ["thunderbolt"]}, ["spell", "luck", "dodge"]),
    ],
)
def test_the_buttons_in_view_fit_the_fighter(fields, keys):
    fight = duel(fields)
    assert [offer.key for offer in THIRD.offers(fight.scene(), fight["ada"]) if not offer.menu] == keys


def test_the_duel_is_fought_out_without_an_error_and_either_side_can_win():
    tally = simulation.Tally()
    for fight in simulation.fought_out(
        THIRD, TABLES, simulation.staged(THIRD, TABLES, "third-duel"), range(200)
    ):
        tally.count(fight)
    assert tally.capped == 0
    assert 0.5 < tally.wins["West"] / tally.fights < 0.8
