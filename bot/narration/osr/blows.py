"""The wording of attacks and wounds. It varies with the dice themselves, so a retelling is the same."""

from bot.narration.osr import words
from bot.narration.story import Story, tell
from bot.narration.text import faces, number, rolled, signed, terms
from rules.osr import events, hitting
from rules.osr.tables import Tables

_MISSES = ("and misses", "but it goes wide", "and finds only air")
_MANNERS = {
    "disarm": "tries to disarm",
    "overbear": "tries to overbear",
    "throw": "throws the {weapon} at",
    "club": "swings the {weapon} at",
    "set": "levels the set {weapon} at",
    "charge": "charges",
}
_ANGLES = {
    "rear": " from behind",
    "behind": " from behind",
    "flank": " from the flank",
    "second-rank": " from the second rank",
}
_COVERS = {"shield": "but the shield takes it", "parry": "but the rapier turns it"}


@tell.register
def _(event: events.AttackRolled, story: Story) -> None:
    name, weapon = story.name(event.who), words.thing(story, event.weapon)
    need = hitting.least_hit(event.thac0, event.armour_class)
    called = (
        f", {signed(-event.thac0.modifiers['called'])} called" if "called" in event.thac0.modifiers else ""
    )
    detail = f"attack, {weapon}: {faces(event.roll)}, THAC0 {terms(event.thac0)}"
    if not event.target:
        story.begin_action()
        story.say(f"**{name}** attacks with the {weapon}: {rolled(event.roll)}{called}, {_practice(event)}")
        story.add(f" at THAC0 {terms(event.thac0)}")
        story.detail(event.who, detail)
        return
    if event.shot:
        story.say(f"Shot {event.shot} at {story.name(event.target)}")
    else:
        angle = next((text for way, text in _ANGLES.items() if way in event.ways), "")
        story.say(f"**{name}** {_verb(event, story).format(weapon=weapon)} {story.name(event.target)}{angle}")
    needs = story.figures(event.target, f", needs {need}")
    story.add(story.figures(event.who, f" ({rolled(event.roll)}{called}{needs})"))
    if event.hit:
        story.add(", a **critical** hit" if event.roll.total == hitting.CRITICAL else " and hits")
    else:
        story.add(f" {_miss(event, need)}")
    against = story.figures(event.target, f" against AC {terms(event.armour_class)}, needs {need}")
    story.detail(event.who, f"{detail}{against}: {'hit' if event.hit else 'miss'}")


def _verb(event: events.AttackRolled, story: Story) -> str:
    tables = story.encounter.tables
    assert isinstance(tables, Tables)
    verbs = words.stroke(tables.weapons[event.weapon].stroke).attacks or ("strikes at",)
    return next(
        (text for way, text in _MANNERS.items() if way in event.ways), verbs[event.roll.total % len(verbs)]
    )


def _miss(event: events.AttackRolled, need: int) -> str:
    """Give the credit for a near miss to the shield or the parry that made it one."""
    face = event.roll.total
    for cover, text in _COVERS.items():
        if face > 1 and face - event.armour_class.modifiers.get(cover, 0) >= need:
            return text
    return "and misses" if event.shot else _MISSES[face % len(_MISSES)]


def _practice(event: events.AttackRolled) -> str:
    if event.roll.total == hitting.CRITICAL:
        return "a **critical** hit on any AC"
    if event.roll.total == 1:
        return "a **miss** on any AC"
    return f"which hits **AC {number(event.thac0.total - event.roll.total)}** or worse"


@tell.register
def _(event: events.BlockRolled, story: Story) -> None:
    shield = words.thing(story, event.shield)
    if event.blocked:
        story.say(f"{story.name(event.who)} catches it on the {shield}")
    verdict = "blocked" if event.blocked else "gets through"
    story.detail(event.who, f"block, {shield}: {faces(event.roll)}, needs {event.chance} or under: {verdict}")


@tell.register
def _(event: events.Strayed, story: Story) -> None:
    story.say(f"It strays into the melee, and hits **{story.name(event.target)}**")


@tell.register
def _(event: events.DamageRolled, story: Story) -> None:
    steps = [faces(event.roll), *[terms(event.sum)] * bool(event.sum.modifiers)]
    steps += ["doubled"] * event.doubled + ["halved"] * event.halved
    working = ", ".join(steps) + f": {event.amount}" * (event.amount != event.sum.total)
    if not event.target:
        story.say(f"Rolls {working}")
    story.detail(event.who, f"damage: {working}")


@tell.register
def _(event: events.Hurt, story: Story) -> None:
    name, kind = story.name(event.who), "stun" if event.stun else "damage"
    left = story.figures(event.who, f", {event.left} of {event.hit_points} left")
    if not event.cause:
        state = "" if event.stun else left or f", and is {words.health(event.left, event.hit_points)}"
        story.aside(f"**{name}** takes {event.amount} {kind}{state}.")
    elif not event.amount:
        story.say("It skates off the plate, and does no harm")
    else:
        wound = words.wound(event.cause, event.amount, event.left, event.hit_points)
        if event.cause == "burning":
            story.aside(f"🔥 The oil burns **{name}**: **{event.amount}** damage, {wound}")
        elif event.cause in ("cold", "magic"):
            story.say(f"{name} is {wound}: **{event.amount}** damage")
        elif event.stun:
            story.add(f": **{event.amount}** stun")
        else:
            story.add(f": **{event.amount}** damage, {wound}")


@tell.register
def _(event: events.Saved, story: Story) -> None:
    save = "Toughness save" if event.toughness else "save"
    figures = story.figures(event.who, f" ({rolled(event.roll)}, needs {event.need.total})")
    story.say(f"{story.name(event.who)} {'makes' if event.passed else 'fails'} the {save}{figures}")
    story.detail(event.who, f"{save}: {faces(event.roll)}, needs {terms(event.need)}")


@tell.register
def _(event: events.GunStrained, story: Story) -> None:
    weapon = words.thing(story, event.weapon)
    if event.broken:
        story.say(f"The {weapon} **cracks**, and is only a club until it is repaired")
    story.detail(event.who, f"{weapon} as a club: {faces(event.roll)}, breaks on {event.uses} or under")
