"""What a choice does to the party: its checks, effects and fights."""

from itertools import product

import pytest
from msgspec.structs import replace

from rules.adventure import checks, events
from rules.adventure.script import Check
from rules.registry import SYSTEMS
from tests.support.adventures import Walk, story
from tests.support.dice import ScriptedDice

FIGHTER = SYSTEMS["osr"].tables.characters["fighter"].sheet
PAIR = ["fighter", "wizard"]


def facing(choice, heroes=PAIR, game="osr", more=""):
    return Walk(story(f'{{ label = "Do", {choice} }}', game, more), heroes=heroes)


def sheets(walk):
    return [hero.sheet for hero in walk.progress.heroes]


def fight(more="", foes='["orc", "goblin"]'):
    return f'then = {{ fight = {{ foes = {foes}{more} }}, won = "a", fled = "b", lost = "c" }}'


@pytest.mark.parametrize("who", ["best", "everyone"])
def test_the_odds_shown_are_the_share_of_all_rolls_that_pass(who):
    walk, check = facing("then = {}"), Check(what=("strength", "intelligence"), who=who)
    attempt, ((purpose, _),) = checks.attempt(walk.stage(), check), walk.faces_for(check, True).items()

    def passes(faces):
        stage = walk.stage()
        stage.dice = ScriptedDice({purpose: faces})
        return checks.roll(stage, check).passed

    rolls = list(product(range(1, 21), repeat=len(attempt.tries)))
    assert len(attempt.tries) == (1 if who == "best" else 2)
    assert attempt.odds == pytest.approx(sum(map(passes, rolls)) / len(rolls))


def test_the_likeliest_hero_tries_and_is_the_one_hurt_by_failing():
    walk = facing(
        'check = { what = "intelligence" }, then = {}, else = { damage = "2", say = "{hero} slips." }'
    )

    walk.pick("Do", passing=False)

    assert [sheet.damage for sheet in sheets(walk)] == [0, 2]
    assert f"{sheets(walk)[1].name} slips." in walk.text


@pytest.mark.parametrize(("lucky", "scene", "flags"), [(True, "a", {"x": 1}), (False, "b", {"x": 3})])
def test_effects_run_in_order_until_one_leads_somewhere(lucky, scene, flags):
    walk = facing(
        """then = [{ set = "x" }, { when = "not x", go = "c" }, { chance = 50, go = "a" },
        { add = { x = 2 }, go = "b" }]"""
    ).pick("Do", lucky=lucky)

    assert (walk.scene, walk.progress.flags) == (scene, flags)


@pytest.mark.parametrize(("coins", "left"), [(5, [4, 22]), (-10, [0, 11]), (-99, [0, 0])])
def test_coins_are_shared_and_what_one_cannot_pay_falls_on_the_others(coins, left):
    walk = facing(f"then = {{ coins = {coins} }}", [replace(FIGHTER, coins=held) for held in (1, 20)]).pick(
        "Do"
    )

    assert [sheet.coins for sheet in sheets(walk)] == left
    assert walk.progress.gains.coins == sum(left) - 21


def test_a_thing_goes_to_one_hero_and_can_be_taken_again():
    walk = facing('then = { take = "Brass key" }', more='enter = { give = "Brass key" }')
    assert sum(sheet.items.get("Brass key", 0) for sheet in sheets(walk)) == 1

    assert not walk.pick("Do").pick("Do").stage().holds("has('Brass key')")
    assert not walk.progress.gains


def test_entering_pays_only_on_the_first_visit_and_a_deed_is_listed_once():
    walk = facing('then = { deed = "Waited", go = "gate" }', more='again = "Still shut."\nenter = { xp = 7 }')

    walk.pick("Do").pick("Do")

    assert [sheet.xp for sheet in sheets(walk)] == [
        FIGHTER.xp + 7,
        walk.tables.characters["wizard"].sheet.xp + 7,
    ]
    assert walk.progress.deeds == ["Waited"]
    assert walk.text == "A gate.\nStill shut.\nStill shut."


def test_a_condition_lasts_until_the_party_has_rested_it_off():
    enter = 'enter = { condition = "hexed", hours = 10 }'
    walk = facing("then = { rest = 6 }", ["knight"], "third", enter)

    assert "hexed" in sheets(walk.pick("Do"))[0].conditions
    assert "hexed" not in sheets(walk.pick("Do"))[0].conditions


def test_a_trap_that_kills_everyone_leads_to_the_ending_for_that():
    walk = facing('then = { damage = "500", go = "a" }').pick("Do")

    assert (walk.scene, walk.progress.ending, len(walk.progress.dead)) == ("fallen", "bad", 2)


@pytest.mark.parametrize("game", SYSTEMS)
def test_each_result_of_a_fight_has_its_scene(game):
    walk = facing(fight(), list(SYSTEMS[game].tables.characters)[:2], game).pick("Do")

    scenes = [walk.fork().end_fight(result).scene for result in ("won", "fled", "lost", "slain")]

    assert scenes == ["a", "b", "c", "fallen"]


def test_more_heroes_or_a_greater_threat_bring_more_foes_and_wounds_bring_fewer():
    def foes(players, threat="fair", hero=FIGHTER):
        walk = facing(fight(f', threat = "{threat}"', '"ogre"'), [hero] * players)
        return len(walk.pick("Do").progress.battle.foes)

    assert foes(1) < foes(4)
    assert foes(4, "easy") < foes(4, "deadly")
    assert foes(6, hero=replace(FIGHTER, damage=FIGHTER.hit_points - 1)) < foes(6)


def test_a_foe_too_strong_for_the_party_stays_away():
    walk = facing(fight(foes='["dragon", "goblin"]'), ["wizard"]).pick("Do")

    assert set(walk.progress.battle.foes) == {"goblin"}


@pytest.mark.parametrize("game", SYSTEMS)
def test_with_mercy_the_slain_come_round(game):
    walk = facing(fight(", mercy = true"), list(SYSTEMS[game].tables.characters)[:1], game)

    walk.follow("Do", "slain")

    (hero,) = walk.stage().party()
    assert (walk.scene, walk.progress.dead, bool(hero.down)) == ("c", [], False)
    assert events.CameRound(who=hero.id, spared=True) in walk.events


@pytest.mark.parametrize(("more", "looted"), [("", True), (", mercy = true", False)])
def test_the_beaten_are_looted_unless_there_is_mercy(more, looted):
    walk = facing(fight(more, '"bandit"')).follow("Do", "won")

    assert (walk.progress.gains.coins > 0) is looted


@pytest.mark.parametrize(("heroes", "scene"), [(["wizard", "fighter"], "a"), (["wizard"], "b")])
def test_an_effect_for_those_having_something_is_skipped_if_nobody_has_it(heroes, scene):
    walk = facing('then = [{ having = "shield", say = "{hero} blocks.", go = "a" }, { go = "b" }]', heroes)
    assert walk.pick("Do").scene == scene
    assert ("Fighter blocks." in walk.text) == (scene == "a")
