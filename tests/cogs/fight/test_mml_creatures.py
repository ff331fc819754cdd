import re
from typing import get_args

import pytest

from rules.tables.rows import Habitat
from tests.rules.mml.helpers import MML
from tests.support.table import text_of, told

FOES = MML.tables.foes
HEADER = (
    "id,sheet.name,sheet.body,sheet.weapons,sheet.skills.jaws,sheet.nature.beast,sheet.nature.span,"
    "sheet.nature.flight,sheet.nature.regeneration,sheet.nature.attacks,sheet.nature.on_hit.sting.damage,"
    "sheet.nature.breath.damage,sheet.nature.breath.element\n"
)
DRAKE = 'fen-drake,Fen Drake,winged,"jaws, sting",25,yes,2,60,2,"jaws, jaws, sting",1d6,3d8,acid'


async def bring(table, row):
    await table.adopt("mml")
    return told(await table.slash(table.gm, "campaign import", file=("foes.csv", (HEADER + row).encode())))


async def fight(table, like, rounds):
    """Press the first button against a foe, and return all that the channel was told."""
    await table.slash(table.gm, "encounter start", distance=30)
    await table.slash(table.gm, "encounter add", like=like)
    await table.slash(table.ann, "encounter join", character="mannish")
    await table.slash(table.gm, "encounter begin")
    for _ in range(rounds):
        await table.slash(table.ann, "act", what="pass")
    return "\n".join(map(text_of, table.public()))


def test_the_bestiary_covers_every_body_and_habitat():
    assert len(FOES) >= 25
    assert {row.sheet.body for row in FOES.values()} == set(MML.tables.bodies)
    assert {place for row in FOES.values() for place in row.habitat} == set(get_args(Habitat))
    assert all(row.about and row.habitat and row.band and row.loot for row in FOES.values())
    assert all(row.sheet.temperament for row in FOES.values())


async def test_an_imported_creature_breathes_and_bites(table):
    await bring(table, DRAKE)
    story = await fight(table, "fen-drake", 1)
    assert "**Fen Drake** spews acid at Mannish" in story


@pytest.mark.parametrize(
    ("good", "bad", "named"),
    [
        ("3d8", "lots", "sheet.nature.breath.damage"),
        ("1d6", "1d", "sheet.nature.on_hit.sting.damage"),
        ("jaws, jaws", "jaws, jowls", "there is no “jowls”"),
        ('"jaws, sting",25', "dirk,25", "Give it a natural weapon"),
        ("jaws, jaws", "jaws, claws", "Fen Drake has no “claws”"),
    ],
)
async def test_a_bad_nature_is_refused_by_name(table, good, bad, named):
    assert named in (await bring(table, DRAKE.replace(good, bad))).replace("\\", "")


async def test_a_creatures_page_says_what_its_weapons_do(table):
    await table.adopt("mml")
    page = told(await table.slash(table.ann, "rules", topic="giant scorpion"))
    assert "In one action: Pincers, Sting" in page
    assert "Sting: poison (1d6 a round) for 4 rounds, System Strength check at −2" in page


async def test_a_wolf_is_told_as_a_wolf(table):
    await table.adopt("mml")
    story = await fight(table, "wolf", 3)
    assert re.search(r"\*\*Wolf\*\* (snaps at|bites at|lunges to bite) Mannish", story)
    assert not re.search(r"fists|punch|the bite", story)


async def test_a_skeleton_neither_bleeds_nor_bruises(table):
    await table.adopt("mml")
    await table.slash(table.gm, "encounter start", distance=5)
    await table.slash(table.gm, "encounter add", like="skeleton")
    await table.slash(table.ann, "encounter join", character="mannish")
    await table.slash(table.gm, "encounter begin")
    table.script(initiative=[1, 1], attack=[99, 30], defence=[90], position=[30], damage=[1, 1])
    await table.slash(table.ann, "attack")
    assert re.search(r"minor wound$", text_of(table.last), re.MULTILINE)
