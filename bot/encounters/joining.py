"""Bring fighters into an encounter: players' characters, the GM's foes, and hirelings."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

import msgspec

from bot.encounters import matching, plans
from bot.encounters.manager import Plan
from bot.model.character import Character
from bot.model.encounter import PUBLIC_READER, Caller, Encounter
from bot.model.own_foes import tables_known_to
from rules import names, namesakes
from rules.fight import targets
from rules.fight.intents import Command, Join, Leave, Set
from rules.fight.staging import scenarios
from rules.fight.state import Fighter
from rules.refusal import Refusal
from rules.sheets import fields, lasting
from rules.sheets.sheet import Sheet

MOST_AT_ONCE = 60
MOST_PER_PLAYER = 8
_STAT = re.compile(r"(?P<field>[^=:]+?)\s*[=:]\s*(?P<value>.+)|(?P<name>.+?)\s+(?P<last>\S+)")


class NewFighters(NamedTuple):
    """The options of `/encounter add`. An `owner` makes them that person's hirelings."""

    like: str
    name: str | None = None
    how_many: int = 1
    side: str | None = None
    stats: str | None = None
    owner: int | None = None
    hidden: bool = False


def add_fighters(new: NewFighters) -> Plan:
    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        plans.require_gm(encounter, caller)
        tables = tables_known_to(caller, encounter.system, encounter.tables)
        like = scenarios.template_id(tables, new.like)
        sheet = with_stats(encounter, tables.templates[like].sheet, new.stats)
        name = names.clean(new.name or sheet.name)
        side = _side(encounter, new.side, friendly=new.owner is not None)
        joins = [
            Join(
                sheet=msgspec.to_builtins(sheet) | {"name": numbered},
                side=side,
                owner=new.owner,
                npc=new.owner is None,
                hidden=new.hidden,
                group=targets.plural(name),
                like=like,
            )
            for numbered in _numbered(encounter, name, new.how_many, hidden=new.hidden)
        ]
        return [Command(join, over_host=new.hidden and encounter.outranks_host(caller)) for join in joins]

    return plan


def add_foes(counts: Mapping[str, int]) -> Plan:
    """Bring in several kinds of foe at once, each by its id."""
    if sum(counts.values()) > MOST_AT_ONCE:
        raise Refusal(f"At most {MOST_AT_ONCE} foes can come in at once. Add fewer with /encounter add.")
    kinds = [add_fighters(NewFighters(like, how_many=count)) for like, count in counts.items()]
    return lambda encounter, caller: [command for kind in kinds for command in kind(encounter, caller)]


def add_npc(npc: Character, new: NewFighters) -> Plan:
    """Bring in one of the campaign's NPCs. The fight claims its sheet, so what befalls it lasts."""

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        plans.require_gm(encounter, caller)
        if encounter.setup.throwaway:
            raise Refusal(
                f"Nothing lasts from this fight, so {npc.name} stays out of it. "
                "End it, and open one of your own with /encounter start."
            )
        if new.how_many > 1 or new.name or new.stats:
            raise Refusal(
                f"There is only one {npc.name}, so leave out count, name and stats. "
                "Change an NPC with /npc set, or copy one with /npc create."
            )
        join = Join(
            sheet=msgspec.to_builtins(_stored_sheet(encounter, npc)),
            side=_side(encounter, new.side, friendly=new.owner is not None),
            owner=new.owner,
            npc=new.owner is None,
            hidden=new.hidden,
            group=npc.name,
            character=npc.id,
        )
        return [Command(join)]

    return plan


def join_as(choice: Character | str | None, side: str | None = None, *, only_once: bool = False) -> Plan:
    """Bring in a stored character, a ready-made one by name, or else the first ready-made one that is free.

    A throwaway encounter gets a copy of a stored character, and any other claims it. In a `/fight`, a
    newcomer takes over a hero whom the bot runs if they can, and otherwise brings more foes with them.
    """

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        if encounter.setup.adventure and not caller.is_gm:
            raise Refusal("This fight is part of an adventure. Come in with /adventure join.")
        own = [f for f in encounter.fighters_of(caller) if not (f.is_extra or f.is_dead or f.absent)]
        if own and (only_once or len(own) >= MOST_PER_PLAYER):
            raise Refusal(f"You are already in this fight as {own[0].name}. The GM can /encounter add more.")
        joined = _side(encounter, side, friendly=True)
        if not own and (hero := _free_hero(encounter, caller, joined, None if only_once else choice)):
            return [Command(Set(field="controller", value=f"<@{caller.user_id}>"), hero.id)]
        return with_matching_foes(encounter, join_of(encounter, caller, choice, side))

    return plan


def join_of(encounter: Encounter, caller: Caller, choice: Character | str | None, side: str | None) -> Join:
    """Return the joining of a stored character, which is its player's, or of a ready-made one."""
    joined = _side(encounter, side, friendly=True)
    if isinstance(choice, Character):
        sheet, owner, claimed = _stored_sheet(encounter, choice), choice.owner_id, choice.id
    else:
        sheet, owner, claimed = _ready_made(encounter, caller, choice), caller.user_id, None
    return Join(
        sheet=msgspec.to_builtins(sheet),
        side=joined,
        owner=owner,
        npc=caller.is_gm and owner == caller.user_id and _is_of_foes(encounter, joined),
        character=None if encounter.setup.throwaway else claimed,
    )


def with_matching_foes(encounter: Encounter, join: Join) -> list[Command]:
    """Return the commands that bring in a hero, and in a `/fight` the foes that keep it even."""
    everyone: list[Fighter | Join] = [*encounter.fight.fighters.values(), join]
    foes = matching.foes_to_add(encounter.tables, encounter.setup.balance, everyone)
    return [*map(Command, [join, *foes])]


def leave(encounter: Encounter, caller: Caller) -> list[Command]:
    """Take out all of the caller's own fighters, whoever runs them, but none of the GM's foes."""
    own = [f for f in encounter.fight.present() if f.player == caller.user_id and not (f.npc and f.is_extra)]
    if not own:
        raise Refusal("You have no fighter in this fight, so there is nothing to leave.")
    return [Command(Leave(), fighter.id) for fighter in own]


def ready_made_names(encounter: Encounter, caller: Caller = PUBLIC_READER) -> dict[str, str]:
    """Return the templates that a player may join as. Foes are for play, not for a campaign's party."""
    tables = tables_known_to(caller, encounter.system, encounter.tables)
    templates = tables.templates if encounter.setup.throwaway else tables.characters
    return {key: template.sheet.name for key, template in templates.items()}


def party_side(encounter: Encounter) -> str:
    return _side(encounter, None, friendly=True)


def foes_side(encounter: Encounter, typed: str | None) -> str:
    """Return the side that new foes join: the one named, or else the usual one."""
    return _side(encounter, typed, friendly=False)


def _free_hero(
    encounter: Encounter, caller: Caller, side: str, choice: Character | str | None
) -> Fighter | None:
    """Return a hero of a `/fight` whom nobody runs: the one chosen, or with no choice the first."""
    balance = encounter.setup.balance
    if balance is None or side != balance.side or isinstance(choice, Character):
        return None
    name = _ready_made(encounter, caller, choice).name if choice else None
    free = (f for f in encounter.fight.standing() if not (f.owner or f.absent or f.is_extra or f.hidden))
    return next((f for f in free if f.side == side and name in (None, f.name)), None)


def _stored_sheet(encounter: Encounter, character: Character) -> Sheet:
    if character.system is not encounter.system:
        raise Refusal(f"{character.name} is not for {encounter.system.name}. Join as a ready-made character.")
    if not encounter.setup.throwaway and character.campaign_id != encounter.setup.campaign_id:
        raise Refusal(
            f"{character.name} is from another campaign than this fight. Ask the GM to start it anew."
        )
    encounter.system.check_sheet(encounter.tables, character.sheet)
    # Whoever hosts a fight of copies has a GM's view of it, so a copy has none of the GM's secrets.
    return lasting.as_known(character.sheet) if encounter.setup.throwaway else character.sheet


def _ready_made(encounter: Encounter, caller: Caller, typed: str | None) -> Sheet:
    options = ready_made_names(encounter, caller)
    taken = {fighter.name for fighter in encounter.seen_by(PUBLIC_READER)}
    key = (
        names.pick(typed, options, "character")
        if typed
        else min(options, key=lambda key: options[key] in taken)
    )
    sheet: Sheet = tables_known_to(caller, encounter.system, encounter.tables).templates[key].sheet
    return sheet


def _is_of_foes(encounter: Encounter, side: str) -> bool:
    has_foes = any(fighter.npc and fighter.side == side for fighter in encounter.fight.present())
    return side == targets.FOES or (has_foes and side != targets.PARTY)


def _side(encounter: Encounter, typed: str | None, *, friendly: bool) -> str:
    """Return the side named, or else the players' or their foes'."""
    fight = encounter.fight
    if typed:
        return targets.side_named(fight, typed)
    if not encounter.setup.billing:
        return targets.PARTY if friendly else targets.FOES
    ours = next((f.side for f in fight.fighters.values() if f.owner == encounter.setup.host), fight.sides[0])
    return ours if friendly else next((side for side in fight.sides if side != ours), targets.FOES)


def with_stats(encounter: Encounter, sheet: Sheet, stats: str | None) -> Sheet:
    system, tables = encounter.system, encounter.tables
    for field, value in _stats_in(stats or "", sheet):
        path = system.counted_in(tables, sheet, field) or field
        sheet = fields.assign(system, tables, sheet, path, value)
    return sheet


def _stats_in(stats: str, sheet: Sheet) -> list[tuple[str, str]]:
    """Return each field with its value. Bare words after a list, such as `weapons`, are more of that list."""
    found: list[tuple[str, str]] = []
    for text in filter(None, map(str.strip, re.split("[,;]", stats))):
        in_list = found and isinstance(getattr(sheet, names.slug(found[-1][0]), None), list | tuple)
        if in_list and not re.search(r"[=:]|\s[+-]?[0-9]+$", text):
            field, value = found.pop()
            found.append((field, f"{value}, {text}"))
        elif stat := _STAT.fullmatch(text):
            found.append((stat["field"] or stat["name"], stat["value"] or stat["last"]))
        else:
            raise Refusal(f"“{text}” has no value. Write stats as field=value, with commas between them.")
    return found


def _numbered(encounter: Encounter, name: str, how_many: int, *, hidden: bool) -> list[str]:
    taken = {fighter.name for fighter in encounter.fight.present() if hidden or not fighter.is_unknown}
    if how_many == 1 and not taken & {name, f"{name} 1"}:
        return [name]
    return list(islice(namesakes.free(name, taken, bare_first=False), how_many))
