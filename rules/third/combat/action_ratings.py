"""The Action of each kind of Roll!, worked out once for the dice, the odds and the tactics alike."""

from collections.abc import Mapping, Sequence

from rules.chance import Chance
from rules.fight import turns
from rules.third import stats
from rules.third.body import conditions
from rules.third.combat import equipment
from rules.third.roll import Edges, rate
from rules.third.state import Fighter, Scene

ATTACKS_WITH = {"strike": "body", "shoot": "mind", "spell": "spirit"}
SPELLCRAFT = "spellcraft"


def action(
    scene: Scene,
    fighter: Fighter,
    roll: str,
    attribute: str,
    needs: Sequence[str] = (),
    *,
    gear: Mapping[str, int] | None = None,
    edges: Edges | None = None,
    luck: bool = False,
    modifier: int = 0,
) -> Chance:
    """Return the Action of a `roll` that `needs` these Proficiencies and uses this `gear`."""
    sheet, tables = fighter.sheet, scene.tables
    if conditions.is_inactive(scene, fighter):
        return rate(tables.value, 0)
    lacking = sum(key not in sheet.proficiencies for key in needs)
    added = {
        **(gear or {}),
        "Luck": stats.attribute(sheet, tables, "spirit") if luck else 0,
        "modifier": modifier + turns.situation(fighter),
    }
    return rate(
        tables.value,
        stats.attribute(sheet, tables, attribute),
        proficiency=stats.proficiency(sheet, tables) if lacking < len(needs) else 0,
        hits=sheet.hits,
        lacking=lacking,
        edges=conditions.edges(scene, fighter, roll) + (edges or Edges()) if fighter.conditions else edges,
        added=added,
    )


def attack(
    scene: Scene,
    fighter: Fighter,
    roll: str,
    means: str,
    *,
    edges: Edges | None = None,
    luck: bool = False,
    modifier: int = 0,
) -> Chance:
    """Return the Action of a Strike!, Shoot! or Spell!. The `means` is its weapon or spell."""
    sheet, tables = fighter.sheet, scene.tables
    if roll == "spell":
        needed, gear = SPELLCRAFT, {"spell": tables.spells[means].rating}
    else:
        needed = tables.weapons[means].proficiency
        gear = {"weapon": equipment.weapon_rating(sheet, tables, means)}
    if roll == "strike" and (fury := stats.from_abilities(sheet, tables, "bonus")):
        edges = Edges(bonuses=(fury,)) + (edges or Edges())
    attribute = ATTACKS_WITH[roll]
    return action(
        scene, fighter, roll, attribute, [needed], gear=gear, edges=edges, luck=luck, modifier=modifier
    )


def defence(
    scene: Scene, fighter: Fighter, against: str, *, luck: bool = False, edges: Edges | None = None
) -> Chance:
    """Return the Action of a Defend! against this kind of attack."""
    sheet, tables = fighter.sheet, scene.tables
    armour, weight = equipment.worn(sheet, tables)
    # Ruling: armour counts once, here, and not again as Resistance.
    gear = {"armour": armour.rating, "abilities": stats.from_abilities(sheet, tables, "armour")}
    if conditions.is_inactive(scene, fighter):
        return rate(tables.value, 0, added=gear)
    needs = [weight.proficiency]
    if shield := equipment.shield_in_use(sheet, tables):
        needs.append(equipment.SHIELD)
        gear["shield"] = shield.rating
    attribute = "spirit" if against == "spell" else "body"
    return action(scene, fighter, "defend", attribute, needs, gear=gear, edges=edges, luck=luck)
