"""Who is in a fight: joining it, taking a place on the ground, and beginning."""

import math

import msgspec

from rules import names, namesakes
from rules.fight import events, targets
from rules.fight.conditions import SURPRISED, ConditionName
from rules.fight.intents import Join
from rules.fight.state import Condition, Fight, Fighter
from rules.fight.system import AnyScene, AnySystem
from rules.ground import Spot
from rules.refusal import Refusal

MOST_FIGHTERS = 100
_SHOULDER_TO_SHOULDER = 5
_LONGEST_ID = 24
_SIDES = {"players": targets.PARTY, "pcs": targets.PARTY, "enemies": targets.FOES, "monsters": targets.FOES}


def admit(system: AnySystem, scene: AnyScene, join: Join) -> None:
    """Add a fighter, under a name and an id that nobody else in the fight has."""
    fight = scene.fight
    if len(fight.fighters) >= MOST_FIGHTERS:
        raise Refusal(f"A fight holds at most {MOST_FIGHTERS} fighters. Run the rest in a thread.")
    sheet = msgspec.convert(join.sheet, system.sheet_type)
    if join.character is not None and any(other.character == join.character for other in fight.present()):
        raise Refusal(
            f"{sheet.name} is already in this fight. A GM can hand it back with /gm set field:controller."
        )
    sheet.orders.pop("away", None)  # Whoever joins is here.
    name = free_name(fight, sheet.name)
    fighter = system.enlist(
        scene.tables,
        id=_free_id(fight, name),
        name=name,
        side=join.side,
        sheet=sheet,
        at=join.at or _free_spot(fight, join.side),
        owner=join.owner,
        npc=join.npc,
        hidden=join.hidden,
        group=join.group,
        character=join.character,
        conditions={ConditionName(tag): Condition(tag=True) for tag in join.tags},
    )
    if fighter.hidden:
        check_hiding(fighter)
    fight.fighters[fighter.id] = fighter
    scene.emit(events.Joined(who=fighter.id))
    system.review(scene, fighter)
    if fighter.character is not None and fighter.is_dead:
        raise Refusal(f"{name} is dead. Join with another character, or ask the GM for a miracle.")


def check_hiding(fighter: Fighter) -> None:
    if fighter.owner is not None and not fighter.npc:
        raise Refusal(
            f"{fighter.name} is a player’s, and only foes can be hidden. Use a modifier for stealth."
        )


def begin(system: AnySystem, scene: AnyScene) -> None:
    """Start round 1, with the surprised side, if there is one, caught off guard."""
    fight = scene.fight
    if fight.round:
        raise Refusal("The fight has already begun. See how it stands with /encounter status.")
    if len({fighter.side for fighter in fight.standing()}) < 2:
        raise Refusal("A fight needs two sides. Use /encounter join, or /encounter add for foes.")
    surprised = _surprised(fight)
    fight.round = 1
    scene.emit(events.FightBegan())
    for fighter in surprised:
        scene.afflict(fighter, SURPRISED, 0)
    system.advance(scene)


def _surprised(fight: Fight[Fighter]) -> list[Fighter]:
    typed = fight.terms.surprised
    try:
        return targets.find(fight.standing(), _SIDES.get(names.fold(typed), typed)) if typed else []
    except Refusal:
        raise Refusal(
            f"“{typed}” was to be surprised, and that is nobody here. "
            f"Put those you meant on a side of that name: /gm set field:side value:{typed}"
        ) from None


def free_name(fight: Fight[Fighter], name: str) -> str:
    return next(namesakes.free(name, (fighter.name for fighter in fight.present())))


def _free_id(fight: Fight[Fighter], name: str) -> str:
    return next(namesakes.free(names.slug(name)[:_LONGEST_ID] or "fighter", fight.fighters, mark="-"))


def _free_spot(fight: Fight[Fighter], side: str) -> Spot:
    """Line each side up abreast: the first two face each other, and more come in from the flanks."""
    place = [*fight.sides, side].index(side)
    bearing = math.pi * (1, 0, 0.5, 1.5, 0.25, 1.25, 0.75, 1.75)[place % 8]
    rank = sum(fighter.side == side for fighter in fight.fighters.values())
    out, along = fight.terms.distance / 2, _SHOULDER_TO_SHOULDER * ((rank + 1) // 2) * (-1) ** (rank + 1)
    cos, sin = math.cos(bearing), math.sin(bearing)
    return fight.terms.ground.within(out * cos - along * abs(sin), out * sin + along * abs(cos))
