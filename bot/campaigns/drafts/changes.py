"""What `/encounter add` and `/gm set` make of a draft.

Each is tried on the staged encounter, so it is refused as it would be in a fight. The draft keeps only
the result: a foe that was hidden or moved after it was added opens as if it had been added so.
"""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from bot.campaigns.drafts.staging import Staged, admit
from bot.encounters import plans
from bot.encounters.manager import Plan
from bot.model.encounter import Caller
from bot.model.encounter_draft import MOST_EFFECTS, DraftFighter, Effect, EncounterDraft
from rules import names
from rules.fight import engine
from rules.fight.intents import Command, Join, Set
from rules.fight.state import Fighter
from rules.refusal import Refusal

NO_PLAYERS = (
    "A draft names no players. Add a hireling with side:Party, "
    "and once the encounter is open, hand it over with /gm set field:controller."
)


def added(stage: Staged, gm: Caller, plan: Plan) -> EncounterDraft:
    """Return the draft with the fighters whom `plan` brings in."""
    fighters = list(stage.draft.fighters)
    for command in plan(stage.encounter, gm):
        join = command.intent
        assert isinstance(join, Join)
        if join.owner is not None:
            raise Refusal(NO_PLAYERS)
        npc = "" if join.character is None else join.sheet["name"]
        if npc and any(fighter.group == npc for fighter in stage.encounter.fight.present()):
            raise Refusal(f"{npc} is in it already.")
        admit(stage.encounter, replace(join, character=None))
        fighters.append(DraftFighter(join=replace(join, sheet={}) if npc else join, npc=npc))
    return replace(stage.draft, fighters=tuple(fighters))


def amended(stage: Staged, gm: Caller, who: str, change: Set, *, quiet: bool) -> EncounterDraft:
    """Return the draft after a GM's `change` to the fighters that `who` names."""
    if change.until is not None:
        raise Refusal(
            "The clock will have moved on by then. Give a duration in rounds, or lasts:until lifted."
        )
    fighters = dict(enumerate(stage.draft.fighters))
    removing = names.slug(change.field) == "removed" and names.yes_or_no(change.value)
    absent = [place for place in stage.left_out if names.fold(fighters[place].name) == names.fold(who)]
    if removing and absent:
        del fighters[absent[0]]
    else:
        for place, command in _commands(stage, plans.ruling(change, who, quiet=quiet)(stage.encounter, gm)):
            if removing:
                del fighters[place]
            else:
                fighters[place] = _after(stage, gm, fighters[place], stage.ids[place], command, quiet=quiet)
    return replace(stage.draft, fighters=tuple(fighters.values()))


def on_ground(draft: EncounterDraft, ground: str) -> EncounterDraft:
    """Return the draft on another map, with everyone back at their side's start."""
    if ground == draft.ground:
        return draft
    unplaced = (replace(fighter, join=replace(fighter.join, at=None)) for fighter in draft.fighters)
    return replace(draft, ground=ground, fighters=tuple(unplaced))


def _commands(stage: Staged, commands: Sequence[Command]) -> list[tuple[int, Command]]:
    """Pair each command with its fighter's place in the draft. A rider's own mount has none."""
    places = {key: place for place, key in stage.ids.items()}
    if paired := [(places[command.actor], command) for command in commands if command.actor in places]:
        return paired
    raise Refusal("That mount comes and goes with its rider. Name the rider, or add a mount by itself.")


def _after(
    stage: Staged, gm: Caller, kept: DraftFighter, key: str, command: Command, *, quiet: bool
) -> DraftFighter:
    """Obey a command, and return the draft's fighter as that leaves it."""
    encounter, change = stage.encounter, command.intent
    assert isinstance(change, Set)
    fighter = encounter.fight.fighters[key]
    sheet, conditions = msgspec.to_builtins(fighter.sheet), dict(fighter.conditions)
    engine.obey(encounter.system, encounter.scene(), command)
    if fighter.owner not in (None, gm.user_id):
        raise Refusal(NO_PLAYERS)
    join = replace(kept.join, side=fighter.side, hidden=fighter.hidden, group=fighter.group)
    if names.slug(change.field) == "position":
        join = replace(join, at=fighter.at)
    kept = replace(kept, join=join, run_by_gm=fighter.owner is not None)
    if (changed := msgspec.to_builtins(fighter.sheet)) != sheet:
        if kept.npc:
            raise Refusal(f"{kept.npc} joins with the sheet that they then have. Change it with /npc set.")
        return replace(kept, join=replace(join, sheet=changed))
    given = [name for name, condition in fighter.conditions.items() if condition is not conditions.get(name)]
    return _with_effect(kept, fighter, Effect(change, quiet, given[0]) if given else None)


def _with_effect(kept: DraftFighter, fighter: Fighter, new: Effect | None) -> DraftFighter:
    """Keep the effects that a fighter still has, with a `new` one in place of its like."""
    effects = {effect.condition: effect for effect in (*kept.effects, new) if effect}
    lasting = tuple(effects[name] for name in fighter.conditions if name in effects)
    if len(lasting) > MOST_EFFECTS:
        raise Refusal(f"{fighter.name} has {MOST_EFFECTS} conditions and tags, which is the most.")
    return replace(kept, effects=lasting)
