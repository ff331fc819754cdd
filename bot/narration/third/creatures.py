"""The wording of a creature's nature, and of the Saving Rolls that it calls for."""

from bot.narration.story import Story, tell
from bot.narration.third import wording
from bot.narration.traits import nature_lines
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
    return nature_lines(
        sheet,
        tables,
        weapon=lambda key: tables.weapons[key].name,
        save=lambda _, potency: f"SC {tables.value.save_against(potency)}",
        healing=wording.hits(sheet.nature.regeneration),
    )
