import pytest

from rules.fight.staging import foe_lists
from rules.refusal import Refusal

FOES = {"orc": "Orc", "orc-chief": "Orc Chief", "wolf": "Wolf", "troll": "Troll", "pair": "One and Only"}


@pytest.mark.parametrize(
    ("typed", "foes"),
    [
        *((typed, ["orc"] * 3) for typed in ("3 orcs", " Three  Orcs", "orc x3", "orcs × 3", "3x orc")),
        ("2 wolves and a troll", ["wolf", "wolf", "troll"]),
        ("an orc chief, orc, and 1 wolf", ["orc-chief", "orc", "wolf"]),
        ("sixteen orcs", ["orc"] * 16),
        ("orcs", ["orc"] * 5),
        ("one and only", ["pair"] * 5),
    ],
)
def test_foes_are_read_as_people_write_them(typed, foes):
    assert foe_lists.read(typed, FOES, usual=5) == foes


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        *((typed, "1 to 20") for typed in ("0 orcs", "-2 orcs", "20 orcs and a troll", "9" * 200 + " orcs")),
        ("3", "Say which foes"),
        ("3 dragons", "no character or foe called “dragons”"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(typed, advice):
    with pytest.raises(Refusal, match=advice):
        foe_lists.read(typed, FOES)


def test_completions_keep_the_counts():
    assert foe_lists.completions("3 wol", FOES) == {"3 wolf": "3 wolves"}
    assert foe_lists.completions("2 orcs and a tr", FOES) == {"2 orcs, 1 troll": "2 orcs, 1 Troll"}
    assert "2 orcs, troll" in foe_lists.completions("2 orcs and ", FOES)
    assert foe_lists.completions("", FOES) == FOES
