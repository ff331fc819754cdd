import pytest

from rules.fight.conditions import PRONE
from rules.fight.intents import Attack, Cast, Move
from rules.mml.body import capacity
from rules.mml.conditions import GRAPPLED
from rules.mml.events import ActionLost, AttackRolled, DefenceRolled, PositionRolled, Struck
from rules.mml.round import receipts
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, duel, hurt, melee, once, play_round

STYLES = MML.tables.styles


def pair(west="dwarf", east="gray-elf", **terms):
    return duel(once(west), once(east), **terms)


def held_wizard():
    fight = pair(east="wizard")
    actions = {"dwarf": Attack(how="grapple"), "wizard": Cast(spell="long-fist")}
    events = play_round(fight, actions, initiative=[9, 1], attack=[30], defence=[90], strength=[20])
    return fight, events


@pytest.mark.parametrize("column", "abc")
@pytest.mark.parametrize("how", ["high", "low"])
def test_every_roll_of_an_aimed_blow_lands_on_the_parts_it_names(column, how):
    spots = MML.tables.humanoid.aimed[column, how]
    assert {MML.tables.positions[spot].part for spot in spots} == {
        "high": {"head", "chest"},
        "low": {"right-leg", "left-leg"},
    }[how]
    assert sum(MML.tables.humanoid.aimed_exposure[column, how].values()) == pytest.approx(1)


def test_a_low_blow_gets_under_a_shield():
    script = {"attack": [20], "defence": [90], "position": [1], "damage": [1] * 4}
    events = play_round(pair(east="mannish"), {"dwarf": Attack(how="low")}, **script)
    assert events.one(AttackRolled).chance.total == 58 + STYLES["low"].attack
    assert events.one(DefenceRolled).chance.modifiers == {}
    assert events.one(PositionRolled).position == "35"


def test_all_out_strikes_harder_and_is_open_even_before_its_blow():
    actions = {"dwarf": Attack(how="all-out"), "gray-elf": Attack()}
    script = {"attack": [30, 30], "defence": [90, 90], "position": [15, 15], "damage": [1] * 8}
    fight = pair()
    events = play_round(fight, actions, initiative=[1, 9], **script)
    assert events.of(DefenceRolled)[0].chance.modifiers == {"all-out": STYLES["all-out"].defence}
    assert events.of(Struck)[1].damage == 4 + 2 + STYLES["all-out"].damage
    assert not fight["dwarf"].turn.stance


def test_a_declared_stance_does_not_show_in_a_foes_odds():
    fight = pair()
    before = next(MML.offers(fight.scene(), fight["gray-elf"])).odds
    fight.declare("dwarf", Attack(how="guarded"))
    assert next(MML.offers(fight.scene(), fight["gray-elf"])).odds == before


def test_two_weapons_strike_once_each():
    events = play_round(pair("orc"), {"orc": Attack(how="two")}, attack=[90, 90])
    assert [event.weapon for event in events.of(AttackRolled)] == ["hand-axe", "dirk"]


@pytest.mark.parametrize(
    ("who", "how", "cause"),
    [
        ("dwarf", "two-weapons", "two one-handed"),
        ("mannish", "two-weapons", "no shield"),
        ("dwarf", "break-free", "Nobody is holding"),
        ("dwarf", "sideways", "way to strike"),
    ],
)
def test_a_style_that_cannot_be_used_is_refused(who, how, cause):
    with pytest.raises(Refusal, match=cause):
        pair(who).declare(who, Attack(how=how))


def test_a_shove_floors_one_who_fails_a_strength_check():
    fight = pair()
    play_round(fight, {"dwarf": Attack(how="shove")}, attack=[30], defence=[90], strength=[20])
    assert PRONE in fight["gray-elf"].conditions
    assert not fight["gray-elf"].sheet.wounds


def test_a_hold_stops_spells_and_moves_until_it_is_broken():
    fight, events = held_wizard()
    assert events.one(ActionLost).reason == "held"
    fight.restart()
    for action in (Cast(spell="long-fist"), Move(where="away")):
        with pytest.raises(Refusal, match="break-free"):
            fight.declare("wizard", action)
    best = next(MML.offers(fight.scene(), fight["wizard"]))
    assert best.odds == receipts.receipt(fight.scene(), fight["wizard"], best.intent).odds > 0
    play_round(fight, {"wizard": Attack(how="break-free")}, strength=[1])
    assert GRAPPLED not in fight["wizard"].conditions


def test_a_hold_ends_when_the_holder_goes_down():
    fight, _ = held_wizard()
    hurt(fight, "dwarf", "left-leg", fight["dwarf"].stats.hit_points["left-leg"] + 1, system_strength=[1])
    assert not capacity.can_stand(fight["dwarf"])
    fight.call(MML.review, fight["dwarf"])
    assert GRAPPLED not in fight["wizard"].conditions


def test_the_menu_has_each_usable_style_with_its_odds():
    fight = pair()
    offers = [offer for offer in MML.offers(fight.scene(), fight["dwarf"]) if offer.menu == "style"]
    assert [offer.intent.how for offer in offers] == [how for how in STYLES if how != "two-weapons"]
    assert all(0 < offer.odds < 1 for offer in offers)


@pytest.mark.parametrize(
    ("foes", "how"), [(["mannish"], "low"), (["archer"], "all-out"), (["gray-elf"], None)]
)
def test_the_best_move_takes_a_style_where_it_pays(foes, how):
    for house_tactics in (True, False):
        fight = melee(["dwarf"], foes, house_tactics=house_tactics)
        assert next(MML.offers(fight.scene(), fight["dwarf"])).intent.how == (how if house_tactics else None)
