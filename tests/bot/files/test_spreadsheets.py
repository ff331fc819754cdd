import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files import spreadsheets
from rules.refusal import Refusal

CLEAN = [{"id": "axe", "name": "Axe, bearded"}, {"id": "épée", "name": "Two\nlines"}]


def cells(content):
    return [line.cells for line in spreadsheets.read(content, ["id"]).lines]


@pytest.mark.parametrize(
    "text",
    [
        'id,name\naxe,"Axe, bearded"\népée,"Two\nlines"',
        '\ufeffid;name\r\naxe;Axe, bearded\r\népée;"Two\r\nlines"\r\n',
        'ID\tName\t\naxe\tAxe, bearded\t\n\t\t\népée\t"Two\nlines"\t\n',
        'Our weapons, spring\n\n Id , NAME \n axe , "Axe, bearded" \n\n,\népée,"Two\nlines"\n\n',
        'sep=;\nname;id\rAxe, bearded;axe\r"Two\rlines";épée\r',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text):
    assert cells(text.encode()) == CLEAN


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    sheet = spreadsheets.read(b'Title\nid,name\na,"two\nlines"\n\nb\n', ["id"])

    assert sheet.lines == [(3, {"id": "a", "name": "two\nlines"}), (5, {"id": "b", "name": ""})]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id\népée".encode("cp1252"), "not UTF-8"),
        ("id\naxe".encode("utf-16"), "not UTF-8"),
        (b"name\naxe", "no header row with “id”"),
        (b"id,name,Name\n", "Two columns are headed “name”"),
        (b"id,name\naxe,Axe, bearded", "Row 2 has “bearded” in a column with no heading"),
        (b'id,name\naxe,"Axe\nbow,Bow\n', "Row 2 opens a quote"),
        (b"id\n" + b"x" * 200_000, "Row 2 has a cell that is far too long"),
        (b"id\n" + b"x\n" * 5001, "at most 5,000 rows"),
        (b"id" + b",x" * 500, "at most 500 columns"),
        (b"id\n" + b" " * 2**20, "at most 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        cells(content)


@settings(max_examples=300)
@given(st.text("'\"=+-@;, \t\n01aé", max_size=8))
def test_any_text_reads_back_and_none_can_run_as_a_formula(text):
    content = spreadsheets.write(["id", "text"], [["row", text]])

    assert cells(content) == [{"id": "row", "text": text}]
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator):
            assert all(cell[1:].isdigit() for cell in row if cell.lstrip().startswith(tuple("=+-@")))


def test_numbers_stay_numbers_and_ranges_do_not_become_dates():
    content = spreadsheets.write(["id", "a", "b"], [["'Tis", "-5", "01-02"]])

    assert content.decode("utf-8-sig").splitlines()[1] == "'Tis,-5,'01-02"
