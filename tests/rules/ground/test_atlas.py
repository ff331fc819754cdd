import pytest

from rules.ground import Ground, distance
from rules.ground.atlas import SHIPPED, map_of
from rules.ground.maps import Map


@pytest.mark.parametrize("key", SHIPPED)
def test_a_shipped_map_fits_a_phone_and_starts_the_sides_apart(key):
    map = SHIPPED[key]
    assert 14 <= map.columns <= 20
    assert 30 <= distance(*map.starts) <= 50
    assert map.about
    assert any(landmark.hold for landmark in map.landmarks)


def test_a_fights_own_map_comes_before_the_shipped_one():
    own = Map(name="Mine", columns=2, rows=2)
    assert map_of(Ground(map="ford"), own) is own
    assert map_of(Ground(map="ford"), None) is SHIPPED["ford"]
    assert map_of(Ground(map="nowhere"), None) is None
    assert map_of(Ground(), None) is None
