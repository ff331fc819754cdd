"""The wording of a creature's nature, and of the Saving Rolls that it calls for."""

from bot.narration.story import Story, tell
from bot.narration.text import counted, plain
from bot.narration.third import wording
from rules.sheets.nature import Affliction
from rules.third import events
from rules.third.sheet import Sheet
from rules.third.tables import Tables

_SAVES = {
    "poison": ("shakes off the poison", "fails to resist the poison"),
    "paralysis": ("fights off the numbness", "fails to resist the numbness"),
    "web": ("slips the web", "fails to slip the web"),
    "hold": ("twists out of the grip", "fails to twist away"),
    "breath": ("ducks the worst of it", "takes the full blast"),
}


@tell.register
def _(event: events.Saved, story: Story) -> None:
    name, tables = story.name(event.who), story.encounter.tables
    assert isinstance(tables, Tables)
    if event.throw is None:
        story.say(f"{name} is immune to {event.peril}")
        return
    story.detail(
        event.who, f"Saving Roll! against {event.rating}: {wording.worked(event.throw, tables.value)}"
    )
    rolled = story.figures(event.who, f": Saving Roll! {wording.result(event.throw)}")
    if event.escaping:
        story.aside(f"**{name}** struggles{'' if event.saved else ' in vain'}{rolled}")
    else:
        story.say(f"{name} {_SAVES[event.peril][not event.saved]}{rolled}")


def traits(sheet: Sheet, tables: Tables) -> list[str]:
    """Return the lines of a sheet that tell of its nature. A person has none."""
    nature, breath = sheet.nature, sheet.nature.breath
    body = {
        "Beast": nature.beast,
        f"Fills {nature.span} × {nature.span} squares": nature.span > 1,
        f"Reach +{nature.reach} ft": nature.reach,
        f"Flies {nature.flight} ft": nature.flight,
        f"Regenerates {wording.hits(nature.regeneration)} a round": nature.regeneration,
        "Bears a rider": nature.bears_rider,
    }
    lines = [" · ".join(trait for trait, has in body.items() if has)]
    if steed := tables.templates.get(sheet.steed):
        lines.append(f"Rides: {steed.sheet.name}")
    if nature.attacks:
        lines.append(f"In one action: {', '.join(tables.weapons[key].name for key in nature.attacks)}")
    lines += [
        f"{tables.weapons[key].name}: {_effect(on_hit, tables)}" for key, on_hit in nature.on_hit.items()
    ]
    if breath.damage:
        challenge = tables.value.save_against(breath.potency)
        lines.append(
            f"Breath: {breath.damage} {breath.element} in a {breath.feet} ft {breath.shape}, "
            f"once in {counted(breath.every, 'round')}, SC {challenge} for half"
        )
    return [plain(line) for line in lines if line]


def _effect(affliction: Affliction, tables: Tables) -> str:
    damage = f" ({affliction.damage} a round)" if affliction.kind == "poison" and affliction.damage else ""
    challenge = tables.value.save_against(affliction.potency)
    return f"{affliction.kind}{damage} for {counted(affliction.rounds, 'round')}, SC {challenge}"
