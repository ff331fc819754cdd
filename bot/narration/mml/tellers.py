"""The wording of MML's events. It varies with the dice themselves, so a retelling is the same."""

from bot.narration.mml.wording import against, skill_detail, tables_of, thing, varied
from bot.narration.story import Story, tell
from bot.narration.text import faces, number, plain, terms
from rules.mml import events
from rules.mml.grades import Grade
from rules.mml.sheet import UNARMED
from rules.names import spoken

_STROKES = {
    "chop": ("hews at", "hacks at", "swings at"),
    "cut": ("slashes at", "cuts at", "swings at"),
    "thrust": ("thrusts at", "lunges at", "stabs at"),
    "pierce": ("stabs at", "jabs at"),
    "flanged": ("swings at", "lashes at", "hammers at"),
    UNARMED: ("throws a punch at", "kicks at"),
}
_SHOTS = {
    "drawn": ("looses", "shoots", "lets fly"),
    "mechanical": ("shoots", "sends"),
    "thrown": ("hurls", "flings"),
}
_WILD_SHOTS = ("and misses", "but it flies wide", "but it falls short", "but it sails high")
_MISSES = ("and misses", "and finds only air", "but it goes wide")
_UNDEFENDED = {
    "running": "and a runner has no defence",
    "off-stride": "catching them off stride",
    "aiming": "and one who holds an aim has no defence",
}
_LOST = {
    "too-slow": "is too slow to act this round",
    "fumbled": "spends the action recovering",
    "out-of-reach": "cannot reach {target} yet",
    "off-stride": "is off stride, and cannot act",
    "cannot-wield": "can no longer wield that weapon",
    "dodged": "has dodged, and cannot attack this round",
    "no-shot": "no longer has a shot",
    "no-spell": "cannot get the spell off",
    "cannot-stand": "cannot stand on that leg",
}
_CHECKS = {
    ("knockdown", True): "staggers, but stays up",
    ("resist", True): "fights off the worst of it",
    ("notice", False): "never sees it coming",
    ("dodge-moving", False): "is off stride, and cannot dodge",
    ("hold-aim", False): "cannot hold the draw",
}
_WAITS = {
    "stand": "gets up",
    "rest": "rests",
    "observe": "watches and waits",
    "defend": "stays on guard",
    "pass": "holds back",
    "stunt": "attempts the stunt",
    "brace": "stands firm",
}


@tell.register
def _(event: events.InitiativeRolled, story: Story) -> None:
    total = number(event.total.total + event.roll.total)
    story.detail(event.who, f"initiative: {faces(event.roll)} + {terms(event.total)} = {total}")


@tell.register
def _(event: events.ActionCameUp, story: Story) -> None:
    story.begin_action(f"`{event.count:2}` ")


@tell.register
def _(event: events.ActionLost, story: Story) -> None:
    line = f"**{story.name(event.who)}** {_LOST[event.reason].format(target=story.name(event.target))}"
    (story.aside if event.reason == "too-slow" else story.say)(line)


@tell.register
def _(event: events.ActionChanged, story: Story) -> None:
    story.aside(f"{story.name(event.who)} changes plan, and acts {event.delay} counts later.")


@tell.register
def _(event: events.AttributeChecked, story: Story) -> None:
    check = f"{spoken(event.attribute).title()} ({spoken(event.purpose)})"
    verdict = "success" if event.passed else "failure"
    story.detail(event.who, f"{check}: {faces(event.roll)} against {terms(event.chance)}: {verdict}")
    if outcome := _CHECKS.get((event.purpose, event.passed)):
        story.say(f"{story.name(event.who)} {outcome}")


def _stroke(story: Story, event: events.AttackRolled) -> str:
    tables = tables_of(story)
    if missile := tables.missiles.get(event.weapon):
        one = plain(tables.ammunition[missile.ammunition].one)
        return f"{varied(_SHOTS[missile.kind], event.roll)} {'an' if one[:1] in 'aeiou' else 'a'} {one} at"
    kind = event.weapon if event.weapon in _STROKES else tables.weapons[event.weapon].damage_type
    return varied(_STROKES.get(kind, ("swings at", "strikes at")), event.roll)


@tell.register
def _(event: events.AttackRolled, story: Story) -> None:
    shot = event.weapon in tables_of(story).missiles
    story.say(f"**{story.name(event.who)}** {_stroke(story, event)} {story.name(event.target)}")
    story.add(against(story, event.who, event.roll, event.chance))
    if event.grade is Grade.CRITICAL:
        story.add(f", a **critical** {'shot' if shot else 'blow'}")
    elif event.grade is Grade.FUMBLE:
        story.add(" and **fumbles**")
    elif not event.grade.passed:
        story.add(f" {varied(_WILD_SHOTS if shot else _MISSES, event.roll)}")
    elif shot:
        story.add(", and it flies true")
    skill = f"attack, {thing(story, event.weapon)}"
    skill_detail(story, event.who, skill, event.roll, event.chance, event.grade, event.keen)


@tell.register
def _(event: events.DefenceRolled, story: Story) -> None:
    unarmed = event.weapon == UNARMED or event.weapon in tables_of(story).missiles
    guard = "block" if event.shield or unarmed else "parry"
    if event.stopped:
        story.add(
            f", but a **perfect** {guard} turns it"
            if event.grade is Grade.CRITICAL
            else f", but the {guard} holds"
        )
    else:
        story.add(
            f", and it breaks through the {guard}" if event.grade.passed else f", and the {guard} fails"
        )
    skill_detail(story, event.who, "defence", event.roll, event.chance, event.grade)


@tell.register
def _(event: events.Undefended, story: Story) -> None:
    story.add(f", {_UNDEFENDED.get(event.reason, 'and there is no defence')}")


@tell.register
def _(event: events.Equipped, story: Story) -> None:
    deed = "raises bare fists" if event.weapon == UNARMED else f"readies the {thing(story, event.weapon)}"
    story.say(f"**{story.name(event.who)}** {deed}")


@tell.register
def _(event: events.Waited, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** {_WAITS[event.doing]}")


@tell.register
def _(event: events.FatigueChanged, story: Story) -> None:
    tiring = "is tiring" if event.levels == 1 else "grows wearier"
    change = {
        "wounds": "is worn down by many small wounds",
        "rest": "gets some breath back",
        "casting": "is drained by the casting",
        "spell": "is weakened",
    }.get(event.cause, tiring)
    story.aside(f"{story.name(event.who)} {change}.")
