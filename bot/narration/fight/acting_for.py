"""The wording of who answers for a fighter, and of a ruling that did less than it seemed to."""

from bot.narration.story import Story, tell
from bot.narration.text import plain
from rules.fight import events
from rules.names import listed, spoken


@tell.register
def _(event: events.ActedFor, story: Story) -> None:
    if event.orders:
        story.among(
            event.who, "has new standing orders from the GM.", "have new standing orders from the GM."
        )
    else:
        story.among(event.who, "is played by the GM for now.", "are played by the GM for now.")


@tell.register
def _(event: events.TakenOver, story: Story) -> None:
    story.aside(f"**{story.name(event.who)}** is now played by <@{event.owner}>.")


@tell.register
def _(event: events.StoodIn, story: Story) -> None:
    runner = f"<@{event.gm}>" if event.gm else "the bot"
    story.aside(
        f"**{story.name(event.who)}** is played by {runner} until <@{event.player}> "
        "takes over with `/encounter join`."
    )


@tell.register
def _(event: events.AskedAgain, story: Story) -> None:
    story.aside(f"What **{story.name(event.who)}** meant to do can no longer be done. Choose again.")


@tell.register
def _(event: events.Noted, story: Story) -> None:
    line = (
        f"“{plain(spoken(event.condition))}” is only a note, with no effect in the rules. "
        f"Did you mean {listed(map(spoken, event.near), 'or')}?"
    )
    if line not in story.lines:
        story.aside(line)
