"""What creatures do in every game: poison, webs, holds and paralysis, and regeneration. All is house."""

from rules.fight.creatures.afflictions import after_hit, is_stuck
from rules.fight.creatures.bodies import Peril, regenerate, resists, suffer
from rules.fight.creatures.upkeep import end_round, scorch

__all__ = ["Peril", "after_hit", "end_round", "is_stuck", "regenerate", "resists", "scorch", "suffer"]
