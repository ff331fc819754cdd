"""The wording of a blow that lands: the position, the armour and the wound."""

from bot.narration.mml.wording import LEVELS, knows_everyone, tables_of, thing
from bot.narration.story import Story, tell
from bot.narration.text import counted, faces, plain, signed
from rules.mml import events
from rules.mml.grades import Level, level_of
from rules.mml.sheet import Sheet
from rules.names import spoken

_FAMILIES = {
    "cut": "edge",
    "chop": "edge",
    "pierce": "point",
    "thrust": "point",
    "impact": "blunt",
    "flanged": "blunt",
    "surface": "burn",
}
_SLIGHT = {
    "edge": ("a nick", "a shallow cut", "a thin red line"),
    "point": ("a graze", "a shallow puncture", "a flesh wound"),
    "blunt": ("a bruise", "a welt", "a dull knock"),
    "burn": ("singed", "a blister", "scorched"),
}
_LIMB = {
    "edge": ("a deep gash", "the muscle is split", "cut to the bone", "all but hewn off"),
    "point": ("sunk deep", "into the muscle", "in to the bone", "clean through"),
    "blunt": ("a numbing blow", "a deep bruise", "bone cracks", "bone shatters"),
    "burn": ("badly burned", "seared", "burned deep", "charred"),
}
_GRAVE = {
    "head": {
        "edge": ("blood sheets down", "a gaping cut", "cut to the bone", "cloven"),
        "point": ("it grates on bone", "a ragged tear", "driven deep", "clean through"),
        "blunt": ("ears ring", "the world lurches", "bone cracks", "staved in"),
    },
    "chest": {
        "edge": ("a long, open cut", "it scores the ribs", "it bites through a rib", "cloven"),
        "point": ("sunk deep", "it lodges on a rib", "in between the ribs", "run through"),
        "blunt": ("the ribs creak", "a deep bruise", "ribs crack", "staved in"),
    },
    "abdomen": {
        "edge": ("a deep gash", "a long, open cut", "laid open", "all but cut in two"),
        "point": ("sunk deep", "a deep puncture", "driven home", "run through"),
        "blunt": ("a sickening blow", "a deep bruise", "something gives inside", "a crushing blow"),
    },
}
"""For each part and kind of harm: two marks of a major blow, then a disabling and a mortal one."""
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
        story.add(f": the {armour} {_STOPS.get(event.damage_type, 'stops it')}")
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


def _mark(event: events.Wounded, level: Level) -> str:
    family = _FAMILIES[event.manner]
    if level is Level.MINOR:
        return _SLIGHT[family][event.amount % len(_SLIGHT[family])]
    marks = _GRAVE.get(event.part, _LIMB).get(family, _LIMB[family])
    return marks[event.amount % 2 if level is Level.MAJOR else level - 1]


@tell.register
def _(event: events.Wounded, story: Story) -> None:
    """The mark rates this blow alone. The level rates all the damage that the part has taken."""
    alone = level_of(event.amount, event.hit_points)
    level = LEVELS[event.level] if event.level is Level.MINOR else f"**{LEVELS[event.level]}**"
    sheet = story.encounter.fight.fighters[event.who].sheet
    living = not (isinstance(sheet, Sheet) and tables_of(story).races[sheet.race].bloodless)
    if event.manner and living:
        level = f"{level} ({_mark(event, alone)}{', on top of the rest' if alone < event.level else ''})"
    story.add(f": {level}")
    newly = level_of(event.damage - event.amount, event.hit_points) < event.level == Level.DISABLING
    if newly and living and (loss := _LOSSES.get(event.part.rpartition("-")[2])):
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
