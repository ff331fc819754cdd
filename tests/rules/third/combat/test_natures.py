import pytest

from rules.fight import events as common
from rules.fight.conditions import BURNT, PARALYSED, POISONED, SEIZED, WEBBED
from rules.fight.intents import Attack, Begin, Breathe, Cast, Command, Dodge, Flee, Pass
from rules.ground import Ground
from rules.refusal import Refusal
from rules.third import events, how
from rules.third.combat import approach, equipment
from tests.rules.third.helpers import TABLES, THIRD, awaited, creature, dice_for, duel, melee
from tests.support.bout import Bout
from tests.support.dice import scripted

CLUB, DEFEND, BODY = 25, 22, 12
BITER = {"natural": {"bite": 2, "claws": 2, "web": 1}, "proficiencies": ["dodge", "brawling"], "held": "bite"}


def on_hit(kind, weapon="club", **more):
    return {"nature": {"on_hit": {weapon: {"kind": kind, **more}}}}


def blow(action=CLUB, **more):
    """A blow of 4 Damage."""
    return scripted(attack=dice_for(action, 4 + DEFEND % 3 - action % 3), defence=dice_for(DEFEND), **more)


def test_several_attacks_are_one_action_and_luck_goes_on_the_first():
    bout = duel(BITER | {"nature": {"attacks": ["bite", "claws"]}})
    dice = scripted(attack=dice_for(33) + dice_for(25), defence=dice_for(DEFEND) * 2)

    told = bout.declare("ada", Attack(how="luck"), dice)

    assert [(e.means, e.throw.action.total) for e in told.of(events.Attacked)] == [
        ("bite", 33),
        ("claws", 25),
    ]
    assert awaited(bout) == ["bo"]


def test_the_later_attacks_keep_every_bonus_and_penalty():
    typed = "luck, bonus 4, and bonus, and penalty"
    assert how.read(how.without_luck(typed)) == how.How(
        frozenset({"bonus", "penalty"}), how.read(typed).edges
    )


def test_the_fallen_are_spared_the_rest_of_the_attacks():
    bout = duel(BITER | {"nature": {"attacks": ["bite", "claws"]}}, {"hits": 29})
    told = bout.declare("ada", Attack(), scripted(attack=dice_for(25, 3)))
    assert told.one(events.Attacked).means == "bite"


def test_poison_passes_armour_and_may_end_the_fight_before_another_round():
    bout = duel(on_hit("poison", damage="1d4+30"), {"armour": "leather"})
    dice = scripted(attack=dice_for(CLUB, 4), defence=dice_for(DEFEND + 3), save=dice_for(BODY - 4))
    bout.declare("ada", Attack(), dice)
    assert POISONED in bout["bo"].conditions

    told = bout.declare("bo", Pass(), scripted(poison=[1]))

    assert told.one(events.HitsTaken).hits == 31
    assert (bout.fight.outcome.winner, bout.fight.round) == ("west", 1)


def test_a_saving_roll_must_beat_the_challenge_that_potency_sets():
    bout = duel(on_hit("hold", potency=-1))
    saved = bout.declare("ada", Attack(), blow(save=[5, 1])).one(events.Saved)
    assert (saved.rating, saved.throw.result, saved.saved) == (6, 7, True)
    assert SEIZED not in bout["bo"].conditions


def test_the_immune_need_no_saving_roll():
    bout = duel(on_hit("poison"), {"immunities": ["poison"]})
    assert bout.declare("ada", Attack(), blow()).one(events.Saved).saved


def test_the_paralysed_lose_their_turn():
    bout = duel(on_hit("paralysis", rounds=1))
    bout.declare("ada", Attack(), blow(save=[1]))
    assert PARALYSED in bout["bo"].conditions
    assert (awaited(bout), bout.fight.round) == (["ada"], 2)


def test_a_web_causes_no_hits_and_holds_its_victim_out_of_reach():
    bout = duel(BITER | on_hit("web", "web"), distance=20)
    assert THIRD.choose(bout.scene(), bout["ada"]) == Attack(target="bo", weapon="web")

    bout.declare("ada", Attack(weapon="web"), blow(27, save=dice_for(BODY)))

    assert (bout["bo"].sheet.hits, list(bout["bo"].conditions)) == (0, [WEBBED])
    assert THIRD.choose(bout.scene(), bout["ada"]).weapon != "web"
    assert THIRD.choose(bout.scene(), bout["bo"]) == THIRD.default(bout.scene(), bout["bo"]) == Dodge()
    with pytest.raises(Refusal, match="held fast"):
        bout.declare("bo", Attack())


def test_breath_is_offered_and_chosen_and_meets_armour_and_vulnerability():
    bout = duel({"nature": {"breath": {"damage": "2d6"}}}, {"armour": "leather", "vulnerabilities": ["fire"]})
    assert next(THIRD.offers(bout.scene(), bout["ada"])).intent == Breathe()
    assert THIRD.choose(bout.scene(), bout["ada"]) == Breathe(at="bo")

    bout.declare("ada", Breathe(), scripted(breath=[6, 5], save=dice_for(BODY)))

    assert bout["bo"].sheet.hits == (11 - 3) * 3 // 2


@pytest.mark.parametrize("mending", [{"nature": {"regeneration": 2}}, {"extraordinary": {"regeneration": 2}}])
def test_regeneration_heals_until_fire_stops_it(mending):
    bout = duel({"spells": ["ember"]}, mending | {"hits": 4})
    bout.declare("ada", Pass())
    bout.declare("bo", Pass())
    assert bout["bo"].sheet.hits == 2

    bout.declare("ada", Cast(spell="ember"), scripted(attack=dice_for(20), defence=dice_for(16)))
    bout.declare("bo", Pass())

    assert (bout["bo"].sheet.hits, BURNT in bout["bo"].conditions) == (3, True)


def test_a_flyer_is_fast_and_out_of_a_clubs_reach():
    bout = duel(bo={"nature": {"flight": 50}})
    bout["bo"].aloft = True
    assert [approach.speed(bout.scene(), bout["bo"], pace) for pace in ("walk", "run")] == [50, 100]
    with pytest.raises(Refusal, match="in the air"):
        bout.declare("ada", Attack())


@pytest.mark.parametrize(("distance", "action"), [(50, 22 * 3 // 2 + 3), (20, 22 + 3)])
def test_a_lance_has_a_bonus_after_a_long_enough_ride(distance, action):
    rider = {"steed": "horse", "weapons": ["lance"], "held": "lance", "proficiencies": ["spears"]}
    bout = Bout(THIRD, [creature(**rider)], [creature("Bo")], distance=distance, begin=False)
    bout.play(Command(Begin()), dice=scripted(order=[1] * 7))

    told = bout.declare("ada", Attack(), scripted(attack=dice_for(action), defence=dice_for(DEFEND)))

    assert told.one(events.Attacked).throw.action.total == action
    assert awaited(bout) == ["bo"]
    bout.declare("bo", Pass())
    assert awaited(bout) == ["ada"]


def test_a_beast_has_no_fists_and_fights_on_when_cornered():
    wolf = TABLES.foes["wolf"].sheet
    assert equipment.weapons(wolf, TABLES) == ["bite"]
    bout = melee([creature()], [wolf], ground=Ground(radius=30))
    bout["wolf"].fleeing, bout["wolf"].broke = True, 1
    assert THIRD.choose(bout.scene(), bout["wolf"]) == Attack(target="ada", weapon="bite")


def test_a_retreat_is_called_before_the_caller_runs():
    bout = melee([creature(), creature("Cy")], [creature("Bo")], house_tactics=True)
    told = bout.declare("ada", Flee(party=True))
    assert told.index(told.one(common.CalledRetreat)) < told.index(told.of(common.Moved)[0])
