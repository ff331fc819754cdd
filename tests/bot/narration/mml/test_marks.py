import re
from itertools import product

import pytest

from bot.narration.mml import marks
from bot.narration.story import Story
from rules.mml import SYSTEM
from rules.mml.combat.locations import DAMAGE_TYPES
from rules.mml.events import Waited, Wounded
from rules.mml.grades import Level
from tests.support import bestiary


def all_said_of(body):
    plan, said = SYSTEM.tables.plans[body, False], []
    for part, manner, level, amount in product(plan.parts, DAMAGE_TYPES, list(Level)[1:], range(3)):
        event = Wounded(who="a", part=part, amount=amount, damage=9, hit_points=9, level=level, manner=manner)
        said += [marks.mark(plan, event, level), marks.loss(plan, part)]
    return " ".join(said)


@pytest.mark.parametrize(
    ("body", "has", "lacks"),
    [
        ("humanoid", "The arm hangs useless", "wing|tail|shell"),
        ("four-legged", "The leg is lamed", "arm|wing|shell"),
        ("winged", "The wing crumples", "arm|shell"),
        ("many-legged", "the shell is split", "arm|ribs?|bones?|blood|red|bruise"),
        ("serpent", "cut to the spine", "arm|leg|ears"),
    ],
)
def test_a_wound_is_told_of_what_the_body_has(body, has, lacks):
    said = all_said_of(body)

    assert has in said
    assert not re.search(rf"\b({lacks})\b", said)


@pytest.mark.parametrize(("foe", "words"), [("constrictor", "rights itself"), ("wolf", "gets up")])
def test_only_what_has_legs_gets_up(foe, words):
    encounter, _ = bestiary.fought(SYSTEM, foe, 0)
    beast = next(fighter for fighter in encounter.fight.fighters.values() if fighter.sheet.nature.beast)

    story = Story.of(encounter, bestiary.GM, 1, [Waited(who=beast.id, doing="stand")])

    assert words in " ".join(line for chapter in story.chapters for line in chapter.lines)
