from bot.campaigns import journal
from bot.model.encounter import Caller
from bot.narration.campaign.journal import words
from bot.store.books import journal as store
from rules.registry import SYSTEMS
from tests.cogs.character.helpers import create, every_game, script
from tests.cogs.character.test_growth import open_panel
from tests.cogs.character.test_mml_growth import choose_advance
from tests.cogs.party.helpers import pick
from tests.cogs.party.test_deaths import kill
from tests.cogs.party.victories import gather, surrender
from tests.support.campaigns import campaign_at, shown
from tests.support.table import controls_of, labels_of, text_of, told

OSR = SYSTEMS["osr"]


async def entries(table):
    lines = await journal.read(table.bot.database, await campaign_at(table), Caller(table.ann.id))
    return [words(line.body) for line in reversed(lines)]


async def opened(table, actor):
    return shown(await table.slash(actor, "journal"))


async def menu_for(table, actor, verb):
    return shown(await actor.click(await opened(table, actor), label=verb))


async def test_a_note_is_posted_and_its_author_rewords_it_after_a_restart(table):
    assert "Nothing yet" in text_of(await opened(table, table.ann))
    await table.slash(table.ann, "journal", note="The *miller* lied, <@1>")
    assert "The \\*miller\\* lied, \\<@1>" in table.last.content
    await table.restart()
    theirs = shown(await table.bob.click(table.last, label="Journal"))
    assert "miller" in text_of(theirs)
    assert labels_of(theirs) == ["Add a note"]
    await table.bob.submit_modal(await table.bob.click(theirs, label="Add a note"), {"0": "So did I"})

    menu = await menu_for(table, table.ann, "Edit")
    assert len(controls_of(menu)[0].options) == 1
    form = await pick(table.ann, menu, "journal-edit", "The")
    assert "empty" in told(await table.ann.submit_modal(form, {"0": " "}))
    form = await pick(table.ann, menu, "journal-edit", "The")
    await table.ann.submit_modal(form, {"0": "The miller was right"})
    assert await entries(table) == ["The miller was right", "So did I"]


async def test_a_gm_deletes_anyones_note_and_an_old_button_spares_the_next(table):
    await table.slash(table.ann, "journal", note="Rude")
    hers, gms = [
        shown(await pick(actor, await menu_for(table, actor, "Delete"), "journal-delete", "Rude"))
        for actor in (table.ann, table.gm)
    ]
    await table.gm.click(gms, label="Delete")
    await table.slash(table.ann, "journal", note="Polite")
    assert "changed or deleted" in told(await table.ann.click(hers, label="Delete"))
    assert await entries(table) == ["Polite"]


async def test_secret_notes_leave_no_trace_in_what_a_player_receives(table):
    async def received():
        menu = await menu_for(table, table.ann, "Edit")
        return text_of(menu), [control.to_dict() for control in controls_of(menu)], len(table.public())

    assert "Only a GM" in told(await table.slash(table.ann, "journal", note="Mine", secret=True))
    await table.slash(table.ann, "journal", note="We set out")
    before = await received()
    for _ in range(3):
        await table.slash(table.gm, "journal", note="The heir lives. " * 60, secret=True)
    assert await received() == before

    form = await pick(table.gm, await menu_for(table, table.gm, "Edit"), "journal-edit", "🔒")
    assert "Wren is the heir" in told(await table.gm.submit_modal(form, {"0": "Wren is the heir"}))
    assert await entries(table) == ["We set out"]


async def test_the_limits_and_the_pages(table, monkeypatch):
    monkeypatch.setattr(journal, "MOST_NOTES_EACH", 2)
    monkeypatch.setattr(store, "AUTOMATIC_KEPT", 16)
    for note in ("*" * 1000, "_" * 1000):
        await table.slash(table.ann, "journal", note=note)
    assert "2 notes" in told(await table.slash(table.ann, "journal", note="More"))
    campaign = await campaign_at(table)
    await table.bot.database.write(*(w for day in range(20) for w in store.entering(campaign, f"Day {day}.")))
    assert (await entries(table))[:3] == ["*" * 1000, "_" * 1000, "Day 4."]

    newest = await opened(table, table.bob)
    assert text_of(newest).index("Day 5.") < text_of(newest).index("Day 19.")
    assert "Day 4." in told(await table.bob.click(newest, label="Earlier"))


@every_game
async def test_a_fight_its_death_and_its_loot_are_entered_as_the_players_saw_them(table, system):
    await gather(table, system)
    await table.muster(table.ann, table.bob, count=2)
    await table.slash(table.gm, "gm set", who="Orc 2", field="name", value="Duke", quiet=True)
    await kill(table, system, "Wren")
    await table.slash(table.gm, "encounter undo")
    await kill(table, system, "Brunna")
    assert not await entries(table)
    closing = await surrender(table)
    for _ in range(2):
        await table.bob.click(closing, label="Loot")
    fight, death, loot = await entries(table)
    assert fight.startswith("Brunna and Wren beat 2 orcs")
    assert death == "Brunna died."
    assert loot.startswith("The party took")


async def test_practice_a_fight_that_never_began_and_hidden_foes_are_left_out(table):
    await gather(table, OSR)
    await table.slash(table.ann, "fight", character="Brunna", foe="goblin")
    await table.tap_to_the_end(table.ann)
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter end")
    assert not await entries(table)

    await table.muster(table.ann, table.bob)
    await table.slash(table.gm, "encounter add", like="troll", hidden=True)
    await table.slash(table.gm, "encounter end")
    assert await entries(table) == ["Brunna and Wren fought the orc for 1 round, and neither side won."]


async def test_an_advance_and_a_death_outside_a_fight_are_entered_once(table):
    await gather(table, OSR)
    await table.gm.click(await open_panel(table, table.gm, name="Wren"), label="Grant it as GM")
    await kill(table, OSR, "Brunna")
    await table.slash(table.gm, "gm award", who="Brunna", coins=1)
    assert await entries(table) == ["Wren advanced: Level 4.", "Brunna died."]


async def test_a_spell_studied_in_vain_is_no_advance(table, monkeypatch):
    await create(table, table.ann, "Isaude", "wizard")
    script(monkeypatch, learn=[97, 20])
    for _ in range(2):
        await table.ann.click(await choose_advance(table, "blind"), label="Confirm")
    assert await entries(table) == ["Isaude advanced: Blind."]


async def test_a_foe_whom_the_gm_has_named_keeps_that_name(table):
    await gather(table, OSR)
    await table.muster(table.ann, table.bob)
    await table.slash(table.gm, "encounter add", like="orc", name="Grask")
    await table.slash(table.gm, "encounter end")
    (fight,) = await entries(table)
    assert "fought Grask and the orc" in fight


async def test_a_note_is_signed_by_a_character_or_the_gm(table):
    await table.slash(table.ann, "character create", name="Brunna", template="dwarf")
    for author in (table.ann, table.gm, table.bob):
        await table.slash(author, "journal", note="Rain")
    story = told(await table.slash(table.ann, "journal"))
    for signature in ("**Brunna**", "**GM**", table.bob.mention):
        assert f"{signature}: Rain" in story
