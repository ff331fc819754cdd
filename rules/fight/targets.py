"""Turn typed names and places into fighters and spots."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules import names
from rules.fight import field
from rules.fight.field import Course as Course
from rules.fight.field import follow as follow
from rules.fight.intents import Aim, AnyIntent, Attack, Cast, Move, Treat, Use
from rules.fight.state import F, Fight, Fighter
from rules.fight.system import AnyScene
from rules.ground import Spot, distance
from rules.ground.squares import square_at
from rules.refusal import Refusal

PARTY, FOES = "Party", "Foes"

_COORDINATES = re.compile(r"(?:to\s+)?\(?\s*(-?\d{1,5}(?:\.\d+)?)\s*[, ]\s*(-?\d{1,5}(?:\.\d+)?)\s*\)?", re.I)
_HEADING = re.compile(r"(?:(away|back)(?:\s+from)?|towards?|to|closer|beside|next\s+to)(?:\s+|$)", re.I)
_TO = re.compile(r"^\s*(?:towards?|to)\s+", re.I)
_PLURALS = (
    ("man$", "men"),
    ("(?<=[lr])f$", "ves"),
    ("(?<=[^aeiou])y$", "ies"),
    ("(?<=[sxz])$|(?<=[cs]h)$", "es"),
)
EVERYONE = ("everyone", "all")


def known_to(fight: Fight[F], seer: Fighter | None) -> list[F]:
    """Return the fighters present that `seer` knows of. The GM, given as None, knows of all."""
    return [
        fighter
        for fighter in fight.present()
        if not fighter.hidden or seer is None or seer is fighter or (seer.npc and fighter.side == seer.side)
    ]


def find(fighters: Iterable[F], typed: str) -> list[F]:
    """Return those of `fighters` that `typed` names: one, a group, or a list of either with commas."""
    by_id = {fighter.id: fighter for fighter in fighters}
    # Suggestions give a name to the letter, which may be what another fighter's id was made from.
    if named := [fighter for fighter in by_id.values() if fighter.name == typed]:
        return named[:1]
    if typed in by_id:
        return [by_id[typed]]
    options = {key: fighter.name for key, fighter in by_id.items()}
    whole = names.fold(typed) in map(names.fold, options.values())
    found: dict[str, F] = {}
    for word in [typed] if whole else [word.strip() for word in typed.split(",") if word.strip()] or [typed]:
        wanted = names.fold(word)
        members = [
            f for f in by_id.values() if wanted and wanted in (names.fold(_group_of(f)), names.fold(f.side))
        ]
        if wanted in EVERYONE:
            members = list(by_id.values())
        if not members or wanted in map(names.fold, options.values()):
            namesake = (key for key, name in options.items() if word not in by_id and name == word)
            members = [by_id[next(namesake, None) or names.pick(word, options, "fighter")]]
        found |= {member.id: member for member in members}
    return list(found.values())


def with_ids(fight: Fight[F], ids: str | None) -> list[F]:
    """Return the fighters whose ids are in a list with commas. Anything else in it is passed over."""
    return [fight.fighters[key] for key in (ids or "").split(",") if key in fight.fighters]


def by_name(fighters: Iterable[Fighter], typed: str) -> str:
    """Return what a person typed, so that `find` takes no name in it for a renamed fighter's id."""
    ids = {names.fold(fighter.name): fighter.id for fighter in fighters}

    def meant(word: str) -> str:
        return ids.get(names.fold(word), word) if word.strip() in ids.values() else word

    return ",".join(map(meant, typed.split(",")))


def aimed_by_name(fighters: Iterable[Fighter], intent: AnyIntent) -> AnyIntent:
    """Return a person's intent, with whoever it is aimed at read by `by_name`."""
    if isinstance(intent, Attack | Cast | Aim | Use | Treat) and intent.target:
        return replace(intent, target=by_name(fighters, intent.target))
    if isinstance(intent, Move):
        start = heading.end() if (heading := _HEADING.match(intent.where)) else 0
        return replace(intent, where=intent.where[:start] + by_name(fighters, intent.where[start:]))
    return intent


def plural(name: str) -> str:
    """Return the name of a group of fighters who are each called `name`."""
    word = name.lower()
    ending, several = next((rule for rule in _PLURALS if re.search(rule[0], word)), ("$", "s"))
    return re.sub(ending, several, word, count=1)


def _group_of(fighter: Fighter) -> str:
    """Return a fighter's group. A scenario stores none, so there Orc 2 is of the orcs by its name."""
    if fighter.group:
        return fighter.group
    name, _, number = fighter.name.rpartition(" ")
    return plural(name) if number.isdigit() else ""


def targets_of(fight: Fight[F], fighter: Fighter, typed: str | None) -> list[F]:
    """Return the standing fighters that `typed` names, nearest first; by default, the usual foe."""
    if typed is None:
        if foe := fight.usual_foe(fighter):
            return [foe]
        raise Refusal("There is no foe in sight. Wait with /act pass.")
    named = find(known_to(fight, fighter), typed)
    if fighter.is_players:
        named = [other for other in named if not other.unseen] or named
    standing = [other for other in named if not other.is_out]
    if not standing:
        raise Refusal(f"{named[0].name} is out of the fight. Choose another target.")
    return sorted(standing, key=lambda other: distance(fighter.at, other.at))


def target_of(fight: Fight[F], fighter: Fighter, typed: str | None) -> F:
    """Return the one other fighter that `typed` names. Of a group, that is the nearest."""
    plain = fight.fighters.get(typed or "")
    if plain and plain is not fighter and not (plain.is_out or plain.hidden):
        return plain
    for target in targets_of(fight, fighter, typed):
        if target is not fighter:
            return target
    raise Refusal(f"That is {fighter.name}. Choose someone else as the target.")


def side_named(fight: Fight[F], typed: str) -> str:
    """Return the side that `typed` spells, which is a new one if the fight has none such."""
    side = names.clean(typed)[:30]
    if not names.fold(side):
        raise Refusal("Give the side a name, such as Party or Foes.")
    return next(
        (known for known in [*fight.sides, PARTY, FOES] if names.fold(known) == names.fold(side)), side
    )


def spot_named(typed: str) -> Spot | None:
    """Read a spot such as "10, -20", if that is what `typed` is."""
    spot = _COORDINATES.fullmatch(typed.strip().replace("−", "-"))
    return Spot(float(spot[1]), float(spot[2])) if spot else None


def course_of(fight: Fight[F], fighter: Fighter, where: str) -> Course:
    """Read "toward Orc", "away", a bare name, a square such as "C4" or a spot such as "10, -20"."""
    if spot := spot_named(where):
        return Course(spot=spot)
    where = where.strip()
    heading = _HEADING.match(where)
    away = bool(heading and heading[1])
    name = where[heading.end() :] if heading else where
    if not away and field.is_square(fight, name) and (square := field.grid_of(fight).named(name)):
        return Course(spot=square.centre)
    return _course_by(fight, fighter, name, away=away)


def course_for(fight: Fight[F], fighter: Fighter, move: Move) -> Course:
    """Return where a move leads now, or refuse it. Its words are read only if it has no goal."""
    if move.goal is None:
        return course_of(fight, fighter, move.where)
    return _course_by(fight, fighter, move.goal.target, away=move.goal.away)


def _course_by(fight: Fight[F], fighter: Fighter, name: str, *, away: bool) -> Course:
    threat = fight.nearest_foe(fighter) if away and not name else None
    return Course((threat or target_of(fight, fighter, name or None)).id, away)


def place_named(scene: AnyScene, typed: str) -> Spot | None:
    """Read "C4" or "to the doorway", if `typed` is such a place."""
    return field.spot_of(scene, typed) or field.spot_of(scene, _TO.sub("", typed))


def placed(scene: AnyScene, move: Move) -> Move:
    """Return a person's move, with a landmark put as its square. Refuse a square that is off the map."""
    if move.goal or not scene.fight.terms.ground.map:
        return move
    spot = place_named(scene, move.where)
    return replace(move, where=f"to {field.grid(scene).name(square_at(spot))}") if spot else move
