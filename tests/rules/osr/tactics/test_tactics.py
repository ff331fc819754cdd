import pytest

from rules.fight import simulation
from rules.fight.intents import Attack, Cast, Move, Reload
from tests.rules.osr.helpers import OSR, TABLES, battle, duel, sheet, tag
from tests.support.bout import Bout


def choice(fight):
    return OSR.choose(fight.scene(), fight["a"])


def keys(fight):
    return [offer.key for offer in OSR.offers(fight.scene(), fight["a"]) if not offer.menu]


def test_an_empty_gun_offers_reload_and_in_melee_a_blow():
    apart, close = (duel("musket", distance=feet, loaded={"musket": 0}) for feet in (30, 5))
    assert (keys(apart), choice(apart)) == (["reload"], Reload())
    assert (keys(close), choice(close).how) == (["attack"], "club")


def test_an_archer_shoots_from_afar_and_draws_a_blade_in_melee():
    foe = {"shield": "tower"}
    chosen = [
        choice(duel(foe=foe, weapons=["short-bow", "dagger"], distance=feet)).weapon for feet in (30, 5)
    ]
    assert chosen == ["short-bow", "dagger"]


def test_the_bot_puts_away_a_weapon_that_cannot_hurt():
    assert choice(duel(foe={"armour": "plate-mail"}, weapons=["epee", "club"])).weapon == "club"


def test_the_bot_charges_sets_a_spear_or_runs_as_the_distance_asks():
    assert choice(duel(distance=80)).how == "charge"
    assert choice(duel("pike", distance=80)).how == "set"
    assert choice(duel(distance=300)) == Move(where="toward b", pace="run", only=True)


def test_the_bot_casts_but_the_default_for_an_absent_player_never_does():
    fight = duel(spells={"force-dart": 1})
    fight["a"].last_target = "b"
    assert choice(fight) == Cast(spell="force-dart")
    assert isinstance(OSR.default(fight.scene(), fight["a"]), Attack)


def test_there_are_characters_and_foes_enough_and_each_can_win_a_fight():
    assert len(TABLES.characters) >= 4
    assert len(TABLES.foes) >= 25
    for like in TABLES.templates.keys() - {"horse"}:
        fight = Bout(OSR, [like], [sheet("B", hit_points=1)], begin=False, distance=30).fight
        assert "west" in {end.outcome.winner for end in simulation.fought_out(OSR, TABLES, fight, range(3))}


@pytest.mark.parametrize(("scenario", "side"), [("osr-skirmish", "Company"), ("osr-gunfight", "Law")])
def test_a_scenario_can_go_either_way_and_always_ends(scenario, side):
    tally = simulation.Tally()
    for fight in simulation.fought_out(OSR, TABLES, simulation.staged(OSR, TABLES, scenario), range(60)):
        tally.count(fight)
    assert 0.4 < tally.wins[side] / 60 < 0.85
    assert not tally.capped


def test_the_first_button_is_what_the_bot_would_do():
    wall = battle([sheet(name, "sword", shield="heater") for name in "AC"], [sheet("B")], distance=50)
    for who in "ac":
        tag(wall, who, "shield-wall")
    fights = (wall, duel("pike", distance=80), duel(spells={"force-dart": 1}))
    assert [keys(fight)[:2] for fight in fights] == [[key, "attack"] for key in ("hold-wall", "set", "spell")]


def test_blows_that_cannot_get_there_are_not_offered():
    near, far = (duel(distance=feet) for feet in (5, 200))
    offered = [[offer.key for offer in OSR.offers(fight.scene(), fight["a"])] for fight in (near, far)]
    assert [("attack" in each, "overbear" in each) for each in offered] == [(True, True), (True, False)]
