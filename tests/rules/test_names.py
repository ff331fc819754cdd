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


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("rooted", "routed"),
        ("sickened", "quickened"),
        ("aware", "unaware"),
        ("Wren", "Bren"),
        ("Marian", "Marina"),
        ("staff", "Quarterstaff"),
        ("chain mail", "Mail"),
    ],
)
def test_another_word_is_offered_and_not_taken(typed, name):
    assert not names.is_slip(typed, name)
    with pytest.raises(Refusal, match=f"Did you mean {name}\\?"):
        names.pick_word(typed, [name, "Ogre"], "thing")


@pytest.mark.parametrize(("one", "other"), [("ハン", "バン"), ("रमा", "रमी"), ("ปู", "ป่า"), ("мои", "мой")])
def test_marks_that_make_another_name_are_kept(one, other):
    assert (names.slug(one), names.slug(other)) == (one, other)
    assert names.pick_word(f"{other}!", [one, other], "fighter") == other


@pytest.mark.parametrize(
    ("marked", "bare"),
    [("Ἀθηνᾶ", "αθηνα"), ("דָּוִד", "דוד"), ("مُحَمَّد", "محمد"), ("Пётр", "петр"), ("ﾊﾞﾝ", "バン")],
)
def test_marks_that_writers_leave_off_are_folded(marked, bare):
    assert names.fold(marked) == bare


@pytest.mark.parametrize("name", ["👩\u200d🚀", "علی\u200cمحمد", "क्\u200dष", "❤\ufe0f"])
def test_a_clean_name_keeps_its_joiners_and_loses_what_reorders_it(name):
    assert names.clean(f"\u202e{name}\u200b ") == name


@pytest.mark.parametrize("name", ["\u200b", "\u200d \u3164", "\ufe0f"])
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(Refusal, match="can be seen"):
        names.clean(name)
