"""The wording of what happens outside the round: checks, practice, the GM's hand, and rest."""

from bot.narration.mml.wording import VERDICTS, against, tables_of
from bot.narration.story import Story, tell
from bot.narration.text import counted, faces, plain, signed, terms
from rules.mml import events
from rules.names import listed, spoken


def _mended(story: Story, who: str, mended: dict[str, int]) -> str:
    return listed(
        story.figures(who, f"{points} in ") + f"the {spoken(part)}" for part, points in mended.items()
    )


@tell.register
def _(event: events.Checked, story: Story) -> None:
    what = plain(tables_of(story).skill_names.get(event.what) or spoken(event.what).title())
    roll = against(story, event.who, event.roll, event.chance)
    story.aside(f"**{story.name(event.who)}** tries {what}{roll}: **{VERDICTS[event.grade]}**.")
    if event.chance.modifiers and story.knows(event.who):
        story.aside(f"*{event.roll.notation} at or under {terms(event.chance)}*")


@tell.register
def _(event: events.Practised, story: Story) -> None:
    roll = against(story, event.who, event.roll, event.chance)
    attack = f"attacks {plain(story.voice.wielding(story.encounter.scene(), event.weapon))}"
    story.aside(f"**{story.name(event.who)}** {attack}{roll}: **{VERDICTS[event.grade]}**.")
    if event.damage:
        bonus = f" {signed(event.bonus)} = **{event.damage.total + event.bonus}**" if event.bonus else ""
        place = plain(tables_of(story).positions[event.position].name)
        story.aside(
            f"↳ {place}, {faces(event.damage)}{bonus} {event.damage_type.title()}, before defence and armour"
        )


@tell.register
def _(event: events.Harmed, story: Story) -> None:
    place = tables_of(story).positions[event.position].name.lower() if event.position else spoken(event.part)
    harm = story.figures(event.who, f"takes {event.amount} to", "is hurt in")
    story.begin_action()
    if not event.amount:
        story.say(f"**{story.name(event.who)}** is struck on the {plain(place)}, and none of it gets through")
        return
    armour = story.figures(event.who, f" (armour stops {event.stopped})") if event.stopped else ""
    story.say(f"**{story.name(event.who)}** {harm} the {plain(place)}{armour}")


@tell.register
def _(event: events.Suffered, story: Story) -> None:
    place = tables_of(story).positions[event.position].name.lower() if event.position else spoken(event.part)
    harm = story.figures(event.who, f"{event.amount} {event.element}", event.element)
    story.say(f"{story.name(event.who)} takes {harm} in the {plain(place)}")
    if not event.through:
        story.add(": none of it gets through")
    elif event.through < event.amount:
        story.add(story.figures(event.who, f", and {event.through} gets through"))


@tell.register
def _(event: events.Healed, story: Story) -> None:
    story.aside(f"**{story.name(event.who)}** heals {_mended(story, event.who, event.mended)}.")


@tell.register
def _(event: events.Recovered, story: Story) -> None:
    gains = [f"heals {_mended(story, event.who, event.mended)}"] if event.mended else []
    if event.fatigue:
        gains.append(f"sheds {counted(event.fatigue, 'level')} of fatigue")
    if event.ep:
        gains.append(f"regains {story.figures(event.who, str(event.ep), 'some')} EP")
    story.aside(f"**{story.name(event.who)}** rests{', and ' if gains else ''}{'; '.join(gains)}.")


@tell.register
def _(event: events.Improved, story: Story) -> None:
    skill = plain(tables_of(story).skill_name(event.skill))
    means = f"trains for {counted(event.days, 'day')}" if event.days else "has learned by doing"
    rise = story.figures(event.who, f"rises from {event.before} to **{event.after}**", "improves")
    story.aside(f"**{story.name(event.who)}** {means}: {skill} {rise}.")
