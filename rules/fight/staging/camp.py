"""Several sheets outside any fight. They stand together in a scene, so that one can help another."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from rules.dice.game_dice import Dice
from rules.fight import aid, roster
from rules.fight.intents import Cast, Join, Treat, Use
from rules.fight.scene import Scene
from rules.fight.state import Fight, Fighter, Terms
from rules.fight.system import AnyScene, AnySystem
from rules.ground import Spot
from rules.names import spoken
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet, without_earnings
from rules.tables import Tables
from rules.tables.memo import Memo

Help = Use | Treat | Cast

_MOST_DOSES = 20
_GATHERED: Memo[bytes] = Memo(256)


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
    """Do as `gather` does, and far sooner for sheets that have changed only in their earnings."""
    penniless = [without_earnings(sheet) for sheet in sheets]
    stored = _GATHERED.of(
        tables, penniless, lambda: msgspec.json.encode(gather(system, tables, penniless, dice).fight)
    )
    fight: Fight[Fighter] = msgspec.json.decode(stored, type=system.fight_type)
    for fighter, sheet in zip(fight.fighters.values(), sheets, strict=True):
        fighter.sheet.coins, fighter.sheet.xp = sheet.coins, sheet.xp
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


def tend(system: AnySystem, gathered: AnyScene, party: Sequence[Fighter]) -> None:
    """Have some of those who are gathered see to their wounds, the worst first.

    The best at it gives everyone first aid. Then spells heal for as long as they last.
    Potions, from any pack, go only to those who are still badly hurt.
    """
    fight = replace(gathered.fight, fighters={fighter.id: fighter for fighter in party})
    scene = Scene(fight, gathered.tables, gathered.dice, gathered.events, commanding=True)
    for patient in _wounded(scene):
        if medic := max(_able(scene), key=lambda f: aid.first_aid_skill(f, scene), default=None):
            _tries(system, scene, medic, Treat(target=patient.id))
    for _ in range(_MOST_DOSES * len(party)):
        if not (_cast_healing(system, scene) or _give_potion(system, scene)):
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


def _give_potion(system: AnySystem, scene: AnyScene) -> bool:
    """Give the worst hurt a potion: its own, or else a friend's."""
    able = _able(scene)
    for patient in aid.needy(scene, able[0])[:1] if able else ():
        helper = patient if patient in able else able[0]
        for pack in (fighter.sheet.items for fighter in (patient, *able)):
            if potion := aid.potion_for(scene.tables, replace(helper.sheet, items=pack)):
                own, helper.sheet.items = helper.sheet.items, pack
                done = _tries(system, scene, helper, Use(item=potion, target=patient.id))
                helper.sheet.items = own
                return done
    return False
