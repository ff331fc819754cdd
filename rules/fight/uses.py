"""What a person means by the thing that they give `/use`."""

from typing import Any

from rules import goods, names
from rules.fight.intents import Attack, Equip, Use
from rules.fight.system import AnySystem
from rules.goods import arms, catalogue, outfit
from rules.goods.catalogue import Ware
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet
from rules.tables import Tables


def usable(system: AnySystem, tables: Tables[Any], sheet: Sheet) -> dict[str, int]:
    """Return the counts of all that a sheet owns, with potions and dressings first."""

    def is_remedy(name: str) -> bool:
        ware = catalogue.called(tables, name)
        return ware is not None and bool(ware.healing or ware.cures or ware.first_aid)

    owned = goods.carried(system, tables, sheet).goods
    return {name: owned[name] for name in sorted(owned, key=lambda name: not is_remedy(name))}


def outside(
    system: AnySystem, tables: Tables[Any], sheet: Sheet, typed: str, target: str | None
) -> Use | Ware:
    """Return what is meant between fights: a `Use`, or else the ware to wield or wear."""
    item, ware = _owned(system, tables, sheet, typed)
    if ware and ware.kind in outfit.KINDS:
        return _for_oneself(ware, target)
    if ware and ware.kind == "ammunition":
        raise Refusal(f"{ware.name}: those are spent as you shoot or throw. Use /attack.")
    return Use(item=item, target=target)


def in_a_fight(
    system: AnySystem, tables: Tables[Any], sheet: Sheet, typed: str, target: str | None
) -> Use | Equip | Attack:
    """Return the action that is meant in a fight. A weapon is readied or, with a target, attacked with."""
    _, ware = _owned(system, tables, sheet, typed)
    if ware and (weapon := ware.key if ware.kind == "weapon" else ware.thrown_as):
        return Attack(weapon=weapon, target=target) if target else Equip(item=weapon)
    meant = outside(system, tables, sheet, typed, target)
    if isinstance(meant, Use):
        return meant
    if arms.count(sheet, meant):
        raise Refusal(f"{sheet.name} is already using the {meant.name.lower()}.")
    raise Refusal(f"Changing {meant.kind} takes longer than a turn. Do it when the fight is over.")


def _owned(system: AnySystem, tables: Tables[Any], sheet: Sheet, typed: str) -> tuple[str, Ware | None]:
    owned = usable(system, tables, sheet)
    lacking = catalogue.called(tables, typed.strip())
    if not owned or (lacking and lacking.name not in owned):
        raise Refusal(
            f"{sheet.name} has {f'no {lacking.name.lower()}' if lacking else 'nothing to use'}. Try /shop."
        )
    item = names.pick(typed, {name: name for name in owned}, f"item of {sheet.name}’s")
    return item, catalogue.called(tables, item)


def _for_oneself(ware: Ware, target: str | None) -> Ware:
    if target:
        raise Refusal(
            f"Leave “target” out to use the {ware.name.lower()} yourself, or hand it over with /give."
        )
    return ware
