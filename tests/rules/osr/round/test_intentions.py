import msgspec
import pytest

from rules.fight.events import Lapsed
from rules.fight.intents import Attack, Cast, Command, Damage, Flee, Join, Leave, Move, Pass, Set
from rules.fight.system import MORE
from rules.osr import events
from tests.rules.osr.helpers import (
    OSR,
    TABLES,
    WEST_FIRST,
    awaited,
    battle,
    do,
    duel,
    missed,
    next_round,
    pass_turn,
    sheet,
    tag,
)


def offered(fight, who="a"):
    return list(OSR.offers(fight.scene(), fight[who]))


@pytest.mark.parametrize("character", [None, 7])
def test_leaving_and_joining_again_gives_no_second_turn_and_sheds_nothing(character):
    fight = tag(battle([sheet("A", "sword"), sheet("C")], [sheet("B")]), "a", "dazzled")
    fight["a"].character = character
    missed(fight)
    do(fight, Leave())
    fight.play(
        Command(
            Join(sheet=msgspec.to_builtins(sheet("A", "sword")), side="west", owner=1, character=character)
        )
    )
    assert (awaited(fight), list(fight["a-2"].conditions)) == (["c"], ["dazzled"])
    do(fight, Set(field="condition", value="-dazzled"), "a-2")
    assert not fight["a-2"].conditions


def test_one_who_has_begun_to_flee_keeps_fleeing_until_told_otherwise():
    fight = duel(speed=30)
    do(fight, Flee())
    next_round(fight)
    assert offered(fight)[0].intent == OSR.default(fight.scene(), fight["a"]) == Flee()
    do(fight, Pass())
    next_round(fight)
    assert offered(fight)[0].key == "attack"


@pytest.mark.parametrize(("distance", "first"), [(30, Cast), (80, Move)])
def test_a_caster_is_first_offered_a_spell_or_the_way_to_one(distance, first):
    assert isinstance(
        offered(duel("quarterstaff", spells={"frost-fan": 1}, distance=distance))[0].intent, first
    )


def test_a_pass_replaces_what_was_kept():
    fight = duel(distance=30)
    do(fight, Move(where="toward a"), "b")
    do(fight, Pass(), "b")
    at = fight["b"].at
    pass_turn(fight, initiative=WEST_FIRST)
    assert (fight.fight.round, fight["b"].at) == (2, at)


@pytest.mark.parametrize("loss", [Leave(), Damage(amount=100), Set(field="removed", value="yes")])
@pytest.mark.parametrize("order", ["nearest", "ask"])
def test_a_kept_attack_that_loses_its_target_follows_the_standing_order(order, loss):
    fight = battle([sheet("A"), sheet("C")], [sheet("B", "sword", orders={"retarget": order})])
    do(fight, Attack(target="c"), "b")
    do(fight, loss, "c")
    if order == "ask":
        assert pass_turn(fight).one(Lapsed).who == "b"
    else:
        assert pass_turn(fight, attack=[3], initiative=WEST_FIRST).one(events.AttackRolled).target == "a"


def test_a_shield_wall_ends_when_the_neighbour_falls():
    fight = battle([sheet("B")], [sheet(name, "sword", shield="heater") for name in "AC"])
    assert "shield-wall" in tag(fight, "a", "shield-wall")["a"].conditions
    do(tag(fight, "c", "shield-wall"), Damage(amount=100), "c")
    assert not fight["a"].conditions


@pytest.mark.parametrize("distance", [5, 30])
@pytest.mark.parametrize("like", [*TABLES.characters, sheet("A", "sword", "javelin")])
def test_more_lists_nothing_twice(like, distance):
    fight = battle([like], [sheet("B")], distance=distance)
    more = [offer.intent for offer in offered(fight, awaited(fight)[0]) if offer.menu == MORE]
    assert all(more.count(intent) == 1 for intent in more)
