"""Players' edits of their own sheets are free, logged, or wait for a GM."""

import asyncio
import json

import pytest

from bot.characters import edits
from bot.model.encounter import Caller, Place
from bot.model.request import Request
from tests.cogs.character.helpers import change, every_game, export, sheet_of
from tests.support.campaigns import (
    campaign_at,
    choose,
    everything_stored,
    file_of,
    give_character,
    names_in,
    shown,
)
from tests.support.table import controls_of, labels_of, text_of, told

in_a_fight_or_not = pytest.mark.parametrize("fighting", [False, True], ids=["at rest", "in a fight"])


async def seat(table, setting="approved", system="mml"):
    await table.adopt(system, sheet_edits=setting)
    await give_character(table, table.ann, "Brunna", coins=10)
    await give_character(table, table.bob, "Wren", coins=10)


async def panel(table, actor=None):
    return shown(await table.slash(actor or table.gm, "campaign edits"))


async def judge(table, label):
    return await table.gm.click(await panel(table), label=label)


async def logged(table):
    lines = await table.bot.edits.log(await campaign_at(table), Caller(table.gm.id, is_gm=True))
    return [line.body for line in reversed(lines)]


async def import_with(table, actor, **fields):
    """Export the active character, change the file, and import it."""
    name, content = await export(table, actor)
    data = json.loads(content)
    data["body"]["sheet"] |= fields
    reply = shown(await table.slash(actor, "character import", file=(name, json.dumps(data).encode())))
    if "Confirm" in labels_of(reply):
        await actor.click(reply, label="Confirm")
    return reply


async def edit_in_every_way(table):
    await change(table, table.ann, "coins", "+5")
    await table.slash(table.ann, "character item", name="Lucky stone", count=2)
    await import_with(table, table.ann, xp=70)


async def figures(table):
    sheet = await sheet_of(table, table.ann, "Brunna")
    return sheet.coins, sheet.items.get("Lucky stone"), sheet.xp


@in_a_fight_or_not
async def test_by_default_every_edit_is_made_and_logged(table, fighting):
    await give_character(table, table.ann, "Brunna", coins=10)
    if fighting:
        await table.muster(table.ann)

    await edit_in_every_way(table)
    await table.restart()

    assert await figures(table) == (15, 2, 70)
    log = text_of(await panel(table))
    assert all(
        line in log for line in ("coins: 10 → **15**", "Lucky stone: nothing → **2**", "xp: 0 → **70**")
    )


@every_game
@in_a_fight_or_not
async def test_edits_wait_through_a_restart_until_they_are_approved(table, system, fighting):
    await seat(table, system=system.id)
    if fighting:
        await table.muster(table.ann)
    before = await figures(table)

    await edit_in_every_way(table)
    calls = [message for message in table.public() if "waits for a GM" in message.content]
    await table.restart()

    assert await figures(table) == before
    assert [message.content for message in calls] == ["⏳ An edit to **Brunna** waits for a GM."]
    review = shown(await table.gm.click(calls[0], label="Review"))
    assert "coins: 10 → **15**" in text_of(review)
    for _ in range(3):
        await table.gm.click(review, label="Approve")
    assert await figures(table) == (15, 2, 70)
    assert [line.verdict for line in await logged(table)] == ["approved"] * 3
    assert f"<@{table.ann.id}>, a GM has approved your edit to **Brunna**." in [
        m.content for m in table.public()
    ]


async def test_the_gm_chooses_the_setting_and_free_edits_leave_no_line(table):
    await give_character(table, table.ann, "Brunna", coins=10)
    setup = shown(await table.slash(table.gm, "campaign setup"))
    assert "Logged for the GM" in text_of(setup)

    await choose(
        table.gm, shown(await table.gm.click(setup, label="Players’ edits")), "edits-setting", "free"
    )
    await table.restart()
    await edit_in_every_way(table)

    assert await figures(table) == (15, 2, 70)
    assert await logged(table) == []
    assert controls_of(await panel(table, table.ann)) == []


async def test_a_refused_edit_is_logged_and_a_withdrawn_one_is_not(table):
    await seat(table)
    await change(table, table.ann, "coins", "900")
    await change(table, table.ann, "coins", "800")

    await judge(table, "Refuse")
    own = await panel(table, table.ann)
    assert labels_of(own) == ["Log", "Withdraw"]
    await table.ann.click(own, label="Withdraw")

    assert (await sheet_of(table, table.ann)).coins == 10
    assert [(line.verdict, line.changes) for line in await logged(table)] == [
        ("refused", {"coins": ("10", "900")})
    ]
    assert "refused" in text_of(own)
    assert "Brunna" not in text_of(await panel(table, table.bob))


async def test_play_a_gms_edits_and_a_players_own_words_never_wait(table):
    await seat(table)
    await change(table, table.gm, "items.Lucky stone", "3", name="Brunna")
    await table.slash(table.ann, "give", to="Wren", coins=4)
    await table.slash(table.ann, "character item", name="Lucky stone", to="Wren")
    await table.slash(table.ann, "rest", duration="8h")
    await change(table, table.ann, "coins", "6")
    assert await logged(table) == []

    await table.slash(table.ann, "character item", name="Lucky stone", count=-1)
    await change(table, table.ann, "notes", "Owes Wren")

    assert await figures(table) == (6, 1, 0)
    assert [list(line.changes) for line in await logged(table)] == [["items.Lucky stone"], ["notes"]]


async def test_a_new_character_from_a_file_waits_too_and_is_its_players(table):
    await seat(table)
    await import_with(table, table.ann, name="Midas", coins=9000)
    assert await names_in(table) == ["Brunna", "Wren"]
    assert "coins: 0 → **9000**" in text_of(await panel(table))

    await judge(table, "Approve")

    assert (await sheet_of(table, table.ann, "Midas")).coins == 9000


async def test_approval_keeps_what_has_happened_since_or_says_why_it_cannot(table):
    await seat(table)
    await change(table, table.ann, "coins", "+5")
    await import_with(table, table.ann, coins=50)
    await table.slash(table.gm, "gm award", who="Brunna", coins=100)

    await judge(table, "Approve")

    stale = await panel(table)
    assert (await sheet_of(table, table.ann)).coins == 115
    assert "coins has changed since" in text_of(stale)
    assert "Approve" not in labels_of(stale)


async def test_an_edit_of_a_deleted_character_can_only_be_refused(table):
    await seat(table)
    await change(table, table.ann, "coins", "+5")
    earlier = await panel(table)
    await table.ann.click(
        shown(await table.slash(table.ann, "character delete", name="Brunna")), label="Confirm"
    )

    assert "no longer in this campaign" in told(await table.gm.click(earlier, label="Approve"))
    await judge(table, "Refuse")
    assert "Waiting" not in text_of(await panel(table))


@in_a_fight_or_not
async def test_two_presses_at_once_approve_an_edit_once(table, fighting):
    await seat(table)
    if fighting:
        await table.muster(table.ann)
    await change(table, table.ann, "coins", "+5")
    late, campaign, gm = await panel(table), await campaign_at(table), Caller(table.gm.id, is_gm=True)
    (line,) = await table.bot.edits.waiting(campaign, gm)
    presses = [Request(key, Place(table.guild.id, table.channel.id), gm) for key in (1, 2)]

    await asyncio.gather(
        *(table.bot.edits.approve(press, campaign, line.body.id) for press in presses), return_exceptions=True
    )
    await change(table, table.ann, "coins", "+500")

    assert "already" in told(await table.gm.click(late, label="Approve"))
    assert (await sheet_of(table, table.ann)).coins == 15


async def test_in_a_fight_a_refused_change_is_not_logged_and_an_undo_keeps_an_approved_one(table):
    await seat(table)
    await table.muster(table.ann)
    await table.slash(table.gm, "gm award", who="Brunna", xp=7)
    await change(table, table.ann, "coins", "+5")
    await change(table, table.ann, "name", "Hilda")

    await judge(table, "Approve")
    await table.slash(table.gm, "encounter undo")

    assert await figures(table) == (15, None, 0)
    assert "is in a fight" in told(await judge(table, "Approve"))
    assert len(await logged(table)) == 1


async def test_someone_who_is_a_gm_no_longer_cannot_judge(table):
    await seat(table)
    await change(table, table.ann, "coins", "+5")
    role = table.guild.create_role("Referee")
    referee = table.guild.add_member(table.env.create_user("referee"), roles=[role])
    setup = shown(await table.slash(table.gm, "campaign setup"))
    await choose(table.gm, setup, "campaign-role", role)
    theirs = await panel(table, referee)
    await choose(table.gm, setup, "campaign-role")

    for label in ("Approve", "Refuse"):
        assert "Only a GM" in told(await referee.click(theirs, label=label))
    assert "Only a GM" in told(await choose(referee, theirs, "edits-setting", "free"))


async def test_what_waits_has_limits(table, monkeypatch):
    monkeypatch.setattr(edits, "MOST_WAITING_EACH", 2)
    monkeypatch.setattr(edits, "MOST_WAITING", 3)
    await seat(table)
    hoard = {f"{number} {'x' * 250}": 1 for number in range(220)}
    assert "no field called" in told(await change(table, table.ann, "wings", "2"))
    assert "over 50 kB" in text_of(await import_with(table, table.ann, name="Hoarder", items=hoard))

    anns = [told(await change(table, table.ann, "coins", "+1")) for _ in range(3)]
    bobs = [told(await change(table, table.bob, "coins", "+1")) for _ in range(2)]

    assert "You can have 2 edits waiting" in anns[-1]
    assert "A campaign can have 3 edits waiting" in bobs[-1]
    assert "1 of 3" in text_of(await panel(table))


async def test_a_busy_player_pushes_only_their_own_lines_out_of_the_log(table, monkeypatch):
    monkeypatch.setattr(edits, "MOST_LOGGED_EACH", 5)
    await seat(table, "logged")
    await change(table, table.bob, "coins", "777")
    for _ in range(7):
        await change(table, table.ann, "coins", "+1")

    assert [line.changes["coins"][1] for line in await logged(table)] == ["777", "13", "14", "15", "16", "17"]
    log = await panel(table)
    await table.gm.click(log, label="Next")
    assert "**777**" in text_of(log)


async def test_a_long_edit_is_shown_as_text_and_attached(table):
    await seat(table, "logged")
    await import_with(table, table.ann, items={f"<@1> *{number}*": 1 for number in range(80)})

    result = await table.slash(table.gm, "campaign edits")

    assert "than the log keeps" in told(result)
    assert r"\<@1> \*0\*" in told(result)
    assert b"items.<@1> *40*" in (await file_of(result))[1]


async def test_privacy_exports_and_deletes_a_persons_edits_and_nobody_elses(table):
    await seat(table)
    await change(table, table.ann, "notes", "Her diary")
    await table.slash(table.ann, "character item", name="Her locket")
    await change(table, table.bob, "notes", "His diary")

    _, content = await file_of(await table.slash(table.ann, "privacy export"))
    await table.ann.click(shown(await table.slash(table.ann, "privacy delete")), label="Confirm")

    data = json.loads(content)["body"]
    assert [line["what"]["changes"]["notes"][1] for line in data["edits"]] == ["Her diary"]
    assert [line["what"]["edit"]["item"] for line in data["waiting_edits"]] == ["Her locket"]
    stored = await everything_stored(table.bot.database)
    assert not [trace for trace in (str(table.ann.id), "Her diary", "Her locket") if trace in stored]
    assert [line.name for line in await logged(table)] == ["Wren"]
