import pytest

from bot.narration.mml import VOICE
from rules.fight.intents import Cast
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, duel, variant
from tests.support.table import told


def test_the_fight_card_has_the_damage_bonus():
    fight = duel()
    assert "4d10+2" in VOICE.introduce(fight.scene(), fight["dwarf"], exact=True)


def test_one_with_no_ep_in_a_fight_is_not_told_to_rest():
    with pytest.raises(Refusal, match="no EP come back during a fight"):
        duel(variant("wizard", ep_spent=56)).declare("wizard", Cast(spell="long-fist"))


async def test_a_foes_damage_dice_are_for_the_gm(table):
    await table.adopt("mml")
    await table.slash(table.gm, "encounter start", distance=5)
    await table.slash(table.gm, "encounter add", like="orc")
    await table.slash(table.ann, "encounter join", character="dwarf")
    await table.slash(table.gm, "encounter begin")
    table.script(initiative=[1, 1], attack=[30], defence=[90], position=[15], damage=[14])
    await table.slash(table.ann, "act", what="pass")
    story = table.last
    details = told(await table.ann.click(story, label="Details"))
    assert "takes 14 against mail" in details
    assert "1d20" not in details
    assert "1d20" in told(await table.gm.click(story, label="Details"))


@pytest.mark.parametrize(
    ("topic", "title"),
    [
        ("rest", "Rest and healing"),
        ("healing", "Rest and healing"),
        ("hp", "Hit points"),
        ("xp", "Experience"),
        ("advance", "Experience"),
        ("initiative", "Initiative and the round"),
    ],
)
async def test_rules_finds_this_games_page(table, topic, title):
    await table.adopt("mml")
    assert title in told(await table.slash(table.ann, "rules", topic=topic))


@pytest.mark.parametrize(
    ("table_name", "row", "column"),
    [
        ("weapons", "bastard-sword-one-hand", "initiative"),
        ("characters", "gray-elf", "defence"),
        ("characters", "gray-elf", "initiative"),
        ("spells", "sleep", "difficulty"),
        ("spells", "discharge", "range"),
    ],
)
def test_a_figure_that_the_sampler_does_not_print_is_marked(table_name, row, column):
    assert column in getattr(MML.tables, table_name)[row].house
