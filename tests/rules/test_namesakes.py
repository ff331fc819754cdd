from itertools import islice

from rules.namesakes import free, told_apart


def test_a_free_name_skips_those_taken_whatever_their_case():
    assert list(islice(free("Orc", ["orc", "ORC 3"]), 2)) == ["Orc 2", "Orc 4"]
    assert next(free("Orc", bare_first=False)) == "Orc 1"


def test_only_namesakes_are_numbered_and_no_number_makes_a_new_one():
    assert told_apart(["Orc", "Wren", "orc", "Orc 1"]) == ["Orc 2", "Wren", "orc 3", "Orc 1"]


def test_a_numbered_name_fits_on_a_sheet():
    assert [len(name) for name in told_apart(["x" * 40] * 100)][-1] == 40
