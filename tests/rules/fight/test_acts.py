import pytest

from rules.fight import acts
from rules.fight.intents import Equip, Observe, Reload, Stand, Stunt, Yield
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("what", "detail", "intent"),
    [
        ("Yield!", None, Yield()),
        ("obsreve", None, Observe()),
        ("Get up", None, Stand()),
        ("equip", "dirk", Equip(item="dirk")),
        ("wield long sword", None, Equip(item="long sword")),
        ("reload pistol", None, Reload(detail="pistol")),
        ("yell", None, Stunt(text="yell")),
        ("stand on the table", None, Stunt(text="stand on the table")),
        ("cast sand in his eyes", "the orc", Stunt(text="cast sand in his eyes: the orc")),
    ],
)
def test_a_listed_act_is_known_as_people_type_it_and_the_rest_is_for_the_gm(what, detail, intent):
    assert acts.read(what, detail) == intent


@pytest.mark.parametrize(
    ("what", "advice"), [("attack", "/attack"), ("Cast obscure", "/cast"), ("field", "Did you mean yield")]
)
def test_another_command_or_a_near_surrender_is_refused(what, advice):
    with pytest.raises(Refusal, match=advice):
        acts.read(what)
