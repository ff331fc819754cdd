"""The wording of attacks and wounds. It varies with the dice themselves, so a retelling is the same."""

from bot.narration.osr import wording
from bot.narration.story import Story, tell
from bot.narration.text import counted, faces, feet, number, rolled, sentence, signed, terms
from rules.osr import events
from rules.osr.combat import hitting
from rules.osr.tables import Tables

_MISSES = ("and misses", "but it goes wide")
_MANNERS = {
    "disarm": "tries to disarm",
    "overbear": "tries to overbear",
    "throw": "throws the {weapon} at",
    "club": "swings the {weapon} at",
    "set": "levels the set {weapon} at",
}
_ANGLES = {
    "rear": " from behind",
    "behind": " from behind",
    "flank": " from the flank",
    "second-rank": " from the second rank",
}
_COVERS = {
    "dodging": "but it is dodged",
    "shield_wall": "but the shield wall holds",
    "shield": "but the shield takes it",
    "parry": "but it is parried",
}
_UNARMOURED = 9
_NO_BLOW = ("cold", "magic", "flame", "lightning", "acid", "poison")
_PERILS = {
    "poison": "poison",
    "web": "the web",
    "hold": "the grip",
    "paralysis": "paralysis",
    "breath": "the breath",
}


@tell.register
def _(event: events.AttackRolled, story: Story) -> None:
    weapon, need = wording.thing(story, event.weapon), hitting.least_hit(event.thac0, event.armour_class)
    detail = f"attack, {weapon}: {faces(event.roll)}, THAC0 {terms(event.thac0)}"
    if not event.target:
        story.begin_action()
        story.say(
            f"**{story.name(event.who)}** attacks with the {weapon}: {rolled(event.roll)}, {_practice(event)}"
        )
        story.say(wording.to_hit(event.thac0))
    elif event.hit or not event.shot:  # The misses of a volley are counted at its head.
        _attack(event, story, weapon, need)
    against = story.figures(event.target, f" against AC {terms(event.armour_class)}, needs {need}")
    story.detail(event.who, detail + (f"{against}: {'hit' if event.hit else 'miss'}" if event.target else ""))


def _attack(event: events.AttackRolled, story: Story, weapon: str, need: int) -> None:
    target, called = story.name(event.target), -event.thac0.modifiers.get("modifier", 0)
    if event.shot:
        story.say(f"Shot {event.shot} finds {target}")
    else:
        angle = next((text for way, text in _ANGLES.items() if way in event.ways), "")
        story.say(f"**{story.name(event.who)}** {_verb(event, story).format(weapon=weapon)} {target}{angle}")
    figures = [
        rolled(event.roll),
        f"modifier {signed(called)}" if called else "",
        story.figures(event.target, f"needs {need}"),
    ]
    story.add(story.figures(event.who, f" ({', '.join(filter(None, figures))})"))
    if event.roll.total == hitting.CRITICAL:
        story.add(", a **critical** hit")
    elif not event.shot:
        story.add(" and hits" if event.hit else f" {_miss(event)}")


def _verb(event: events.AttackRolled, story: Story) -> str:
    tables = story.encounter.tables
    assert isinstance(tables, Tables)
    verbs = wording.stroke(tables.weapons[event.weapon].stroke).attacks or ("strikes at",)
    return next(
        (text for way, text in _MANNERS.items() if way in event.ways), verbs[event.roll.total % len(verbs)]
    )


def _miss(event: events.AttackRolled) -> str:
    """Say what stopped an attack that missed. The narrowest miss is put down to the armour."""
    face, guard = event.roll.total, event.armour_class
    short_by = event.thac0.total - guard.total - face
    covers = [(-guard.modifiers.get(cover, 0), text) for cover, text in _COVERS.items()]
    for points, text in [(_UNARMOURED - guard.base, "but it glances off"), *reversed(covers)]:
        short_by -= points
        if face > 1 and points > 0 and short_by <= 0:
            return text
    return _MISSES[face % len(_MISSES)]


def _practice(event: events.AttackRolled) -> str:
    if event.roll.total == hitting.CRITICAL:
        return "a **critical** hit on any AC"
    if event.roll.total == 1:
        return "a **miss** on any AC"
    return f"which hits **AC {number(event.thac0.total - event.roll.total)}** or worse"


@tell.register
def _(event: events.Charged, story: Story) -> None:
    story.lead_in(
        f"**{story.name(event.who)}** ", f"charges {feet(event.feet)}", f" at {story.name(event.target)}"
    )


@tell.register
def _(event: events.Fanned, story: Story) -> None:
    tally = f"{counted(event.shots, 'shot')}, {counted(event.hits, 'hit') if event.hits else 'all wide'}"
    story.say(f"**{story.name(event.who)}** fans the {wording.thing(story, event.weapon)}: {tally}")


@tell.register
def _(event: events.BlockRolled, story: Story) -> None:
    shield = wording.thing(story, event.shield)
    if event.blocked:
        story.add(f", but the {shield} **blocks** it")
    verdict = "blocked" if event.blocked else "gets through"
    story.detail(event.who, f"block, {shield}: {faces(event.roll)}, needs {event.chance} or under: {verdict}")


@tell.register
def _(event: events.Strayed, story: Story) -> None:
    story.say(f"The shot strays into the melee, and hits **{story.name(event.target)}**")


@tell.register
def _(event: events.DamageRolled, story: Story) -> None:
    steps = [faces(event.roll) + wording.added(event.sum.modifiers)]
    if event.doubled:
        steps.append("doubled")
    if event.halved:
        steps.append("halved")
    working = ", ".join(steps) + (f", for **{event.amount}**" if event.amount != event.roll.total else "")
    told = f"{'healing' if event.heals else 'damage'}: {working}"
    if not event.target:
        story.say(sentence(told))
    story.detail(event.who, told)


@tell.register
def _(event: events.Hurt, story: Story) -> None:
    name = story.name(event.who)
    if not event.cause:
        left = f"damage, and has {event.left} of {event.hit_points} hit points left"
        exact = f"takes {event.amount} {'stun' if event.stun else left}"
        if event.soaked:
            exact += f" (field plate stops {event.soaked})"
        looks = f"is {'dazed' if event.stun else wording.health(event.left, event.hit_points)}"
        story.aside(f"**{name}** {story.figures(event.who, exact, looks)}.")
    elif not event.amount and event.cause == "burning":
        story.aside(f"🔥 The oil burns on the plate of **{name}**, and does no harm")
    elif not event.amount and event.cause in _NO_BLOW:
        story.say(f"{name} is unharmed")
    elif not event.amount:
        story.say("It skates off the plate, and does no harm")
    else:
        wound = wording.wound(event.cause, event.amount, event.left, event.hit_points)
        if event.cause == "burning":
            story.aside(f"🔥 The oil burns **{name}**: **{event.amount}** damage, {wound}")
        elif event.cause in _NO_BLOW:
            story.say(f"{name} is {wound}: **{event.amount}** damage")
        elif event.stun:
            story.add(f": **{event.amount}** stun")
        else:
            story.add(f": **{event.amount}** damage, {wound}")


@tell.register
def _(event: events.Saved, story: Story) -> None:
    save = "Toughness save" if event.toughness else "save"
    figures = story.figures(event.who, f" ({rolled(event.roll)}, needs {event.need.total})")
    if event.caught:
        vainly = "" if event.passed else " in vain"
        story.say(f"**{story.name(event.who)}** struggles{vainly} against {_PERILS[event.peril]}{figures}")
    else:
        against = f" against {_PERILS[event.peril]}" if event.peril else ""
        verdict = "makes" if event.passed else "fails"
        story.lead_in(f"{story.name(event.who)} ", f"{verdict} the {save}{against}{figures}", "")
    story.detail(event.who, f"{save}: {faces(event.roll)}, needs {terms(event.need)}")


@tell.register
def _(event: events.GunStrained, story: Story) -> None:
    weapon = wording.thing(story, event.weapon)
    if event.broken:
        story.say(f"The {weapon} **cracks**, and is only a club until it is repaired")
    story.detail(event.who, f"{weapon} as a club: {faces(event.roll)}, breaks on {event.uses} or under")
