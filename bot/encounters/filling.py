"""Fill a fight with foes until it is easy, fair, hard or deadly for the party that is in it."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from bot.encounters import filling_job, joining, plans
from bot.encounters.joining import NewFighters
from bot.encounters.manager import Plan, new_seed
from bot.model.encounter import Caller, Encounter
from bot.model.own_foes import tables_known_to
from bot.runtime.workers import Workers
from bot.store.formats.documents import pack
from rules import names
from rules.fight.intents import Command
from rules.fight.staging import scenarios
from rules.fight.staging.threat.law import LEVELS, Level, level_of
from rules.fight.staging.threat.lineups import MOST_FOES, Lineup
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet
from rules.tables import Tables

MOST_IN_PARTY = 20


async def fill(
    workers: Workers, encounter: Encounter, caller: Caller, new: NewFighters, level: Level
) -> tuple[Plan, Lineup]:
    """Return the plan that adds foes `like` those asked for, or with that empty a mix, and who they are."""
    plans.require_gm(encounter, caller)
    _check_options(new)
    party, present = _sides(encounter, new)
    tables = tables_known_to(caller, encounter.system, encounter.tables)
    like = [scenarios.template_id(tables, new.like)] if new.like else []
    for key in like:
        template = tables.templates[key]
        sheet = joining.with_stats(encounter, template.sheet, new.stats)
        tables = replace(tables, foes=tables.foes | {key: replace(template, sheet=sheet)})
    request = encounter.system.id, pack("tables", tables), party, present, level, like, new_seed()
    lineup = await workers.run(caller.user_id, filling_job.pick, *request)
    if lineup.level != level:
        raise Refusal(_why_not(tables, lineup, level, crowded=bool(present), chosen=bool(like)))

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        commands: list[Command] = []
        for key, number in Counter(lineup.foes).items():
            kind = new if key in like else new._replace(name=None, stats=None)
            commands += joining.add_fighters(kind._replace(like=key, how_many=number))(encounter, caller)
        return commands

    return plan, lineup


def require_no_npc(name: str | None) -> None:
    """Refuse a threat that was to be made of the NPC of this name."""
    if name:
        raise Refusal(f"There is only one {name}. Add them with no threat, and then a threat alone.")


def _check_options(new: NewFighters) -> None:
    if new.how_many != 1:
        raise Refusal("The threat decides how many come. Leave out count, or else threat.")
    if new.owner is not None:
        raise Refusal("A threat is for foes, and an owner for hirelings. Leave out one of the two.")
    if not new.like and (new.name or new.stats):
        raise Refusal("A name and stats are for one kind of foe. Say which with like, or leave them out.")


def _sides(encounter: Encounter, new: NewFighters) -> tuple[list[Sheet], list[Sheet]]:
    """Return the sheets of the party and of all who stand against it. A mount is weighed with its rider."""
    ours = joining.party_side(encounter)
    if joining.foes_side(encounter, new.side) == ours:
        raise Refusal("A threat adds foes, and that side is the party’s. Leave out side, or name another.")
    standing = encounter.fight.standing()
    ridden = {fighter.riding for fighter in standing}
    fighters = [fighter for fighter in standing if fighter.id not in ridden]
    party = [fighter.sheet for fighter in fighters if fighter.side == ours]
    if not party:
        raise Refusal(
            "A threat is measured against the party, and none of it stands here yet. "
            "Have the players press Join first, or add foes with like and count."
        )
    if len(party) > MOST_IN_PARTY:
        raise Refusal(f"I can judge a threat for up to {MOST_IN_PARTY}. Add foes with like and count.")
    return party, [fighter.sheet for fighter in fighters if fighter.side != ours]


def _why_not(tables: Tables[Any], nearest: Lineup, level: Level, *, crowded: bool, chosen: bool) -> str:
    order, before = list(LEVELS), level_of(nearest.chance_before)
    is_too_hard = order.index(nearest.level) > order.index(level)
    if crowded and is_too_hard and order.index(before) >= order.index(level):
        return (
            f"The fight is already {before} for this party, so I added nobody. "
            "Leave it so, ask for a greater threat, or take foes out with /gm set field:removed."
        )
    known = scenarios.template_names(tables)
    cast = names.listed(f"{known[key]} × {number}" for key, number in Counter(nearest.foes).items())
    other = "name another foe, or leave out like for a mix" if chosen else "add foes with like and count"
    limit = f" I add at most {MOST_FOES}." if len(nearest.foes) == MOST_FOES else ""
    return (
        f"I cannot make that {level} for this party. The nearest is {cast}, which is {nearest.level}.{limit} "
        f"Ask for threat:{nearest.level}, or {other}."
    )
