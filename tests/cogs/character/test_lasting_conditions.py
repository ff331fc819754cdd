"""Conditions outside a fight, and the clock that ends them."""

import pytest

from bot.model.character import NO_OWNER
from rules.registry import SYSTEMS
from rules.sheets import fields
from tests.cogs.character.helpers import create, offered, sheet_of
from tests.support.campaigns import campaign_at
from tests.support.table import private_reply, text_of, told

GAMES = ["mml", "osr", "third"]


async def seated(table, game="osr"):
    await table.adopt(game)
    template = next(iter(SYSTEMS[game].tables.templates))
    await create(table, table.ann, "Brunna", template)
    await create(table, table.bob, "Wren", template)


async def afflict(table, value="poisoned", who="Brunna", field="condition", **options):
    return await table.slash(table.gm, "gm set", who=who, field=field, value=value, **options)


async def held(table, actor=None):
    return list((await sheet_of(table, actor or table.ann)).conditions)


@pytest.mark.parametrize("game", GAMES)
async def test_a_condition_shows_and_runs_out_on_the_clock_whoever_rests(table, game):
    await seated(table, game)
    party = (await table.slash(table.ann, "party")).response
    await table.ann.click(party, label="Join")
    await table.slash(table.gm, "rest", duration="8h")
    await afflict(table, lasts="3 days")
    await afflict(table, "cursed")
    assert "until day 4, 08:00" in text_of(table.public()[-2])
    for command in ("character show", "party"):
        assert "**poisoned** until day 4, 08:00 · **cursed**" in told(await table.slash(table.ann, command))

    await table.slash(table.ann, "rest", duration="1 week")
    await table.slash(table.gm, "rest", duration="71h")
    await table.restart()
    assert await held(table) == ["poisoned", "cursed"]
    await table.slash(table.gm, "rest", duration="1h", who="Wren")
    assert await held(table) == ["cursed"]
    assert "Brunna" in text_of(table.last)
    assert "poison" in text_of(table.last)


@pytest.mark.parametrize("game", GAMES)
async def test_a_condition_comes_into_a_fight_lasts_after_it_and_is_cured(table, game):
    await seated(table, game)
    await afflict(table)
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    assert "poisoned" in (await table.fighter("brunna")).conditions
    await afflict(table, "muddy")
    await afflict(table, "cursed", lasts="until lifted")
    await table.slash(table.ann, "encounter leave")
    assert await held(table) == ["poisoned", "cursed"]

    await table.slash(table.gm, "gm award", who="Brunna", item="antidote")
    await table.slash(table.ann, "use", item="antidote")
    assert await held(table) == ["cursed"]


async def test_the_clock_reaches_one_who_is_in_a_fight(table):
    await seated(table)
    await afflict(table, lasts="1h")
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "rest", duration="1h", who="Wren")
    assert not (await table.fighter("brunna")).conditions
    assert not await held(table)
    assert any("is over the poison" in text_of(message) for message in table.public())


async def test_editing_the_sheet_in_a_fight_lifts_the_condition_there(table):
    await seated(table)
    await afflict(table)
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    await table.slash(table.ann, "character set", field="conditions.poisoned", value="-")
    assert not (await table.fighter("brunna")).conditions


async def test_lifting_from_everyone_passes_over_those_without_it(table):
    await seated(table)
    await afflict(table, who="Wren")
    assert "-poisoned" in await offered(table, table.gm, "gm set", "value", "", field="condition")
    await afflict(table, "-poisoned", who="everyone")
    assert not await held(table, table.bob)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"duration": 3}, "Rounds are counted only in a fight"),
        ({"duration": 3, "lasts": "1h"}, "not both"),
        ({"lasts": "3"}, "with its unit"),
        ({"field": "coins", "value": "3", "lasts": "1h"}, "Only a condition or a modifier"),
        ({"field": "tag"}, "only in a fight"),
        ({"value": "-poisoned"}, "condition on Brunna"),
    ],
)
async def test_bad_input_changes_nothing(table, options, cause):
    await seated(table)
    before = await sheet_of(table, table.ann)
    assert cause in told(await afflict(table, **options))
    assert await sheet_of(table, table.ann) == before


@pytest.mark.parametrize(
    ("game", "condition", "what", "effect"),
    [
        ("mml", "poisoned", "stealth", "− 10 poisoned"),
        ("osr", "poisoned", "strength", "− 2 poisoned"),
        ("third", "hexed", "body", "Penalty"),
    ],
)
async def test_a_condition_bears_on_checks(table, game, condition, what, effect):
    await seated(table, game)
    await afflict(table, condition)
    await table.slash(table.ann, "check", what=what)
    assert effect in text_of(table.last)


async def test_a_ruling_for_one_fight_never_cuts_short_what_is_on_the_sheet(table):
    await seated(table)
    await afflict(table, lasts="1 day")
    await afflict(table, "-2", field="modifier")
    before = (await sheet_of(table, table.ann)).conditions
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    await afflict(table, duration=1)
    assert "on the sheet" in told(await afflict(table, "+1", field="modifier", duration=1))
    assert (await sheet_of(table, table.ann)).conditions == before


async def test_an_npcs_condition_runs_out_in_silence(table):
    await seated(table)
    await table.slash(table.gm, "npc create", name="Grask", like="orc")
    await table.slash(table.gm, "encounter start")
    await table.slash(table.gm, "encounter add", like="Grask")
    await afflict(table, who="Grask", lasts="1h")
    await afflict(table, "yes", who="Grask", field="removed")
    campaign = await campaign_at(table)
    (grask,) = await table.bot.characters.all_in(campaign, NO_OWNER)
    assert grask.sheet.conditions
    await table.slash(table.gm, "rest", duration="1h")
    (grask,) = await table.bot.characters.all_in(campaign, NO_OWNER)
    assert not grask.sheet.conditions
    assert "Grask" not in text_of(table.last)


async def test_conditions_read_back_from_a_sheets_rows(table):
    await seated(table)
    await afflict(table, lasts="1h")
    await afflict(table, "marsh fever")
    sheet = await sheet_of(table, table.ann)
    assert fields.checked(SYSTEMS["osr"], SYSTEMS["osr"].tables, sheet) == sheet


async def test_a_sheet_holds_twenty_conditions(table):
    await seated(table)
    for number in range(20):
        await afflict(table, f"curse {number}")
    assert "20 is the most" in told(await afflict(table))
    await afflict(table, "curse 3", lasts="1h")
    assert (await sheet_of(table, table.ann)).conditions["curse-3"].until == 60


async def all_that_ann_reads(table):
    results = [await table.slash(table.ann, command) for command in ("character show", "party")]
    for format in ("json", "csv"):
        export = await table.slash(table.ann, "character export", format=format)
        results.append(await private_reply(export).attachments[0].read())
    guesses = ("conditions.poisoned.amount", "until")
    results += [await table.slash(table.ann, "character set", field=field, value="+1") for field in guesses]
    return [
        [each if isinstance(each, bytes) else told(each) for each in results],
        await offered(table, table.ann, "character set", "field", "conditions"),
        await offered(table, table.ann, "gm set", "value", "", field="condition"),
    ]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("fighting", [False, True])
async def test_only_gms_know_of_a_quiet_condition(table, game, fighting):
    await seated(table, game)
    await table.slash(table.gm, "party", add="everyone")
    before = await all_that_ann_reads(table)
    if fighting:
        await table.slash(table.gm, "encounter start")
        await table.slash(table.ann, "encounter join")
    await afflict(table, lasts="1 day", quiet=True)
    if not fighting:
        await table.slash(table.gm, "encounter start")
        await table.slash(table.ann, "encounter join")
    for command in ("character show", "encounter status"):
        assert "poison" not in told(await table.slash(table.ann, command))
    await table.slash(table.ann, "encounter leave")
    await table.restart()

    assert await all_that_ann_reads(table) == before
    secret = "**poisoned** until day 2, 00:00 (secret)"
    assert secret in told(await table.slash(table.gm, "party"))
    assert secret in told(await table.slash(table.gm, "character show", name="Brunna"))
    assert "poison" in told(await table.slash(table.gm, "rest", duration="1 day"))
    assert not await held(table)
    assert "poison" not in "".join(map(text_of, table.public()))


async def test_a_quiet_condition_outlasts_edits_and_is_not_in_the_odds(table):
    await seated(table)
    await table.slash(table.gm, "gm ask", what="strength", who="Brunna")
    odds = text_of(table.last)
    await afflict(table, quiet=True)
    await table.slash(table.gm, "gm ask", what="strength", who="Brunna")
    assert text_of(table.last) == odds

    for field, value in (("conditions.poisoned", "-"), ("coins", "+1")):
        assert "→ **nothing" not in told(
            await table.slash(table.ann, "character set", field=field, value=value)
        )
    await table.slash(table.ann, "shop buy", item="Torch")
    assert (await sheet_of(table, table.ann)).conditions["poisoned"].quiet


async def test_a_quiet_condition_is_in_no_copy_and_no_file_of_the_players(table):
    await seated(table)
    await afflict(table, quiet=True)
    await table.slash(table.ann, "encounter start")
    await table.slash(table.ann, "encounter join", character="Brunna")
    assert not (await table.fighter("brunna")).conditions

    exported = private_reply(await table.slash(table.ann, "character export", format="csv"))
    richer = (await exported.attachments[0].read()).replace(b"coins,0", b"coins,9")
    question = private_reply(await table.slash(table.ann, "character import", file=("brunna.csv", richer)))
    personal = private_reply(await table.slash(table.ann, "privacy export"))
    assert b"poison" not in await personal.attachments[0].read()
    await table.ann.click(question, label="Confirm")
    sheet = await sheet_of(table, table.ann)
    assert (sheet.coins, sheet.conditions["poisoned"].quiet) == (9, True)


async def test_a_secret_can_be_told_but_what_is_known_cannot_be_made_one(table):
    await seated(table)
    await afflict(table, quiet=True)
    await afflict(table)
    assert "cannot change in secret" in told(await afflict(table, lasts="1h", quiet=True))
    await table.slash(table.ann, "character set", field="conditions.poisoned.quiet", value="yes")
    assert "**poisoned**" in told(await table.slash(table.ann, "character show"))
