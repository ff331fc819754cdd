"""The old-school game's events, as a crowded round sums them up."""

from bot.narration.fight.digest import Digest, Weight, how_hurt, sum_up
from rules.osr import events
from rules.osr.state import Fighter, Scene


@sum_up.register
def _(event: events.InitiativeRolled | events.TurnBegan | events.Fanned, digest: Digest) -> None:
    """These are steps on the way to a result, which has an event of its own."""


@sum_up.register
def _(event: events.ActionBegan, digest: Digest) -> None:
    digest.begin_action()


@sum_up.register
def _(event: events.AttackRolled, digest: Digest) -> None:
    if event.target:
        digest.attack(event.who, event.target, hit=event.hit)
    else:
        digest.retell(event, Weight.VITAL)


@sum_up.register
def _(event: events.BlockRolled, digest: Digest) -> None:
    if event.blocked:
        digest.stop()


@sum_up.register
def _(event: events.Strayed, digest: Digest) -> None:
    digest.say(event.who, f"hits {digest.story.name(event.target)} with a stray shot", Weight.VITAL)


@sum_up.register
def _(event: events.Hurt, digest: Digest) -> None:
    if not event.cause:
        digest.retell(event, Weight.VITAL)
    elif event.amount:
        digest.harm(event.who, f"{event.amount} {'stun' if event.stun else 'damage'}")


@sum_up.register
def _(event: events.Saved, digest: Digest) -> None:
    digest.say(event.who, "makes a save" if event.passed else "fails a save")


@sum_up.register
def _(event: events.Charged, digest: Digest) -> None:
    digest.say(event.who, "charges", Weight.SLIGHT)


@sum_up.register
def _(event: events.Acted | events.Reloaded, digest: Digest) -> None:
    digest.retell(event, Weight.SLIGHT)


@how_hurt.register
def _(fighter: Fighter, scene: Scene) -> int:
    sheet = fighter.sheet
    return 2 if 2 * sheet.hit_points_left <= sheet.hit_points else 1 if sheet.damage else 0
