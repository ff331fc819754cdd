"""Find what is wrong in a sheet or in homebrew, in the ways that every game does."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

import msgspec

from rules import dice, names
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet
from rules.tables import S, TableFault, Tables

Faults = Iterator[tuple[str, str]]
"""Fields or columns, each with what is wrong in it."""

LONGEST_ID = 40


def unknown(field: str, named: str | Iterable[str], known: Collection[str]) -> Faults:
    """Yield a fault for each key that is not `known`. `named` is one key, or several."""
    for key in [named] if isinstance(named, str) else named:
        if key not in known:
            options = {option: option for option in known if option}
            likely = names.search(key, options) or options
            yield field, f"there is no “{key[:LONGEST_ID]}”. Choose {names.listed(likely, 'or')}."


def nature_faults(
    tables: Tables[Sheet], sheet: Sheet, melee: Collection[str], arms: Collection[str]
) -> Faults:
    """Yield what is wrong in a sheet's nature and steed. `melee` weapons are among all the game's `arms`."""
    nature = sheet.nature
    yield from unknown("nature.attacks", nature.attacks, melee)
    yield from unknown("nature.on_hit", nature.on_hit, arms)
    yield from bad_dice("nature.breath.damage", nature.breath.damage)
    for key, affliction in nature.on_hit.items():
        yield from bad_dice(f"nature.on_hit.{key}.damage", affliction.damage)
    if sheet.steed:
        steeds = [key for key, row in tables.templates.items() if row.sheet.nature.bears_rider]
        yield from unknown("steed", sheet.steed, steeds)


def bad_dice(field: str, notation: str) -> Faults:
    """Yield a fault if `notation` is neither empty nor dice."""
    try:
        if notation:
            dice.odds(notation)
    except Refusal as refusal:
        yield field, str(refusal)


def refuse_sheet(faults: Faults) -> None:
    for field, cause in faults:
        raise Refusal(f"{field}: {cause}")


def refuse_row(table: str, key: str, faults: Faults) -> None:
    for column, cause in faults:
        raise TableFault(table, key, column, cause)


def check_required(tables: Tables[Sheet], required: Mapping[str, Iterable[str]]) -> None:
    """Refuse tables that lack a row which the rules ask for by its id."""
    for table, keys in required.items():
        for key in keys:
            if key not in getattr(tables, table):
                raise TableFault(table, key, "id", "the rules need this row. Put it back.")


def check_numbers(tables: Tables[Sheet], shape: type[msgspec.Struct]) -> None:
    """Refuse a `numbers` table that lacks a field of `shape`, or breaks its bounds."""
    kinds = {field.name.replace("_", "-"): field.type for field in msgspec.structs.fields(shape)}
    check_required(tables, {"numbers": kinds})
    for key, kind in kinds.items():
        try:
            msgspec.convert(tables.numbers[key].value, kind)
        except msgspec.ValidationError as error:
            raise TableFault("numbers", key, "value", f"{error}.") from None


def check_gear(tables: Tables[Sheet], conditions: Collection[str], checks: Collection[str]) -> None:
    """Refuse gear whose dice, `conditions` or `checks` the game could not use."""
    for key, row in tables.gear.items():
        refuse_row("gear", key, bad_dice("healing", row.healing))
        refuse_row("gear", key, unknown("cures", row.cures, conditions))
        refuse_row("gear", key, unknown("helps", row.helps, checks))
        if row.helps and row.used_up:
            raise TableFault("gear", key, "used_up", "a check uses nothing up. Clear this, or clear helps.")


def check_templates(tables: Tables[S], sheet_faults: Callable[[S], Faults]) -> None:
    """Refuse a ready-made sheet that has faults, or a scenario that seats someone unknown."""
    for table, templates in (("characters", tables.characters), ("foes", tables.foes)):
        for key, template in templates.items():
            refuse_row(table, key, ((f"sheet.{field}", why) for field, why in sheet_faults(template.sheet)))
            for name, notation in template.loot.items():
                refuse_row(table, key, bad_dice(f"loot.{name}", notation))
    for key, scenario in tables.scenarios.items():
        seated = (like for seat in scenario.seats for like in (seat.like, *seat.also))
        refuse_row("scenarios", key, unknown("seats", seated, tables.templates))
