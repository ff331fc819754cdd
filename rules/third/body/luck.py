"""Mana, and the Luck that a Boss buys with it."""

from rules.refusal import Refusal
from rules.third import events, stats
from rules.third.body import conditions
from rules.third.how import How
from rules.third.state import Fighter, Scene

ORDER = "luck"
CHOICES = ("never", "defend", "attack", "always")


def why_not(scene: Scene, fighter: Fighter, besides: int = 0) -> str:
    """Say why the fighter cannot Activate Luck and spend `besides` Mana too, or nothing if it can."""
    sheet, tables = fighter.sheet, scene.tables
    mana, cost = stats.mana(sheet, tables), tables.value.luck_activate + besides
    if not tables.ranks[sheet.rank].luck:
        rank = "a Minion" if sheet.rank == "minion" else "not one"
        return f"Only a Boss can Activate Luck, and {fighter.name} is {rank}."
    if conditions.is_inactive(scene, fighter):
        return f"{fighter.name} is Inactive, with Action 0 on every Roll!."
    if mana < cost:
        return f"With Luck that takes {cost} Mana, and {fighter.name} has {mana}."
    return ""


def is_used(scene: Scene, fighter: Fighter, roll: str, how: How, besides: int = 0) -> bool:
    """Return whether Luck goes on an "attack", "defend" or "check". Refuse Luck that cannot be had."""
    if "no-luck" in how.words:
        return False
    if "luck" in how.words:
        if reason := why_not(scene, fighter, besides):
            raise Refusal(f"{reason} Leave Luck out.")
        return True
    if roll == "check" or not scene.fight.round or _order(fighter) not in (roll, "always"):
        return False
    # A standing order leaves a caster the Mana for one spell.
    spared = besides or min((scene.tables.spells[key].activate for key in fighter.sheet.spells), default=0)
    return not why_not(scene, fighter, spared)


def spend(scene: Scene, fighter: Fighter, *, luck: bool, besides: int = 0) -> None:
    if cost := besides + scene.tables.value.luck_activate * luck:
        fighter.sheet.mana_spent += cost
        scene.emit(events.ManaSpent(who=fighter.id, mana=cost, left=stats.mana(fighter.sheet, scene.tables)))


def _order(fighter: Fighter) -> str:
    """Return the standing order. The bot's own Bosses spend freely, unless they were told never to."""
    order = fighter.sheet.orders.get(ORDER, "")
    return "always" if fighter.owner is None and order != "never" else order
