import msgspec
from click.testing import CliRunner

from bot.cli.replay import replay
from tests.support.table import file_in, text_of, told


async def stored(table):
    (character,) = await table.bot.characters.all_in(await table.bot.campaigns.at(table.guild.id, []))
    return character


def story(table):
    return table.last.embeds[0].description


async def test_undo_takes_back_a_round_and_the_same_choice_gives_the_same_dice(table):
    await table.slash(table.ann, "fight", foe="mannish")
    before = (await table.encounter()).fight.fighters
    await table.slash(table.ann, "attack")
    first, old = story(table), table.last

    await table.slash(table.ann, "encounter undo")

    assert "took back the last step" in story(table)
    assert (await table.encounter()).fight.fighters == before
    assert "moved on" in told(await table.ann.click(old, label="Attack again"))
    await table.ann.click(table.last, label="Attack")
    assert story(table) == first


async def test_a_reroll_is_explicit_logged_and_gives_other_dice(table):
    await table.slash(table.ann, "fight", foe="mannish")
    stories = set()
    for _ in range(3):
        await table.slash(table.ann, "act", what="pass", as_="everyone")
        stories.add(story(table))
        await table.slash(table.ann, "encounter undo", reroll=True)
    assert len(stories) == 3
    assert "rolled anew" in told(await table.slash(table.bob, "encounter status", view="log"))


async def test_undo_goes_many_steps_deep_and_stops_at_the_start(table):
    await table.slash(table.ann, "fight")
    for _ in range(3):
        await table.slash(table.ann, "gm damage", who="dwarf", amount=2, part="chest")
    await table.slash(table.ann, "encounter undo")
    await table.slash(table.ann, "gm damage", who="dwarf", amount=1, part="chest")
    await table.restart()
    damage = []
    for _ in range(3):
        await table.slash(table.ann, "encounter undo")
        damage.append(sum(wound.damage for wound in (await table.fighter("dwarf")).sheet.wounds.values()))
    assert damage == [4, 2, 0]
    assert "nothing more to undo" in told(await table.slash(table.ann, "encounter undo"))


async def test_an_effect_that_expired_comes_back_with_its_old_duration(table):
    await table.muster(table.ann)
    await table.slash(table.gm, "gm set", who="dwarf", field="condition", value="muddy", duration=0)
    table.script(attack=[99] * 4)
    await table.slash(table.ann, "attack")
    assert "no longer muddy" in text_of(table.last)
    await table.slash(table.gm, "encounter undo")
    assert (await table.fighter("dwarf")).conditions["muddy"].until == 1


async def test_undoing_a_join_frees_the_character_and_undoing_a_leave_claims_it_again(table):
    await table.slash(table.ann, "character create", name="Brunna", template="dwarf")
    await table.slash(table.gm, "encounter start")
    seen = []
    for who, command in [(table.ann, "join"), (table.ann, "leave"), (table.gm, "undo"), (table.gm, "undo")]:
        await table.slash(who, f"encounter {command}")
        seen.append((await stored(table)).claimed_by is not None)
    assert seen == [True, False, True, False]


async def test_the_record_replays_to_the_seal_shown_at_the_start_and_tampering_is_caught(table, tmp_path):
    await table.slash(table.ann, "fight")
    opening = text_of(table.last)
    await table.slash(table.ann, "attack", dice="99")
    await table.slash(table.ann, "encounter undo", reroll=True)
    closing = await table.tap_to_the_end(table.ann)
    record = await file_in(await table.ann.click(closing, label="Record"))
    document = msgspec.json.decode(record)
    assert document["body"]["terms"]["seed"] not in opening

    def check(content):
        (tmp_path / "record.json").write_bytes(content)
        return CliRunner().invoke(replay, [str(tmp_path / "record.json")])

    result = check(record)
    assert (result.exit_code, result.output.split()[-1] in opening) == (0, True)
    assert "Step 2 cannot be right" in check(record.replace(b'"dice":[99]', b'"dice":[98]', 1)).output
    document["body"]["terms"]["seed"] = "0"
    assert "not the one behind the seal" in check(msgspec.json.encode(document)).output
    assert "not the record of a fight" in check(b"hello").output


async def test_undoing_a_second_join_keeps_what_the_sheet_gained_in_between(table):
    await table.slash(table.ann, "character create", name="Brunna", template="dwarf")
    await table.muster(table.ann, table.bob)
    await table.slash(table.ann, "encounter leave")
    await table.slash(table.gm, "gm award", who="Brunna", coins=500)
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter undo")
    assert "I cannot undo its leaving" in told(await table.slash(table.gm, "encounter undo"))
    assert (await stored(table)).sheet.coins == 500


async def test_the_gm_is_told_what_was_taken_back_and_a_secret_stays_one(table):
    table.defer_answers()
    await table.muster(table.ann)
    opening = table.last
    await table.slash(table.gm, "gm award", who="dwarf", item="cursed ring", quiet=True)
    assert "cursed ring" in told(await table.slash(table.gm, "encounter undo"))
    assert table.last.id == opening.id
    assert "to hit" in told(await table.ann.click(opening, label="Attack"))
