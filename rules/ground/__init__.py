"""The ground that a fight stands on, measured in feet."""

from rules.ground.terrain import Feature, Ground, Spot, distance

__all__ = ["Feature", "Ground", "Spot", "distance"]
