"""The delve: an ordinary adventure, made from a seed and perhaps from an imported dungeon."""

from random import Random
from typing import Any

from rules.adventure.delve import casting, digging, drawing, floor_plan, words
from rules.adventure.delve.phrasing import Phrasing
from rules.adventure.delve.scenes import Writer
from rules.adventure.script import Adventure
from rules.fight.system import AnySystem
from rules.ground.maps import Map
from rules.tables import Tables

ID = "delve"
_LONGEST_SEED = 100


def generate(system: AnySystem, tables: Tables[Any], seed: str, map: Map | None = None) -> Adventure:
    """Return the delve that `seed` gives, in the rooms of `map` if there is one, or refuse that map."""
    rng, game = Random(f"{ID}:{seed}"), words.game(system.id)
    name, story = (map.name, map.about) if map else ("", "")
    theme = casting.choose_theme(name, rng)
    frame = words.frame(theme)
    plan = floor_plan.survey(map or digging.dig(rng))
    cast = casting.cast(plan, theme, frame.rooms, rng)
    drawing.furnish(plan, cast, rng)
    bands = theme.foes[system.id].items()
    foes = {band: tuple(kind for kind in kinds if kind in tables.templates) for band, kinds in bands}
    writer = Writer(plan, cast, theme, Phrasing(game, frame), foes)
    return Adventure(
        name=name or rng.choice(theme.names),
        game=system.id,
        about=frame.lines["about"].format(seed=seed[:_LONGEST_SEED]),
        start="start",
        fallen="fallen",
        maps=writer.maps(),
        scenes=writer.scenes(story),
    )
