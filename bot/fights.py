"""A `/fight`: a scenario against the bot, on throwaway copies."""

from bot.encounter import Billing, Caller, Setup
from bot.encounters import Opening, new_seed
from rules import registry, scenarios


def opening(billing: Billing, caller: Caller, orders: dict[str, str] | None = None) -> Opening:
    """Return the opening of the fight that `billing` describes, with the caller in the player's seat."""
    system, key = registry.find_scenario(billing.scenario)
    tables = system.tables
    scenario = tables.scenarios[key]
    setup = Setup(
        title=scenario.name, about=scenario.about, host=caller.user_id, throwaway=True, billing=billing
    )
    commands = scenarios.opening(
        tables, scenario, player=caller.user_id, character=billing.character, foe=billing.foe, orders=orders
    )
    return Opening(system, tables, setup, scenarios.terms_of(scenario, new_seed()), commands)
