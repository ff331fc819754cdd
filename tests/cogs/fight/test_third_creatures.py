import pytest

from tests.support.campaigns import shown
from tests.support.table import labels_of, text_of

HYDRA = {
    "name": "Hydra",
    "attributes.body": 20,
    "overrides.creature": 200,
    "proficiencies": "brawling",
    "natural.bite": 40,
    "held": "bite",
    "nature.beast": "true",
    "nature.span": 2,
    "nature.reach": 5,
    "nature.flight": 40,
    "nature.regeneration": 2,
    "nature.attacks": '"bite, bite"',
    "nature.on_hit.bite.damage": "1d4",
    "nature.on_hit.bite.potency": 3,
    "nature.breath.damage": "1d4",
    "nature.breath.element": "acid",
}


async def bring(table, sheet):
    await table.adopt("third")
    text = f"id,{','.join(f'sheet.{key}' for key in sheet)}\nhydra,{','.join(map(str, sheet.values()))}"
    return text_of(shown(await table.slash(table.gm, "campaign import", file=("foes.csv", text.encode()))))


async def test_an_imported_foe_breathes_bites_twice_poisons_and_regenerates(table):
    await bring(table, HYDRA)
    await table.slash(table.ann, "character create", name="Ada", template="duelist")
    await table.slash(table.ann, "character set", field="overrides.creature", value="500")
    await table.muster(table.ann, like="hydra")
    await table.slash(table.gm, "gm damage", who="Hydra", amount=8)

    for _ in range(3):
        await table.slash(table.ann, "attack")

    story = "\n".join(map(text_of, table.public()))
    assert all(words in story for words in ("spews acid", "is poisoned", "Poison works", "**Hydra** close"))
    assert story.count("snaps at") + story.count("springs at") >= 4


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("nature.attacks", "fangs"),
        ("nature.breath.damage", "lots"),
        ("nature.on_hit.bite.damage", "1d"),
        ("steed", "wolf"),
    ],
)
async def test_a_nature_that_play_could_not_use_is_refused_by_its_column(table, field, value):
    assert f"sheet.{field}" in (await bring(table, HYDRA | {field: value})).replace("\\", "")


async def test_a_player_breathes_with_one_tap(table):
    await table.adopt("third")
    await table.slash(table.ann, "character create", name="Ada", template="knight")
    await table.slash(table.ann, "character set", field="nature.breath.damage", value="2d6")
    await table.muster(table.ann, like="zombie")
    assert labels_of(table.last)[0] == "Use breath"

    await table.ann.click(table.last, label="Use breath")

    assert "**Ada** breathes fire at Zombie" in text_of(table.last)
