"""The map of a fight: where everyone that the reader may know of stands, and how far off."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

import discord
from msgspec.structs import replace

from bot.model.encounter import Caller, Encounter
from bot.narration.fight import crowds
from bot.narration.fight.board import title
from bot.narration.fight.digest import how_hurt
from bot.narration.mercy import as_told
from bot.narration.message import SLATE, Message, Overlay, Picture, nearest_page, page_buttons
from bot.narration.pictures import ground_plan, names, tokens
from bot.narration.pictures.terrain import Terrain
from bot.narration.pictures.tokens import Token
from bot.narration.pictures.window import Window
from bot.narration.text import counted, feet, number, pages, plain
from bot.narration.voice import voice_of
from rules.fight import field
from rules.fight.secrecy.fog import trail_in_sight
from rules.fight.state import YIELDED, Fighter
from rules.fight.system import AnyScene
from rules.fight.targets import FOES, PARTY
from rules.ground import Ground, Spot, distance
from rules.ground.maps import Map
from rules.ground.route import along
from rules.ground.squares import Grid, square_at
from rules.names import listed, spoken

_PAGE = 2500
_WOUNDS = ("", ", hurt", ", badly hurt")


def ground_map(encounter: Encounter, reader: Caller, page: int = 0) -> Message:
    """Draw the ground. Distances are from the reader's fighter, or else from the first one standing."""
    encounter = encounter.known_to(reader)
    seen = encounter.fight.present()
    if not seen:
        return Message("Nobody is on the ground yet. Use /encounter join, or /encounter add for foes.")
    ground = encounter.fight.terms.ground
    fighters = _by_side(seen)
    sides = _sides(fighters)
    own = encounter.fighters_of(reader)
    origin = own[0] if own else min(seen, key=lambda fighter: fighter.is_out)

    in_squares = bool(ground.map) or crowds.is_crowded(encounter)
    chart, grid = field.chart(encounter.scene()), field.grid(encounter.scene()) if in_squares else None
    about = plain(chart.about or chart.name).strip() if chart else _describe_ground(ground, origin)
    texts = pages([*_fighter_lines(encounter, sides, origin, grid), f"*{about}*"], _PAGE)
    page = nearest_page(page, len(texts))
    embed = discord.Embed(
        title=title(encounter, encounter.fight.round), description=texts[page], colour=SLATE
    )

    if in_squares:
        picture = battle_map(encounter, reader)._replace(
            key=f"Distances are from {origin.name}. A square is 5 ft."
        )
    else:
        picture = _plan(ground, fighters, sides, origin)
    return Message(
        embeds=[embed], picture=picture, controls=[*page_buttons(page, len(texts), "status", "map")]
    )


def battle_map(encounter: Encounter, reader: Caller, also: Sequence[Spot] = ()) -> Picture:
    """Draw the fight in squares, as the reader may know it, cropped to the fighters and the spots `also`."""
    encounter = encounter.known_to(reader)
    voice_of(encounter.system)  # This registers the game's `how_hurt`.
    fight, scene = encounter.fight, encounter.scene()
    chart, opened, grid = field.chart(scene), field.open_doors(scene), field.grid(scene)
    fighters = _by_side(fight.present())
    sides = _sides(fighters)
    for_gm = encounter.sees_through_fog(reader)
    marked = [
        (
            f,
            Token(
                _drawn_at(scene, f),
                tag,
                short if short != tag else "",
                sides.index(f.side),
                how_hurt(f, scene),
                f.is_out,
                f.trail if for_gm else trail_in_sight(scene, f),
                f.span,
                _states(scene, f),
            ),
        )
        for f, tag in zip(fighters, names.tags([f.name for f in fighters]), strict=True)
        for short in [names.short_name(f.name)]
        if not f.gone or f.gone == YIELDED
    ]
    window = Window.around([*(f.at for f in fight.standing() or fighters), *also], chart)
    doors = tuple(replace(door, open=n in opened) for n, door in enumerate(chart.doors if chart else ()))
    fog = None if for_gm else fight.seen
    seen = None if fog is None else frozenset(square for square in window.squares() if square in fog)
    ground = Terrain(window, grid, fight.terms.ground, chart, doors, seen, for_gm)
    # A rider's token stands for its mount too.
    drawn = [token for f, token in marked if window.shows(token.at) and not field.rider_of(scene, f)]
    draw = partial(tokens.draw, ground, drawn)
    places = "; ".join(
        f"{f.name} ({token.tag}, {f.side}) at {_square(f.at, grid)}"
        + (f", {spoken(as_told(encounter, f.gone or f.down))}" if f.is_out else _WOUNDS[token.wounds])
        + "".join(f", {state}" for state in token.states)
        for f, token in marked
    )
    alt = f"{chart.name if chart else 'The ground'} from above{_with_features(ground)}. {places}."
    key = " · ".join(f"{token.tag}: {f.name}" for f, token in marked if token.tag.startswith("#"))
    if chart and chart.picture:
        return Picture(Overlay(chart.picture, draw), alt, "map.png", key)
    return Picture(draw, alt, "map.png", key)


def _states(scene: AnyScene, fighter: Fighter) -> tuple[str, ...]:
    states = {"flying": fighter.aloft, "riding": fighter.riding, "stuck": field.is_held_fast(scene, fighter)}
    return () if fighter.is_out else tuple(state for state, holds in states.items() if holds)


def _drawn_at(scene: AnyScene, fighter: Fighter) -> Spot:
    """Return the middle of a fighter's squares on a map, lest tokens push each other into a wall."""
    spot, squares = fighter.at, field.squares_under(fighter.at, fighter.span)
    middle = along(squares[0].centre, squares[-1].centre, 0.5)
    return middle if scene.fight.terms.ground.map and field.survey(scene).sight(spot, middle) else spot


def _by_side(fighters: list[Fighter]) -> list[Fighter]:
    """Put the fighters of each side together, with the party first."""
    sides = list(dict.fromkeys(fighter.side for fighter in (*crowds.party_of(fighters), *fighters)))
    return sorted(fighters, key=lambda fighter: sides.index(fighter.side))


def _sides(fighters: list[Fighter]) -> list[str]:
    """Return the sides in the order of their colours. The first is kept for a party that is yet to come."""
    sides = list(dict.fromkeys(fighter.side for fighter in fighters))
    return [PARTY, FOES] if sides == [FOES] else sides


def _square(spot: Spot, grid: Grid) -> str:
    return grid.name(square_at(spot)) or _spot(spot)


def _plan(ground: Ground, fighters: list[Fighter], sides: list[str], origin: Fighter) -> Picture:
    """Draw a few fighters on open ground, where feet say more than squares."""
    markers = [ground_plan.Marker(f.at, sides.index(f.side), f.is_out) for f in fighters]
    foes = [fighter.at for fighter in fighters if fighter.side != origin.side and not fighter.is_out]
    ruler = (origin.at, min(foes, key=partial(distance, origin.at))) if foes else None
    spots = "; ".join(f"{n}: {fighter.name} at {_spot(fighter.at)}" for n, fighter in enumerate(fighters, 1))
    return Picture(
        partial(ground_plan.draw, ground, markers, ruler),
        f"The ground from above, in feet. {spots}.",
        "map.png",
        f"Distances are from {origin.name}. Spots are in feet: east, then north.",
    )


def _fighter_lines(
    encounter: Encounter, sides: list[str], origin: Fighter, grid: Grid | None
) -> Iterator[str]:
    fighters = _by_side(encounter.fight.present())
    tags = names.tags([f.name for f in fighters]) if grid else [str(n + 1) for n in range(len(fighters))]
    for place, side in enumerate(sides):
        if any(fighter.side == side for fighter in fighters):
            yield f"{ground_plan.shape_of(place).glyph} **{plain(side)}**"
        yield from (
            f"`{tag}` {_line(encounter, f, origin, grid)}"
            for tag, f in zip(tags, fighters, strict=True)
            if f.side == side
        )


def _line(encounter: Encounter, fighter: Fighter, origin: Fighter, grid: Grid | None) -> str:
    notes = [f"{plain(fighter.name)} at {_square(fighter.at, grid) if grid else _spot(fighter.at)}"]
    if fighter is not origin:
        notes.append(f"**{feet(distance(origin.at, fighter.at))}**")
    if fighter.is_out:
        notes.append(f"✕ {spoken(as_told(encounter, fighter.gone or fighter.down))}")
    if fighter.riding:
        notes.append("riding")
    if fighter.aloft:
        notes.append("flying")
    if fighter.hidden:
        notes.append("hidden")
    elif fighter.unseen:
        notes.append("unseen")
    return " · ".join(notes)


def _describe_ground(ground: Ground, origin: Fighter) -> str:
    features = listed(
        counted(count, kind) for kind, count in Counter(f.kind for f in ground.features).items()
    )
    has = f", with {features}" if features else ""
    if ground.radius is None:
        return f"Open ground{has}."
    wall = max(0, ground.radius - distance(origin.at, Spot()))
    return (
        f"An arena {feet(2 * ground.radius)} across{has}. The wall is {feet(wall)} from {plain(origin.name)}."
    )


def _spot(spot: Spot) -> str:
    return f"{number(round(spot.x))}, {number(round(spot.y))}"


def map_picture(map: Map, background: bytes | None = None, *, for_gm: bool = False) -> Picture:
    """Draw a whole map, over its own picture if it has one. Secret doors are walls, unless it is `for_gm`."""
    ground = Terrain(Window.whole(map), map=map, doors=map.doors, for_gm=for_gm)
    places = [f"{mark.name} at {ground.grid.name(square_at(mark.at))}" for mark in map.landmarks]
    alt = f"{map.name} from above, {map.columns} by {map.rows} squares of 5 ft{_with_features(ground)}."
    return Picture(
        partial(tokens.draw, ground, (), background), " ".join([alt, "; ".join(places)]).strip(), "map.png"
    )


def _with_features(ground: Terrain) -> str:
    features = ground.features()
    return f". It shows: {', '.join(features)}" if features else ""
