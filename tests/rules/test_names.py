import pytest

from rules import names
from rules.refusal import Refusal

CAST = {
    "darc": "D'Arc",
    "orc": "Orc",
    "orc-chief": "Orc Chief",
    "orc-1": "Orc 1",
    "orc-2": "Orc 2",
    "eo": "Éowyn",
}


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("D’Arc", "darc"),
        ("ORC", "orc"),
        ("chief", "orc-chief"),
        ("eowyn", "eo"),
        ("Orc Cheif", "orc-chief"),
        (" orc  2 ", "orc-2"),
    ],
)
def test_names_forgive_case_accents_quotes_and_slips(typed, key):
    assert names.pick(typed, CAST, "fighter") == key


def test_a_name_that_fits_two_things_asks_which():
    with pytest.raises(Refusal, match=r"fits Orc 1 and Orc 2\. Which"):
        names.pick("orc", {"orc-1": "Orc 1", "orc-2": "Orc 2"}, "fighter")


@pytest.mark.parametrize("typed", ["Orc 7", "dragon", "?"])
def test_an_unknown_name_lists_the_choices(typed):
    with pytest.raises(Refusal, match="Choose D'Arc, Orc"):
        names.pick(typed, CAST, "fighter")
