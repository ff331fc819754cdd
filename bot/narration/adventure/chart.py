"""The picture of a scene's map: as much as the party has seen, and where it is."""

from functools import partial

from msgspec.structs import replace

from bot.narration.message import Picture
from bot.narration.pictures import names, tokens
from bot.narration.pictures.terrain import Terrain
from bot.narration.pictures.tokens import Token
from bot.narration.pictures.window import Window
from rules.adventure import exploring
from rules.adventure.exploring import Explored
from rules.adventure.stage import Stage
from rules.ground import Spot
from rules.ground.maps import Door
from rules.ground.squares import Grid, square_at

FILE_NAME = "chart.png"
_PARTY, _PLACE = 0, 4
"""The sides whose colours and shapes mark the party and the places where it has been."""


def picture(stage: Stage) -> Picture | None:
    """Return the picture for the party's scene, if that has a map."""
    known = exploring.explored(stage.adventure, stage.progress.scene, stage.progress.visited)
    if known is None:
        return None
    name = Grid().name
    places = [f"{title} at {name(square)}" for square, title in known.places.items()]
    where = [f"You are at {name(known.at)}"] if known.at else []
    alt = ". ".join(["The map, as far as you have seen it", *where, *places])
    return Picture(partial(_draw, known), f"{alt}.", FILE_NAME)


def _draw(known: Explored) -> bytes:
    map, seen = known.map, known.seen
    window = Window.around([square.centre for square in seen or ()], map)
    doors = tuple(replace(door, open=True) if _is_found(door, known) else door for door in map.doors)
    marks = [
        Token(square.centre, str(number), names.short_name(title), _PLACE)
        for number, (square, title) in enumerate(known.places.items(), 1)
        if square != known.at
    ]
    party = [Token(known.at.centre, "@", "You", _PARTY)] if known.at else []
    return tokens.draw(Terrain(window, map=map, doors=doors, seen=seen), [*party, *marks])


def _is_found(door: Door, known: Explored) -> bool:
    """Return whether a door is a secret one of which the party has seen both sides."""
    x, y = (door.start.x + door.end.x) / 2, (door.start.y + door.end.y) / 2
    sides = {square_at(Spot(x + step, y - step)) for step in (-1, 1)}
    return door.kind == "secret" and sides <= (known.seen or set())
