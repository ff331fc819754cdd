"""The ways to fight in melee besides a plain blow. All of them are house rules."""

from rules import names
from rules.fight.conditions import PRONE
from rules.mml.body import capacity
from rules.mml.combat.wrestling import is_held
from rules.mml.state import Fighter, Scene
from rules.mml.tables import PLAIN, Style, Tables
from rules.refusal import Refusal

HIGH, LOW, ALL_OUT, GUARDED = "high", "low", "all-out", "guarded"
BREAK_FREE = "break-free"


def style_of(tables: Tables, how: str | None) -> Style:
    """Return the row for a checked attack's `how`, which changes nothing if that names no style."""
    return tables.styles.get(how, PLAIN) if how else PLAIN


def choices(tables: Tables) -> dict[str, str]:
    """Return all that a melee attack's `how` can be, with their names."""
    return {key: row.name for key, row in tables.styles.items()} | {BREAK_FREE: "Break free"}


def second_weapon(tables: Tables, fighter: Fighter, weapon: str) -> str:
    """Return the best one-handed weapon that the fighter could use beside `weapon`, if there is one."""
    row = tables.weapons[weapon]
    if row.hands != 1 or fighter.sheet.shield or capacity.sound_arms(fighter, tables) < 2:
        return ""
    others = (
        key
        for key in fighter.stats.weapons
        if (other := tables.weapons.get(key))
        and other.hands == 1
        and (other.grip_of or key) != (row.grip_of or weapon)
        and capacity.can_wield(fighter, key, tables)
    )
    return max(others, key=lambda key: fighter.stats.weapons[key].attack, default="")


def checked(scene: Scene, fighter: Fighter, target: Fighter, weapon: str, typed: str) -> str:
    """Return the style that `typed` names, or refuse one that cannot be used on `target`."""
    how = names.pick(typed, choices(scene.tables), "way to strike")
    style = style_of(scene.tables, how)
    if how == BREAK_FREE and not is_held(fighter):
        raise Refusal(f"Nobody is holding {fighter.name}. Choose another action.")
    if style.off_hand and not second_weapon(scene.tables, fighter, weapon):
        raise Refusal(
            f"{fighter.name} cannot fight with two weapons. "
            "That takes two one-handed weapons, two sound arms and no shield."
        )
    if style.inflicts in target.conditions:
        raise Refusal(
            f"{target.name} is already {names.spoken(style.inflicts)}. Choose another way to strike."
        )
    if style.inflicts and (PRONE in fighter.conditions or is_held(fighter)):
        raise Refusal(f"{fighter.name} must be standing and free to {style.name.lower()}.")
    return how


def in_stance(scene: Scene, fighter: Fighter, how: str | None) -> str | None:
    """Return the style of a blow chosen in mid-round, or refuse one that would take or leave a stance."""
    stance = fighter.turn.stance
    if stance and how not in (None, stance, BREAK_FREE):
        name = scene.tables.styles[stance].name
        raise Refusal(f"{fighter.name} chose {name} for the whole of this round. Leave “how” out.")
    if not stance and (style := style_of(scene.tables, how)).stance:
        raise Refusal(f"{style.name} is declared at the start of a round. Leave “how” out.")
    return how or stance or None
