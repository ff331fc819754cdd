"""The wording of a blow that lands: the position, the armour and the wound."""

import re

from bot.narration.mml import marks
from bot.narration.mml.wording import LEVELS, knows_everyone, tables_of, thing
from bot.narration.story import Story, tell
from bot.narration.text import counted, faces, plain, signed
from rules.mml import events
from rules.mml.grades import Level, level_of
from rules.mml.state import Fighter
from rules.names import spoken

_PLURAL = re.compile(r"[^s]s$")
_STOPS = {
    "cut": "turn{s} the edge",
    "pierce": "turn{s} the point",
    "thrust": "turn{s} the point",
}


@tell.register
def _(event: events.PositionRolled, story: Story) -> None:
    place = tables_of(story).positions[event.position]
    if not place.part:
        story.say("It lands on the shield, and does no harm there")
    column = "from above" if event.column == "above" else f"in column {event.column.upper()}"
    if style := tables_of(story).styles.get(event.column):
        column = f"striking {plain(style.name.lower())}"
    line = f"position: {faces(event.roll)} {column}: {plain(place.name.lower())}"
    story.detail(event.who, line + (f" ({event.position})" if place.part else ""))


@tell.register
def _(event: events.Struck, story: Story) -> None:
    tables, left = tables_of(story), event.damage - event.absorbed
    armour = plain(tables.materials[event.material].name.lower())
    blow = f"{event.damage}{' 🎲' * event.roll.physical} {event.damage_type.capitalize()}"
    trauma = event.through > max(0, left - event.apv)
    warded = f" − {event.absorbed} ward" if event.absorbed else ""
    story.say(f"{plain(tables.positions[event.position].name)}, {blow}{story.figures(event.who, warded)}")
    if not left:
        story.add(": the ward drinks it all" if event.absorbed else ": no harm done")
    elif not event.through:
        stops = _STOPS.get(event.damage_type, "stop{s} it").format(s="" if _PLURAL.search(armour) else "s")
        story.add(f": the {armour} {stops}")
    elif trauma:
        story.add(
            story.figures(event.who, f", {event.through} felt through the {armour}", f" through the {armour}")
        )
    elif event.apv or event.absorbed:
        story.add(
            story.figures(
                event.who, (f" − {event.apv} {armour}" if event.apv else "") + f" = {event.through}"
            )
        )
    bonus = f" {signed(event.damage - event.roll.total)}" if event.damage != event.roll.total else ""
    protection = f"{armour} APV {event.apv}{' (halved by the critical)' if event.halved else ''}"
    result = f"{event.through} {'by blunt trauma' if trauma else 'through'}"
    dealt = f"{faces(event.roll)}{bonus}" if knows_everyone(story) else event.damage
    story.detail(event.who, f"takes {dealt}{warded} against {protection}: {result}")


@tell.register
def _(event: events.Wounded, story: Story) -> None:
    """The mark rates this blow alone. The level rates all the damage that the part has taken."""
    tables, fighter = tables_of(story), story.encounter.fight.fighters.get(event.who)
    plan = tables.plan_of(fighter.sheet) if isinstance(fighter, Fighter) else tables.humanoid
    alone = level_of(event.amount, event.hit_points)
    level = LEVELS[event.level] if event.level is Level.MINOR else f"**{LEVELS[event.level]}**"
    living = not (isinstance(fighter, Fighter) and tables.races[fighter.sheet.race].bloodless)
    if event.manner and living:
        mark = marks.mark(plan, event, alone)
        level = f"{level} ({mark}{', on top of the rest' if alone < event.level else ''})"
    story.add(f": {level}")
    newly = level_of(event.damage - event.amount, event.hit_points) < event.level == Level.DISABLING
    if newly and living and (loss := marks.loss(plan, event.part)):
        story.add(f". {loss}")
    story.detail(
        event.who, f"{spoken(event.part)}: {event.damage} damage in all, of {event.hit_points} hit points"
    )


@tell.register
def _(event: events.Distracted, story: Story) -> None:
    lasting = story.figures(event.who, f" for {counted(event.rounds, 'round')}")
    story.say(f"The pain distracts {story.name(event.who)}{lasting}")


@tell.register
def _(event: events.Dropped, story: Story) -> None:
    story.say(f"{story.name(event.who)} drops the {thing(story, event.item)}")
