"""The systems that Lanista plays. The first is the default."""

from rules import mml, names, osr, third
from rules.fight.system import AnySystem

_ALL: tuple[AnySystem, ...] = (mml.SYSTEM, osr.SYSTEM, third.SYSTEM)

SYSTEMS = {system.id: system for system in _ALL}
DEFAULT_SYSTEM = _ALL[0]


def find_scenario(typed: str) -> tuple[AnySystem, str]:
    """Return the id of the shipped scenario that `typed` means, with its system."""
    owners = {key: system for system in _ALL for key in system.tables.scenarios}
    key = names.pick(
        typed, {key: system.tables.scenarios[key].name for key, system in owners.items()}, "scenario"
    )
    return owners[key], key
