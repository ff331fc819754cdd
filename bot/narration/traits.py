"""A creature's nature, as lines of its sheet."""

from collections.abc import Callable

from bot.narration.text import counted, plain
from rules.fight.creatures import Peril
from rules.sheets.sheet import Sheet
from rules.tables import Tables


def nature_lines(
    sheet: Sheet,
    tables: Tables[Sheet],
    *,
    weapon: Callable[[str], str],
    save: Callable[[Peril, int], str],
    healing: str,
) -> list[str]:
    """Return no lines for a person. The game names each `weapon`, and the `save` against a potency."""
    nature, breath = sheet.nature, sheet.nature.breath
    body = {
        "Beast": nature.beast,
        f"Fills {nature.span} × {nature.span} squares": nature.span > 1,
        f"Reach +{nature.reach} ft": nature.reach,
        f"Flies {nature.flight} ft": nature.flight,
        f"Regenerates {healing} a round": nature.regeneration,
        "Bears a rider": nature.bears_rider,
    }
    lines = [" · ".join(trait for trait, has in body.items() if has)]
    if steed := tables.templates.get(sheet.steed):
        lines.append(f"Rides: {steed.sheet.name}")
    if nature.attacks:
        lines.append(f"In one action: {', '.join(map(weapon, nature.attacks))}")
    for key, hit in nature.on_hit.items():
        damage = f" ({hit.damage} a round)" if hit.kind == "poison" and hit.damage else ""
        lasting = counted(hit.rounds, "round")
        lines.append(f"{weapon(key)}: {hit.kind}{damage} for {lasting}, {save(hit.kind, hit.potency)}")
    if breath.damage:
        lines.append(
            f"Breath: {breath.damage} {breath.element} in a {breath.feet} ft {breath.shape}, "
            f"once in {counted(breath.every, 'round')}, {save('breath', breath.potency)} for half"
        )
    return [plain(line) for line in lines if line]
