"""One blow or shot as it is meant: with what, how and from where. What the rules forbid is refused here."""

import re
from typing import NamedTuple

from rules import names
from rules.fight import field
from rules.fight.conditions import BEHIND, PRONE
from rules.ground import distance
from rules.osr.combat import angles, equipment, guard, loading, movement
from rules.osr.conditions import BARRIER, DISARMED, ENCLOSED, FLANK, FLANKED, LEDGE, NARROW, REAR, SECOND_RANK
from rules.osr.state import Fighter, Scene
from rules.osr.tables import Weapon
from rules.refusal import Refusal

MANNERS = ("throw", "bash", "club", "disarm", "overbear", "fan", "set")
"""The ways of attacking that exclude each other."""
POSITIONS = (FLANK, REAR, BEHIND, SECOND_RANK)
WAYS = (*MANNERS, "charge", "stun", "moving", *POSITIONS, "shield-wall")

_BETWEEN_WAYS = re.compile(r"[,+]|\s+(?!rank|wall)", re.IGNORECASE)
_SIZES = ("small", "human", "large")
_FEET_IN_A_YARD = 3


class Blow(NamedTuple):
    """`carried` is the weapon in hand, and `key` the row that strikes, which may be its butt or a shield.

    A missile has a range `band`. A melee blow has a `run_up`, and is `short` if that does not get it there.
    `closed` is how much nearer the attacker had already moved this round. `walk` is the run-up's way
    round walls and other fighters. If the target is a guard who steps in, `ward` is whom it was meant for.
    """

    attacker: Fighter
    target: Fighter
    carried: str
    key: str
    weapon: Weapon
    ways: frozenset[str]
    band: str = ""
    run_up: float = 0
    short: bool = False
    modifier: int = 0
    shot: int = 0
    closed: float = 0
    walk: field.Walk | None = None
    ward: Fighter | None = None

    @property
    def run(self) -> float:
        """The feet that count toward a charge. Neither a detour nor slow going adds to them."""
        return self.closed + (distance(self.walk.points[0], self.walk.end) if self.walk else self.run_up)

    @property
    def from_behind(self) -> bool:
        return REAR in self.ways or BEHIND in self.ways

    @property
    def outflanks(self) -> bool:
        return self.from_behind or FLANK in self.ways or FLANKED in self.target.conditions


def read_ways(how: str | None) -> frozenset[str]:
    """Read a `how` such as "club, rear"."""
    words = (word.strip() for word in _BETWEEN_WAYS.split(how or ""))
    ways = frozenset(names.pick_word(word, WAYS, "way to attack") for word in words if word)
    if len(clashing := [manner for manner in MANNERS if manner in ways]) > 1:
        raise Refusal(f"One attack cannot {names.listed(clashing)} at once. Choose one of them.")
    return ways


def striking_row(scene: Scene, fighter: Fighter, carried: str, ways: frozenset[str]) -> str:
    """Return the row of `weapons` that strikes, or refuse a way of attacking that the weapon lacks."""
    tables, weapon = scene.tables, scene.tables.weapons[carried]
    equipment.check_use(tables, fighter, carried)
    for way, able, rule in (
        (
            "throw",
            weapon.range and weapon.use in ("melee", "oil") and not fighter.sheet.nature.beast,
            "cannot be thrown",
        ),
        ("club", weapon.club, "is no firearm, to be used as a club"),
        ("disarm", "disarms" in weapon.traits, "cannot disarm: that takes a rapier"),
        ("fan", weapon.fan, "cannot be fanned: that takes a six-shooter"),
        ("set", weapon.set, "cannot be set against a charge: that takes a spear point"),
        ("bash", weapon.hands == 1, "takes both hands, and leaves none for a shield"),
    ):
        if way in ways and not able:
            raise Refusal(f"The {weapon.name.lower()} {rule}. Choose another weapon, or leave “how” out.")
    if ("bash" in ways or "shield-wall" in ways) and not fighter.sheet.shield:
        raise Refusal(f"{fighter.name} has no shield. Leave “how” out.")
    if "shield-wall" in ways:
        guard.check_wall(tables, fighter, carried)
    key = tables.shields[fighter.sheet.shield].bash if "bash" in ways else carried
    key = weapon.club if "club" in ways else key
    if "stun" in ways and not {"stuns", "may-stun"}.intersection(tables.weapons[key].traits):
        raise Refusal("Only fists, a buckler or a gun butt can stun. For a gun, give “how” as “club, stun”.")
    return key


def line_up(
    scene: Scene, fighter: Fighter, target: Fighter, carried: str, ways: frozenset[str], modifier: int = 0
) -> Blow:
    """Return the blow as things stand, or refuse it."""
    key = striking_row(scene, fighter, carried, ways)
    weapon, gap = scene.tables.weapons[key], distance(fighter.at, target.at)
    hurled = "hurled" in weapon.traits and ways.isdisjoint(("charge", *MANNERS))
    if hurled and not movement.is_at_hand(scene, fighter, target):
        ways |= {"throw"}
    angles.check_position(scene, fighter, target, ways)
    ways = ways.union(tag for tag in POSITIONS if tag in fighter.conditions)
    blow = Blow(fighter, target, carried, key, weapon, ways, modifier=modifier)
    missile = (weapon.shoots or "throw" in ways) and "overbear" not in ways
    if ENCLOSED in fighter.conditions and (missile or "dagger" not in weapon.traits):
        raise Refusal(f"{fighter.name} is tightly enclosed, and can only stab with a dagger.")
    if BARRIER in target.conditions and "axe" not in weapon.traits and weapon.use != "siege":
        raise Refusal("It takes an axe to chop through a wooden door or a thick rope. Choose another weapon.")
    if missile:
        return _shot(scene, _angled(scene, blow), gap)
    _check_tool(blow)
    blow = _stroke(scene, blow, gap)
    guardian = None if blow.short else field.guardian_of(scene, blow.target, fighter)
    if guardian:
        blow = blow._replace(target=guardian, ward=blow.target, ways=blow.ways - {FLANK, REAR, BEHIND})
    else:
        blow = _angled(scene, blow)
    _check_victim(scene, blow)
    return blow


def bands(scene: Scene, weapon: Weapon) -> dict[str, int]:
    """Return the least range and where each band ends, in feet on this ground."""
    row = scene.tables.ranges[weapon.range]
    scale = _FEET_IN_A_YARD if row.yards_outdoors and scene.fight.terms.ground.outdoors else 1
    return {band: getattr(row, band) * scale for band in ("least", "short", "medium", "long")}


def reach(scene: Scene, ways: frozenset[str]) -> int:
    return scene.tables.value.second_rank_reach if SECOND_RANK in ways else scene.tables.value.reach


def _angled(scene: Scene, blow: Blow) -> Blow:
    if blow.from_behind:
        return blow
    spot = blow.walk.end if blow.walk else blow.attacker.at
    side = angles.outflanking(scene, blow.attacker, blow.target, spot)
    return blow._replace(ways=(blow.ways - {FLANK}) | side) if side else blow


def _shot(scene: Scene, blow: Blow, gap: float) -> Blow:
    fighter, weapon = blow.attacker, blow.weapon
    if "charge" in blow.ways:
        raise Refusal("A charge ends in a melee blow, not a shot. Choose a melee weapon, or leave “how” out.")
    if weapon.use == "siege" and fighter.turn.feet:
        raise Refusal("A siege engine cannot be moved and shot in one round. Use /act pass.")
    if weapon.use in ("bow", "spit", "siege") and movement.in_melee_with(scene, fighter):
        raise Refusal(
            f"The {weapon.name.lower()} cannot be shot in melee. Choose another weapon, or /move away."
        )
    loading.check_ready(scene, fighter, blow.carried)
    angles.check_sight(scene, fighter, blow.target)
    ends, off = bands(scene, weapon), f"{blow.target.name} is {gap:g} ft away"
    if gap < (least := ends.pop("least")):
        raise Refusal(f"{off}, and the {weapon.name.lower()} needs at least {least} ft. Try /move away.")
    for band, end in ends.items():
        if gap <= end:
            return blow._replace(band=band)
    raise Refusal(f"{off}, out of range: the {weapon.name.lower()} carries {ends['long']} ft. /move closer.")


def _stroke(scene: Scene, blow: Blow, gap: float) -> Blow:
    fighter, value = blow.attacker, scene.tables.value
    if blow.target.aloft and field.is_overhead(fighter, blow.target):
        raise Refusal(f"{blow.target.name} is in the air. Shoot or throw, or /dodge until it comes down.")
    needed = round(max(0, gap - field.reach_between(fighter, blow.target, reach(scene, blow.ways))), 1)
    feet = movement.feet_left(scene, fighter, "charge" if "charge" in blow.ways else "walk")
    closed = round(max(0, distance(fighter.turn.start or fighter.at, blow.target.at) - gap), 1)
    if not (
        movement.is_open_duel(scene) or field.in_reach(scene, fighter, blow.target, reach(scene, blow.ways))
    ):
        if feet and (needed <= feet or "charge" not in blow.ways):
            return _walked(scene, blow._replace(closed=closed), feet)
        angles.check_sight(scene, fighter, blow.target)
    if "charge" in blow.ways and closed + needed < value.charge_distance:
        raise Refusal(f"A charge needs a run of {value.charge_distance} ft. Leave “how” out.")
    if needed > feet and ("charge" in blow.ways or not feet):
        limit = f"can cover only {feet:g} ft" if feet else "can go no farther"
        may_charge = value.charge_distance - closed <= needed <= movement.feet_left(scene, fighter, "charge")
        advice = "Give “how” as “charge” to get there." if may_charge else "Choose another target or action."
        raise Refusal(f"{blow.target.name} is {gap:.0f} ft away, and {fighter.name} {limit}. {advice}")
    return blow._replace(run_up=min(needed, feet), short=needed > feet, closed=closed)


def _walked(scene: Scene, blow: Blow, feet: float) -> Blow:
    """Return the blow at the end of its run-up. It falls on a foe who bars the way, if one does."""
    fighter, within, least = blow.attacker, reach(scene, blow.ways), scene.tables.value.charge_distance
    walk = field.plan_walk(scene, fighter, field.Course(blow.target.id), feet, within)
    foes = [blow.target, *([scene.fight.fighters[walk.stopped_by]] if walk.stopped_by else [])]
    reaches = ((foe, field.reach_between(fighter, foe, within)) for foe in foes)
    met = next((foe for foe, span in reaches if movement.ends_in_reach(scene, walk, foe, span)), None)
    if met is None and ("charge" in blow.ways or walk.end == fighter.at):
        raise Refusal(
            f"{fighter.name} has no clear way to {blow.target.name} now. /move, or choose another target."
        )
    blow = blow._replace(target=met or blow.target, run_up=walk.cost, short=met is None, walk=walk)
    if met is not None and met is not foes[0]:
        blow = blow._replace(ways=blow.ways - {FLANK, REAR, BEHIND})
    if "charge" in blow.ways and blow.run < least:
        raise Refusal(f"A charge needs a clear run of {least} ft. Leave “how” out.")
    return blow


def _check_tool(blow: Blow) -> None:
    mine, theirs, traits = blow.attacker.conditions, blow.target.conditions, blow.weapon.traits
    if "long" not in traits or "overbear" in blow.ways:
        if SECOND_RANK in blow.ways:
            raise Refusal("It takes a spear to fight from the second rank. Use one, or a missile.")
        if (LEDGE in mine) != (LEDGE in theirs):
            raise Refusal("It takes a spear to reach a foe across a ledge. Use one, or a missile.")
    if NARROW in mine and "slender" not in traits:
        raise Refusal("There is no room to swing that here. Use a rapier, a spear or a dagger.")


def _check_victim(scene: Scene, blow: Blow) -> None:
    target = blow.target
    if "prone-only" in blow.weapon.traits and PRONE not in target.conditions:
        raise Refusal("A large shield can bash only a prone foe. Knock them down first, with “overbear”.")
    if "disarm" in blow.ways:
        theirs = scene.tables.weapons[equipment.held(target)]
        if (
            theirs.hands > 1
            or theirs.is_natural
            or target.sheet.nature.beast
            or DISARMED in target.conditions
        ):
            raise Refusal(f"Only a one-handed weapon can be struck away, and {target.name} holds none.")
    if "overbear" in blow.ways:
        if guard.in_wall(scene, target) and not blow.outflanks:
            raise Refusal(f"The shield wall keeps {target.name} from being overborne. Try a flank.")
        if PRONE in target.conditions:
            raise Refusal(f"{target.name} is already down. Leave “how” out.")
        if _SIZES.index(target.sheet.bulk) > _SIZES.index(blow.attacker.sheet.bulk):
            raise Refusal(f"{target.name} is too big to overbear. Leave “how” out.")
