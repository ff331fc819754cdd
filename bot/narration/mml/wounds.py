"""The wording of a blow that lands: the position, the armour and the wound."""

from bot.narration.mml.wording import LEVELS, tables_of, thing
from bot.narration.story import Story, tell
from bot.narration.text import counted, faces, plain, signed
from rules.mml import events
from rules.mml.grades import Level, level_of
from rules.names import spoken

_EDGE = (("a nick", "a shallow cut"), ("a deep gash", "a long, open cut"), ("cut to the bone", "laid open"))
_POINT = (("a graze", "a shallow puncture"), ("sunk deep", "a deep puncture"), ("run through", "driven home"))
_BLUNT = (("a bruise", "a welt"), ("a heavy blow", "a deep bruise"), ("bone cracks", "a crushing blow"))
_BURN = (("singed", "a blister"), ("badly burned", "seared"), ("charred", "burned deep"))
_MARKS = {
    "cut": _EDGE,
    "chop": _EDGE,
    "pierce": _POINT,
    "thrust": _POINT,
    "impact": _BLUNT,
    "flanged": _BLUNT,
    "surface": _BURN,
}
_STOPS = {
    "cut": "turns the edge",
    "chop": "stops it",
    "pierce": "turns the point",
    "thrust": "turns the point",
}
_LOSSES = {
    "arm": "The arm hangs useless",
    "leg": "The leg gives way",
    "chest": "Breath comes hard",
    "abdomen": "It is agony to move",
}


@tell.register
def _(event: events.PositionRolled, story: Story) -> None:
    place = tables_of(story).positions[event.position]
    if not place.part:
        story.say("It lands on the shield, and does no harm")
    line = f"position: {faces(event.roll)} in column {event.column.upper()}: {plain(place.name.lower())}"
    story.detail(event.who, line + (f" ({event.position})" if place.part else ""))


@tell.register
def _(event: events.Struck, story: Story) -> None:
    tables, left = tables_of(story), event.damage - event.absorbed
    armour = plain(tables.materials[event.material].name.lower())
    blow = f"{event.damage}{' 🎲' * event.roll.physical} {event.damage_type.capitalize()}"
    trauma = event.through > max(0, left - event.apv)
    warded = f" − {event.absorbed} ward" * bool(event.absorbed)
    story.say(f"{plain(tables.positions[event.position].name)}, {blow}{story.figures(event.who, warded)}")
    if not left:
        story.add(": the ward drinks it all" if event.absorbed else ": no harm done")
    elif not event.through:
        story.add(f": the {armour} {_STOPS.get(event.damage_type, 'stops it')}")
    elif trauma:
        story.add(
            story.figures(event.who, f", {event.through} felt through the {armour}", f" through the {armour}")
        )
    elif event.apv or event.absorbed:
        story.add(
            story.figures(event.who, f" − {event.apv} {armour}" * bool(event.apv) + f" = {event.through}")
        )
    bonus = f" {signed(event.damage - event.roll.total)}" if event.damage != event.roll.total else ""
    protection = f"{armour} APV {event.apv}{' (halved by the critical)' * event.halved}"
    result = f"{event.through} {'by blunt trauma' if trauma else 'through'}"
    story.detail(event.who, f"takes {faces(event.roll)}{bonus}{warded} against {protection}: {result}")


@tell.register
def _(event: events.Wounded, story: Story) -> None:
    """The mark is this blow's own. The level is that of all the damage to the part."""
    alone = level_of(event.amount, event.hit_points)
    level = LEVELS[event.level] if event.level is Level.MINOR else f"**{LEVELS[event.level]}**"
    if event.manner:
        mark = _MARKS[event.manner][min(alone, Level.DISABLING) - 1][event.amount % 2]
        level = f"{level} ({mark}{', on top of the rest' * (alone < event.level)})"
    story.add(f": {level}")
    newly = level_of(event.damage - event.amount, event.hit_points) < event.level == Level.DISABLING
    if newly and (loss := _LOSSES.get(event.part.rpartition("-")[2])):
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
