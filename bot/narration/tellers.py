"""The wording of the events that all systems share."""

from bot.narration.mercy import as_told
from bot.narration.story import Story, tell
from bot.narration.text import counted, faces, feet, percent, plain, sentence, signed, until
from rules.fight import events
from rules.fight.conditions import MODIFIER
from rules.fight.intents import Action
from rules.names import listed, spoken

_PAUSES = {
    "stalemate": "Nobody is getting anywhere, so the fight pauses.",
    "declared": "Everyone has declared. The round runs on the GM’s word.",
    "absent": "Nobody has been here for two rounds, so the fight waits until someone acts.",
}
_CLOSE = 5
_GAITS = {
    "": "moves",
    "crawl": "crawls",
    "walk": "walks",
    "jog": "jogs",
    "run": "runs",
    "wing": "flies",
    "steed": "rides",
}


def _described(story: Story, action: Action) -> str:
    return plain(story.voice.describe(story.encounter.scene(), action))


@tell.register
def _(event: events.Opened | events.FightBegan | events.FightEnded, story: Story) -> None:
    """The opening and the closing are messages of their own."""


@tell.register
def _(event: events.Joined, story: Story) -> None:
    fighter = story.encounter.fight.fighters.get(event.who)
    side = f" {plain(fighter.side)}" if fighter else ""
    story.among(event.who, f"joins{side}.", f"join{side}.")


@tell.register
def _(event: events.Revealed, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** comes out of hiding")


@tell.register
def _(event: events.RoundBegan, story: Story) -> None:
    story.begin_round(event.round, resumed=event.resumed)


@tell.register
def _(event: events.Declared, story: Story) -> None:
    odds = f": **{percent(event.odds)}** to {event.goal}" if event.odds is not None else ""
    story.aside(f"**{story.name(event.who)}** will {_described(story, event.action)}{odds}.")
    if event.chance:
        story.aside(f"-# {story.voice.figure(event.chance)}")
    for note in event.notes:
        story.aside(story.voice.notes[note])


@tell.register
def _(event: events.Kept, story: Story) -> None:
    story.aside(
        f"Kept for the next turn: **{story.name(event.who)}** will {_described(story, event.action)}."
    )
    if event.replaces:
        story.aside(f"This replaces the action that was kept before: {_described(story, event.replaces)}.")


@tell.register
def _(event: events.Lapsed, story: Story) -> None:
    story.aside(f"What **{story.name(event.who)}** meant to do has lapsed. {plain(event.reason)}")


@tell.register
def _(event: events.OrderSet, story: Story) -> None:
    title, meanings = story.voice.order(event.order)
    story.aside(f"**{story.name(event.who)}** · {title}: {meanings[event.value]}.")


@tell.register
def _(event: events.Moved, story: Story) -> None:
    # A map's diagonals give fractions of a foot, which mean nothing among squares.
    on_a_map = story.encounter.fight.terms.ground.map
    gone, gap = (round(length) if on_a_map else length for length in (event.feet, event.gap))
    subject, moved = (
        f"**{story.name(event.who)}** ",
        f"{_GAITS.get(event.by or event.pace, 'moves')} {feet(gone)}",
    )
    if not event.target:
        story.say(subject + moved)
    elif event.away:
        story.say(f"{subject}{moved}, and is now {feet(gap)} from {story.name(event.target)}")
    elif event.gap > _CLOSE:
        story.say(f"{subject}{moved} toward {story.name(event.target)}, now {feet(gap)} off")
    else:
        story.lead_in(subject, moved, f" up to {story.name(event.target)}")


@tell.register
def _(event: events.ConditionGained, story: Story) -> None:
    lasting = story.figures(event.who, f" for {counted(event.rounds, 'round')}") if event.rounds else ""
    lasting += until(event.until)
    if event.condition == MODIFIER:
        change = story.figures(event.who, f"{signed(event.amount)} on rolls{lasting}.", "a modifier.")
        story.among(event.who, f"has {change}", f"have {change}")
        return
    usual = f"is {plain(spoken(event.condition))}{{for}}"
    wording, _ = story.voice.conditions.get(event.condition, (usual, ""))
    if event.lasting and "{for}" not in wording:
        wording = usual
    if wording:
        amount = story.figures(event.who, f" {event.amount}") if event.amount else ""
        story.say(f"{story.name(event.who)} {wording.replace('{for}', lasting).replace('{amount}', amount)}")


@tell.register
def _(event: events.ConditionEnded, story: Story) -> None:
    if event.condition == MODIFIER:
        story.among(event.who, "no longer has a modifier.", "no longer have a modifier.")
        return
    usual = f"is no longer {plain(spoken(event.condition))}"
    _, wording = story.voice.conditions.get(event.condition, ("", usual))
    if wording or event.ran_out:
        story.aside(f"{story.name(event.who)} {wording or usual}.")


@tell.register
def _(event: events.WentOut, story: Story) -> None:
    story.aside(
        f"**{story.name(event.who)} {story.voice.going_out(as_told(story.encounter, event.reason))}.**"
    )


@tell.register
def _(event: events.CameBack, story: Story) -> None:
    state = "is back in the fight" if story.encounter.fight.round else "is fit to fight again"
    story.aside(f"**{story.name(event.who)}** {state}.")


@tell.register
def _(event: events.HarmCame, story: Story) -> None:
    figure, roll = str(event.amount), event.roll
    if roll:
        added = event.amount - roll.total
        figure = faces(roll) + (f", and {added} more" if added and event.amount else "")
    kind = f"{plain(event.damage_type.lower())} damage".lstrip()
    story.aside(
        f"💥 {sentence(kind)} for **{story.name(event.who)}**{story.figures(event.who, f': {figure}')}."
    )


@tell.register
def _(event: events.Awarded, story: Story) -> None:
    coins = counted(abs(event.coins), "coin")
    gains = [f"{event.xp} experience"] if event.xp > 0 else []
    if event.coins > 0:
        gains.append(coins)
    if event.item:
        gains.append(plain(event.item))
    phrases = [f"gains {listed(gains)}"] if gains else []
    if event.coins < 0:
        phrases.append(f"pays {coins}")
    story.aside(f"**{story.name(event.who)}** {', and '.join(phrases) or 'gains nothing'}.")


@tell.register
def _(event: events.Rewritten, story: Story) -> None:
    story.aside(f"The sheet of **{story.name(event.who)}** is changed.")


@tell.register
def _(event: events.FieldSet, story: Story) -> None:
    if event.field == "condition":
        story.begin_action()  # The condition tells itself.
    elif story.knows(event.who) or event.field in ("position", "side"):
        change = f"{plain(spoken(event.field))} is now {plain(event.value)}."
        story.among(event.who, f"· {change}", f"· {change}")


@tell.register
def _(event: events.StuntProposed, story: Story) -> None:
    story.aside(f"🎭 **{story.name(event.who)}** tries something: “{plain(event.text)}”")


@tell.register
def _(event: events.MovedPast, story: Story) -> None:
    story.among(event.who, "has not answered in time.", "have not answered in time.")


@tell.register
def _(event: events.Undone, story: Story) -> None:
    dice = (
        "**The dice will be rolled anew.**" if event.reroll else "The same choices will give the same dice."
    )
    story.aside(f"↩️ The GM took back the last step. {dice}")


@tell.register
def _(event: events.Paused, story: Story) -> None:
    story.aside(_PAUSES[event.reason])
