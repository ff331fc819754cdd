"""The wording of what happens on the field: doors, guards, dragging and retreats."""

from bot.narration.story import Story, tell
from bot.narration.text import plain
from bot.narration.voice import PREPOSITIONS
from rules.fight import events, field


def _at(place: str) -> str:
    return place if place.startswith(PREPOSITIONS) else f"at {place}"


@tell.register
def _(event: events.Stopped, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** is stopped by {story.name(event.target)}")


@tell.register
def _(event: events.Sighted, story: Story) -> None:
    story.among(event.who, "comes into sight.", "come into sight.")


@tell.register
def _(event: events.DoorWorked, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** {'opens' if event.opened else 'shuts'} the door")


@tell.register
def _(event: events.Guarded, story: Story) -> None:
    if event.place:
        post = plain(_at(field.name_of(story.encounter.scene(), event.place)))
    else:
        post = f"over {story.name(event.target)}"
    story.say(f"**{story.name(event.who)}** stands guard {post}")


@tell.register
def _(event: events.LeftPost, story: Story) -> None:
    story.aside(f"{story.name(event.who)} is no longer on guard.")


@tell.register
def _(event: events.SteppedIn, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** steps in front of {story.name(event.target)}")


@tell.register
def _(event: events.Dragged, story: Story) -> None:
    deed = "lets go of" if event.let_go else "takes hold of"
    story.say(f"**{story.name(event.who)}** {deed} {story.name(event.target)}")


@tell.register
def _(event: events.CalledRetreat, story: Story) -> None:
    story.aside(f"**{story.name(event.who)}** calls a retreat. To follow, press **Flee** or use `/act flee`.")
