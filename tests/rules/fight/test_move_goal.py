import msgspec
import pytest

from rules.fight.intents import Goal, Move


@pytest.mark.parametrize(
    ("goal", "words"), [(Goal("orc"), "toward orc"), (Goal(), "toward"), (Goal(away=True), "away")]
)
def test_a_move_with_a_goal_is_stored_and_compared_as_its_words(goal, words):
    move, typed = Move.to(goal, pace="run"), Move(where=words, pace="run")
    assert (move.goal, typed.goal) == (goal, None)
    assert move == typed
    assert msgspec.json.encode(move) == msgspec.json.encode(typed)
