"""A campaign's own foes are its GMs' alone. Everyone else has those that ship with the game."""

from typing import Any

from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.encounter import Caller
from rules.fight.system import AnySystem
from rules.tables import Tables


def tables_known_to(caller: Caller, system: AnySystem, tables: Tables[Any]) -> Tables[Any]:
    """Return `tables`, but for a player without the campaign's own foes and the scenarios that have them."""
    shipped = system.tables.foes
    if caller.is_gm or tables.foes is shipped or tables.foes == shipped:
        return tables
    foes = {key: foe for key, foe in shipped.items() if key in tables.foes}
    own = tables.foes.keys() - foes.keys()
    scenarios = {
        key: scenario
        for key, scenario in tables.scenarios.items()
        if not any(own & {seat.like, *seat.also} for seat in scenario.seats)
    }
    return replace(tables, foes=foes, scenarios=scenarios or system.tables.scenarios)


def campaign_known_to(caller: Caller, campaign: Campaign | None) -> Campaign | None:
    """Return the campaign with the tables that the caller may know."""
    if campaign is None:
        return None
    return campaign._replace(tables=tables_known_to(caller, campaign.system, campaign.tables))
