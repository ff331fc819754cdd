"""A fight of any system, driven through the engine with scripted dice."""

import msgspec

from rules.fight import engine
from rules.fight.intents import Begin, Command, Join
from rules.fight.scene import Scene
from rules.fight.state import Terms
from tests.support.dice import scripted


class Events(list):
    def of(self, kind):
        return [event for event in self if isinstance(event, kind)]

    def one(self, kind):
        (event,) = self.of(kind)
        return event


class Bout:
    """Each member of a side is a template's id or a sheet. People run them all, but for those in `bots`."""

    def __init__(self, system, *sides, bots=(), tables=None, dice=None, begin=True, **terms):
        self.system, self.tables = system, tables or system.tables
        self.fight = system.fight_type(terms=Terms(**{"seed": "test", "distance": 5} | terms))
        joins = [
            Join(sheet=msgspec.to_builtins(self.sheet(like)), side=side, owner=None if like in bots else 1)
            for side, members in zip(("west", "east", "north"), sides, strict=False)
            for like in members
        ]
        self.opening = self.play(*map(Command, [*joins, *[Begin()] * begin]), dice=dice)

    def __getitem__(self, fighter_id):
        return self.fight.fighters[fighter_id]

    def sheet(self, like):
        return self.tables.templates[like].sheet if isinstance(like, str) else like

    def play(self, *commands, dice=None):
        """Play commands. Any roll that `dice` does not script fails, and so does one left unused."""
        dice = dice or scripted()
        events = engine.play(self.system, self.fight, self.tables, commands, dice)
        dice.assert_spent()
        return Events(events)

    def declare(self, actor, intent, dice=None):
        return self.play(Command(intent, actor), dice=dice)

    def call(self, rule, *arguments, dice=None, **options):
        """Call one rule that takes a scene, and return its events."""
        scene = self.scene(dice)
        rule(scene, *arguments, **options)
        scene.dice.assert_spent()
        return Events(scene.events)

    def scene(self, dice=None):
        return Scene(self.fight, self.tables, dice or scripted())

    def restart(self):
        """Replace the fight with what would be read back from storage."""
        self.fight = msgspec.json.decode(msgspec.json.encode(self.fight), type=self.system.fight_type)


def variant(system, like, **changes):
    """Return a copy of a template's sheet with some fields changed."""
    return msgspec.convert(
        msgspec.to_builtins(system.tables.templates[like].sheet) | changes, system.sheet_type
    )
