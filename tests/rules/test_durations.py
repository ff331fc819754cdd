import pytest

from rules.durations import hours_in
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "hours"),
    [("8h", 8), ("3 Weeks", 504), ("30m", 0.5), ("1,5 hours", 1.5), ("1d6h", 30), ("a day and 2 hrs", 26)],
)
def test_a_length_of_time_is_read_as_typed(text, hours):
    assert hours_in(text) == hours


@pytest.mark.parametrize(
    "text", ["8", "h", "-8h", "0h", "8 parsecs", "1h 30", "1,000 days", "11 years", "1e9h"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal, match="length of time"):
        hours_in(text)
