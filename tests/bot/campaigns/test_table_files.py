import pytest
from msgspec.structs import replace

from bot.campaigns import table_files
from bot.files import spreadsheets
from bot.model.campaign import Campaign
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.tables import homebrew

EVERY_TABLE = [(key, table) for key, system in SYSTEMS.items() for table in homebrew.row_types(system)]
MANY_LARGE_DICE = "id,name,hands,attack,defence,initiative,damage,damage_type,weight\n" + "\n".join(
    f"w{n},W,1,30,10,4,100d20+{n},impact,4" for n in range(300)
)


def campaign_of(key="mml"):
    return Campaign(1, 1, "Ford", SYSTEMS[key], SYSTEMS[key].tables)


def bring(campaign, text, name="weapons.csv"):
    return campaign._replace(tables=table_files.read(campaign, name, text.encode())[1])


@pytest.mark.parametrize(("system", "table"), EVERY_TABLE)
def test_every_table_exports_and_imports_unchanged(system, table):
    campaign = campaign_of(system)
    content = table_files.write(campaign, table)

    own, tables = table_files.read(campaign, table_files.file_name(campaign, table), content)

    assert own == {table: {}}
    assert tables is campaign.tables
    # An unchanged row is never parsed, so each is also built anew from its cells.
    for line in spreadsheets.read(content, ["id"]).lines:
        key = line.cells.pop("id")
        texts = {column: text for column, text in line.cells.items() if text and column not in homebrew.MARKS}
        row = homebrew.own_row(campaign.system, table, key, texts)
        assert row == replace(getattr(tables, table)[key], homebrew=True, house=())


def test_a_file_changes_only_the_rows_and_columns_that_it_has():
    shipped = campaign_of().tables

    campaign = bring(
        bring(campaign_of(), "ID;Damage Type;WEIGHT\nHand Axe;Cut;2,5"), "id,attack\nhand-axe,41"
    )

    axe = campaign.tables.weapons["hand-axe"]
    assert (axe.damage_type, axe.weight, axe.attack, axe.damage) == ("cut", 2.5, 41, "1d20")
    assert (axe.homebrew, axe.house) == (True, ())
    assert homebrew.own_rows(campaign.system, campaign.tables) == {"weapons": {"hand-axe": axe}}
    assert campaign.tables.weapons.keys() == shipped.weapons.keys()
    assert shipped.weapons["hand-axe"].attack == 40


@pytest.mark.parametrize("undoing", ["id,attack\nhand-axe,40", "id,remove\nhand-axe,yes"])
def test_a_row_that_is_changed_back_or_removed_follows_the_release_again(undoing):
    campaign = bring(bring(campaign_of(), "id,attack\nhand-axe,41"), undoing)

    assert campaign.tables is campaign.system.tables


def test_a_new_foe_takes_its_id_from_its_name_and_its_sheet_from_dotted_columns():
    text = (
        "id,sheet.name,sheet.attributes.strength,sheet.skills.hand-axe,sheet.items.Old Key\n"
        ",Bog\xa0 Troll,19,30,1"
    )
    campaign = bring(campaign_of(), text, "foes.csv")

    sheet = campaign.tables.foes["bog-troll"].sheet
    assert sheet.name == "Bog Troll"
    assert (sheet.attributes.strength, sheet.skills, sheet.items) == (19, {"hand-axe": 30}, {"Old Key": 1})
    exported = table_files.write(campaign, "foes")
    assert table_files.read(campaign_of(), "foes.csv", exported)[1] == campaign.tables


def test_a_whole_number_may_be_saved_with_a_point():
    axe = bring(campaign_of(), "id,hands,attack\nhand-axe,2.0,41.0").tables.weapons["hand-axe"]
    assert (axe.hands, axe.attack) == (2, 41)


@pytest.mark.parametrize("typed", ["01–02", "01 — 02", "01 to 02"])
def test_a_range_may_have_any_dash(typed):
    campaign = bring(campaign_of(), f"id,a\n1,{typed}", "positions.csv")

    assert campaign.tables is campaign.system.tables


def test_a_renamed_file_is_known_by_its_columns_or_its_rows():
    assert bring(campaign_of(), "id,damage\nhand-axe,2d6", "copy (2).csv").tables.weapons["hand-axe"].homebrew
    assert bring(campaign_of(), "id,weight\nmail,30", "copy (2).csv").tables.armour["mail"].homebrew


@pytest.mark.parametrize(
    ("name", "text", "refusal"),
    [
        ("weapons", "id,attack", "no rows under its header"),
        (
            "weapons",
            "id,atack\nhand-axe,1",
            "“atack” for .* weapons: there is no such field. Did you mean attack",
        ),
        ("weapons", "id,attack\nhand-axe,1\n\nHand axe,2", "Row 4, id: row 2 is “hand-axe” too"),
        ("weapons", "id,attack\n,1", "Row 2, id: this is missing"),
        ("weapons", "id,attack\nhand-axe,", r"Row 2 \(“hand-axe” in weapons\), attack: this is missing"),
        ("weapons", "id,name,attack\nflail,Flail,30", "Row 2 .*, hands: this is missing"),
        ("weapons", "id,damage\nhand-axe,lots", "Row 2 .*, damage: "),
        ("weapons", "id,damage\nhand-axe,100d100", "Row 2 .*, damage: those dice are too large"),
        ("weapons", MANY_LARGE_DICE, r"Row \d+ .*: there are too many large dice in all"),
        ("weapons", "id,hands\nhand-axe,-2", "Row 2 .*, hands: “-2” is not one of"),
        ("weapons", "id,grip_of\nhand-axe,spork", "Row 2 .*, grip_of: there is no “spork”"),
        ("weapons", "id,remove\nhand-axe,yes", "Row 2 .*, remove: only a campaign's own rows"),
        ("weapons", f"id,attack\n{'x' * 33},1", "id: give 1 to 32"),
        ("weapons", "id,attack\n" + "\n".join(f"w{n},1" for n in range(2001)), "2,000 rows in all"),
        ("weapons", f"id,name\nhand-axe,{'x' * 61}", "Row 2 .*, name: the most is 60"),
        ("positions", "id,a\n1,01", "Row 2 .*, a: no row has the roll 2"),
        ("positions", "id,a\n2,02-04", "Row 2 .*, a: another row also has the roll 2"),
        ("positions", "id,a\n1,02-Jan", "Row 2 .*, a: “02-Jan” is a date, which is what a spreadsheet"),
        ("positions", "id,a\n1,1/2/2026", "is a date"),
        ("positions", "id,a\n1,low", "“low” is not a roll or a range of rolls"),
        ("weapons", "id,condition\nhand-axe,rusty", "weapons has no column “condition”"),
        ("weapons", "id,Weight (lb)\nhand-axe,3", "Did you mean weight"),
        ("foes", "id,sheet.name,strength\nimp,Imp,3", "Did you mean sheet.attributes.strength"),
        ("numbers", "id,value\nsecond-acton,20", "no rule uses a number of that name"),
        ("foes", "id,sheet.name,sheet.armour\nimp,Imp,fog", "Row 2 .*armour: there is no “fog”"),
        ("foes", "id,sheet.name,sheet.orders.nap\nimp,Imp,yes", "Row 2 .*orders.nap"),
        ("things", "id,sheet.name\nimp,Imp", "could be characters or foes. Name it after its table"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_by_row_field_and_cause(name, text, refusal):
    with pytest.raises(Refusal, match=refusal):
        bring(campaign_of(), text, f"{name}.csv")


def test_a_new_body_comes_in_as_its_parts_its_row_and_its_positions():
    campaign = bring(campaign_of(), "id,share,vital\nbell,0.9,yes\ntentacles,0.4,", "parts.csv")
    campaign = bring(campaign, "id,name,trunk,expendable\njelly,Jelly,bell,tentacles", "bodies.csv")
    rows = "id,name,body,part,zone,a\nj1,Bell,jelly,bell,body,01-60\nj2,Tentacles,jelly,tentacles,legs,61-00"
    tables = bring(campaign, rows, "positions.csv").tables

    jelly = tables.plans["jelly", False]
    assert list(jelly.parts) == ["bell", "tentacles"]
    assert jelly.position_at(61, "c") == "j2"
    assert tables.humanoid.parts == campaign_of().tables.humanoid.parts


def test_a_part_and_a_position_that_name_no_body_are_the_humanoids():
    campaign = bring(campaign_of(), "id,share\ntail,0.2", "parts.csv")
    rows = "id,name,part,zone,a\n46,Left foot,left-leg,legs,00\n47,Tail,tail,legs,"
    assert bring(campaign, rows, "positions.csv").tables.humanoid.parts["tail"].share == 0.2
