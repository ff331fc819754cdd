"""The wording of everything but blows: turns, small actions, spells, checks and rest."""

from bot.narration.osr import wording
from bot.narration.story import Story, rounds_played, tell
from bot.narration.text import counted, faces, number, plain, rolled, terms
from rules.names import listed
from rules.osr import events
from rules.osr.character.checks import CHECKS
from rules.osr.state import Fight

_DOINGS = {
    "aim": "takes aim at {target}",
    "at-bay": "cannot run, and turns at bay",
    "dodge": "ducks and weaves",
    "equip": "readies the {weapon}",
    "observe": "watches and waits",
    "pass": "waits",
    "regenerate": "regenerates",
    "repair": "has the {weapon} working again",
    "rest": "catches a breath",
    "retrieve": "scrambles after the lost weapon",
    "set": "sets the {weapon} against a charge",
    "stunt": "attempts the stunt",
    "wall": "stands fast behind the shield",
}
_MOST_FACES_SHOWN = 30


@tell.register
def _(event: events.InitiativeRolled, story: Story) -> None:
    first, *again = event.faces
    ties = "".join(f", and after a tie **{face}**" for face in again)
    story.detail(event.who, f"initiative for {plain(event.side)}: d6 = **{first}**{ties}")


@tell.register
def _(event: events.TurnBegan, story: Story) -> None:
    chapter = story.chapters[-1]
    from_its_start = chapter is not story.chapters[0] and not chapter.resumed
    first = from_its_start and not any(line.startswith("__") for line in chapter.lines)
    if chapter.lines:
        story.aside("")
    story.aside(f"__{plain(event.side)} to act{' first' * first}__")


@tell.register
def _(event: events.ActionBegan, story: Story) -> None:
    story.begin_action()


@tell.register
def _(event: events.Acted, story: Story) -> None:
    phrase = _DOINGS[event.doing].format(
        target=story.name(event.target), weapon=wording.thing(story, event.weapon)
    )
    story.say(f"**{story.name(event.who)}** {phrase}")


@tell.register
def _(event: events.Reloaded, story: Story) -> None:
    name, weapon = story.name(event.who), wording.thing(story, event.weapon)
    if event.rounds_left:
        to_go = story.figures(event.who, f": {counted(event.rounds_left, 'round')} to go")
        story.say(f"**{name}** winds the {weapon}{to_go}")
        return
    loaded = story.figures(event.who, f": {event.loaded} loaded") * (event.loaded > 1 or bool(event.roll))
    story.say(f"**{name}** reloads the {weapon}{' on the run' if event.roll else ''}{loaded}")
    if event.roll:
        story.detail(event.who, f"loading on the run: {faces(event.roll)}")


@tell.register
def _(event: events.MoraleChecked, story: Story) -> None:
    verdict = "holds" if event.held else "breaks"
    if not event.held:
        breaks = "the whole band breaks" if event.band else "breaks"
        story.aside(f"**{story.name(event.who)}** loses heart, and {breaks}.")
    story.detail(event.who, f"morale: {faces(event.roll)} against {event.score}: {verdict}")


@tell.register
def _(event: events.SpellCast, story: Story) -> None:
    left = story.figures(event.who, f" ({counted(event.uses_left, 'use')} left)")
    story.say(f"**{story.name(event.who)}** casts *{plain(event.spell)}*{left}")


@tell.register
def _(event: events.Healed, story: Story) -> None:
    gains = [f"regains {counted(event.amount, 'hit point')}"] if event.amount else []
    if event.stun:
        gains.append(f"shakes off {event.stun} stun")
    exact = f"{listed(gains)}: {event.left} of {event.hit_points}"
    looks = f"is now {wording.health(event.left, event.hit_points)}"
    result = story.figures(event.who, exact, looks) if gains else "has nothing to heal"
    story.say(f"**{story.name(event.who)}** {result}")
    if event.roll and len(event.roll.faces) <= _MOST_FACES_SHOWN:
        story.detail(event.who, f"healing: {faces(event.roll)}")


@tell.register
def _(event: events.Checked, story: Story) -> None:
    need = f"{terms(event.need)} or {'over' if event.over else 'under'}"
    figures = story.figures(event.who, f" {rolled(event.roll)}, needs {need}:")
    verdict = "success" if event.passed else "failure"
    story.aside(f"**{story.name(event.who)}** · {CHECKS[event.what]}:{figures} **{verdict}**.")
    story.detail(event.who, f"{CHECKS[event.what].lower()}: {faces(event.roll)}, needs {need}")


@tell.register
def _(event: events.GuardShown, story: Story) -> None:
    story.aside(f"**{story.name(event.who)}** dodges, which takes no roll: AC {terms(event.armour_class)}.")


@tell.register
def _(event: events.Recovered, story: Story) -> None:
    days, hours = divmod(event.hours, 24)
    spans = [counted(int(days), "day")] if days else []
    if hours or not days:
        spans.append(f"{number(round(hours, 2))} hour{'' if hours == 1 else 's'}")
    phrases = [f"rests for {' '.join(spans)}"]
    if event.spells:
        phrases.append("regains the day’s spells")
    story.begin_action()
    if event.reloaded:
        phrases.append("reloads")
    story.say(f"**{story.name(event.who)}** {listed(phrases)}.")


@tell.register
def _(event: events.LevelGained, story: Story) -> None:
    gain = f"{counted(event.gained, 'hit point')} more ({faces(event.roll)}), for {event.hit_points} in all"
    told = story.figures(event.who, f"reaches **level {event.level}**: {gain}", "gains a level")
    story.aside(f"**{story.name(event.who)}** {told}.")


@tell.register
def _(event: events.SpellLearned, story: Story) -> None:
    told = f"can now cast *{plain(event.spell)}* {'once' if event.uses == 1 else f'{event.uses} times'} a day"
    story.aside(f"**{story.name(event.who)}** {story.figures(event.who, told, 'learns a spell')}.")


@rounds_played.register
def _(fight: Fight) -> int:
    acted = fight.order is not None and any(f.turn.done or f.turn.feet for f in fight.fighters.values())
    return fight.round if acted else max(0, fight.round - 1)
