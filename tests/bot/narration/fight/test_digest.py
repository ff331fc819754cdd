from random import Random

import pytest

from bot.model.encounter import PUBLIC_READER
from bot.narration.fight.digest import Digest, sum_up
from bot.narration.story import Story
from rules.chance import Chance
from rules.dice.game_dice import Dice, Roll
from rules.fight.events import Breathed, ConditionGained, Sickened
from rules.mml.events import Suffered
from rules.mml.grades import Grade
from rules.mml.spell_events import CastingAdvanced, SpellRolled
from rules.osr.events import Strayed


@pytest.mark.parametrize(
    ("one", "several"),
    [("closes in", "close in"), ("misses Wren", "miss Wren"), ("is hurt and flees", "are hurt and flee")],
)
async def test_those_who_do_the_same_share_a_clause(table, one, several):
    await table.muster(table.ann, count=2)
    encounter = await table.encounter()
    digest = Digest(Story(encounter, PUBLIC_READER, 1), party=[])
    for who in ("orc-1", "orc-2"):
        digest.say(who, one)
    assert digest.lines() == [f"🔴 Orc 1 and Orc 2 {several}"]


async def test_a_condition_gained_twice_in_a_round_is_told_once(table):
    await table.muster(table.ann)
    digest = Digest(Story(await table.encounter(), PUBLIC_READER, 1), party=["orc"])
    for rounds in (2, 10):
        sum_up(ConditionGained(who="orc", condition="stunned", rounds=rounds), digest)
    (line,) = digest.lines()
    assert line.count("stunned") == 1


async def test_a_foes_breath_is_told_before_its_harm(table):
    await table.muster(table.ann, count=2)
    digest = Digest(Story(await table.encounter(), PUBLIC_READER, 1), party=["orc-2"])
    roll = Dice(Random(1)).roll("breath", "2d6")
    sum_up(Breathed(who="orc-1", target="orc-2", element="fire", roll=roll), digest)
    digest.harm("orc-2", "4 damage")
    assert digest.lines() == ["🔴 Orc 1 breathes fire at Orc 2", "🔵 **Orc 2** is hurt (4 damage)"]


async def test_a_run_of_namesakes_is_named_once(table):
    await table.muster(table.ann, count=3)
    digest = Digest(Story(await table.encounter(), PUBLIC_READER, 1), party=[])
    for who in ("orc-1", "orc-2", "orc-3"):
        digest.say(who, "yields")
    assert digest.lines() == ["🔴 Orc 1, 2 and 3 yield"]


async def test_a_spell_that_is_begun_and_cast_in_one_round_is_told_once(table):
    await table.slash(table.ann, "fight", character="wizard")
    digest = Digest(Story(await table.encounter(), PUBLIC_READER, 1), party=["wizard"])
    sum_up(CastingAdvanced(who="wizard", spell="paralyze", done=1), digest)
    assert digest.lines() == ["🔵 **Wizard** is casting Paralyze ▰▱"]
    dice = {"roll": Roll("d100", (50,), 50), "chance": Chance.of(70), "grade": Grade.SUCCESS}
    sum_up(SpellRolled(who="wizard", spell="paralyze", cost=11, ep=45, **dice), digest)
    assert digest.lines() == ["🔵 **Wizard** casts Paralyze"]


async def test_a_stray_shot_is_told_with_its_shooter(table):
    await table.adopt("osr")
    await table.muster(table.ann, count=2)
    digest = Digest(Story(await table.encounter(), PUBLIC_READER, 1), party=[])
    sum_up(Strayed(who="orc-1", target="orc-2"), digest)
    assert digest.lines() == ["🔴 Orc 1 hits Orc 2 with a stray shot"]


async def test_poison_is_named_once_before_its_wound(table):
    await table.muster(table.ann)
    digest = Digest(Story(await table.encounter(), PUBLIC_READER, 1), party=["orc"])
    sum_up(Sickened(who="orc", roll=Roll("d4", (2,), 2)), digest)
    sum_up(Suffered(who="orc", element="poison", amount=2, through=2, part="chest"), digest)
    digest.harm("orc", "chest: minor wound")
    assert digest.lines() == ["🔵 **Orc** is racked by poison, is hurt (chest: minor wound)"]
