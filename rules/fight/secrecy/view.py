"""The gate: a fight and its events, as one person may know them.

All that a person is shown is made from what `fight_for` and `events_for` return. A new kind of secret is
kept here and nowhere else: one about who can be seen goes in `_sees`, one about a fighter in `_as_known`.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from rules.dice.game_dice import Dice
from rules.fight import targets
from rules.fight.audience import Audience
from rules.fight.events import Declared, Event, FieldSet
from rules.fight.intents import Action, Aim, Attack, Cast
from rules.fight.scene import Scene
from rules.fight.secrecy import quiet_changes
from rules.fight.state import REMOVED, Condition, Fight, Fighter
from rules.fight.system import AnyScene, AnySystem
from rules.refusal import Refusal
from rules.sheets import lasting
from rules.sheets.sheet import Sheet
from rules.tables import Tables

_IDLE_DICE = Dice(Random(0))


class Viewer(NamedTuple):
    """A person who looks at a fight. A scenario's tags are no secret to one who `sees_tags`.

    One who `is_host` has a GM's view of the foes, but not of what is confided to another person.
    One who `sees_through_fog` knows the whole map, and who is where on it.
    """

    user_id: int
    is_gm: bool = False
    sees_tags: bool = True
    is_host: bool = False
    sees_through_fog: bool = False


def fight_for(
    system: AnySystem, tables: Tables[Sheet], fight: Fight[Fighter], viewer: Viewer
) -> Fight[Fighter]:
    """Return the fight as the viewer knows it, to read only. With no secrets, that is `fight` itself."""
    if not viewer.sees_through_fog:
        fight = in_fog(fight)
    if not any(_has_secrets(fighter, viewer) for fighter in fight.fighters.values()):
        return fight
    if viewer.is_gm:
        return replace(fight, fighters={key: _in_truth(fighter) for key, fighter in fight.fighters.items()})
    known = {
        key: _as_known(system, tables, fight, fighter, viewer)
        for key, fighter in fight.fighters.items()
        if _sees(viewer, fighter) or fighter.met
    }
    # A game's own state, such as its order of turns, holds ids. So each must still lead to a fighter.
    model = next(iter(known.values()), None)
    fighters = {key: known.get(key) or _blank(model, key) for key in fight.fighters} if model else {}
    prompts = {key: prompt for key, prompt in fight.prompts.items() if _sees(viewer, fight.fighters[key])}
    return replace(fight, fighters=fighters, prompts=prompts)


def in_fog(fight: Fight[Fighter]) -> Fight[Fighter]:
    """Return the fight without the foes that are out of sight, and with its doors as they were last seen."""
    unseen = {key for key, fighter in fight.fighters.items() if fighter.unseen}
    if fight.seen is None or (not unseen and fight.doors == fight.doors_seen):
        return fight
    model = next((f for f in fight.fighters.values() if not f.is_stranger), None)
    if model is None:
        return replace(fight, fighters={}, prompts={})
    fighters = {
        key: f if key not in unseen else replace(f, gone=REMOVED) if f.met else _blank(model, key)
        for key, f in fight.fighters.items()
    }
    prompts = {key: prompt for key, prompt in fight.prompts.items() if key not in unseen}
    return replace(fight, fighters=fighters, prompts=prompts, doors=fight.doors_seen)


def as_meant(system: AnySystem, scene: AnyScene, fighter: Fighter, action: Action) -> Action:
    """Return a player's action aimed at whom they can see, or refuse it as if nobody else were there."""
    if not fighter.is_players or (known := in_fog(scene.fight)) is scene.fight:
        return action
    trial = Scene(deepcopy(known), scene.tables, _IDLE_DICE, commanding=True)
    system.apply(trial, trial.fight.fighters[fighter.id], action)
    if isinstance(action, Attack | Cast | Aim) and action.target:
        with suppress(Refusal):  # A spell's target may be a place.
            first, *others = targets.find(targets.known_to(known, fighter), action.target)
            return action if others else replace(action, target=first.id)
    return action


def events_for(fight: Fight[Fighter], events: Iterable[Event], viewer: Viewer) -> Iterator[Event]:
    """Yield the events that the viewer may learn of."""
    for event in events:
        if event.unseen and not viewer.sees_through_fog:
            continue
        if viewer.is_host and _is_anothers(fight, event, viewer):
            continue
        if viewer.is_gm or event.audience is Audience.PUBLIC:
            yield event
        elif event.audience is Audience.PLAYER and not (isinstance(event, FieldSet) and event.field == "tag"):
            fighter = fight.fighters.get(event.who)
            if fighter and fighter.owner == viewer.user_id:
                yield event


def expected(
    system: AnySystem, tables: Tables[Sheet], fight: Fight[Fighter], fighter: Fighter, action: Action
) -> list[Declared] | None:
    """Return an action's receipts as its player would work them out, or None if the true ones will do."""
    if fighter.owner is None or fighter.npc:
        return None
    known = fight_for(system, tables, fight, Viewer(fighter.owner))
    if known is fight:
        return None
    scene = Scene(deepcopy(known), tables, _IDLE_DICE, commanding=True)
    try:
        system.apply(scene, scene.fight.fighters[fighter.id], action)
    except Refusal:
        return []
    return [event for event in scene.events if isinstance(event, Declared)]


def _is_anothers(fight: Fight[Fighter], event: Event, viewer: Viewer) -> bool:
    fighter = fight.fighters.get(event.who)
    if fighter is None or event.audience is not Audience.PLAYER or isinstance(event, FieldSet):
        return False
    return fighter.owner not in (None, viewer.user_id)


def _sees(viewer: Viewer, fighter: Fighter) -> bool:
    return not fighter.hidden or fighter.owner == viewer.user_id


def _is_secret(condition: Condition, viewer: Viewer) -> bool:
    return condition.quiet or (condition.tag and not viewer.sees_tags)


def _has_secrets(fighter: Fighter, viewer: Viewer) -> bool:
    if fighter.secrets or not _sees(viewer, fighter):
        return True
    return any(_is_secret(condition, viewer) for condition in fighter.conditions.values())


def _in_truth(fighter: Fighter) -> Fighter:
    if not fighter.secrets:
        return fighter
    return replace(
        fighter, name=fighter.secrets.name or fighter.name, group=fighter.secrets.group or fighter.group
    )


def _as_known(
    system: AnySystem, tables: Tables[Sheet], fight: Fight[Fighter], fighter: Fighter, viewer: Viewer
) -> Fighter:
    """Return a fighter as it was before each quiet change. One that has gone into hiding seems gone."""
    if not _has_secrets(fighter, viewer):
        return fighter
    known = fighter
    if (sheet := quiet_changes.believed_sheet(fighter)) is not fighter.sheet:
        # The game works out again whatever it derives from a sheet.
        known = deepcopy(replace(fighter, sheet=sheet))
        alone = system.fight_type(terms=fight.terms, round=fight.round, fighters={known.id: known})
        system.review(Scene(alone, tables, _IDLE_DICE), known)
    conditions = {
        name: shown
        for name, condition in fighter.conditions.items()
        if (shown := condition.believed if _is_secret(condition, viewer) else condition)
    }
    gone = fighter.gone if _sees(viewer, fighter) else REMOVED
    sheet = lasting.as_known(known.sheet)
    return replace(known, sheet=sheet, conditions=conditions, secrets=None, down=fighter.down, gone=gone)


def _blank(model: Fighter, key: str) -> Fighter:
    """Return a fighter that is not present, and holds nothing that `model` does not."""
    return replace(model, id=key, name="Someone", gone=REMOVED, owner=None, character=None, stunt="")
