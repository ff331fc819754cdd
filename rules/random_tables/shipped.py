"""The random tables that come with Lanista."""

from functools import cache
from importlib.resources import files

from rules.random_tables.formats import building, pasted
from rules.random_tables.table import RandomTable, id_of

_FOLDER = "random-tables"


@cache
def tables(game: str = "") -> dict[str, RandomTable]:
    """Return by id the tables of every game alike, or else those that one `game` has of its own."""
    folder = files("data") / game / _FOLDER if game else files("data") / _FOLDER
    found = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    read = (building.build(pasted.read(file.read_text("utf-8"))).table for file in found)
    return {id_of(table.name): table for table in read}


def for_game(game: str) -> dict[str, RandomTable]:
    """Return all the tables that a game can roll on. One of its own takes the place of its namesake."""
    return dict(sorted((tables() | tables(game)).items()))
