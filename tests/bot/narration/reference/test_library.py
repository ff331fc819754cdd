import re

import pytest
from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.encounter import Caller
from bot.narration.message import Menu
from bot.narration.reference import pages, rows
from bot.narration.reference.library import Library
from rules.mml import SYSTEM as MML
from rules.names import slug
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.tables import Template
from rules.tables.topics import meanings, topics_of
from tests.support.limits import assert_within_limits

PLAYER, GM = Caller(1), Caller(2, is_gm=True)


def campaign_with(system=MML, **rows):
    changed = {table: getattr(system.tables, table) | added for table, added in rows.items()}
    return Campaign(1, 1, "Ours", system, replace(system.tables, **changed))


def read(topic, library=None):
    (embed,) = pages.page_of(*(library or Library()).find(topic)).embeds
    fields = [f"{field.name}: {field.value}" for field in embed.fields]
    return "\n".join([embed.title, embed.description, *fields, embed.footer.text or ""])


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("DIRK", "mml/weapons/dirk"),
        ("quaterstaff", "mml/weapons/quarterstaff"),
        ("two handed axes", "mml/weapons/two-handed-axe"),
        ("grey elf character", "mml/characters/gray-elf"),
        ("armour of entropy", "mml/spells/armor-of-entropy"),
        ("weapons", "mml/weapons/"),
        ("osr orcs", "osr/foes/orc"),
        ("mail material", "mml/materials/mail"),
        ("how do macros work?", "lanista/rules/macros"),
        ("4dF", "lanista/rules/dice"),
    ],
)
def test_search_is_forgiving(typed, address):
    entry, others = Library().find(typed)

    assert entry.address == address
    assert entry not in others


@pytest.mark.parametrize("typed", ["how do I dodge", "initative", "apv"])
def test_a_rule_comes_before_the_tables_about_it(typed):
    assert Library().find(typed)[0].address.startswith("mml/rules/")


@pytest.mark.parametrize("typed", ["xqzzy", "***", "é" * 300])
def test_what_is_not_there_is_refused_with_a_way_on(typed):
    with pytest.raises(Refusal, match="/rules alone"):
        Library().find(typed)


def test_every_entry_makes_a_page_within_limits_and_can_be_found_by_its_name():
    library = Library()
    for entry in library.entries.values():
        message = pages.page_of(entry)

        assert_within_limits(message)
        (embed,) = message.embeds
        assert embed.description or embed.fields, entry.address
        assert not re.search(r"\{[\w+-]*\}|\bNone\)|\bTrue\b", embed.description), entry.address
    for section in library.sections():
        assert section.rows[-1] in library.search(section.rows[-1].name)


def test_every_entry_can_be_reached_from_the_contents_by_menus_and_buttons():
    library = Library()
    reached, shown = set(), [pages.contents(library)]
    assert_within_limits(shown[0])
    for message in shown:
        for control in message.controls:
            if isinstance(control, Menu):
                opened = [library.entries[option.value] for option in control.options]
                reached.update(opened)
                shown += [pages.page_of(entry) for entry in opened if entry.rows]
            elif control.label == "Next":
                address, page = control.arguments
                shown.append(pages.page_of(library.entries[address], page=page))

    assert reached >= {entry for entry in library.entries.values() if entry.content}


def test_a_row_shows_the_figures_of_play_and_marks_only_the_house_ones():
    lines = read("mml/weapons/long-sword").splitlines()

    assert "**Damage:** 2d10 cut" in lines
    assert "**Weight:** 4 lb *(house)*" in lines


def test_a_campaigns_rows_are_marked_as_its_own_and_their_text_stays_text():
    whip = replace(MML.tables.weapons["dirk"], name="**Whip** [a](b)", damage="9d9", homebrew=True)
    library = Library(campaign_with(weapons={"w|" * 60: whip}), PLAYER)

    page = read("whip", library)

    assert page.startswith(r"\*\*Whip\*\* \[a\](b)")
    assert "9d9" in page
    assert "campaign's own" in page
    assert "(house)" not in page
    assert_within_limits(pages.page_of(*library.find("whip")))
    assert not any("Whip" in entry.name for entry in Library().search("whip"))


def test_the_foes_that_a_gm_adds_are_kept_from_players():
    sheet = replace(MML.tables.characters["dwarf"].sheet, name="Zarquon")
    campaign = campaign_with(foes={"zarquon": Template(sheet=sheet, homebrew=True)})

    assert Library(campaign, PLAYER).search("zarquon") == []
    assert "campaign's own" in read("zarquon", Library(campaign, GM))


def test_a_name_in_several_games_is_the_campaigns_and_the_others_are_offered():
    for system in SYSTEMS.values():
        library = Library(Campaign(1, 1, "Ours", system, system.tables), PLAYER)

        entry, others = library.find("orc")

        assert entry.book.system is system
        menu = pages.page_of(entry, others).controls[0]
        assert {option.value.partition("/")[0] for option in menu.options} >= set(SYSTEMS) - {system.id}


def test_a_cell_that_names_a_row_elsewhere_brings_its_figures():
    assert "**Range:** short 70, medium 140, long 210 ft" in read("osr long bow")


def test_a_topic_takes_its_figures_from_the_campaigns_tables():
    third = SYSTEMS["third"]
    key, topic = next((key, t) for key, t in topics_of("third").items() if "{points-per-die}" in t.text)
    row = replace(third.tables.numbers["points-per-die"], value=7, homebrew=True)

    page = read(f"third/rules/{key}", Library(campaign_with(third, numbers={"points-per-die": row}), PLAYER))

    before, _, _ = topic.text.partition("{points-per-die}")
    assert f"{before[-8:]}7" in page
    assert "This campaign's own: points per die (7)." in page


def test_the_wording_of_columns_names_only_what_the_tables_have():
    for system_id, tables in rows.wordings().items():
        for table, wording in tables.items():
            row = next(iter(getattr(SYSTEMS[system_id].tables, table).values()))
            forms = [wording.brief, *wording.columns.values()]
            named = {*wording.quiet, *wording.columns, *(c for form in forms for c in rows.columns_in(form))}
            assert named <= set(row.__struct_fields__), (system_id, table)


@pytest.mark.parametrize("game", SYSTEMS)
@pytest.mark.parametrize("typed", ["rest", "healing", "hp", "xp", "advance", "initiative", "death", "AC"])
def test_a_common_word_opens_a_rule_of_the_game_played_here(game, typed):
    entry = Library(campaign_with(SYSTEMS[game])).find(typed)[0]

    (topics,) = [meaning.topics for meaning in meanings() if typed.lower() in meaning.words]
    assert (entry.book.id, entry.section) == (game, "rules")
    assert {entry.key, slug(entry.name)} & set(topics)


def test_a_common_word_can_be_asked_of_another_game():
    assert Library().find("osr hp")[0].address.startswith("osr/rules/")
