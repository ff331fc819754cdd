"""Ask the ground about sight, cover and routes.

The modules that need shapely are imported with the first map, so a fight on open ground never loads them.
"""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.ground.maps import Landmark, Map
from rules.ground.open_ground import Survey
from rules.ground.route import Route
from rules.ground.terrain import Ground, Spot

if TYPE_CHECKING:
    from rules.ground.map_survey import MapSurvey

__all__ = ["Route", "Survey", "landmarks_of", "starts_of", "survey_of"]

_MAPS_KEPT = 8
_DOOR_STATES_KEPT = 4


def survey_of(
    ground: Ground, map: Map | None = None, open_doors: frozenset[int] = frozenset(), *, flying: bool = False
) -> Survey:
    """Return the survey of a map on which just `open_doors` are open, or else of `ground`.

    To one who is `flying`, pits and slow ground are as good as floor.
    """
    if flying:
        return (
            Survey(replace(ground, features=()))
            if map is None
            else _study_of(_Same(map)).air.survey(open_doors)
        )
    return Survey(ground) if map is None else _study_of(_Same(map)).survey(open_doors)


def landmarks_of(map: Map) -> list[Landmark]:
    """Return the map's own named places, or else its doorways and its cover."""
    return list(map.landmarks or _study_of(_Same(map)).landmarks)


def starts_of(map: Map) -> list[Spot]:
    """Return the map's own starts, or else two that are joined by a route, which may pass doors."""
    return list(map.starts if len(map.starts) > 1 else _study_of(_Same(map)).starts)


class _Study:
    """All that has been worked out about one map."""

    def __init__(self, plan: Map) -> None:
        from rules.ground.lattice import Lattice

        self._plan, self._lattice = plan, Lattice(plan)
        self._open_at_first = frozenset(number for number, door in enumerate(plan.doors) if door.open)
        self.survey = lru_cache(_DOOR_STATES_KEPT)(self._survey)

    def _survey(self, open_doors: frozenset[int]) -> "MapSurvey":
        from rules.ground.map_survey import MapSurvey

        return MapSurvey(self._lattice, open_doors)

    @cached_property
    def air(self) -> "_Study":
        rock = tuple(area for area in self._plan.areas if area.kind == "rock")
        return self if rock == self._plan.areas else _Study(replace(self._plan, areas=rock))

    @cached_property
    def starts(self) -> list[Spot]:
        from rules.ground.places import find_starts

        return find_starts(self.survey(self._open_at_first), *self._plan.starts[:1])

    @cached_property
    def landmarks(self) -> list[Landmark]:
        from rules.ground.places import find_landmarks

        return find_landmarks(self.survey(self._open_at_first), *starts_of(self._plan)[:2])


class _Same:
    """A map as a key that is compared by identity, since hashing all its walls takes too long."""

    def __init__(self, plan: Map) -> None:
        self.plan = plan

    def __hash__(self) -> int:
        return id(self.plan)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.plan is self.plan


_study_of_equal = lru_cache(_MAPS_KEPT)(_Study)


@lru_cache(_MAPS_KEPT)
def _study_of(same: _Same) -> _Study:
    return _study_of_equal(same.plan)
