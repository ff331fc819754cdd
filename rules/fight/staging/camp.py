"""Several sheets outside any fight. They stand together in a scene, so that one can help another."""

import pickle
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rules.dice.game_dice import Dice
from rules.fight import aid, roster
from rules.fight.events import Event
from rules.fight.intents import Cast, Join, Treat, Use
from rules.fight.scene import Scene
from rules.fight.state import Fight, Fighter, Terms
from rules.fight.system import AnyScene, AnySystem
from rules.ground import Spot
from rules.names import spoken
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet
from rules.tables import Tables
from rules.tables.memo import Memo

Help = Use | Treat | Cast

_MOST_DOSES = 20
_GATHERED: Memo[bytes] = Memo(256)
"""Pickled, because that is the quickest way to a deep copy. They never leave this process."""


class Tended(NamedTuple):
    """A party after its tending. `fight` has a fighter for each sheet, in order, whom the `events` name."""

    fight: Fight[Fighter]
    events: list[Event]
    stash: dict[str, int]

    @property
    def sheets(self) -> list[Sheet]:
        return [fighter.sheet for fighter in self.fight.fighters.values()]


def gather(system: AnySystem, tables: Tables[Sheet], sheets: Sequence[Sheet], dice: Dice) -> AnyScene:
    """Return a scene with a fighter for a copy of each sheet, in order, all within each other's reach."""
    fight: Fight[Fighter] = system.fight_type(terms=Terms(seed=""))
    for sheet in sheets:
        roster.seat(system, Scene(fight, tables, dice), Join(sheet=msgspec.to_builtins(sheet), side=""))
    for fighter in fight.fighters.values():
        fighter.at = Spot(0, 0)
    for fighter in fight.fighters.values():
        system.review(Scene(fight, tables, dice), fighter)
    return Scene(fight, tables, dice, commanding=True)


def gather_again(system: AnySystem, tables: Tables[Sheet], sheets: Sequence[Sheet], dice: Dice) -> AnyScene:
    """Do as `gather` does, and far sooner for sheets that have changed in no more than their coins."""
    penniless = [replace(sheet, coins=0) for sheet in sheets]
    stored = _GATHERED.of(
        tables, penniless, lambda: pickle.dumps(gather(system, tables, penniless, dice).fight)
    )
    fight: Fight[Fighter] = pickle.loads(stored)
    for fighter, sheet in zip(fight.fighters.values(), sheets, strict=True):
        fighter.sheet.coins = sheet.coins
    return Scene(fight, tables, dice, commanding=True)


def check_able(helper: Fighter) -> None:
    if helper.down:
        way_out = "" if helper.is_dead else " Ask a friend for help, or /rest."
        raise Refusal(f"{helper.name} is {spoken(helper.down)}, and cannot do that.{way_out}")


def help_out(system: AnySystem, scene: AnyScene, helper: Fighter, action: Help) -> None:
    """Have one of those gathered use an item, give first aid or cast a spell, or refuse."""
    check_able(helper)
    if isinstance(action, Cast):
        system.practise(scene, helper, action)
    else:
        aid.give(scene, helper, aid.checked(scene, helper, action)[0])


def tend(
    system: AnySystem,
    tables: Tables[Sheet],
    sheets: Sequence[Sheet],
    dice: Dice,
    stash: Mapping[str, int] | None = None,
) -> Tended:
    """Have a party see to its wounds, the worst first. The sheets and the stash that are given do not change.

    The best at it gives everyone first aid. Then spells heal for as long as they last.
    Potions, from any pack or the stash, go only to those who are still badly hurt.
    """
    scene = gather(system, tables, sheets, dice)
    left = dict(stash or {})
    _tend(system, scene, left)
    return Tended(scene.fight, scene.events, {item: count for item, count in left.items() if count})


def tend_gathered(system: AnySystem, scene: AnyScene, party: Sequence[Fighter]) -> None:
    """Do as `tend` does, in place, for some of those who are gathered."""
    fight = replace(scene.fight, fighters={fighter.id: fighter for fighter in party})
    _tend(system, Scene(fight, scene.tables, scene.dice, scene.events, commanding=True), {})


def _tend(system: AnySystem, scene: AnyScene, left: dict[str, int]) -> None:
    for patient in _wounded(scene):
        if medic := max(_able(scene), key=lambda f: aid.first_aid_skill(f, scene), default=None):
            _borrowing(system, scene, medic, Treat(target=patient.id), left)
    for _ in range(_MOST_DOSES * len(scene.fight.fighters)):
        if not (_cast_healing(system, scene) or _give_potion(system, scene, left)):
            break


def _wounded(scene: AnyScene) -> list[Fighter]:
    living = (f for f in scene.fight.fighters.values() if not f.is_dead and aid.hurt(f, scene))
    return sorted(living, key=lambda fighter: -aid.hurt(fighter, scene))


def _able(scene: AnyScene) -> list[Fighter]:
    return [f for f in scene.fight.fighters.values() if not (f.down or f.sheet.nature.beast)]


def _tries(system: AnySystem, scene: AnyScene, helper: Fighter, action: Help) -> bool:
    with suppress(Refusal):
        help_out(system, scene, helper, action)
        return True
    return False


def _cast_healing(system: AnySystem, scene: AnyScene) -> bool:
    return any(
        _tries(system, scene, caster, Cast(spell=spell, target=patient.id))
        for patient in _wounded(scene)
        for caster in _able(scene)
        for spell in aid.healing_spells(caster, scene)
    )


def _give_potion(system: AnySystem, scene: AnyScene, stash: dict[str, int]) -> bool:
    """Give the worst hurt a potion: its own, or else one from the stash, or else a friend's."""
    able = _able(scene)
    for patient in aid.needy(scene, able[0])[:1] if able else ():
        helper = patient if patient in able else able[0]
        for pack in (patient.sheet.items, stash, *(fighter.sheet.items for fighter in able)):
            if potion := aid.potion_for(scene.tables, replace(helper.sheet, items=pack)):
                return _borrowing(system, scene, helper, Use(item=potion, target=patient.id), pack)
    return False


def _borrowing(
    system: AnySystem, scene: AnyScene, helper: Fighter, action: Use | Treat, pack: dict[str, int]
) -> bool:
    """Try an action with what is in `pack`, unless it is first aid and the helper has its own gear."""
    own = helper.sheet.items
    if isinstance(action, Use) or not aid.dressing(scene.tables, helper.sheet):
        helper.sheet.items = pack
    done = _tries(system, scene, helper, action)
    helper.sheet.items = own
    return done
