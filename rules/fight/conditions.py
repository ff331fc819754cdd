"""The names of the conditions that several games share. Each game names its own in its folder."""

from typing import NewType

ConditionName = NewType("ConditionName", str)
"""A plain string at run time. Code uses a constant, so that mypy finds a misspelling.

Wrap a name that comes from a table or from the GM: `ConditionName(spell.condition)`.
"""

BEHIND = ConditionName("behind")
BURNT = ConditionName("burnt")
COVER = ConditionName("cover")
DODGING = ConditionName("dodging")
EXPOSED = ConditionName("exposed")
FEARLESS = ConditionName("fearless")
FLANK = ConditionName("flank")
FLANKED = ConditionName("flanked")
FRONT = ConditionName("front")
GROUNDED = ConditionName("grounded")
MODIFIER = ConditionName("modifier")
PARALYSED = ConditionName("paralysed")
POISONED = ConditionName("poisoned")
PRONE = ConditionName("prone")
REAR = ConditionName("rear")
SEIZED = ConditionName("seized")
SURPRISED = ConditionName("surprised")
WEBBED = ConditionName("webbed")

EARTHBOUND = (GROUNDED, PARALYSED, PRONE, SEIZED, WEBBED)
"""Those that keep a flyer out of the air."""
