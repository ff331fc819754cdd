"""The values that follow from a sheet."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from rules.chance import half_up
from rules.goods import pack
from rules.mml.sheet import UNARMED, Sheet
from rules.mml.tables import Missile, Tables

PACES = ("crawl", "walk", "jog", "run")
LEGS = ("right-leg", "left-leg")
_FIGURES = (
    "willpower",
    "ep",
    "perception",
    "system-strength",
    "fitness",
    "load",
    "carried",
    "multiple-wounds",
    "knockdown",
    "melee-damage",
    "dodge",
    "casting-initiative",
)


class Line(NamedTuple):
    """A weapon's line on the sheet, without a shield. A missile's attack is before its range band."""

    attack: int
    defence: int
    initiative: int


class Stats(Struct, frozen=True, kw_only=True, omit_defaults=True):
    willpower: int
    ep: int
    perception: int
    system_strength: int
    fitness: int
    load: int
    carried: int
    move_ratio: float
    paces: dict[str, int]
    multiple_wounds: int
    knockdown: int
    melee_damage: int
    hit_points: dict[str, int]
    weapons: dict[str, Line]
    dodge: int
    casting_initiative: int
    legs: tuple[str, ...] = LEGS
    spare_legs: int = 0
    expendable: tuple[str, ...] = ()

    @property
    def overhead_lift(self) -> int:
        return 2 * self.load

    @property
    def dead_lift(self) -> int:
        return 4 * self.load


def derive(sheet: Sheet, tables: Tables) -> Stats:
    """Work out every derived value. One that the sheet overrides also feeds those that depend on it.

    What the tables lack is left out, so that a sheet that names it can still be shown and mended.
    """
    a, race, value = sheet.attributes, tables.races.get(sheet.race, tables.races["mannish"]), tables.value
    plan = tables.plan_of(sheet)

    def figure(name: str, formula: float) -> int:
        return sheet.overrides.get(name, half_up(formula) + race.derived.get(name, 0))

    willpower = figure("willpower", (2 * a.presence + a.health) / 3)
    fitness = figure("fitness", (a.strength + a.health) / 2)
    load = figure("load", fitness_modifier(fitness) * a.stature)
    armed = figure("carried", _weight_of_arms(sheet, tables))
    carried = armed + half_up(pack.weight_of(tables, sheet.items))
    ratio = min(value.most_move_ratio, half_up(10 * load / max(1, carried)) / 10)
    quickness = min(value.most_move_initiative, half_up(3 * ratio)) + tables.attribute_modifier(
        a.coordination
    )
    damage = max(0, (load - value.melee_damage_load) // value.melee_damage_step + 1)
    perception = figure("perception", (a.intellect + a.reason + a.creativity) / 3)
    eye = tables.attribute_modifier(a.coordination) + tables.attribute_modifier(perception)
    martial = max((score for key, score in sheet.skills.items() if key in tables.arms), default=0)
    known = (tables.spells[key] for key in sheet.spells if key in tables.spells)
    magic = max((sheet.skills.get(spell.skill, 0) for spell in known), default=0)
    return Stats(
        willpower=willpower,
        ep=figure("ep", a.intellect + a.reason + a.creativity + a.health + willpower),
        perception=perception,
        system_strength=figure("system-strength", (a.presence + 2 * a.health) / 3),
        fitness=fitness,
        load=load,
        carried=carried,
        move_ratio=ratio,
        paces={pace: figure(pace, ratio * times) for pace, times in zip(PACES, race.paces, strict=True)},
        multiple_wounds=figure("multiple-wounds", (a.stature + a.health + willpower) / 2),
        knockdown=figure("knockdown", a.stature + armed / 10),
        melee_damage=figure("melee-damage", damage),
        hit_points={
            key: max(1, figure(key, part.share * (a.stature + a.health))) for key, part in plan.parts.items()
        },
        weapons={key: _line(sheet, tables, key, quickness, eye) for key in grips(sheet, tables)},
        dodge=figure("dodge", martial / 2 + eye),
        casting_initiative=figure(
            "casting-initiative", tables.weapons[UNARMED].initiative + quickness + magic // 5
        ),
        legs=plan.row.legs,
        spare_legs=plan.row.spare_legs,
        expendable=plan.row.expendable,
    )


def overridable(tables: Tables, weapons: Iterable[str], spells: Iterable[str]) -> list[str]:
    """Return the names of the derived values, with the lines of `weapons` and the costs of `spells`."""
    lines = [f"{weapon}-{figure}" for weapon in weapons for figure in Line._fields]
    return [*_FIGURES, *PACES, *tables.parts, *lines, *(f"{spell}-ep" for spell in spells)]


def fitness_modifier(fitness: int) -> float:
    return 1.5 + fitness / 10 + max(0, fitness - 15) / 10


def grips(sheet: Sheet, tables: Tables) -> list[str]:
    """Return every way that the character can fight, bare hands last. A creature may have no hands."""
    ways = []
    for item in filter(tables.arms.__contains__, sheet.weapons):
        ways += [item, *(key for key, row in tables.weapons.items() if row.grip_of == item)]
    return ways if ways and all(map(tables.is_natural, ways)) else [*ways, UNARMED]


def _line(sheet: Sheet, tables: Tables, key: str, quickness: int, eye: int) -> Line:
    weapon, skill = tables.arms[key], sheet.skills.get(key, 0)
    if isinstance(weapon, Missile):
        attack, defence = skill + eye, _line(sheet, tables, UNARMED, quickness, eye).defence
    else:
        # Every printed sheet gives brawling the same figures, whatever its attributes.
        scores = (sheet.attributes.strength, sheet.attributes.coordination) if weapon.hands else ()
        knack = sum(map(tables.attribute_modifier, scores))
        attack, defence = skill + knack + weapon.attack, half_up(skill / 2) + knack + weapon.defence
    return Line(
        sheet.overrides.get(f"{key}-attack", attack),
        sheet.overrides.get(f"{key}-defence", defence),
        sheet.overrides.get(f"{key}-initiative", weapon.initiative + quickness + skill // 5),
    )


def _weight_of_arms(sheet: Sheet, tables: Tables) -> float:
    shield = tables.shields[sheet.shield].weight if sheet.shield in tables.shields else 0
    worn = tables.armour_of(sheet)
    armour = tables.armour[worn].weight if worn in tables.armour else 0
    return armour + shield + sum(tables.arms[key].weight for key in sheet.weapons if key in tables.arms)
