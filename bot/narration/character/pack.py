"""The items on a sheet, with what they weigh."""

from typing import Any

from bot.narration.text import plain
from rules.goods import catalogue, pack
from rules.sheets.sheet import Sheet
from rules.tables import Tables


def pack_lines(tables: Tables[Any], sheet: Sheet) -> list[str]:
    """List each item, and then the weight of them all if several have one."""
    weights = {item: pack.weight_of(tables, {item: count}) for item, count in sheet.items.items()}
    lines = [_line(tables, item, count, weights[item]) for item, count in sheet.items.items()]
    if sum(map(bool, weights.values())) > 1:
        lines.append(f"In all, **{_pounds(sum(weights.values()))}**")
    return lines


def _line(tables: Tables[Any], item: str, count: int, weight: float) -> str:
    ware = catalogue.called(tables, item)
    name = plain(ware.name if ware else item)
    parts = [name if count == 1 else f"{name} × {count:,}"]
    if weight:
        parts.append(_pounds(weight))
    if ware and ware.healing:
        parts.append(f"heals {plain(ware.healing)}")
    if ware and ware.kind in ("weapon", "armour", "shield"):
        parts.append("packed")
    return " · ".join(parts)


def _pounds(weight: float) -> str:
    return f"{weight:,.2f}".rstrip("0").rstrip(".") + " lb"
