"""The map of a fight: where everyone that the reader may know of stands, and how far off."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import discord

from bot.model.encounter import Caller, Encounter
from bot.narration.fight.board import title
from bot.narration.message import SLATE, Message, Picture, nearest_page, page_buttons
from bot.narration.pictures import ground_plan, tokens
from bot.narration.pictures.terrain import Terrain
from bot.narration.pictures.window import Window
from bot.narration.text import counted, feet, number, pages, plain
from rules.fight.state import Fighter
from rules.ground import Ground, Spot, distance
from rules.ground.maps import Map
from rules.ground.squares import square_at
from rules.names import listed, spoken

_PAGE = 2500


def ground_map(encounter: Encounter, reader: Caller, page: int = 0) -> Message:
    """Draw the ground. Distances are from the reader's fighter, or else from the first one standing."""
    encounter = encounter.known_to(reader)
    seen = encounter.fight.present()
    if not seen:
        return Message("Nobody is on the ground yet. Use /encounter join, or /encounter add for foes.")
    ground = encounter.fight.terms.ground
    sides = list(dict.fromkeys(fighter.side for fighter in seen))
    fighters = sorted(seen, key=lambda fighter: sides.index(fighter.side))
    own = encounter.fighters_of(reader)
    origin = own[0] if own else min(seen, key=lambda fighter: fighter.is_out)

    texts = pages([*_fighter_lines(fighters, sides, origin), f"*{_describe_ground(ground, origin)}*"], _PAGE)
    page = nearest_page(page, len(texts))
    embed = discord.Embed(
        title=title(encounter, encounter.fight.round), description=texts[page], colour=SLATE
    )

    markers = [ground_plan.Marker(f.at, sides.index(f.side), f.is_out) for f in fighters]
    foes = [fighter.at for fighter in seen if fighter.side != origin.side and not fighter.is_out]
    ruler = (origin.at, min(foes, key=partial(distance, origin.at))) if foes else None
    spots = "; ".join(f"{n}: {fighter.name} at {_spot(fighter.at)}" for n, fighter in enumerate(fighters, 1))
    picture = Picture(
        partial(ground_plan.draw, ground, markers, ruler),
        f"The ground from above, in feet. {spots}.",
        "map.png",
        f"Distances are from {origin.name}. Spots are in feet: east, then north.",
    )
    return Message(
        embeds=[embed], picture=picture, controls=[*page_buttons(page, len(texts), "status", "map")]
    )


def _fighter_lines(fighters: list[Fighter], sides: list[str], origin: Fighter) -> Iterator[str]:
    for place, side in enumerate(sides):
        yield f"{ground_plan.shape_of(place).glyph} **{plain(side)}**"
        yield from (f"`{n}` {_line(f, origin)}" for n, f in enumerate(fighters, 1) if f.side == side)


def _line(fighter: Fighter, origin: Fighter) -> str:
    notes = [f"{plain(fighter.name)} at {_spot(fighter.at)}"]
    if fighter is not origin:
        notes.append(f"**{feet(distance(origin.at, fighter.at))}**")
    if fighter.is_out:
        notes.append(f"✕ {spoken(fighter.gone or fighter.down)}")
    if fighter.hidden:
        notes.append("hidden")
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
