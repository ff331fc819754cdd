"""Who is in a fight: joining it, taking a place on the ground, and beginning."""

import math
import re
from itertools import count, takewhile

import msgspec

from rules import names, namesakes
from rules.fight import events, field, targets
from rules.fight.changes import stand_ins
from rules.fight.conditions import SURPRISED, ConditionName
from rules.fight.intents import Join
from rules.fight.state import Condition, Fight, Fighter, Secrets, conditions_on
from rules.fight.system import AnyScene, AnySystem
from rules.ground import Spot
from rules.ground.survey import starts_of
from rules.refusal import Refusal

MOST_FIGHTERS = 100
MOST_EVER = 200
"""Counting those who have left. A list of standing orders names its fighters with one bit for each."""
_SHOULDER_TO_SHOULDER = 5
_LONGEST_ID = 24
_NUMBER = re.compile(r" [0-9]+$")
_SIDES = {"players": targets.PARTY, "pcs": targets.PARTY, "enemies": targets.FOES, "monsters": targets.FOES}


def admit(system: AnySystem, scene: AnyScene, join: Join) -> None:
    """Add a fighter, astride the steed that its sheet names, if it names one."""
    rider = seat(system, scene, join)
    if join.stand_in:
        stand_ins.begin(scene, rider, join.stand_in)
    if not rider.sheet.steed or rider.is_out:
        return
    template = scene.tables.templates.get(rider.sheet.steed)
    if template is None or not template.sheet.nature.bears_rider:
        mounts = [key for key, row in scene.tables.templates.items() if row.sheet.nature.bears_rider]
        choices = f", or make it {names.listed(mounts, 'or')}" if mounts else ""
        raise Refusal(f"{rider.name} cannot ride “{rider.sheet.steed}”. Clear the sheet’s steed{choices}.")
    sheet, group = msgspec.to_builtins(template.sheet), targets.plural(template.sheet.name)
    mount = Join(sheet=sheet, side=join.side, npc=join.npc, hidden=join.hidden, group=group, at=rider.at)
    seat(system, scene, mount, rider)


def seat(system: AnySystem, scene: AnyScene, join: Join, rider: Fighter | None = None) -> Fighter:
    """Add one fighter, under a name and an id that nobody else in the fight has. It may bear a `rider`."""
    fight = scene.fight
    if len(fight.present()) >= MOST_FIGHTERS:
        raise Refusal(f"A fight holds at most {MOST_FIGHTERS} fighters. Run the rest in a thread.")
    if len(fight.fighters) >= MOST_EVER:
        raise Refusal(f"{MOST_EVER} fighters have come through this fight, which is the most. Start another.")
    sheet = msgspec.convert(join.sheet, system.sheet_type)
    if join.character is not None and any(other.character == join.character for other in fight.present()):
        raise Refusal(
            f"{sheet.name} is already in this fight. A GM can hand it back with /gm set field:controller."
        )
    sheet.orders.pop("away", None)  # Whoever joins is here.
    name = _take_name(fight, names.clean(sheet.name), unknown=join.hidden)
    waiting = [] if rider else _unknown_in_line(scene)
    fighter: Fighter = system.enlist(
        scene.tables,
        id=_free_id(fight, name),
        name=name,
        side=join.side,
        sheet=sheet,
        at=_free_spot(
            scene, _lined_up(fight, with_unknown=join.hidden), join.side, sheet.nature.span, join.at
        ),
        owner=join.owner,
        npc=join.npc,
        hidden=join.hidden,
        group=join.group,
        character=join.character,
        like=join.like,
        conditions=conditions_on(sheet) | {ConditionName(tag): Condition(tag=True) for tag in join.tags},
    )
    if fighter.hidden:
        check_hiding(fighter)
    fight.fighters[fighter.id] = fighter
    if rider:
        fighter.master, fighter.at = rider.id, rider.at
        rider.riding, rider.steed_span = fighter.id, fighter.span
    for other in waiting:
        other.at = _place_in_line(scene, other)
    scene.emit(events.Joined(who=fighter.id, target=rider.id if rider else ""))
    system.review(scene, fighter)
    field.place(scene, fighter, fighter.at)
    if fighter.character is not None and fighter.is_dead:
        raise Refusal(f"{name} is dead. Join with another character, or ask the GM for a miracle.")
    return fighter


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


def rename(fight: Fight[Fighter], fighter: Fighter, name: str) -> None:
    """Give a fighter a new name. One that nobody has seen also keeps its group's name from the players."""
    fighter.name = _take_name(fight, names.clean(name), unknown=fighter.is_unknown)
    if fighter.secrets:
        fighter.secrets.name = ""
    if fighter.is_unknown and fighter.group:
        fighter.secrets = fighter.secrets or Secrets(group=fighter.group)
        fighter.group = fighter.name


def _take_name(fight: Fight[Fighter], wanted: str, *, unknown: bool) -> str:
    """Return a free name. Those whom the players have never seen give theirs up, lest a number tell."""
    if unknown:
        return free_name(fight, wanted)
    present = fight.present()
    name = next(namesakes.free(wanted, (other.name for other in present if not other.is_unknown)))
    for other in present:
        if other.is_unknown and namesakes.identity(other.name) == namesakes.identity(name):
            other.name = next(
                namesakes.free(_NUMBER.sub("", name), (f.name for f in present), bare_first=False)
            )
    return name


def _free_id(fight: Fight[Fighter], name: str) -> str:
    return next(namesakes.free(names.slug(name)[:_LONGEST_ID] or "fighter", fight.fighters, mark="-"))


def _lined_up(fight: Fight[Fighter], *, with_unknown: bool = True) -> list[Fighter]:
    """Return the fighters in the order that they take places: the unknown last, so that no gap tells."""
    known = [fighter for fighter in fight.fighters.values() if not fighter.is_unknown]
    return known + [f for f in fight.fighters.values() if f.is_unknown] if with_unknown else known


def _place_in_line(scene: AnyScene, fighter: Fighter) -> Spot:
    ahead = takewhile(lambda other: other is not fighter, _lined_up(scene.fight))
    return _free_spot(scene, list(ahead), fighter.side, fighter.span)


def _unknown_in_line(scene: AnyScene) -> list[Fighter]:
    """Return the unknown who make way for a newcomer: before the fight, all that the GM has not placed."""
    fight = scene.fight
    waiting = [] if fight.round else [fighter for fighter in fight.fighters.values() if fighter.is_unknown]
    on_foot = (fighter for fighter in waiting if not (fighter.riding or fighter.master))
    return [fighter for fighter in on_foot if fighter.at == _place_in_line(scene, fighter)]


def _free_spot(
    scene: AnyScene, ahead: list[Fighter], side: str, span: int, wanted: Spot | None = None
) -> Spot:
    """Return a spot of its own for one who comes after those `ahead`: the `wanted` one, or its side's."""
    if wanted is None:
        plan = field.chart(scene)
        wanted = _start(starts_of(plan), ahead, side) if plan else _abreast(scene.fight, ahead, side)
    # One who was met and has hidden since must not be given away either.
    return field.room_near(
        scene, wanted, field.squares_of(f for f in ahead if not (f.hidden and f.met)), span
    )


def _start(starts: list[Spot], ahead: list[Fighter], side: str) -> Spot:
    """Return where a side gathers on a map. The first start is the party's, whoever joins first."""
    sides = list(dict.fromkeys([*(fighter.side for fighter in ahead), side]))
    usual = {name: place for place, name in enumerate((targets.PARTY, targets.FOES)) if name in sides}
    spare = (place for place in count() if place not in usual.values())
    places = {name: usual[name] if name in usual else next(spare) for name in sides}
    return starts[min(places[side], len(starts) - 1)]


def _abreast(fight: Fight[Fighter], ahead: list[Fighter], side: str) -> Spot:
    """Line each side up abreast: the first two face each other, and more come in from the flanks."""
    place = [*dict.fromkeys(fighter.side for fighter in ahead), side].index(side)
    bearing = math.pi * (1, 0, 0.5, 1.5, 0.25, 1.25, 0.75, 1.75)[place % 8]
    rank = sum(fighter.side == side and not fighter.master for fighter in ahead)
    out, along = fight.terms.distance / 2, _SHOULDER_TO_SHOULDER * ((rank + 1) // 2) * (-1) ** (rank + 1)
    cos, sin = math.cos(bearing), math.sin(bearing)
    return fight.terms.ground.within(out * cos - along * abs(sin), out * sin + along * abs(cos))
