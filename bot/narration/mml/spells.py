"""The wording of magic."""

from bot.narration.mml.wording import (
    against,
    knows_everyone,
    progress,
    skill_detail,
    span,
    spell_name,
    tables_of,
    thing,
    varied,
)
from bot.narration.story import Story, tell
from bot.narration.text import counted, faces, number, plain, terms
from rules.mml import spell_events as events
from rules.mml.grades import Grade
from rules.names import spoken

_FAILURES = (", but it fizzles", ", but the words slip", ", but nothing comes")
_TWISTS = {
    "cheap": ", **critically** well: it takes half the effort",
    "long": ", **critically** well: whatever lasts, lasts twice as long",
    "strong": ", **critically** well: it is unusually strong",
    "stunning": ", and it **backfires**",
    "draining": ", and it **backfires**, draining energy for nothing",
    "reversed": ", and it **backfires**: the effect is reversed",
}


def _named(story: Story, spell: str) -> str:
    return plain(tables_of(story).spells[spell].name)


@tell.register
def _(event: events.Priced, story: Story) -> None:
    time = f" It takes {event.actions} actions, and goes on by itself." if event.actions > 1 else ""
    story.aside(f"It costs {event.cost} EP out of {number(event.ep)}, or half if it fails.{time}")


@tell.register
def _(event: events.CastingAdvanced, story: Story) -> None:
    bar = story.figures(event.who, " " + progress(event.done, tables_of(story).spells[event.spell].actions))
    story.say(f"**{story.name(event.who)}** is casting {spell_name(story, event.who, event.spell)}{bar}")


@tell.register
def _(event: events.SpellRolled, story: Story) -> None:
    spell = tables_of(story).spells[event.spell]
    name = plain(spell.name) if event.grade.passed else spell_name(story, event.who, event.spell)
    at = f" {'at' if spell.target == 'foe' else 'on'} {story.name(event.target)}" if event.target else ""
    story.say(
        f"**{story.name(event.who)}** casts {name}{at}{against(story, event.who, event.roll, event.chance)}"
    )
    story.add(varied(_FAILURES, event.roll) if event.grade is Grade.FAILURE else _TWISTS.get(event.twist, ""))
    if not story.encounter.fight.round:
        story.say(f"{event.cost} EP spent, and {number(event.ep)} left")
    if event.material and story.knows(event.who):
        left = f"{event.material_left:,} left" if event.material_left else "the last"
        story.say(f"{plain(event.material)} used up ({left})")
    if (
        event.grade.passed
        and not (spell.damage or spell.condition or spell.ruins_wood or spell.disrupts)
        and spell.about
    ):
        story.say(f"*{plain(spell.about)}*")
    skill_detail(story, event.who, plain(spell.name), event.roll, event.chance, event.grade)
    if event.twist_roll:
        story.detail(event.who, f"critical: {faces(event.twist_roll)}, {event.twist}")
    story.detail(event.who, f"spends {event.cost} EP, and has {number(event.ep)}")


@tell.register
def _(event: events.Caught, story: Story) -> None:
    story.say(f"It catches **{story.name(event.who)}**")


@tell.register
def _(event: events.SpellTookHold, story: Story) -> None:
    condition = tables_of(story).spells[event.spell].condition
    lasting = "until the next rest" if event.rounds is None else f"for {span(event.rounds)}"
    if condition and not event.elsewhere:
        wording, _ = story.voice.conditions.get(condition, (f"is {plain(spoken(condition))}{{for}}", ""))
        told = wording.replace("{for}", story.figures(event.who, f" {lasting}"))
        story.say(f"{story.name(event.who)} {told or 'is under ' + _named(story, event.spell)}")
    elif story.knows(event.who):
        story.say(f"It lasts {lasting}")
    if event.roll:
        story.detail(event.who, f"{_named(story, event.spell)}, duration: {faces(event.roll)}")


@tell.register
def _(event: events.SpellEnded, story: Story) -> None:
    ending = (
        f"{_named(story, event.spell)} on {story.name(event.who)} {'is used up' if event.used_up else 'ends'}"
    )
    if event.used_up:
        story.say(ending)
    else:
        story.aside(f"{ending}.")


@tell.register
def _(event: events.Measured, story: Story) -> None:
    if story.knows(event.who):
        story.say(f"**{event.amount:,}** {plain(tables_of(story).spells[event.spell].measure)}")


@tell.register
def _(event: events.Unleashed, story: Story) -> None:
    tables = tables_of(story)
    damage_type = tables.spells[event.spell].damage_type.title()
    for position, roll in event.rolls.items():
        story.say(f"{plain(tables.positions[position].name)}, {faces(roll)} {damage_type}, before armour")


@tell.register
def _(event: events.Spoiled, story: Story) -> None:
    story.say("What it was cast on is ruined" if event.spoiled else "What it was cast on is none the worse")
    story.detail(event.who, f"spoiling: {faces(event.roll)}")


@tell.register
def _(event: events.Ruined, story: Story) -> None:
    story.say(f"It **ruins** {story.name(event.who)}’s {thing(story, event.item)}")


@tell.register
def _(event: events.Contested, story: Story) -> None:
    outcome = "gives way" if event.margin >= event.against else "holds"
    story.say(f"{_named(story, event.spell)} {outcome}")
    if knows_everyone(story):
        story.add(f" (a margin of {number(event.margin)} against {number(event.against)})")


@tell.register
def _(event: events.Studied, story: Story) -> None:
    outcome = "**learns it**" if event.grade.passed else "does not learn it"
    roll = against(story, event.who, event.roll, event.chance)
    studies = _named(story, event.spell) + (f" for {counted(event.days, 'day')}" if event.days else "")
    story.aside(f"**{story.name(event.who)}** studies {studies}{roll}, and {outcome}.")
    if story.knows(event.who):
        story.aside(f"*d100 at or under {terms(event.chance)}*")
