import json

import pytest

from bot.campaigns.random_tables.files import read
from rules.random_tables.formats import pasted
from rules.random_tables.table import MOST_ROWS
from rules.refusal import Refusal

SKY = [(1, 3, "Rain, then fog"), (4, 5, "Sun"), (6, 6, "Hail")]


def rows_of(text):
    return [(row.low, row.high, row.text) for row in read(text, "Sky").table.rows]


def foundry(*results, formula="1d6"):
    return json.dumps({"name": "Sky", "formula": formula, "results": results})


@pytest.mark.parametrize(
    "text",
    [
        "d6 Sky\n1-3 Rain, then fog\n4-5 Sun\n6 Hail",
        "Sky (1d6)\r\n\r\n01–03. Rain, then fog\r\n4 — 5: Sun\r\n6) Hail\r\n",
        "1 to 3 - Rain, then\nfog\n4−5 Sun\n6+\nHail",
        '1-3,"Rain, then fog"\n4-5,Sun\n6,Hail',
        "```csv\n1-3,Rain, then fog\n4-5,Sun\n6,Hail\n```",
        "Sky;\n;\nRoll;Result\n'1-3;Rain, then fog\n4-5;Sun\n6;Hail",
        "Result\td6\nRain, then fog\t1-3\nSun\t4-5\nHail\t6",
        "| d6 | Sky |\n|---|:--|\n| 1-3 | Rain, then fog |\n| 4-5 | Sun |\n| 6 | Hail |",
        "Min;Max;Sky\n1;3;Rain, then fog\n4;5;Sun\n6;6;Hail",
        "Weight;Sky\n3;Rain, then fog\n2;Sun\n1;Hail",
        foundry(*({"range": [low, high], "weight": 9, "text": f"<p>{text}</p>"} for low, high, text in SKY)),
        foundry(*({"weight": high - low + 1, "name": text} for low, high, text in SKY)),
    ],
)
def test_every_form_gives_the_same_table(text):
    assert (read(text, "Sky").table.dice, rows_of(text)) == ("d6", SKY)


@pytest.mark.parametrize(
    ("text", "dice", "first"),
    [
        ("Rain\nSun\nHail", "d3", (1, 1, "Rain")),
        ("d2 Sky\nRain\nSun", "d2", (1, 1, "Rain")),
        ("2d2 Sky\nRain\nSun\nHail", "2d2", (2, 2, "Rain")),
        ("2d4 goblins\nA troll", "d2", (1, 1, "2d4 goblins")),
        ("Foes\n- 3 orcs\n- 2 wolves", "d2", (1, 1, "3 orcs")),
        ("3 orcs\nA troll\nAn ogre", "d3", (1, 1, "3 orcs")),
        ("1. Orcs, 3\n2. Wolves, 2", "d2", (1, 1, "Orcs, 3")),
        ('1 "Halt, who goes\n2 Sun', "d2", (1, 1, '"Halt, who goes')),
        ("01-95 Rain\n96-00 Sun", "d100", (1, 95, "Rain")),
        ("00-49 Rain\n50-99 Sun", "d100-1", (0, 49, "Rain")),
        ("2-6 Rain\n7-12 Sun", "2d6", (2, 6, "Rain")),
        ("11-36 Rain\n41-66 Sun", "d6*10+d6", (11, 36, "Rain")),
        ("1-36 Rain\n37-66 Sun", "d66+0", (1, 36, "Rain")),
        ("1|Rain ### Cold\n2|Sun", "d2", (1, 1, "Rain\nCold")),
    ],
)
def test_the_dice_follow_from_the_rows_and_a_table_reads_back_as_written(text, dice, first):
    table = read(text, "Sky").table
    assert (table.dice, rows_of(text)[0]) == (dice, first)
    assert read(pasted.write(table), "Sky").table == table


def test_foundrys_markup_becomes_plain_results():
    text = foundry(
        {"range": [1, 1], "text": "<b>[[/r d8]]</b> @UUID[Actor.x1]{Orcs} &amp; @UUID[RollTable.y2]{Loot}"},
        {"range": [2, 2], "name": "Rope", "description": "<p>Hemp.</p><p>Frayed.</p>"},
        {"range": [3, 100], "text": "Loot", "documentCollection": "RollTable"},
        formula="1d101",
    )
    assert [row[2] for row in rows_of(text)] == ["[[d8]] Orcs & [Loot]", "Rope\nHemp. Frayed.", "[Loot]"]
    assert read(text, "Sky").notes == ["No row holds 101 on d101, after row 3. Such a roll is rolled again."]


def test_a_gm_is_told_when_columns_are_joined():
    table, notes = read("Roll,Sky,Wind\n1,Rain,Gale", "Sky")
    assert (table.rows[0].text, notes) == ("Rain, Gale", ["Each result joins the columns Sky and Wind."])


def test_rows_that_share_a_roll_are_named_and_the_first_is_taken():
    table, notes = read("d6 Sky\n1-4 Rain\n4-6 Sun\n7 Frogs", "Sky")
    assert notes == ["Rows 2 and 3 both hold 4. Row 2 is taken.", "Row 4 is for 7, which d6 never rolls."]
    assert table.row_for(4).text == "Rain"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no rows"),
        ("Roll,Result\n", "no rows"),
        ('// Mine\n{"results": []}', "not a whole Foundry RollTable"),
        ("1-2 Rain\n5-6 Sun", "No row holds 3-4 on d6, before row 2"),
        ("d8 Sky\n1-2 Rain\n3-6 Sun", "No row holds 7-8 on d8, after row 3"),
        ("1 Rain\nSleet\n2 Sun", "Row 2, “Sleet”, has no roll"),
        ("1 Rain\n6-2 Sun", "Row 2 runs backwards"),
        ("3 orcs\n2 wolves", "begin at 2, in row 2"),
        ("1,Rain\n2,", "Row 2 has a roll and no result"),
        ("Roll,Sky\n4-Jan,Rain\n5,Sun", "Row 2 has the date “4-Jan”"),
        ("1,Rain\nsix,Sun\n2,Hail", "Row 2 has “six” where its roll should be"),
        ('1,Rain\n2,"Sun\n3,Hail', "Row 2 opens a quote"),
        ("1 " + "x" * 1501, "Row 1 is over 1,500"),
        ("Rain\n" * (MOST_ROWS + 1), "2,000 rows"),
        ('{"name": "Sky"}', "not a whole Foundry RollTable"),
        (foundry({"range": [1, 6], "text": "Rain"}, {"range": "x"}), "Row 2 cannot be read"),
        (foundry({"range": [1, 6], "text": "Rain"}, formula="1d6+@luck"), "cannot roll the table’s dice"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_row_and_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text, "Sky")
