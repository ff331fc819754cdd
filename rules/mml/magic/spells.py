"""What a spell takes to cast: its chance, its cost, and the variants that `how` can name."""

from typing import NamedTuple

from rules import names
from rules.chance import Chance, half_up
from rules.fight.intents import Cast
from rules.mml.body import capacity
from rules.mml.body.checks import task
from rules.mml.body_plan import BodyPlan
from rules.mml.body_tables import HUMANOID
from rules.mml.combat.movement import UNSTEADY
from rules.mml.sheet import Sheet
from rules.mml.spell_tables import WIZARDRY, Spell
from rules.mml.state import Fighter, Scene
from rules.mml.tables import Tables

WITHOUT = "no-"
_LONGEST_UPKEEP = 10


class Variant(NamedTuple):
    """A `how`: the components left out, and the position, item, effect or duration named."""

    without: tuple[str, ...] = ()
    detail: str = ""

    @classmethod
    def of(cls, cast: Cast) -> "Variant":
        """Read the `how` of a checked cast."""
        words = cast.how.split(",") if cast.how else []
        without = tuple(word.removeprefix(WITHOUT) for word in words if word.startswith(WITHOUT))
        return cls(without, next((word for word in words if not word.startswith(WITHOUT)), ""))

    @property
    def how(self) -> str | None:
        return (
            ",".join([*(WITHOUT + component for component in self.without), *filter(None, [self.detail])])
            or None
        )


def variants(tables: Tables, spell: Spell, plan: BodyPlan | None = None) -> dict[str, str]:
    """Return all that `how` can name for a spell, with the words for each.

    The positions are those of `plan`, or else of every body.
    """
    options = {WITHOUT + component: f"Without the {component} component" for component in spell.components}
    if spell.placed:
        options |= {
            key: row.name if plan or row.body == HUMANOID else f"{row.name} ({row.body})"
            for key, row in (plan or tables).positions.items()
            if row.part
        }
    if spell.ruins_wood:
        for table in (tables.arms, tables.shields, tables.ammunition):
            options |= {key: row.name for key, row in table.items() if row.wooden}
    if spell.disrupts:
        options |= {key: row.name for key, row in tables.spells.items() if row.lasts}
    if spell.upkeep:
        options |= {str(length): f"For {length} {spell.unit}" for length in range(1, _LONGEST_UPKEEP + 1)}
    return options


def variant_named(tables: Tables, spell: Spell, typed: str | None, plan: BodyPlan | None = None) -> Variant:
    """Read a `how` as typed, such as "no spoken, face"."""
    words = [word.strip() for word in (typed or "").split(",") if word.strip()]
    options = variants(tables, spell, plan) if words else {}
    keys = dict.fromkeys(names.pick(word, options, f"way to cast {spell.name}") for word in words)
    return Variant.of(Cast(spell="", how=",".join(keys)))


def cost_of(sheet: Sheet, tables: Tables, cast: Cast) -> int:
    """Return a spell's adjusted EP."""
    if (printed := sheet.overrides.get(f"{cast.spell}-ep")) is not None:
        return max(0, printed)
    spell = tables.spells[cast.spell]
    family, columns = (
        tables.spell_families[spell.family],
        sorted(tables.spell_costs.values(), key=lambda c: c.lowest),
    )
    column = sum(row.lowest <= sheet.skills.get(spell.skill, 0) for row in columns) - 1
    column += family.womens_columns * sheet.female - (family.elemental and spell.skill == WIZARDRY)
    base = spell.ep + (spell.upkeep * int(Variant.of(cast).detail or 1) if spell.upkeep else 0)
    return half_up(base * columns[min(len(columns) - 1, max(0, column))].share)


def left_out(scene: Scene, caster: Fighter, cast: Cast) -> set[str]:
    """Return the components that the caster does without. Ruling: the mute try without the spoken one."""
    muted = "spoken" in scene.tables.spells[cast.spell].components and capacity.effect(
        scene, caster, "speechless"
    )
    without = set(Variant.of(cast).without)
    return without | {"spoken"} if muted else without


def casting_chance(scene: Scene, caster: Fighter, cast: Cast, pace: str = "") -> Chance:
    """Return the chance to cast a spell while moving at `pace`, with each modifier named."""
    tables, sheet, spell = scene.tables, caster.sheet, scene.tables.spells[cast.spell]
    harder = sum(getattr(tables.value, f"without_{component}") for component in left_out(scene, caster, cast))
    if caster.riding and pace in ("jog", "run"):
        harder += tables.value.galloping_cast
    difficulty = spell.placed if spell.placed and Variant.of(cast).detail else spell.difficulty
    return Chance.of(
        sheet.skills.get(spell.skill, 0),
        **{"reason": tables.attribute_modifier(sheet.attributes.reason)}
        | task(scene, caster, difficulty, harder)
        | capacity.skill_modifiers(scene, caster, "casting", levelled=True)
        | {
            "intuition": tables.spell_families[spell.family].womens_casting * sheet.female,
            "moving": tables.value.moving * (pace in UNSTEADY),
            "called": cast.modifier,
        },
    )


def actions_left(scene: Scene, caster: Fighter, spell: str) -> int:
    done = caster.casting.done if caster.casting and caster.casting.cast.spell == spell else 0
    return scene.tables.spells[spell].actions - done


def amount_of(sheet: Sheet, spell: Spell, duration: int = 1) -> int:
    """Return how much a spell does, in its own measure."""
    return spell.amount * {"": 1, "skill": sheet.skills.get(spell.skill, 0), "duration": duration}[spell.per]


def wooden_things(fighter: Fighter, tables: Tables) -> dict[str, float]:
    """Return the pounds of each wooden thing that a fighter has, beginning with the one most missed."""
    sheet = fighter.sheet
    arms = sorted(sheet.weapons, key=lambda key: key != capacity.in_hand(fighter, tables))
    things = {key: tables.arms[key].weight for key in arms if tables.arms[key].wooden}
    if sheet.shield and tables.shields[sheet.shield].wooden:
        things[sheet.shield] = tables.shields[sheet.shield].weight
    stocks = ((key, count, tables.ammunition[key]) for key, count in sheet.ammunition.items())
    return things | {key: count * row.weight for key, count, row in stocks if count and row.wooden}
