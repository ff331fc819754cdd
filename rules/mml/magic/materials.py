"""Substantive components: the goods that a spell uses up."""

from rules.fight.intents import Cast
from rules.mml.magic.spells import WITHOUT, Variant
from rules.mml.sheet import Sheet
from rules.mml.spell_tables import SUBSTANTIVE
from rules.mml.state import Fighter
from rules.mml.tables import Tables
from rules.refusal import Refusal
from rules.sheets import items


def needed(tables: Tables, cast: Cast) -> str:
    """Return the name of what a checked cast uses up, if it uses anything."""
    spell = tables.spells[cast.spell]
    if not spell.material or SUBSTANTIVE in Variant.of(cast).without:
        return ""
    return tables.gear[spell.material].name


def carried(sheet: Sheet, material: str) -> int:
    return sheet.items.get(items.named(sheet, material, carried=False), 0)


def lacks(tables: Tables, sheet: Sheet, cast: Cast) -> bool:
    material = needed(tables, cast)
    return bool(material) and not (sheet.pouch or carried(sheet, material))


def making_do(tables: Tables, sheet: Sheet, spell: str) -> Cast:
    """Return a plain cast of a spell, or one that leaves out the material if the caster has none."""
    cast = Cast(spell=spell)
    return Cast(spell=spell, how=WITHOUT + SUBSTANTIVE) if lacks(tables, sheet, cast) else cast


def check(tables: Tables, caster: Fighter, cast: Cast) -> None:
    if lacks(tables, caster.sheet, cast):
        raise Refusal(
            f"{tables.spells[cast.spell].name} uses up one {needed(tables, cast)}, "
            f"and {caster.name} has none. "
            f"Buy some in /shop, or cast it with how:{WITHOUT}{SUBSTANTIVE}, which is harder."
        )


def use_up(tables: Tables, sheet: Sheet, cast: Cast) -> tuple[str, int]:
    """Spend a cast's material, or else from the pouch. Return any item spent, with how many are left."""
    if not (material := needed(tables, cast)):
        return "", 0
    if not (count := carried(sheet, material)):
        sheet.pouch = max(0, sheet.pouch - 1)
        return "", 0
    sheet.items = items.with_more(sheet, material, -1).items
    return material, count - 1
