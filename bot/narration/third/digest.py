"""3rd's events, as a crowded round sums them up."""

from bot.narration.fight.digest import Digest, Weight, how_hurt, sum_up
from bot.narration.third import wording
from rules.third import events, stats
from rules.third.state import Fighter, Scene

_WAITS = {"aim": "takes aim", "dodge": "dodges"}


@sum_up.register
def _(event: events.OrderRolled | events.ManaSpent | events.Saved, digest: Digest) -> None:
    """Details has the order and the Saving Rolls, and a caster's Mana is in how things stand."""


@sum_up.register
def _(event: events.TurnBegan, digest: Digest) -> None:
    digest.begin_action()


@sum_up.register
def _(event: events.Attacked, digest: Digest) -> None:
    if event.target:
        digest.attack(event.who, event.target, hit=True)
    else:
        digest.retell(event, Weight.VITAL)


@sum_up.register
def _(event: events.Defended, digest: Digest) -> None:
    if not event.target:
        digest.retell(event, Weight.VITAL)
    elif not event.damage:
        digest.stop()


@sum_up.register
def _(event: events.HitsTaken, digest: Digest) -> None:
    if not event.target:
        digest.begin_action()  # Breath, poison and the like are no part of the last blow.
    if event.hits:
        looks = wording.harm(event.total, event.creature)
        digest.harm(event.who, digest.story.figures(event.who, wording.hits(event.hits), looks))
    elif event.immune:
        digest.befall(event.who, "is immune")
    elif not event.target:
        digest.befall(event.who, "is unharmed")


@sum_up.register
def _(event: events.Waited | events.Drew, digest: Digest) -> None:
    doing = event.doing if isinstance(event, events.Waited) else ""
    if doing in _WAITS:
        digest.say(event.who, _WAITS[doing], Weight.SLIGHT)
    else:
        digest.retell(event, Weight.VITAL if doing == "flee" else Weight.SLIGHT)


@sum_up.register
def _(event: events.NerveTested, digest: Digest) -> None:
    digest.retell(event, Weight.SLIGHT if event.held else Weight.VITAL)


@how_hurt.register
def _(fighter: Fighter, scene: Scene) -> int:
    hits = fighter.sheet.hits
    return 2 if 2 * hits > stats.creature(fighter.sheet, scene.tables) else 1 if hits else 0
