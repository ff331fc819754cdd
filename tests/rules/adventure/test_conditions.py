"""The language of `when`."""

import pytest

from rules.adventure import conditions
from rules.refusal import Refusal
from tests.support.adventures import Walk, story


@pytest.fixture(scope="module")
def stage():
    enter = 'enter = { set = ["seen", "nothing", "order"], add = { alarm = 2 }, give = "Brass key" }'
    return Walk(story('{ label = "Wait", then = {} }', more=enter), heroes=["fighter", "wizard"]).stage()


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ("", True),
        ("seen and not unseen", True),
        ("nothing and order", True),
        ("alarm >= 2 and alarm < 3 and alarm != 1 and alarm = 2", True),
        ("seen or unseen and unseen", True),
        ("(seen or unseen) and unseen", False),
        ("not alarm > 2", True),
        ("party == 2 and not dead and not hurt", True),
        ("has('brass KEY') == 1", True),
        ("has(Moonstone)", False),
        ("visited(gate) and not visited(a)", True),
        ("anyone(spells) == 1", True),
        ("anyone(character-class, wizard) == 1", True),
        ("anyone(level, 1) == 2 and not anyone(level, 30)", True),
        ("not " * 74 + "seen", True),
    ],
)
def test_what_holds(stage, when, holds):
    assert stage.holds(when) is holds


@pytest.mark.parametrize(
    "when", ["__import__('os')", "coins + 1", "[seen]", "lambda: 1", "has(has(Rope))", "9" * 20]
)
def test_python_is_no_condition(when):
    with pytest.raises(Refusal, match="cannot read the condition"):
        conditions.read(when)


def test_a_call_is_only_a_name_to_look_up(stage):
    assert conditions.read("print(seen)") == conditions.Term("print", ("seen",))
    assert not stage.holds("print(seen)")
