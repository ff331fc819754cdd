import pytest

from rules.fight.events import SteppedIn, Stopped
from rules.fight.intents import Attack, Cast, Guard
from rules.ground import Ground, Spot
from rules.ground.squares import Square
from rules.osr import events
from rules.osr.combat import angles, morale, oil
from tests.rules.osr.helpers import OSR, WEST_FIRST, battle, do, missed, needs, refused, sheet, tag
from tests.support.dice import scripted

CORRIDOR = Ground(map="corridor")


def placed(fight, **spots):
    for who, spot in spots.items():
        fight[who].at = spot
    return fight


def across_a_wall(hero):
    fight = battle([hero], [sheet("B")], ground=CORRIDOR)
    return placed(fight, a=Square(5, 4).centre, b=Square(7, 2).centre)


def test_a_wall_stops_a_shot():
    with refused(match="cannot see B"):
        do(across_a_wall(sheet("A", "short-bow")), Attack())


def test_a_spell_for_several_passes_over_one_behind_a_wall():
    fight = battle([sheet("A", spells={"frost-fan": 1})], [sheet("B"), sheet("C")], ground=CORRIDOR)
    placed(fight, a=Square(5, 4).centre, b=Square(7, 2).centre, c=Square(3, 4).centre)
    assert do(fight, Cast(spell="frost-fan"), damage=[1, 1], save=[1]).one(events.Hurt).who == "c"


def test_oil_does_not_spread_through_a_wall():
    fight = placed(across_a_wall(sheet("A")), a=Spot(29.5, -20.5), b=Spot(29.5, -22))
    assert [f.id for f in oil.in_pool(fight.scene(), fight["a"].at)] == ["a", "b"]
    assert not oil.in_pool(fight.scene(), Spot(31, -21))


def test_a_charge_ends_at_the_foe_who_bars_the_way():
    fight = battle(
        [sheet("A", "sword")], [sheet("B", "sword"), sheet("C")], ground=CORRIDOR, house_tactics=True
    )
    placed(fight, a=Square(13, 5).centre, b=Square(6, 5).centre, c=Square(2, 5).centre)
    told = do(fight, Attack(target="c", how="charge"), attack=[3])
    assert told.one(Stopped).target == told.one(events.AttackRolled).target == "b"


@pytest.mark.parametrize(("at", "armour_class"), [((0, 4), 7), ((5, 5), 9), ((10, 0), 9)])
def test_a_flank_gets_past_the_shield_unasked(at, armour_class):
    fight = battle([sheet("A", "sword"), sheet("C", "sword")], [sheet("B", shield="heater")])
    placed(fight, a=Spot(*at), c=Spot(0, 0), b=Spot(5, 0))["b"].last_target = "c"
    assert missed(fight).armour_class.total == armour_class


def test_cover_spoils_a_shot():
    open_shot, covered = (battle([sheet("A", "short-bow")], [sheet("B")], distance=30) for _ in range(2))
    assert needs(tag(covered, "b", "cover")) == needs(open_shot) + 2


@pytest.mark.parametrize(("column", "sheltered"), [(6, "aw"), (7, "")])
def test_a_guard_in_a_doorway_shelters_itself_and_those_behind(column, sheltered):
    party = [sheet("A", "sword"), sheet("W"), sheet("V")]
    fight = battle(party, [sheet("B", "short-bow")], ground=CORRIDOR, house_tactics=True)
    columns = {"a": column, "w": 5, "v": 8, "b": 9}
    placed(fight, **{who: Square(at, 5).centre for who, at in columns.items()})

    def covered():
        return "".join(who for who in "awv" if angles.has_cover(fight.scene(), fight["b"], fight[who]))

    assert not covered()
    do(fight, Guard())
    assert covered() == sheltered


def test_a_guard_takes_the_blow_and_is_harder_to_hit():
    fight = battle([sheet("A", "sword"), sheet("W")], [sheet("B", "sword")], house_tactics=True)
    placed(fight, a=Spot(0, 5), w=Spot(0, 0), b=Spot(5, 0))
    do(fight, Guard(what="w"))
    missed(fight, who="w")
    told = do(fight, Attack(target="w"), "b", attack=[3], initiative=WEST_FIRST)
    rolled = told.one(events.AttackRolled)
    assert (told.one(SteppedIn).who, rolled.target, rolled.armour_class.total) == ("a", "a", 8)


def test_a_band_breaks_on_one_roll():
    fight = battle([sheet("A")], [sheet(name, morale=7) for name in "BCD"], house_tactics=True)
    for who in "bcd":
        fight[who].npc = True
    fight["d"].down = "down"
    told = fight.call(morale.check_side, "east", dice=scripted(morale=[4, 4]))
    assert told.one(events.MoraleChecked).band
    assert all("routed" in fight[who].conditions for who in "bc")


def test_the_best_move_walks_and_shoots_at_a_foe_out_of_sight_in_one_press():
    fight = across_a_wall(sheet("A", "short-bow"))
    told = do(fight, next(OSR.offers(fight.scene(), fight["a"])).intent, attack=[3])
    assert told.one(events.AttackRolled).weapon == "short-bow"
    assert "a" not in fight.fight.prompts
