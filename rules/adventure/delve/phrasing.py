"""Turn the ways and results of a delve's data into one game's choices and effects."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.adventure.delve.words import Frame, Game, Way
from rules.adventure.script import Choice, Effect


class Phrasing(NamedTuple):
    game: Game
    frame: Frame

    def results(self, names: Iterable[str], say: str = "") -> list[Effect]:
        known = self.frame.results | self.game.results
        effects = [*([Effect(say=say)] if say else []), *(known[name] for name in names)]
        if any("noise" in effect.add for effect in effects):
            effects += self.frame.warnings
        return effects

    def choice(
        self, way: Way, then: Sequence[Effect], otherwise: Sequence[Effect] = (), when: str = ""
    ) -> Choice:
        """Return a way as a choice that ends in `then`, or after a failure in `otherwise` if given."""
        failure = (*self.results(way.otherwise, way.fail), *(otherwise or then))
        return Choice(
            label=way.label,
            when=when,
            check=self.game.checks[way.check] if way.check else None,
            then=(*self.results(way.then, way.say), *then),
            otherwise=failure if way.check else (),
        )

    def going_home(self) -> Choice:
        endings = (Effect(when="prize", go="out"), Effect(when="sack", go="home"), Effect(go="empty-handed"))
        return Choice(label=self.frame.lines["home"], then=endings)
