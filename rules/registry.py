"""The systems that Lanista plays. The first is the default."""

from importlib import import_module
from importlib.util import find_spec

from rules import names
from rules.system import AnySystem

SYSTEMS: dict[str, AnySystem] = {
    key: import_module(f"rules.{key}").SYSTEM for key in ("mml", "osr", "third") if find_spec(f"rules.{key}")
}
DEFAULT_SYSTEM = next(iter(SYSTEMS.values()))


def scenario_names() -> dict[str, str]:
    """Return the scenarios of every system."""
    return {key: row.name for system in SYSTEMS.values() for key, row in system.tables.scenarios.items()}


def find_scenario(typed: str | None) -> tuple[AnySystem, str]:
    """Return the id of the scenario that `typed` means, with its system. By default that is the first."""
    options = scenario_names()
    key = next(iter(options)) if typed is None else names.pick(typed, options, "scenario")
    return next(system for system in SYSTEMS.values() if key in system.tables.scenarios), key
