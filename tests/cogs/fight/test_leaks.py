"""Each way in which a secret could reach a player, through the real commands."""

import re

from tests.support.table import file_in, text_of, told


async def gm_set(table, who, field, value, **options):
    return told(await table.slash(table.gm, "gm set", who=who, field=field, value=value, **options))


async def status(table, reader, view="board"):
    return told(await table.slash(reader, "encounter status", view=view))


def channel(table):
    return "\n".join(map(text_of, table.public()))


async def test_a_tag_or_a_quiet_modifier_ends_as_quietly_as_it_began(table):
    await table.muster(table.ann, count=2)
    await gm_set(table, "Orc 2", "tag", "doppelganger", duration=0, quiet=True)
    await gm_set(table, "Orc 1", "modifier", "1", duration=0, quiet=True)
    await gm_set(table, "Orc 1", "tag", "spy")
    await gm_set(table, "Orc 1", "tag", "-spy")
    table.script(attack=[99] * 9)
    await table.slash(table.ann, "attack")
    assert "no longer doppelganger" in await status(table, table.gm, "log")
    assert not re.search("doppelganger|modifier|spy", channel(table))


async def test_a_player_finds_no_tag_and_no_secret_check_on_her_sheet_or_in_her_log(table):
    await table.slash(table.ann, "character create", name="Wren", template="dwarf")
    await table.muster(table.ann)
    log = await status(table, table.ann, "log")
    await gm_set(table, "Wren", "tag", "doomed")
    await table.slash(table.gm, "check", what="strength", as_="Wren", secret=True)
    assert "doomed" in await status(table, table.gm)
    assert "doomed" not in told(await table.slash(table.ann, "character show"))
    assert "strength" in (await status(table, table.gm, "log")).lower()
    assert await status(table, table.ann, "log") == log


async def test_a_newcomers_name_does_not_count_the_hidden(table):
    await table.slash(table.gm, "encounter start")
    await table.slash(table.gm, "encounter add", like="orc", count=4, hidden=True)
    await table.slash(table.gm, "encounter add", like="archer", hidden=True)
    await table.slash(table.gm, "encounter add", like="orc")
    await table.slash(table.ann, "encounter join", character="archer")
    assert "**Foes** · Orc\n" in channel(table)
    assert "Archer (<@" in channel(table)
    assert len({fighter.name for fighter in (await table.encounter()).fight.present()}) == 7


async def test_foes_renamed_in_hiding_are_not_suggested_as_what_they_were(table):
    await table.adopt("osr")
    await table.slash(table.gm, "encounter start")
    await table.slash(table.gm, "encounter add", like="ghoul", count=2, hidden=True)
    await table.slash(table.ann, "encounter join")
    await gm_set(table, "ghouls", "name", "Beggar", quiet=True)
    await gm_set(table, "ghouls", "hidden", "no")
    offered = str(await table.ann.autocomplete(table.channel, "attack", "target", ""))
    assert "Beggar 2" in offered
    assert "ghoul" not in offered.lower()


async def test_players_keep_the_old_name_until_they_are_told_the_new_one(table):
    await table.muster(table.ann)
    await gm_set(table, "orc", "name", "Duke", quiet=True)
    await table.restart()
    assert "Duke" in await status(table, table.gm)
    assert "Duke" not in await status(table, table.ann) + await status(table, table.ann, "log")
    await gm_set(table, "Duke", "name", "Duke")
    assert "Duke" in await status(table, table.ann)


async def test_undoing_a_wound_to_a_hidden_foe_is_quiet(table):
    await table.muster(table.ann)
    await table.slash(table.gm, "encounter add", like="orc", name="Lurker", hidden=True)
    before = channel(table)
    await table.slash(table.gm, "gm damage", who="Lurker", amount=1)
    assert "Lurker" in told(await table.slash(table.gm, "encounter undo"))
    assert channel(table) == before


async def test_a_quiet_modifier_does_not_move_a_players_odds(table):
    await table.muster(table.ann, table.bob)
    before = told(await table.slash(table.ann, "attack"))
    await gm_set(table, "everyone", "modifier", "-30", quiet=True)
    assert "%" in before
    assert told(await table.slash(table.ann, "attack")) == before


async def test_details_do_not_show_a_foes_damage_dice(table):
    await table.muster(table.ann)
    table.script(attack=[20] * 4, defence=[95] * 4)
    await table.slash(table.ann, "act", what="pass")
    assert re.search(r"takes \d*d\d", told(await table.gm.click(table.last, label="Details")))
    assert not re.search(r"takes \d*d\d", told(await table.ann.click(table.last, label="Details")))


async def test_a_campaigns_own_foe_is_not_offered_to_a_player_or_in_her_record(table):
    foes = b"id,sheet.name,sheet.notes\nvorlich,Vorlich,Fears bells"
    await table.slash(table.gm, "campaign import", file=("foes.csv", foes))
    assert "Vorlich" in str(await table.gm.autocomplete(table.channel, "fight", "foe", "vorl"))
    assert "Vorlich" not in str(await table.ann.autocomplete(table.channel, "fight", "foe", "vorl"))
    await table.slash(table.ann, "fight", foe="vorlich")
    assert not table.public()
    await table.slash(table.ann, "fight")
    await table.slash(table.ann, "encounter end")
    assert b"Fears bells" not in await file_in(await table.ann.click(table.last, label="Record"))


async def test_a_gms_own_character_among_the_foes_is_a_foe(table):
    await table.slash(table.gm, "character create", name="Mordred", template="dwarf")
    await table.slash(table.gm, "encounter start")
    await table.slash(table.gm, "encounter join", side="Foes")
    assert re.search(r"\d", await status(table, table.gm))
    assert not re.search(r"\d", await status(table, table.ann))
    await gm_set(table, "Mordred", "hidden", "yes")
    assert "Mordred" not in await status(table, table.ann)
