"""The wording of the round itself: initiative, checks, lost and quiet actions, and fatigue."""

from bot.narration.mml.wording import tables_of, thing
from bot.narration.story import Story, rounds_played, tell
from bot.narration.text import faces, number, plain, terms
from rules.mml import events
from rules.mml.sheet import UNARMED
from rules.mml.state import Fight, Fighter
from rules.names import spoken

_LOST = {
    "too-slow": "is too slow to act this round",
    "fumbled": "spends the action recovering",
    "too-late": "finds that the chance has gone",
    "out-of-reach": "cannot reach {target} yet",
    "keeps-post": "keeps guard, with no foe in reach",
    "off-stride": "cannot find the footing to act",
    "cannot-wield": "can no longer wield that weapon",
    "dodged": "cannot attack, having dodged this round",
    "aim-spoilt": "has no aim left to take",
    "no-shot": "no longer has a shot",
    "no-spell": "cannot get the spell off",
    "held": "is held, and can only fight or break free",
    "already-free": "has no hold left to break",
    "cannot-stand": "cannot stand on that leg",
}
_CHECKS = {
    ("knockdown", True): "staggers, but stays up",
    ("resist", True): "fights off the worst of it",
    ("poison", True): "shakes off the venom",
    ("paralysis", True): "fights off the numbness",
    ("breath", True): "twists away from the worst of it",
    ("stand-firm", True): "stands firm",
    ("break-free", True): "wrenches loose",
    ("break-free", False): "strains against the hold in vain",
    ("morale", True): "keeps the others in the fight",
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
    "brace": "braces for it",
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


@tell.register
def _(event: events.Equipped, story: Story) -> None:
    phrase = "raises bare fists" if event.weapon == UNARMED else f"readies the {thing(story, event.weapon)}"
    story.say(f"**{story.name(event.who)}** {phrase}")


@tell.register
def _(event: events.Waited, story: Story) -> None:
    fighter = story.encounter.fight.fighters.get(event.who)
    legless = isinstance(fighter, Fighter) and not tables_of(story).plan_of(fighter.sheet).row.legs
    phrase = "rights itself" if legless and event.doing == "stand" else _WAITS[event.doing]
    story.say(f"**{story.name(event.who)}** {phrase}")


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


@tell.register
def _(event: events.StanceTaken, story: Story) -> None:
    story.detail(event.who, f"stance: {plain(tables_of(story).styles[event.style].name.lower())}")


@tell.register
def _(event: events.SideBroke, story: Story) -> None:
    story.aside(f"**{story.name(event.who)}** cannot hold them together, and their side **breaks**.")


@rounds_played.register
def _(fight: Fight) -> int:
    return fight.round if fight.phase == "running" else max(0, fight.round - 1)


@tell.register
def _(event: events.PushedBack, story: Story) -> None:
    story.say(f"**{story.name(event.who)}** is driven back a step")
