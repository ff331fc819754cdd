import csv
import io
import re
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.characters import files as character_files
from bot.model.character import Character
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.sheets import fields, paths

MML = SYSTEMS["mml"]
DWARF = MML.tables.characters["dwarf"].sheet
FORMATS = ("json", "csv")

printable = st.text(st.sampled_from("ab =+-@#:;,.'\"\t\n{é😀01"), min_size=1, max_size=12).filter(str.strip)


def write(sheet, format, system=MML):
    return character_files.write(Character(1, 2, 3, system, system.tables, sheet), format)


def read(content, system=MML):
    return character_files.read(system, system.tables, "file", content)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))
def test_export_import_and_export_gives_the_same_bytes(system, format):
    for row in system.tables.characters.values():
        content = write(row.sheet, format, system)
        assert read(content, system) == row.sheet
        assert write(read(content, system), format, system) == content


@given(name=printable, notes=printable, item=printable)
def test_any_text_comes_back_and_stays_in_the_value(name, notes, item):
    typed = msgspec.structs.replace(DWARF, name=name, notes=notes, items={item: 2})
    sheet = fields.checked(MML, MML.tables, typed)

    for format in FORMATS:
        assert read(write(sheet, format)) == sheet
    rows = list(csv.reader(io.StringIO(write(sheet, "csv").decode("utf-8-sig"))))
    assert [field for field, _ in rows if field.startswith("items")] == ["items #1"]
    assert not any(value.startswith(("=", "+", "-", "@")) for _, value in rows)


def test_a_file_as_people_save_it_reads_like_a_clean_one():
    rows = csv.reader(io.StringIO(write(DWARF, "csv").decode("utf-8-sig")))
    lines = [f" {field.title()} ; {value.upper() if field != 'name' else value} " for field, value in rows]
    assert read("\r\n\r\n".join(["My dwarf;", *lines]).encode("utf-8-sig")) == DWARF


def test_a_file_written_by_hand_needs_only_a_name():
    sheet = read(b"field,value\nname,Ilse\nitems #,Rope\nitems #,Scroll: light: 2\ncoins,\n")
    assert sheet == MML.sheet_type(name="Ilse", items={"Rope": 1, "Scroll: light": 2})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            "attributes.strenght,9",
            "Row 3, attributes.strenght: there is no such field. Did you mean strength",
        ),
        ("coins,many", "Row 3, coins: “many”"),
        ("xp,1\nXP,2", "Row 4, xp: row 3 has this too"),
        ("skills.dirk,1\nskills.DIRK,2", "skills.DIRK: this is given twice"),
        ("race,martian", "Row 3, race: "),
        ("wounds.head.damage,1\nwounds.tail.damage,2", "Row 4, wounds"),
        ("items #1,Rope: long", "Row 3, items.Rope: “long”"),
        ("coins #1,3", "Row 3, coins #1: there is only one"),
        ("attributes,3", "Row 3, attributes: this is a group"),
        (",3", "Row 3, field: this is empty"),
        ("level,3\nsystem,chess", "Row 4, system: this character is for “chess”"),
        ("format,2", "Row 3, format: I read up to format 1"),
        ("\n".join(f"items #,thing {n}" for n in range(501)), "Row 503, .* at most 500"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_row_is_named_with_its_field_and_cause(rows, message):
    with pytest.raises(Refusal, match=message):
        read(f"field,value\nname,Ilse\n{rows}".encode())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"strength": 17', b'"strength": 170', "attributes.strength: “170”"),
        (b'"notes": ""', b'"notes": {"a": 1}', "notes: this has the wrong shape"),
        (b'"coins"', b'"gold"', "gold: there is no such field"),
        (b'"character"', b'"campaign"', "“campaign” document"),
        (b'"format": 1', b'"format": 9', "format 9"),
        (b'"xp": 0', b'"xp": ' + b"[" * 9999, "not a whole character file"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_json_is_refused_with_its_cause(old, new, message):
    with pytest.raises(Refusal, match=message):
        read(write(DWARF, "json").replace(old, new))


def test_the_examples_in_the_manual_are_good_files():
    manual = (Path(__file__).parents[3] / "docs" / "characters.md").read_text("utf-8")
    examples = re.findall(r"```(?:csv|json)\n(.*?)```", manual, re.DOTALL)
    assert [read(example.encode()).items for example in examples] == [{"Torch": 3, "Rope": 1}] * 2


def test_a_group_that_a_person_named_keeps_its_name_in_the_value():
    osr = SYSTEMS["osr"]
    rows = paths.flatten(osr.tables.characters["wizard"].sheet)
    sheet = fields.unflatten(osr, osr.tables, rows | {"own_spells.zap.damage": "1d6", "spells.zap": "2"})

    content = write(sheet, "csv", osr)

    assert re.findall(r".*zap[^\r]*", content.decode()) == ["spells #1,zap: 2", "own_spells #1,zap"]
    assert read(content, osr) == sheet
    with pytest.raises(Refusal, match="add a row “own_spells #1”"):
        read(content.replace(b"own_spells #1,zap", b""), osr)
