import pytest

from bot.narration.third import VOICE
from tests.support.table import labels_of, text_of, told

DUELIST_FIRST = [6, 6, 6, 1, 1, 1]


async def duel(table, **options):
    table.script(order=DUELIST_FIRST)
    await table.slash(table.ann, "fight", scenario="third-duel", **options)


async def campaign(table, template="duelist", **customs):
    await table.adopt("third", **customs)
    await table.slash(table.ann, "character create", name="Ada", template=template)


async def test_a_turn_is_told_in_the_games_own_words(table):
    await duel(table)
    assert labels_of(table.last)[:3] == ["Strike!", "Strike! + Luck", "Dodge"]
    table.script(attack=[6, 4, *[1] * 10], defence=[4, *[2] * 11])

    receipt = told(await table.ann.click(table.last, label="Strike! + Luck"))

    assert "**51.75%** to hit" in receipt
    assert "Action 38 (13 + 11 Proficiency + 5 weapon + 9 Luck)" in receipt
    assert "Strike! **12** and 1 bonus (Luck +9)\n↳ Defend! **5** (Luck +6): **7 Hits**" in text_of(
        table.last
    )
    assert "**Orc Champion** Hits 7/29" in text_of(table.last)
    assert "12d6 + 2 (6, 4, ~~1~~," in told(await table.bob.click(table.last, label="Details"))


async def test_the_duel_is_played_to_its_end_with_buttons_alone(table):
    await table.slash(table.ann, "fight", scenario="third-duel")
    await table.ann.click(table.last, label="Dodge")
    closing = await table.tap_to_the_end(table.ann)
    assert "wins" in closing.embeds[0].title
    assert "Rematch" in labels_of(closing)


async def test_the_duel_is_played_to_its_end_with_commands_alone(table):
    await duel(table, character="pilgrim")
    await table.slash(table.ann, "move", where="away")
    await table.slash(table.ann, "aim")
    await table.restart()
    await table.slash(table.ann, "attack", how="luck")
    assert "Shoot! **" in "".join(map(text_of, table.public()))
    turns = [("dodge", {}), ("cast", {"spell": "sunlance"}), *[("attack", {"weapon": "mace"})] * 60]
    while await table.bot.encounters.store.live_in(table.channel.id):
        command, options = turns.pop(0)
        await table.slash(table.ann, command, **options)
    assert "wins" in table.last.embeds[0].title


async def test_luck_on_a_minion_is_refused_with_the_rule(table):
    await table.slash(table.ann, "fight", scenario="third-duel", character="goblin", foe="goblin")
    assert "Only a Boss can Activate Luck" in told(await table.slash(table.ann, "attack", how="luck"))


async def test_a_secret_foe_shows_neither_its_numbers_nor_its_concealed_armour(table):
    await campaign(table)
    table.script(order=[1, 1, 1, 6, 6, 6], attack=[6] * 3 + [1] * 6, defence=[1] * 7)
    await table.muster(table.ann, like="bandit")
    await table.slash(table.ann, "attack")

    seen = "\n".join(map(text_of, table.public()))
    assert "Crossbow · no armour" in seen
    assert "Defend! fails" in seen
    assert "**Bandit** badly hurt" in seen
    assert "Bandit ·" not in told(await table.ann.click(table.last, label="Details"))
    assert "leather" in told(await table.slash(table.gm, "encounter status"))


async def test_a_character_meets_challenges_rests_and_earns_experience(table):
    await campaign(table)
    await table.slash(table.ann, "check", what="body save", difficulty="SC 10", dice="2 4 6 1")
    assert "Body Saving Roll! **11** and 1 bonus 🎲\nAgainst Static Challenge 10: **saved**" in text_of(
        table.last
    )
    await table.slash(table.gm, "gm damage", who="Ada", amount=9)
    await table.slash(table.ann, "rest", duration="8h")
    assert "heals 4 Hits (5 left)" in text_of(table.last)
    await table.slash(table.gm, "gm award", who="Ada", xp=36)
    assert "gains 25 experience" in text_of(table.last)

    sheet = told(await table.slash(table.ann, "character show"))
    assert "Creature **33** · Proficiency **11**" in sheet
    assert "Sword 5 (in hand): Strike! **24** (8d6)" in sheet
    assert "Unusable with Body 13" in told(
        await table.slash(table.ann, "character set", field="armour", value="plate")
    )


async def test_a_roll_outside_a_fight_shows_its_dice_and_its_mana(table):
    await campaign(table, "pilgrim")
    await table.slash(table.ann, "cast", spell="sunlance", dice="6 1")
    assert "(6, ~~1~~," in text_of(table.last)
    assert "Ada spends 1 Mana" in text_of(table.last)


async def test_the_rating_of_a_secret_foes_bonus_stays_with_the_gm(table):
    await campaign(table)
    table.script(order=[1, 1, 1, 6, 6, 6])
    await table.muster(table.ann, like="bandit")
    await table.slash(table.gm, "gm set", who="Bandit", field="condition", value="bonus 47")

    assert "has a Bonus" in text_of(table.last)
    assert "47" not in text_of(table.last) + told(await table.slash(table.ann, "encounter status"))
    assert "bonus +47" in told(await table.slash(table.gm, "encounter status"))
    await table.slash(table.gm, "gm set", who="Bandit", field="condition", value="-bonus")
    assert "no longer has a Bonus" in text_of(table.last)


@pytest.mark.parametrize(
    ("asked", "title"),
    [
        ("rest", "Rest and healing"),
        ("healing", "Rest and healing"),
        ("hp", "hit points"),
        ("hit points", "hit points"),
        ("xp", "Experience"),
        ("advance", "Experience"),
        ("initiative", "Combat order"),
    ],
)
async def test_the_rules_are_found_by_the_words_of_other_games(table, asked, title):
    await table.adopt("third")
    assert title in told(await table.slash(table.ann, "rules", topic=asked))


@pytest.mark.parametrize("character", ["duelist", "ranger", "witch", "pilgrim"])
async def test_nothing_is_offered_twice(table, character):
    await table.slash(table.ann, "fight", scenario="third-duel", character=character)
    encounter = await table.bot.encounters.store.live_in(table.channel.id)
    scene, (fighter,) = encounter.scene(), encounter.fight.awaited()
    offers = encounter.system.offers(scene, fighter)
    labels = [VOICE.label(scene, fighter, offer) for offer in offers if offer.menu in ("", "more")]
    assert len(set(labels)) == len(labels) > 5


async def test_an_ambush_begins_a_line_of_its_own_and_its_dice_stay_secret(table):
    await campaign(table)
    table.script(order=[1, 1, 1, 6, 6, 6])
    await table.muster(table.ann, like="bandit")
    await table.slash(table.gm, "encounter add", like="goblin-slinger", hidden=True)
    await table.slash(table.ann, "dodge")
    if "hiding" not in text_of(table.last):  # It may take aim first.
        await table.slash(table.ann, "dodge")

    (line,) = [
        line for message in table.public() for line in text_of(message).split("\n") if "hiding" in line
    ]
    assert line.startswith("**Goblin")
    details = told(await table.ann.click(table.last, label="Details"))
    assert "Ada · Defend!" in details
    assert "Shoot!" not in details
