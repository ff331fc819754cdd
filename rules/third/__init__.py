"""3rd: ratings that turn into pools of d6, Hits that wear them down, and one turn at a time."""

from rules.third.combat import perils
from rules.third.system import Third

__all__ = ["SYSTEM", "Third", "perils"]

SYSTEM = Third()
