"""The wording of potions, first aid and other things that are used."""

from bot.narration.story import Story, tell
from bot.narration.text import faces, plain
from rules.fight import events


@tell.register
def _(event: events.Used, story: Story) -> None:
    item, other = f"*{plain(event.item)}*", story.name(event.target)
    if event.target == event.who:
        deed = f"drinks {item}" if event.potion else f"uses {item}"
    else:
        deed = f"gives {other} {item} to drink" if event.potion else f"uses {item} on {other}"
    story.say(f"**{story.name(event.who)}** {deed}")


@tell.register
def _(event: events.Treated, story: Story) -> None:
    deed = "tries first aid" if event.target == event.who else f"gives {story.name(event.target)} first aid"
    means = f" with *{plain(event.item)}*" if event.item else ""
    story.say(f"**{story.name(event.who)}** {deed}{means}")


@tell.register
def _(event: events.HealingRolled, story: Story) -> None:
    if event.who:
        story.detail(event.who, f"healing: {faces(event.roll)}")
    else:
        story.say(f"It heals {faces(event.roll)}")


@tell.register
def _(event: events.Readied, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** {'puts on' if event.worn else 'takes up'} *{plain(event.item)}*")
