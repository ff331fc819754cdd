"""`/use`, `/treat` and healing spells, in a fight and outside one."""

import msgspec
import pytest

from rules.fight.staging import camp
from rules.registry import SYSTEMS
from tests.cogs.character.helpers import change, create, every_game, offered, play, script, sheet_of
from tests.support.dice import ScriptedDice
from tests.support.table import labels_of, text_of, told

WARRIORS = {"mml": "dwarf", "osr": "fighter", "third": "knight"}
HEALERS = {"mml": "wizard", "osr": "cleric", "third": "witch"}
HEALING = {"mml": "close-wound", "osr": "mend-wounds", "third": "mend"}
HARM = {"mml": "blind", "osr": "force-dart", "third": "ember"}
PASSING = {"mml": [20], "osr": [1], "third": [6] * 4}


def damage(sheet):
    if hasattr(sheet, "wounds"):
        return sum(wound.damage for wound in sheet.wounds.values())
    return sheet.hits if hasattr(sheet, "hits") else sheet.damage


async def wound(table, system, amount, who="Brunna"):
    part = {"part": "chest"} if system.id == "mml" else {}
    await table.slash(table.gm, "gm damage", who=who, amount=amount, **part)


async def pack(table, actor, item, count=1):
    await table.slash(actor, "character item", name=item, count=count)


async def friends(table, system):
    """Make Ann's Brunna, who is hurt, and Bob's Ilse, who knows a healing spell and a harmful one."""
    await play(table, system)
    await create(table, table.ann, "Brunna", WARRIORS[system.id])
    await create(table, table.bob, "Ilse", HEALERS[system.id])
    for spell in (HEALING[system.id], HARM[system.id]):
        await change(
            table, table.bob, *((f"spells.{spell}", "2") if system.id == "osr" else ("spells", f"+{spell}"))
        )
    await wound(table, system, 5)


@every_game
async def test_a_potion_heals_a_friend_once_and_is_never_wasted(table, system, monkeypatch):
    await friends(table, system)
    await pack(table, table.bob, "Healing draught")
    assert next(iter(await offered(table, table.bob, "use", "item"))) == "Healing draught"
    assert "Ilse is not hurt" in told(await table.slash(table.bob, "use", item="draught"))
    script(monkeypatch, healing=[2])

    await table.slash(table.bob, "use", item="draught", target="Brunna")

    assert "**Ilse** gives Brunna *Healing draught* to drink" in text_of(table.last)
    assert damage(await sheet_of(table, table.ann)) == 2
    assert "has no healing draught" in told(await table.slash(table.bob, "use", item="Healing draught"))
    card = await table.slash(table.bob, "party")
    assert "Ilse parts with Healing draught" in text_of(
        (await table.bob.click(card.response.message, label="Ledger")).response
    )


@every_game
async def test_first_aid_is_tried_once_for_each_wounding(table, system, monkeypatch):
    await friends(table, system)
    await pack(table, table.bob, "Bandages", 2)
    script(monkeypatch, check=PASSING[system.id], healing=[2])

    await table.slash(table.bob, "treat", who="Brunna")

    assert "gives Brunna first aid with *Bandages*" in text_of(table.last)
    assert damage(await sheet_of(table, table.ann)) == 3
    assert "has had first aid" in told(await table.slash(table.bob, "treat", who="Brunna"))
    assert "no wounds" in told(await table.slash(table.bob, "treat", who="me"))
    assert (await sheet_of(table, table.bob)).items["Bandages"] == 1
    script(monkeypatch)
    await wound(table, system, 1)
    await table.slash(table.bob, "treat", who="Ilse, Brunna")
    assert "Bandages" not in (await sheet_of(table, table.bob)).items


@every_game
async def test_only_a_helpful_spell_reaches_another_persons_character(table, system, monkeypatch):
    await friends(table, system)
    before = await sheet_of(table, table.bob)
    refused = await table.slash(table.bob, "cast", spell=HARM[system.id], target="Brunna")
    assert "only a helpful spell" in told(refused)
    assert await sheet_of(table, table.bob) == before
    script(monkeypatch, cast=[20] * (system.id == "mml"))

    await table.slash(table.bob, "cast", spell=HEALING[system.id], target="Brunna")

    assert damage(await sheet_of(table, table.ann)) < 5
    assert await sheet_of(table, table.bob) != before


@every_game
async def test_healing_is_not_spent_on_the_whole_or_across_a_fight(table, system):
    await friends(table, system)
    await create(table, table.ann, "Wren", WARRIORS[system.id])
    before = await sheet_of(table, table.bob)
    assert "heal" in told(await table.slash(table.bob, "cast", spell=HEALING[system.id], target="Wren"))
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    assert "Wren is in a fight" in told(await table.slash(table.bob, "treat", who="Wren"))
    assert await sheet_of(table, table.bob) == before


async def test_a_blessing_reaches_several(table):
    await friends(table, SYSTEMS["osr"])
    await change(table, table.bob, "spells.bless", "1")
    await table.slash(table.bob, "cast", spell="bless", target="Brunna, me")
    assert [(await sheet_of(table, who)).effects for who in (table.ann, table.bob)] == [{"blessed": 6}] * 2


@every_game
async def test_arms_are_changed_and_nothing_is_lost(table, system):
    await friends(table, system)
    before, wares = await sheet_of(table, table.ann), system.tables.wares.values()
    old = next(w for w in wares if (w.kind, w.key) == ("armour", before.armour))
    armour = next(w for w in wares if w.kind == "armour" and w != old)
    weapon = next(w for w in wares if w.kind == "weapon" and w.key not in before.weapons)
    for ware in (armour, weapon):
        await pack(table, table.ann, ware.name)
        assert "/give" in told(await table.slash(table.ann, "use", item=ware.name, target="Ilse"))
        await table.slash(table.ann, "use", item=ware.name)
        assert "already" in told(await table.slash(table.ann, "use", item=ware.name))

    after = await sheet_of(table, table.ann)
    assert (after.armour, after.held) == (armour.key, weapon.key)
    assert after.items == before.items | {old.name: 1}
    assert after.weapons == [*before.weapons, weapon.key]


async def to_battle(table, system):
    await table.slash(table.gm, "encounter start", distance=400)
    await table.slash(table.gm, "encounter add", like=next(iter(system.tables.foes)))
    for player in (table.ann, table.bob):
        await table.slash(player, "encounter join")
    await table.slash(table.gm, "encounter begin")


@every_game
async def test_a_fight_offers_a_potion_to_the_badly_hurt(table, system):
    await friends(table, system)
    await wound(table, system, {"mml": 12, "osr": 6, "third": 12}[system.id])
    await pack(table, table.ann, "Healing draught")
    before = damage(await sheet_of(table, table.ann))
    await to_battle(table, system)
    if "Drink a potion" not in labels_of(table.last):
        await table.slash(table.bob, "act", what="pass")

    await table.ann.click(table.last, label="Drink a potion")
    await table.slash(table.bob, "act", what="pass")

    brunna = await table.fighter("brunna")
    assert damage(brunna.sheet) < before
    assert "Healing draught" not in brunna.sheet.items
    assert any("drinks *Healing draught*" in text_of(message) for message in table.public())


@every_game
@pytest.mark.parametrize("command", ["treat", "use", "cast"])
async def test_an_ally_is_helped_in_a_fight(table, system, command):
    await friends(table, system)
    await pack(table, table.bob, "Healing draught")
    await to_battle(table, system)
    await table.slash(table.gm, "gm set", who="Ilse", field="position", value="next to Brunna")
    table.script(check=PASSING[system.id], cast=[20])
    options = {
        "treat": {"who": "Brunna"},
        "use": {"item": "draught", "target": "Brunna"},
        "cast": {"spell": HEALING[system.id], "target": "Brunna"},
    }

    for _ in range(1 + (command == "cast" and system.id == "mml")):
        await table.slash(table.bob, command, **options[command])
        await table.slash(table.ann, "act", what="pass")

    assert damage((await table.fighter("brunna")).sheet) < 5


async def test_an_antidote_ends_poison(table):
    system = SYSTEMS["osr"]
    await friends(table, system)
    await pack(table, table.ann, "Antidote")
    await to_battle(table, system)
    assert "is not paralysed or poisoned" in told(await table.slash(table.ann, "use", item="Antidote"))
    await table.slash(table.gm, "gm set", who="Brunna", field="condition", value="poisoned")
    await table.slash(table.ann, "use", item="Antidote")
    assert "poisoned" not in (await table.fighter("brunna")).conditions


def test_a_party_tends_itself_with_first_aid_then_spells_then_potions():
    osr = SYSTEMS["osr"]
    templates = osr.tables.characters
    pack = {"Bandages": 1, "Healing potion": 1, "Healing draught": 1, "Elixir of life": 1}
    fighter = msgspec.structs.replace(templates["fighter"].sheet, hit_points=20, damage=20, items={})
    cleric = msgspec.structs.replace(templates["cleric"].sheet, spells={"mend-wounds": 1}, items=pack)
    dice = ScriptedDice({"check": [1], "healing": [1, 1, 1, 6, 6]})
    scene = camp.gather(osr, osr.tables, [fighter, cleric], dice)
    patient, healer = party = [*scene.fight.fighters.values()]

    camp.tend(osr, scene, party)

    assert patient.sheet.damage == 20 - 1 - 2 - 2 - 14
    assert healer.sheet.spells_cast == {"mend-wounds": 1}
    assert healer.sheet.items == {"Elixir of life": 1}
