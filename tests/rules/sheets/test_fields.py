from contextlib import suppress

import pytest

from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.sheets import fields, items, paths
from rules.tables import Number

MML = SYSTEMS["mml"]
DWARF = MML.tables.characters["dwarf"].sheet
every_game = pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))


def assign(field, text, sheet=DWARF):
    return fields.assign(MML, MML.tables, sheet, field, text)


@every_game
def test_every_template_and_scenario_survives_being_text(system):
    for row in system.tables.templates.values():
        assert fields.checked(system, system.tables, row.sheet) == row.sheet
    for scenario in system.tables.scenarios.values():
        assert paths.build(type(scenario), paths.flatten(scenario)) == scenario


@every_game
def test_every_offered_field_takes_any_text_or_refuses_it(system):
    tables = system.tables
    sheet = next(iter(tables.characters.values())).sheet
    for field in fields.names(system, tables, sheet):
        assert fields.find(system, tables, sheet, field).path == field
    for field in paths.flatten(sheet):
        for text in ("1", "-", "?", *list(fields.values(system, tables, sheet, field))[:1]):
            changed = sheet
            with suppress(Refusal):
                changed = fields.assign(system, tables, sheet, field, text)
            assert fields.checked(system, tables, changed) == changed


@pytest.mark.parametrize(
    ("field", "text", "path", "after"),
    [
        ("strength", "12", "attributes.strength", "12"),
        ("Attributes.STRENGTH", "+2", "attributes.strength", "19"),
        ("strength", "−2", "attributes.strength", "15"),
        ("overrides.carried", "=-2", "overrides.carried", "-2"),
        ("race", "Gray Elf", "race", "gray-elf"),
        ("female", "No", "female", "no"),
        ("weapons", "+Long sword", "weapons", "two-handed-axe, hand-axe, long-sword"),
        ("weapons", "-hand axe", "weapons", "two-handed-axe"),
        ("skills.hand-axe", "-", "skills.hand-axe", ""),
        ("skills.Long Sword", "10", "skills.long-sword", "10"),
        ("head damage", "+3", "wounds.head.damage", "3"),
        ("items.St. Ida’s bell", "2", "items.St. Ida’s bell", "2"),
        ("notes", "- owes 5", "notes", "- owes 5"),
        ("away", "YES", "orders.away", "yes"),
    ],
)
def test_a_field_is_set_as_people_type_it(field, text, path, after):
    assert fields.differences(DWARF, assign(field, text))[path][1] == after


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("strength", "100", "from 1 up to 99"),
        ("coins", "1.500", "plain digits"),
        ("coins", "-1", "from 0"),
        ("rested_hours", "nan", "Give a number"),
        ("female", "perhaps", "yes or no"),
        ("damage", "3", "Which do you mean"),
        ("strenght", "2", "Did you mean .*attributes.strength"),
        ("attributes.luck", "2", "no such field"),
        ("skills.dirk", "+5", "no value yet"),
        ("name", "-", "name: this is missing"),
        ("name", "x" * 41, "the most is 40"),
        ("notes", "a\0b", "control character"),
        ("portrait", "javascript:alert(1)", "https://"),
        ("portrait", "https://[", "not a whole link"),
        ("orders.away", "often", "no or yes"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(field, text, cause):
    with pytest.raises(Refusal, match=cause):
        assign(field, text)


def test_items_that_differ_in_a_sign_are_kept_apart():
    sheet = DWARF
    for item in ("Sword +1", "Sword -1", "sword  +1"):
        sheet = items.with_more(sheet, item, 1)
    assert items.with_more(sheet, "Sword -1", -1).items == {"Sword +1": 2}


def test_tuples_and_whole_numbers_come_back_as_they_were():
    race = MML.tables.races["dwarf"]
    assert paths.build(type(race), paths.flatten(race)) == race
    assert repr(paths.build(Number, {"value": "25", "meaning": ""}).value) == "25"


@pytest.mark.parametrize(
    ("field", "text", "path", "after"),
    [
        ("armor", "plate", "armour", "plate"),
        ("shield", "None", "shield", ""),
        ("rested_hours", "4.5E+00", "rested_hours", "4.5"),
        ("coins", "1.20E+01", "coins", "12"),
        ('skills."longsword"', "40", "skills.longsword", "40"),
        ("skills.brewing", "40", "skills.brewing", "40"),
        ("name", "Bo\u202eb", "name", "Bob"),
    ],
)
def test_other_spellings_are_understood(field, text, path, after):
    assert paths.flatten(assign(field, text))[path] == after


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("skills.longsword", "40", "Did you mean skills.long-sword"),
        ("coins", "1.23E+04", "plain digits"),
        ("name", "\u200b", "can be seen"),
        pytest.param("weapons", "dirk," * 100_000, "at most 500", id="many weapons"),
    ],
)
def test_what_could_be_misread_is_refused(field, text, cause):
    with pytest.raises(Refusal, match=cause):
        assign(field, text)
