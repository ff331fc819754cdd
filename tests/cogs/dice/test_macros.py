from bot.store import schema
from bot.store.connection.database import Write
from bot.users import macros
from tests.support.table import labels_of, text_of, told


async def save(table, name, dice):
    return told(await table.slash(table.ann, "macro save", name=name, dice=dice))


async def offered(table, typed, command="roll", option="dice"):
    return [choice["value"] for choice in await table.ann.autocomplete(table.channel, command, option, typed)]


async def fill(table, count):
    rows = [
        {"user_id": table.ann.id, "name": f"spell{n:03}", "dice": f"{n}d1 " + "_" * 20} for n in range(count)
    ]
    await table.bot.database.write(Write(schema.macros.insert().values(rows)))


async def test_a_macro_is_its_owners_everywhere_and_can_be_added_to(table):
    await save(table, "Sword", "3d1+1 slashing")
    await table.restart()

    await table.slash(table.ann, "roll", dice="sword+2")
    assert table.last.content.startswith("# 6\n")
    assert "slashing" in table.last.content
    assert "8 on average" in text_of((await table.ann.user.slash("odds", dice="sword*2")).response)
    assert "I do not know" in told(await table.slash(table.bob, "roll", dice="sword"))


async def test_saving_again_replaces_and_deleting_takes_the_exact_name(table):
    await save(table, "sword", "d8")
    assert "It was d8" in await save(table, "SWORD", "sword+1")
    assert "Did you mean SWORD?" in told(await table.slash(table.ann, "macro delete", name="swor"))
    assert await offered(table, "", "macro delete", "name") == ["SWORD"]
    assert "d8+1" in told(await table.slash(table.ann, "macro delete", name="sword"))
    assert "no macros" in told(await table.slash(table.ann, "macro list"))


async def test_a_bad_name_or_roll_saves_nothing(table):
    assert "is a roll already" in await save(table, "d20", "d20+1")
    assert "32 characters" in await save(table, "a" * 33, "d6")
    assert "needs a letter" in await save(table, "+", "d6")
    assert "2d6" in await save(table, "axe", "2d")
    assert "no macros" in told(await table.slash(table.ann, "macro list"))


async def test_a_name_with_markup_is_shown_as_typed_and_rolls(table):
    assert r"\|\|\[a\](b)\`" in await save(table, "||[a](b)`", "2d1")
    await table.slash(table.ann, "roll", dice="||[a](b)`+1")
    assert table.last.content.startswith("# 3\n")


async def test_autocomplete_finishes_the_last_term_and_never_displaces_a_whole_roll(table):
    for name in ("bless", "sword", "sword of d20"):
        await save(table, name, "d20")
    assert await offered(table, "") == ["bless", "sword", "sword of d20"]
    assert await offered(table, "d20+bl", "odds") == ["d20+bless"]
    assert await offered(table, "d20") == []
    assert (await offered(table, "sword adv"))[0] == "sword adv"


async def test_two_hundred_macros_are_all_reachable(table):
    await fill(table, 200)
    assert len(await offered(table, "spell")) == 25
    assert (await offered(table, "spell199"))[0] == "spell199"

    page = (await table.slash(table.ann, "macro list")).response
    shown = text_of(page)
    while "Next" in labels_of(page):
        await table.ann.click(page.message, label="Next")
        shown += text_of(page)

    assert all(f"spell{n:03}" in shown for n in range(200))


async def test_at_the_limit_a_macro_can_be_replaced_but_not_added(table):
    await fill(table, macros.MOST_MACROS)
    assert "500 macros" in await save(table, "axe", "d6")
    assert "Saved" in await save(table, "spell007", "d6")


async def test_a_number_before_a_macro_repeats_it(table):
    await save(table, "sword", "3d1")
    await table.slash(table.ann, "roll", dice="2 sword")
    assert table.last.content.startswith("# 3, 3\n")
