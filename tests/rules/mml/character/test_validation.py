import pytest
from msgspec.structs import replace

from rules.refusal import Refusal
from rules.tables import TableFault
from tests.rules.mml.helpers import MML, variant, with_row


def test_the_tables_that_ship_are_sound():
    assert MML.check_tables(MML.tables) is None


@pytest.mark.parametrize(
    ("table", "row", "column", "value"),
    [
        ("weapons", "dirk", "damage", "2d"),
        ("armour", "mail", "head", "cheese"),
        ("positions", "2", "a", "02-04"),
        ("positions", "2", "b", "03"),
        ("positions", "2", "adjacent", ("shield",)),
        ("numbers", "reach", "value", 0),
        ("numbers", "moving", "value", 1.5),
        ("missiles", "sling", "ammunition", "rocks"),
        ("missiles", "sling", "ranges", (9, 8, 7, 6)),
        ("spells", "blind", "condition", "purple"),
        ("spells", "blind", "duration", ""),
        ("spells", "long-fist", "target", "self"),
        ("skills", "wizardry", "requires", ("juggling:5",)),
    ],
)
def test_a_bad_cell_is_named(table, row, column, value):
    with pytest.raises(TableFault) as caught:
        MML.check_tables(with_row(table, row, **{column: value}))
    assert (caught.value.table, caught.value.row, caught.value.column) == (table, row, column)


def test_a_row_that_the_rules_need_cannot_go():
    weapons = {key: row for key, row in MML.tables.weapons.items() if key != "brawling"}
    with pytest.raises(TableFault, match="brawling"):
        MML.check_tables(replace(MML.tables, weapons=weapons))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("race", "ent"),
        ("weapons", ["spork"]),
        ("spells", ["wish"]),
        ("overrides", {"luck": 1}),
        ("makers", {"arrows": "ent"}),
    ],
)
def test_a_sheet_that_names_what_the_tables_lack_is_refused_by_field(field, value):
    with pytest.raises(Refusal, match=f"^{field}: there is no"):
        MML.check_sheet(MML.tables, variant("dwarf", **{field: value}))
