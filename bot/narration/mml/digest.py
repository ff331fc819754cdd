"""MML's events, as a crowded round sums them up."""

from bot.narration.fight.digest import Digest, Weight, how_hurt, sum_up
from bot.narration.mml.wording import LEVELS, spell_name, tables_of
from bot.narration.text import plain
from rules.mml import events, spell_events
from rules.mml.body import capacity
from rules.mml.grades import Grade, Level
from rules.mml.state import Fighter, Scene
from rules.names import spoken

_CASTING = "casting"


@sum_up.register
def _(
    event: events.InitiativeRolled
    | events.ActionChanged
    | events.AttributeChecked
    | events.PositionRolled
    | events.Undefended
    | events.Struck
    | spell_events.Caught,
    digest: Digest,
) -> None:
    """These are steps on the way to a result, which has an event of its own."""


@sum_up.register
def _(event: events.ActionCameUp, digest: Digest) -> None:
    digest.begin_action()


@sum_up.register
def _(event: events.AttackRolled, digest: Digest) -> None:
    digest.attack(event.who, event.target, hit=event.grade.passed)
    if event.grade is Grade.FUMBLE:
        digest.befall(event.who, "fumbles")


@sum_up.register
def _(event: events.DefenceRolled | events.DodgeRolled, digest: Digest) -> None:
    if event.stopped:
        digest.stop()


@sum_up.register
def _(event: events.Wounded, digest: Digest) -> None:
    digest.harm(event.who, f"{spoken(event.part)}: {LEVELS[event.level]}")


@sum_up.register
def _(event: events.Suffered, digest: Digest) -> None:
    if event.element != "poison":  # That has been named already, and its wound follows.
        digest.retell(event, Weight.VITAL)


@sum_up.register
def _(event: events.PushedBack, digest: Digest) -> None:
    digest.befall(event.who, "is driven back")


@sum_up.register
def _(event: events.Distracted, digest: Digest) -> None:
    digest.befall(event.who, "is distracted")


@sum_up.register
def _(event: events.Waited | events.Equipped | events.Reloaded | events.Leapt, digest: Digest) -> None:
    digest.retell(event, Weight.SLIGHT)


@sum_up.register
def _(event: events.ActionLost | events.FatigueChanged | events.Aimed, digest: Digest) -> None:
    digest.retell(event, Weight.NOTABLE if event.who in digest.party else Weight.SLIGHT)


@sum_up.register
def _(event: events.Dropped | events.FocusLost, digest: Digest) -> None:
    digest.retell(event, digest.weight_for(event.who))


@sum_up.register
def _(event: events.SideBroke, digest: Digest) -> None:
    digest.say(event.who, "fails to rally the rest", Weight.VITAL)


@sum_up.register
def _(event: spell_events.CastingAdvanced, digest: Digest) -> None:
    digest.restate(event, _CASTING, Weight.VITAL)


@sum_up.register
def _(event: spell_events.SpellRolled, digest: Digest) -> None:
    story = digest.story
    digest.retract(event.who, _CASTING)
    if event.grade.passed:
        on = f" on {story.name(event.target)}" if event.target else ""
        told = f"casts {plain(tables_of(story).spells[event.spell].name)}{on}"
    else:
        backfires = ", which backfires" if event.grade is Grade.FUMBLE else ""
        told = f"fails to cast {spell_name(story, event.who, event.spell)}{backfires}"
    digest.say(event.who, told, Weight.VITAL)


@how_hurt.register
def _(fighter: Fighter, scene: Scene) -> int:
    worst = max((capacity.level_at(fighter, part) for part in fighter.sheet.wounds), default=Level.UNHURT)
    return min(worst, Level.MAJOR)
