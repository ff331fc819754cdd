import pytest

from bot.narration.mml import VOICE
from tests.rules.mml.helpers import hurt, melee, variant
from tests.support.table import text_of


@pytest.mark.parametrize(
    ("position", "damage", "told"),
    [
        (15, [3, 3, 3, 2], "Right upper chest, 13 Chop, 2 felt through the mail: minor wound (a dull knock)"),
        (15, [7, 7, 7, 4], "= 14: **major wound** (a long, open cut)"),
        (15, [9, 9, 9, 9], "= 25: **disabling wound** (it bites through a rib). Breath comes hard"),
        (92, [6, 6, 6, 6], "= 22: **disabling wound** (cut to the bone). The leg gives way"),
        (3, [9, 9, 9, 9], "Face, 38 Chop − 13 mail = 25: **mortal wound** (cloven)"),
    ],
)
async def test_a_wound_is_worded_by_its_part_and_its_depth(table, position, damage, told):
    await table.slash(table.ann, "fight")
    table.script(initiative=[10, 1], attack=[41, 99], defence=[90], position=[position], damage=damage)
    await table.slash(table.ann, "attack")
    assert told in "\n".join(map(text_of, table.public()))


def test_the_picture_has_the_hurt_and_the_unhurt_only_to_make_a_pair():
    fight = melee(["dwarf", "archer"], ["orc", "goblin", "bandit"])
    hurt(fight, "goblin", "chest", 1)
    everyone = [(fighter, False) for fighter in fight.fight.fighters.values()]
    assert VOICE.picture(fight.scene(), everyone)[-1] == "1: Dwarf · 2: Goblin"


def test_a_secret_foes_wounds_are_grouped_by_level_with_the_worst_first():
    fight = melee(["dwarf"], [variant("orc", wounds={"head": {"damage": 1}, "chest": {"damage": 1}})])
    hurt(fight, "orc", "left-leg", 12, willpower=[1])
    told = VOICE.wounds(fight.scene(), fight["orc"], exact=False)
    assert told == "major wound to the left leg, minor wounds to the head and chest"
