"""The wording of aiming, reloading and dodging."""

from bot.narration.mml.wording import against, progress, skill_detail, spell_name, thing, varied
from bot.narration.story import Story, tell
from bot.narration.text import feet, signed
from rules.mml import events
from rules.mml.grades import Grade

_DODGED = ("twists out of its way", "steps aside, and it goes past", "sways clear just in time")
_NOT_DODGED = ("dodges too late", "tries to dodge, but moves the wrong way", "flinches, but cannot get clear")
_DUCKED = ("ducks, and the shield takes it", "gets the shield up in time")
_NOT_DUCKED = ("ducks too late", "is slow with the shield")


@tell.register
def _(event: events.Aimed, story: Story) -> None:
    phrase = "takes aim at" if event.actions == 1 else "holds the aim on"
    bonus = story.figures(event.who, f" ({signed(event.bonus)})")
    story.say(f"**{story.name(event.who)}** {phrase} {story.name(event.target)}{bonus}")


@tell.register
def _(event: events.FocusLost, story: Story) -> None:
    lost = f"the thread of {spell_name(story, event.who, event.spell)}" if event.spell else "the aim"
    story.say(f"{story.name(event.who)} loses {lost}")


@tell.register
def _(event: events.Reloaded, story: Story) -> None:
    phrase = "loads" if event.done == event.needed else "winds"
    bar = progress(event.done, event.needed)
    story.say(f"**{story.name(event.who)}** {phrase} the {thing(story, event.weapon)} {bar}")


@tell.register
def _(event: events.DodgeRolled, story: Story) -> None:
    if event.stopped:
        phrase = varied(_DUCKED if event.ducked else _DODGED, event.roll)
    elif event.grade.passed:
        phrase = "moves in time, but the shot is too good"
    else:
        phrase = (
            "trips"
            if event.grade is Grade.FUMBLE
            else varied(_NOT_DUCKED if event.ducked else _NOT_DODGED, event.roll)
        )
    story.say(f"{story.name(event.who)} {phrase}{against(story, event.who, event.roll, event.chance)}")
    skill_detail(story, event.who, "duck" if event.ducked else "dodge", event.roll, event.chance, event.grade)


@tell.register
def _(event: events.Leapt, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** leaps {feet(event.feet)}")
