"""Where fighters stand, each in squares of its own, and the places that people can name."""

from collections.abc import Iterable

from rules import names
from rules.fight.field.bulk import fits, squares_under
from rules.fight.field.mounts import partner_of
from rules.fight.field.sight import chart, grid, survey
from rules.fight.state import Fight, Fighter
from rules.fight.system import AnyScene
from rules.ground import Spot
from rules.ground.maps import Landmark
from rules.ground.squares import Square, square_at
from rules.ground.survey import landmarks_of
from rules.refusal import Refusal

ARMS_LENGTH = 5
NEXT_TO = 7.5
"""Feet between neighbours, allowing for those who stand corner to corner."""


def squares_of(fighters: Iterable[Fighter]) -> set[Square]:
    """Return the squares that `fighters` fill. The fallen fill none."""
    squares = set()
    for fighter in fighters:
        if fighter.down or fighter.gone:
            continue
        if fighter.sheet.nature.span == 1 and not fighter.steed_span:
            squares.add(square_at(fighter.at))
        else:
            squares.update(squares_under(fighter.at, fighter.span))
    return squares


def taken(scene: AnyScene, fighter: Fighter) -> set[Square]:
    """Return the squares where a fighter cannot stop. The hidden give way, lest a detour tell."""
    others = scene.fight.fighters.values()
    own = (fighter.id, partner.id) if (partner := partner_of(scene, fighter)) else (fighter.id,)
    return squares_of([f for f in others if f.id not in own and (fighter.hidden or not f.hidden)])


def room_near(scene: AnyScene, spot: Spot, full: set[Square], span: int = 1) -> Spot:
    """Return `spot` if one can stand there, or else the nearest that is floor and not `full`."""
    if fits(spot, span, full) and (not scene.fight.terms.ground.map or survey(scene).is_floor(spot)):
        return spot
    return next((near for near in survey(scene).floor_near(spot) if fits(near, span, full)), spot)


def put(scene: AnyScene, fighter: Fighter, spot: Spot) -> None:
    """Stand a fighter at a spot that `taken` leaves free, with its mount or rider. The hidden slip aside."""
    fighter.at = spot
    if partner := partner_of(scene, fighter):
        partner.at = spot
    for other in scene.fight.fighters.values():
        if not other.hidden or other is fighter or other is partner:
            continue
        if not fits(other.at, other.span, set(squares_under(spot, fighter.span))):
            other.at = room_near(scene, other.at, taken(scene, other), other.span)
            if companion := partner_of(scene, other):
                companion.at = other.at


def place(scene: AnyScene, fighter: Fighter, spot: Spot) -> None:
    """Stand a fighter at `spot`, or as near to it as there is room."""
    full = set() if fighter.is_out else taken(scene, fighter)
    if fighter.sheet.nature.flight and not survey(scene).is_floor(spot):
        spot = survey(scene).free_spot(spot, full)
    put(scene, fighter, room_near(scene, spot, full, fighter.span))


def landmarks(scene: AnyScene) -> list[Landmark]:
    """Return the map's named places, without those in squares that the players have not seen."""
    plan, seen = chart(scene), scene.fight.seen
    marks = landmarks_of(plan) if plan else []
    return [mark for mark in marks if seen is None or square_at(mark.at) in seen]


def name_of(scene: AnyScene, spot: Spot) -> str:
    """Return what people call a spot: "the doorway", or else "C4", or else its feet."""
    square = square_at(spot)
    named = next((mark.name for mark in landmarks(scene) if square_at(mark.at) == square), "")
    return named or grid(scene).name(square) or f"{spot.x:g}, {spot.y:g}"


def is_square(fight: Fight[Fighter], typed: str) -> bool:
    """Return whether `typed` is meant as a square, such as C4, and not as a fighter, such as Orc4."""
    word = names.fold(typed)
    letters = word.rstrip("0123456789")
    if not (letters.isalpha() and len(letters) <= 2 and letters != word):
        return False
    return all(word not in (f.id, names.fold(f.name)) for f in fight.fighters.values() if not f.is_unknown)


def spot_of(scene: AnyScene, typed: str) -> Spot | None:
    """Read a square or a landmark, if that is what `typed` is. Refuse a square that is off the map."""
    if is_square(scene.fight, typed) and (square := grid(scene).named(typed)):
        if (plan := chart(scene)) and not (square.column < plan.columns and square.row < plan.rows):
            last = grid(scene).name(Square(plan.columns - 1, plan.rows - 1))
            raise Refusal(f"{typed.strip().upper()} is off the map, which runs from A1 to {last}.")
        return square.centre
    wanted = _bare(typed)
    return next((mark.at for mark in landmarks(scene) if _bare(mark.name) == wanted), None)


def _bare(name: str) -> str:
    return " ".join(word for word in names.fold(name).split() if word != "the")
