"""The wording of an attack and its defence. It varies with the dice, so a retelling is the same."""

from bot.narration.mml.wording import against, skill_detail, tables_of, thing, varied
from bot.narration.story import Story, tell
from bot.narration.text import plain
from rules.mml import events
from rules.mml.combat import styles
from rules.mml.grades import Grade
from rules.mml.sheet import UNARMED

_PLAIN_STROKES = ("swings the {weapon} at", "strikes at", "lashes out at")
_STROKES = {
    "chop": ("hews at", "hacks at", "swings the {weapon} at", "brings the {weapon} down on"),
    "cut": ("slashes at", "cuts at", "swings the {weapon} at", "sweeps the {weapon} at"),
    "thrust": ("thrusts at", "lunges at", "stabs at", "drives the {weapon} at"),
    "pierce": ("stabs at", "jabs at", "drives the {weapon} at"),
    "flanged": ("whirls the {weapon} at", "lashes at", "hammers at"),
    UNARMED: ("throws a punch at", "kicks at", "swings a fist at"),
}
_CREATURE_STROKES = {
    "bite": ("snaps at", "bites at", "lunges to bite"),
    "peck": ("pecks at", "stabs with its beak at", "tears at"),
    "claw": ("claws at", "rakes at", "swipes at"),
    "grip": ("clutches at", "snatches at", "reaches for"),
    "sting": ("stings at", "whips its sting at", "arches its sting over"),
    "gore": ("gores at", "hooks its {weapon} at", "butts at"),
    "kick": ("kicks at", "rears and strikes at", "stamps at"),
    "lash": ("lashes its {weapon} at", "sweeps its {weapon} at"),
    "coil": ("throws a coil at", "winds about", "squeezes"),
    "cast": ("casts a {weapon} at", "flings a {weapon} at"),
}
_STYLED = {
    "high": "strikes high at",
    "low": "strikes low at",
    "all-out": "goes all-out at",
    "guarded": "strikes warily at",
    "two-weapons": "strikes with the {weapon} at",
    "shove": "tries to shove",
    "grapple": "grabs at",
}
_SHOTS = {
    "drawn": ("looses", "shoots", "sends"),
    "mechanical": ("shoots", "sends"),
    "thrown": ("hurls", "flings"),
}
_TRUE_SHOTS = (", and it flies true", ", and it is on target", ", straight at the mark", ", dead on line")
_WILD_SHOTS = (", and misses", ", but it flies wide", ", but it falls short", ", but it sails high")
_MISSES = (", and misses", ", and finds only air", ", but it goes wide")
_HELD = {
    "parry": (", but the parry holds", ", but the {weapon} turns it", ", but it is beaten aside"),
    "shield": (", but the shield is there", ", but it thuds on the shield", ", but the block holds"),
    "bare": (", but it is fended off", ", but the block holds"),
    "dodge": (", but the creature twists away", ", but the creature shifts aside", ", but it is dodged"),
}
_FAILED = {
    "parry": (", and the parry fails", ", and gets past the {weapon}", ", and the parry comes too late"),
    "shield": (", and the block fails", ", and the block comes too late"),
    "bare": (", and the block fails", ", and there is no fending it off"),
    "dodge": (", and the creature cannot twist away", ", and the creature turns too late"),
}
_UNDEFENDED = {
    "running": ", and a runner has no defence",
    "off-stride": ", catching them off stride",
    "aiming": ", and one who holds an aim has no defence",
}


def _weapon(story: Story, key: str) -> str:
    """Name a weapon without its grip."""
    row = tables_of(story).weapons.get(key)
    return thing(story, (row and row.grip_of) or key)


def _stroke(story: Story, event: events.AttackRolled) -> str:
    tables = tables_of(story)
    if missile := tables.missiles.get(event.weapon):
        one = plain(tables.ammunition[missile.ammunition].one)
        return f"{varied(_SHOTS[missile.kind], event.roll)} {'an' if one[:1] in 'aeiou' else 'a'} {one} at"
    row = tables.weapons[event.weapon]
    if event.charging:
        return "charges" if row.natural else f"levels the {_weapon(story, event.weapon)} and charges"
    if not styles.style_of(tables, event.style).inflicts:
        if row.stroke:
            return varied(_CREATURE_STROKES[row.stroke], event.roll).format(
                weapon=_weapon(story, event.weapon)
            )
        if row.natural or story.encounter.fight.fighters[event.who].sheet.nature.beast:
            return "strikes at"
    if event.style in _STYLED:
        return _STYLED[event.style].format(weapon=_weapon(story, event.weapon))
    kind = UNARMED if event.weapon == UNARMED else row.damage_type
    return varied(_STROKES.get(kind, _PLAIN_STROKES), event.roll).format(weapon=_weapon(story, event.weapon))


@tell.register
def _(event: events.AttackRolled, story: Story) -> None:
    shot = event.weapon in tables_of(story).missiles
    story.say(f"**{story.name(event.who)}** {_stroke(story, event)} {story.name(event.target)}")
    story.add(against(story, event.who, event.roll, event.chance))
    if event.grade is Grade.CRITICAL:
        story.add(f", a **critical** {'shot' if shot else 'blow'}")
    elif event.grade is Grade.FUMBLE:
        story.add(", and **fumbles**")
    elif not event.grade.passed:
        story.add(varied(_WILD_SHOTS if shot else _MISSES, event.roll))
    elif shot:
        story.add(varied(_TRUE_SHOTS, event.roll))
    skill = f"attack, {thing(story, event.weapon)}"
    skill_detail(story, event.who, skill, event.roll, event.chance, event.grade, event.keen)


@tell.register
def _(event: events.DefenceRolled, story: Story) -> None:
    unarmed = event.weapon == UNARMED or event.weapon in tables_of(story).missiles
    guard = "shield" if event.shield else "bare" if unarmed else "parry"
    if not event.shield and tables_of(story).is_natural(event.weapon):
        guard = "dodge"
    phrase = guard if guard in ("parry", "dodge") else "block"
    if event.grade is Grade.CRITICAL:
        story.add(f", but a **perfect** {phrase} {'foils' if guard == 'dodge' else 'turns'} it")
    elif event.grade.passed and not event.stopped:
        story.add(", too quick to dodge" if guard == "dodge" else f", and it breaks through the {phrase}")
    else:
        wording = varied((_HELD if event.stopped else _FAILED)[guard], event.roll)
        story.add(wording.format(weapon=_weapon(story, event.weapon)))
    skill_detail(story, event.who, "defence", event.roll, event.chance, event.grade)


@tell.register
def _(event: events.Undefended, story: Story) -> None:
    story.add(_UNDEFENDED.get(event.reason, ", and there is no defence"))
