"""The wording of MML's events. It varies with the dice themselves, so a retelling is the same."""

from bot.narration.mml.wording import LEVELS, against, skill_detail, tables_of, thing, varied
from bot.narration.story import Story, tell
from bot.narration.text import counted, faces, number, plain, signed, terms
from rules.mml import events
from rules.mml.grades import Grade, Level
from rules.mml.sheet import UNARMED
from rules.names import spoken

_STROKES = {
    "chop": ("hews at", "hacks at", "swings at"),
    "cut": ("slashes at", "cuts at", "swings at"),
    "thrust": ("thrusts at", "lunges at", "stabs at"),
    "pierce": ("stabs at", "jabs at"),
    "flanged": ("swings at", "lashes at", "hammers at"),
    UNARMED: ("throws a punch at", "kicks at"),
}
_MISSES = ("and misses", "and finds only air", "but it goes wide")
_UNDEFENDED = {"running": "who is running and cannot defend", "off-stride": "who is caught off stride"}
_LOST = {
    "too-slow": "is too slow to act this round",
    "fumbled": "spends the action recovering",
    "out-of-reach": "cannot reach {target} yet",
    "off-stride": "is off stride, and cannot act",
    "cannot-wield": "can no longer wield that weapon",
    "cannot-stand": "cannot stand on that leg",
}
_WAITS = {
    "stand": "gets up",
    "rest": "rests",
    "observe": "watches and waits",
    "defend": "stays on guard",
    "pass": "holds back",
}


@tell.register
def _(event: events.InitiativeRolled, story: Story) -> None:
    total = number(event.total.total + event.roll.total)
    story.detail(event.who, f"initiative: {faces(event.roll)} + {terms(event.total)} = {total}")


@tell.register
def _(event: events.ActionCameUp, story: Story) -> None:
    story.begin_action(f"`{event.count:2}` ")


@tell.register
def _(event: events.ActionLost, story: Story) -> None:
    line = f"**{story.name(event.who)}** {_LOST[event.reason].format(target=story.name(event.target))}"
    (story.aside if event.reason == "too-slow" else story.say)(line)


@tell.register
def _(event: events.ActionChanged, story: Story) -> None:
    story.aside(f"{story.name(event.who)} changes plan, and acts {event.delay} counts later.")


@tell.register
def _(event: events.AttributeChecked, story: Story) -> None:
    check = f"{spoken(event.attribute).title()} ({spoken(event.purpose)})"
    verdict = "success" if event.passed else "failure"
    story.detail(event.who, f"{check}: {faces(event.roll)} against {terms(event.chance)}: {verdict}")
    if event.purpose == "knockdown" and event.passed:
        story.say(f"{story.name(event.who)} staggers, but stays up")


@tell.register
def _(event: events.AttackRolled, story: Story) -> None:
    weapon = tables_of(story).weapons[event.weapon]
    strokes = _STROKES.get(event.weapon) or _STROKES.get(weapon.damage_type, ("swings at", "strikes at"))
    story.say(f"**{story.name(event.who)}** {varied(strokes, event.roll)} {story.name(event.target)}")
    story.add(against(story, event.who, event.roll, event.chance))
    if event.grade is Grade.CRITICAL:
        story.add(", a **critical** blow")
    elif not event.grade.passed:
        story.add(" and **fumbles**" if event.grade is Grade.FUMBLE else f" {varied(_MISSES, event.roll)}")
    skill_detail(
        story, event.who, f"attack, {thing(story, event.weapon)}", event.roll, event.chance, event.grade
    )


@tell.register
def _(event: events.DefenceRolled, story: Story) -> None:
    guard = "block" if event.shield or event.weapon == UNARMED else "parry"
    if event.stopped:
        story.add(
            f", but a **perfect** {guard} turns it"
            if event.grade is Grade.CRITICAL
            else f", but the {guard} holds"
        )
    else:
        story.add(
            f", and it breaks through the {guard}" if event.grade.passed else f", and the {guard} fails"
        )
    skill_detail(story, event.who, "defence", event.roll, event.chance, event.grade)


@tell.register
def _(event: events.Undefended, story: Story) -> None:
    story.add(f", {_UNDEFENDED.get(event.reason, 'who cannot defend')}")


@tell.register
def _(event: events.PositionRolled, story: Story) -> None:
    place = tables_of(story).positions[event.position]
    if not place.part:
        story.say("It lands on the shield, and does no harm")
    line = f"position: {faces(event.roll)} in column {event.column.upper()}: {plain(place.name.lower())}"
    story.detail(event.who, line + (f" ({event.position})" if place.part else ""))


@tell.register
def _(event: events.Struck, story: Story) -> None:
    tables = tables_of(story)
    armour = plain(tables.materials[event.material].name.lower())
    blow = f"{event.damage}{' 🎲' * event.roll.physical} {event.damage_type.capitalize()}"
    trauma = event.through > max(0, event.damage - event.apv)
    story.say(f"{plain(tables.positions[event.position].name)}, {blow}")
    if not event.through:
        story.add(f": the {armour} stops it" if event.apv else ": no harm done")
    elif trauma:
        story.add(
            story.figures(event.who, f", {event.through} felt through the {armour}", f" through the {armour}")
        )
    elif event.apv:
        story.add(story.figures(event.who, f" − {event.apv} {armour} = {event.through}"))
    bonus = f" {signed(event.damage - event.roll.total)}" if event.damage != event.roll.total else ""
    protection = f"{armour} APV {event.apv}{' (halved by the critical)' * event.halved}"
    result = f"{event.through} {'by blunt trauma' if trauma else 'through'}"
    story.detail(event.who, f"takes {faces(event.roll)}{bonus} against {protection}: {result}")


@tell.register
def _(event: events.Wounded, story: Story) -> None:
    story.add(f": {LEVELS[event.level]}" if event.level is Level.MINOR else f": **{LEVELS[event.level]}**")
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


@tell.register
def _(event: events.Equipped, story: Story) -> None:
    deed = "raises bare fists" if event.weapon == UNARMED else f"readies the {thing(story, event.weapon)}"
    story.say(f"**{story.name(event.who)}** {deed}")


@tell.register
def _(event: events.Waited, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** {_WAITS[event.doing]}")


@tell.register
def _(event: events.FatigueChanged, story: Story) -> None:
    tiring = "is tiring" if event.levels == 1 else "grows wearier"
    change = {"wounds": "is worn down by many small wounds", "rest": "gets some breath back"}.get(
        event.cause, tiring
    )
    story.aside(f"{story.name(event.who)} {change}.")
