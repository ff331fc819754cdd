"""The two ways that an encounter starts: a `/fight` against the bot, and a GM's `/encounter start`."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot.encounters.manager import Opening, new_seed
from bot.model.campaign import Campaign, CampaignSettings
from bot.model.encounter import Balance, Caller, FightOptions, Setup
from bot.model.own_foes import campaign_known_to
from rules import names, registry
from rules.fight.intents import Command, Open
from rules.fight.staging import foe_lists, scenarios
from rules.fight.state import Terms
from rules.fight.system import AnySystem
from rules.ground import Ground
from rules.ground.atlas import SHIPPED
from rules.ground.maps import Map
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet
from rules.tables import Tables

USUAL_DISTANCE = 30


def tables_for(system: AnySystem, campaign: Campaign | None) -> Tables[Any]:
    """Return the campaign's tables if it plays `system`, or else those that ship with it."""
    return campaign.tables if campaign and campaign.system is system else system.tables


def scenario_names(campaign: Campaign | None) -> dict[str, str]:
    """Return the scenarios of every system, the campaign's homebrew among them."""
    all_tables = (tables_for(system, campaign) for system in registry.SYSTEMS.values())
    return {key: row.name for tables in all_tables for key, row in tables.scenarios.items()}


def template_names(scenario: str | None, campaign: Campaign | None) -> dict[str, str]:
    """Return the ready-made fighters of a scenario's system, or with none named those of every system."""
    systems = _by_preference(campaign)
    if scenario is not None:
        with suppress(Refusal):
            systems = [system_and_scenario(FightOptions(scenario), campaign)[0]]
    found: dict[str, str] = {}
    for system in systems:
        found |= {
            k: name
            for k, name in scenarios.template_names(tables_for(system, campaign)).items()
            if k not in found
        }
    return found


def system_and_scenario(
    billing: FightOptions, campaign: Campaign | None, *, own: bool = False
) -> tuple[AnySystem, str]:
    """Return the system and scenario of a `/fight`.

    With no scenario named, it is the first of the first system that has the fighters named,
    and the campaign's own system comes first. With nothing named, it is the default system's;
    with a character of the player's `own`, the campaign's.
    """
    if billing == FightOptions():
        campaign = campaign if campaign and campaign.system is registry.DEFAULT_SYSTEM else None
    systems = _by_preference(campaign)
    if billing.scenario is not None:
        key = names.pick(billing.scenario, scenario_names(campaign), "scenario")
        return next(system for system in systems if key in tables_for(system, campaign).scenarios), key
    # An id, as autocomplete gives it, settles the matter before any likeness of names does.
    foes = [kind.name for kind in foe_lists.split(billing.foe or "")]
    typed = {*filter(None, (billing.character, *foes))}
    systems.sort(key=lambda system: not (own or typed <= tables_for(system, campaign).templates.keys()))
    system = next((s for s in systems if own or _has_fighters(tables_for(s, campaign), billing)), systems[0])
    return system, next(iter(tables_for(system, campaign).scenarios))


def fight(
    billing: FightOptions,
    caller: Caller,
    campaign: Campaign | None,
    *,
    own: Sheet | None = None,
    orders: dict[str, str] | None = None,
) -> Opening:
    """Return the fight that `billing` describes, with the caller as a ready-made character or their `own`."""
    campaign = campaign_known_to(caller, campaign)
    system, key = system_and_scenario(billing, campaign, own=own is not None)
    tables = tables_for(system, campaign)
    if own and not isinstance(own, system.sheet_type):
        raise Refusal(f"{own.name} is not for {system.name}. Choose a scenario of that character’s game.")
    scenario = tables.scenarios[key]
    seats, mine = scenarios.seating(tables, scenario, own or billing.character, billing.foe)
    foes = tuple(seat for seat in seats if seat.side != seats[mine].side)
    # A scenario's name and story count its fighters: "The duel" is no title for three orcs.
    as_written = len(seats) == len(scenario.seats)
    setup = Setup(
        title=scenario.name if as_written else "Skirmish",
        about=scenario.about if as_written else "",
        host=caller.user_id,
        throwaway=True,
        billing=billing,
        balance=Balance(seats[mine].side, len(seats) - len(foes), foes),
    )
    commands = scenarios.opening(
        tables,
        scenario,
        player=caller.user_id,
        character=own or billing.character,
        foe=billing.foe,
        orders=orders,
    )
    customs = campaign.customs if campaign else CampaignSettings()
    terms = scenarios.terms_of(scenario, new_seed(), house_tactics=customs.house_tactics)
    opening, ground = Opening(system, tables, setup, terms, commands), scenario.ground.map
    return on_map(opening, ground, SHIPPED[ground]) if ground in SHIPPED else opening


def on_map(opening: Opening, key: str, map: Map) -> Opening:
    """Return the same opening on a map, of which the fight keeps its own copy."""
    ground = Ground(map=key, outdoors=map.outdoors or opening.terms.ground.outdoors)
    return opening._replace(
        tables=replace(opening.tables, map=map), terms=replace(opening.terms, ground=ground, fog=True)
    )


def encounter(
    caller: Caller, campaign: Campaign | None, *, distance: int, surprised: str, outdoors: bool
) -> Opening:
    """Return an empty encounter. One that is not a GM's is played on throwaway copies."""
    campaign = campaign_known_to(caller, campaign)
    system = campaign.system if campaign else registry.DEFAULT_SYSTEM
    customs = campaign.customs if campaign else CampaignSettings()
    setup = Setup(
        title="Encounter",
        host=caller.user_id,
        throwaway=not caller.is_gm,
        campaign_id=campaign.id if campaign else None,
        customs=customs,
    )
    ground = Ground(outdoors=outdoors)
    terms = Terms(
        seed=new_seed(),
        ground=ground,
        distance=distance,
        surprised=surprised,
        gm_resolves=customs.gm_resolves,
        house_tactics=customs.house_tactics,
        lasting=not setup.throwaway,
    )
    return Opening(system, tables_for(system, campaign), setup, terms, [Command(Open())])


def _by_preference(campaign: Campaign | None) -> list[AnySystem]:
    return sorted(registry.SYSTEMS.values(), key=lambda system: not campaign or system is not campaign.system)


def _has_fighters(tables: Tables[Any], billing: FightOptions) -> bool:
    try:
        if billing.character:
            scenarios.template_id(tables, billing.character)
        if billing.foe:
            foe_lists.read(billing.foe, scenarios.template_names(tables))
    except Refusal:
        return False
    return True
