"""Print sheets as a release stores and exports them. Run it in that release's checkout:

PYTHONPATH=. python <this file> > <tests/cogs/character>/ee263f7-sheets.json
"""

import json
from copy import deepcopy

from bot.characters.character import Character
from bot.store.documents import pack

from bot.characters import files
from rules import fields
from rules.registry import SYSTEMS

# Free text that has since become the name of a ware, or is like one.
ODDS_AND_ENDS = {
    "coins": "1234567",
    "items.Rope": "2",
    "items.torch": "3",
    "items.Healing potion": "1",
    "items.Dagger": "2",
    "items.Shield": "1",
    "items.Sword +1": "1",
    "items.Éowyn’s map, vol. 2: the “north”": "1",
    "items.=SUM(A1)": "4",
    "items.Empty flask": "0",
}
# For each game: a label, the template to start from, and the edits that a player then makes.
EDITED = {
    "mml": [
        ("odds and ends", "dwarf", ODDS_AND_ENDS),
        (
            "arrows in two places",
            "archer",
            {"ammunition.arrows": "7", "items.Arrows": "5", "items.bolts": "9"},
        ),
        ("an empty quiver", "archer", {"ammunition.arrows": "0"}),
        ("thrown", "mannish", {"weapons": "hatchet, throwing-knife, dirk", "ammunition.hatchets": "3"}),
        ("two alike", "mannish", {"weapons": "dirk, dirk, bastard-sword, bastard-sword-one-hand"}),
        ("in hand only", "mannish", {"held": "quarterstaff"}),
    ],
    "osr": [
        ("odds and ends", "fighter", ODDS_AND_ENDS),
        ("arrows in two places", "archer", {"items.arrows": "7", "items.Arrow": "5", "items.bolts": "9"}),
        ("an empty quiver", "archer", {"items.arrows": "0"}),
        ("half loaded", "trooper", {"loaded.rifle": "3"}),
        ("two alike", "fighter", {"weapons": "sword, dagger, dagger, javelin, javelin"}),
        ("broken", "fighter", {"broken": "sword"}),
        ("in hand only", "fighter", {"held": "halberd"}),
    ],
    "third": [
        ("odds and ends", "knight", ODDS_AND_ENDS),
        ("arrows", "ranger", {"items.arrows": "7"}),
        ("in hand only", "duelist", {"held": "great-axe"}),
    ],
}


def samples(system):
    templates = system.tables.characters
    for label, template, edits in [*((key, key, {}) for key in templates), *EDITED[system.id]]:
        sheet = deepcopy(templates[template].sheet)
        for field, value in ({"name": label.capitalize()} | edits).items():
            sheet = fields.assign(system, system.tables, sheet, field, value)
        character = Character(1, 1, 1, system, system.tables, sheet)
        exports = {kind: files.write(character, kind).decode() for kind in ("json", "csv")}
        yield {"stored": pack("sheet", sheet).decode(), **exports}


if __name__ == "__main__":
    print(json.dumps({key: list(samples(system)) for key, system in SYSTEMS.items()}, indent=1))
