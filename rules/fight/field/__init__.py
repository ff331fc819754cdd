"""The ground in a fight: sight, routes, facing, doors, and the house rules for holding a line."""

from rules.fight.field.actions import check, do
from rules.fight.field.air import flight_of, is_overhead
from rules.fight.field.angles import Side, faced, side_at, side_of
from rules.fight.field.breath import best_blast
from rules.fight.field.bulk import reach_between
from rules.fight.field.flight import check_call, escape, has_way_out, heed, is_called_away, is_clear
from rules.fight.field.line import dragged_by, engaged_with, guardian_of, holds_a_place, step_in, threat
from rules.fight.field.menu import MOVE, offers
from rules.fight.field.mounts import has_charged, rider_of, speed_of, steed_of
from rules.fight.field.moves import follow, go, review_post
from rules.fight.field.places import (
    is_square,
    landmarks,
    name_of,
    place,
    put,
    room_near,
    spot_of,
    squares_of,
    taken,
)
from rules.fight.field.routes import Course, Walk, destination, door_in_the_way, plan_walk, way_to
from rules.fight.field.sight import (
    chart,
    grid,
    grid_of,
    has_cover,
    in_reach,
    is_exit,
    open_doors,
    sees,
    survey,
)

__all__ = [
    "MOVE",
    "Course",
    "Side",
    "Walk",
    "best_blast",
    "chart",
    "check",
    "check_call",
    "destination",
    "do",
    "door_in_the_way",
    "dragged_by",
    "engaged_with",
    "escape",
    "faced",
    "flight_of",
    "follow",
    "go",
    "grid",
    "grid_of",
    "guardian_of",
    "has_charged",
    "has_cover",
    "has_way_out",
    "heed",
    "holds_a_place",
    "in_reach",
    "is_called_away",
    "is_clear",
    "is_exit",
    "is_overhead",
    "is_square",
    "landmarks",
    "name_of",
    "offers",
    "open_doors",
    "place",
    "plan_walk",
    "put",
    "reach_between",
    "review_post",
    "rider_of",
    "room_near",
    "sees",
    "side_at",
    "side_of",
    "speed_of",
    "spot_of",
    "squares_of",
    "steed_of",
    "step_in",
    "survey",
    "taken",
    "threat",
    "way_to",
]
