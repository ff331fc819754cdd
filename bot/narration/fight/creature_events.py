"""The wording of what creatures do in every game: breath, poison, webs, holds, riding and falling."""

from bot.narration.story import Story, tell
from rules.fight import events

_BREATHS = {
    "fire": "breathes fire",
    "cold": "breathes a blast of frost",
    "lightning": "spits lightning",
    "acid": "spews acid",
    "poison": "breathes a choking fume",
}


@tell.register
def _(event: events.Breathed, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** {_BREATHS[event.element]} at {story.name(event.target)}")
    story.detail(event.who, f"breath {event.roll.notation} = {event.roll.total}")


@tell.register
def _(event: events.Endangered, story: Story) -> None:
    story.detail(event.who, f"tries to resist the {event.danger}")


@tell.register
def _(event: events.BrokeFree, story: Story) -> None:
    story.aside(
        f"**{story.name(event.who)}** {'tears free of the web' if event.danger == 'web' else 'breaks free'}."
    )


@tell.register
def _(event: events.Sickened, story: Story) -> None:
    story.begin_action()
    story.say(f"Poison works in **{story.name(event.who)}**")
    story.detail(event.who, f"poison {event.roll.notation} = {event.roll.total}")


@tell.register
def _(event: events.Mounted, story: Story) -> None:
    deed = "gets down from" if event.off else "mounts"
    story.say(f"**{story.name(event.who)}** {deed} {story.name(event.target)}")


@tell.register
def _(event: events.Unseated, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** is thrown from {story.name(event.target)}")


@tell.register
def _(event: events.Plummeted, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** falls out of the air")
