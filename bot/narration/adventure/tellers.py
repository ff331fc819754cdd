"""The wording of an adventure's events."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.model.encounter import PUBLIC_READER, Encounter, Place, Setup
from bot.narration.party.ledger import contents
from bot.narration.story import Story, tell
from bot.narration.text import counted, length, number, plain
from rules.adventure import events
from rules.adventure.stage import Stage
from rules.fight.events import ConditionGained, Event
from rules.goods import Bundle

_RESULTS = {"won": "⚔️ You won the fight.", "fled": "🏃 You got away.", "lost": "🏳️ You were beaten."}


def lines(stage: Stage, happened: Iterable[Event]) -> list[str]:
    """Tell what happened. What concerns a hero who has since gone is left out."""
    fight = stage.camp.fight
    encounter = Encounter(
        id=0,
        place=Place(None, 0),
        system=stage.system,
        tables=stage.tables,
        tables_hash="",
        setup=Setup(title="", host=0),
        fight=fight,
    )
    known = (event for event in happened if {event.who, event.target} <= {"", *fight.fighters})
    story = Story(encounter, PUBLIC_READER, 0)
    for _, own in groupby(encounter.events_for(PUBLIC_READER, known), key=lambda event: event.who):
        story.begin_action()  # What befalls one hero is no sequel to what befell the last.
        for event in own:
            tell(_off_the_clock(event), story)
    return story.lines


def _off_the_clock(event: Event) -> Event:
    """Leave out when a condition ends. A story tells its own time of day, which is not the campaign's."""
    return replace(event, until=None) if isinstance(event, ConditionGained) else event


def latest_deeds(deeds: Sequence[str], limit: int) -> str:
    """List as many of the newest deeds as fit."""
    listing = [f"• {plain(deed)}" for deed in deeds]
    while length("\n".join(listing)) > limit:
        del listing[0]
    return "\n".join(listing)


def gains_and_losses(change: Bundle) -> tuple[str, str]:
    """Word what a change gains and what it loses. Either may be empty."""
    gained, lost = change.split()
    return contents(gained) if gained else "", contents(lost) if lost else ""


@tell.register
def _(event: events.Arrived, story: Story) -> None:
    """A scene has an embed of its own."""


@tell.register
def _(event: events.Enlisted, story: Story) -> None:
    story.among(event.who, "joins the party.", "join the party.")


@tell.register
def _(event: events.Departed, story: Story) -> None:
    story.among(event.who, "leaves the party.", "leave the party.")


@tell.register
def _(event: events.Chose, story: Story) -> None:
    how = "a tie, broken by the dice" if event.tie else f"{event.votes} votes of {event.cast}"
    story.aside(f"▸ **{plain(event.label)}**" + (f" · {how}" if event.votes < event.cast else ""))


@tell.register
def _(event: events.Tried, story: Story) -> None:
    verdict = "which is enough" if event.passed else "which is not enough"
    story.aside(f"**{event.passes} of {event.tries}** passed, {verdict}.")


@tell.register
def _(event: events.Said, story: Story) -> None:
    story.aside(f"\n{plain(event.text.strip())}\n")


@tell.register
def _(event: events.Gained, story: Story) -> None:
    gained, lost = gains_and_losses(event.bundle)
    if event.how == "trade":
        story.aside(f"🪙 **{story.name(event.who)}** trades {lost or 'nothing'} for {gained}.")
    elif event.how == "used":
        story.aside(f"🎒 Used: {lost}")
    elif event.how == "gathered":
        story.aside(f"🏹 **{story.name(event.who)}** gathers up {gained}.")
    elif event.how == "loot":
        story.aside(f"💰 Loot: {gained}")
    else:
        parts = filter(None, (lost and f"part with {lost}", gained and f"gain {gained}"))
        story.aside(f"🎒 You {', and '.join(parts)}.")


@tell.register
def _(event: events.Learned, story: Story) -> None:
    story.aside(f"⭐ {event.xp:,} experience")


@tell.register
def _(event: events.Camped, story: Story) -> None:
    days, hours = divmod(event.hours, 24)
    length = f"{number(event.hours)} hours" if hours or not days else counted(int(days), "day")
    story.aside(f"🏕️ You rest for {'an hour' if event.hours == 1 else length}.")


@tell.register
def _(event: events.Tended, story: Story) -> None:
    wounds = story.voice.wounds(
        story.encounter.scene(), story.encounter.fight.fighters[event.who], exact=True
    )
    story.aside(f"🩹 **{story.name(event.who)}**: {wounds}")


@tell.register
def _(event: events.CameRound, story: Story) -> None:
    if event.spared:
        story.among(event.who, "took a terrible beating, but lives.", "took a terrible beating, but live.")
    else:
        story.among(event.who, "comes round, barely able to stand.", "come round, barely able to stand.")


@tell.register
def _(event: events.Died, story: Story) -> None:
    story.aside(f"🪦 **{story.name(event.who)}** is dead.")


@tell.register
def _(event: events.Fought, story: Story) -> None:
    story.aside(_RESULTS[event.result])
