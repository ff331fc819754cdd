"""What a wound looks like, on each part of each body."""

from rules.mml.body_plan import BodyPlan
from rules.mml.body_tables import HUMANOID
from rules.mml.events import Wounded
from rules.mml.grades import Level

Marks = dict[str, tuple[str, str, str, str]]
"""For each kind of harm: two marks of a major blow, then a disabling and a mortal one."""

_FAMILIES = {
    "cut": "edge",
    "chop": "edge",
    "pierce": "point",
    "thrust": "point",
    "impact": "blunt",
    "flanged": "blunt",
    "surface": "burn",
}
_SLIGHT = {
    "edge": ("a nick", "a shallow cut", "a thin red line"),
    "point": ("a graze", "a shallow puncture", "a flesh wound"),
    "blunt": ("a bruise", "a welt", "a dull knock"),
    "burn": ("singed", "a blister", "scorched"),
}
_LIMB: Marks = {
    "edge": ("a deep gash", "the muscle is split", "cut to the bone", "all but hewn off"),
    "point": ("sunk deep", "into the muscle", "in to the bone", "clean through"),
    "blunt": ("a numbing blow", "a deep bruise", "bone cracks", "bone shatters"),
    "burn": ("badly burned", "seared", "burned deep", "charred"),
}
_GRAVE: dict[str, Marks] = {
    "head": {
        "edge": ("blood sheets down", "a gaping cut", "cut to the bone", "cloven"),
        "point": ("it grates on bone", "a ragged tear", "driven deep", "clean through"),
        "blunt": ("ears ring", "the world lurches", "bone cracks", "staved in"),
    },
    "chest": {
        "edge": ("a long, open cut", "it scores the ribs", "it bites through a rib", "cloven"),
        "point": ("sunk deep", "it lodges on a rib", "in between the ribs", "run through"),
        "blunt": ("the ribs creak", "a deep bruise", "ribs crack", "staved in"),
    },
    "abdomen": {
        "edge": ("a deep gash", "a long, open cut", "laid open", "all but cut in two"),
        "point": ("sunk deep", "a deep puncture", "driven home", "run through"),
        "blunt": ("a sickening blow", "a deep bruise", "something gives inside", "a crushing blow"),
    },
}
_WING: Marks = {
    "edge": ("a long rent", "slashed open", "cut to tatters", "all but shorn off"),
    "point": ("holed", "a ragged tear", "in at the joint", "ripped through"),
    "blunt": ("a numbing blow", "wrenched", "thin bones snap", "smashed"),
}
_COILS: Marks = {
    "edge": ("a long, open cut", "a deep gash", "cut to the spine", "all but cut in two"),
    "point": ("sunk deep", "into the muscle", "it grates on the spine", "skewered"),
    "blunt": ("it writhes", "a deep bruise", "the spine cracks", "crushed flat"),
}
_SHELL: Marks = {
    "edge": ("ichor wells up", "the shell is split", "laid open", "hacked apart"),
    "point": ("ichor spurts", "the shell is holed", "driven deep", "skewered"),
    "blunt": ("the shell buckles", "a crunching blow", "the shell caves in", "crushed"),
}
_ANY_FLESH: Marks = {
    "edge": ("a deep gash", "a long, open cut", "laid open", "hacked apart"),
    "point": ("sunk deep", "a deep puncture", "driven home", "clean through"),
    "blunt": ("a heavy blow", "a jarring blow", "something gives", "crushed"),
}
_BONY = (HUMANOID, "four-legged", "winged")
_THROUGHOUT = {"many-legged": _SHELL, "serpent": _COILS}
_SLIGHT_ON_SHELL = {"edge": "a scratch", "point": "a chip", "blunt": "a dent", "burn": "singed"}
_LOSSES = {"chest": "Breath comes hard", "abdomen": "It is agony to move", "tail": "The tail hangs limp"}


def mark(plan: BodyPlan, event: Wounded, level: Level) -> str:
    """Describe one blow of this `level`. A campaign's own body is not supposed to have bones."""
    family = _FAMILIES[event.manner]
    if level is Level.MINOR and _THROUGHOUT.get(plan.key) is _SHELL:
        return _SLIGHT_ON_SHELL[family]
    if level is Level.MINOR:
        return _SLIGHT[family][event.amount % len(_SLIGHT[family])]
    marks = _marks(plan, event.part).get(family, _LIMB[family])
    return marks[event.amount % 2 if level is Level.MAJOR else level - 1]


def loss(plan: BodyPlan, part: str) -> str:
    """Say what comes of disabling a part, if that can be seen."""
    row = plan.row
    if part in row.wings:
        return "The wing crumples"
    if part in row.arms:
        return "The arm hangs useless"
    if part in row.legs and part in row.expendable:
        return "The leg curls up, useless"
    if part in row.legs:
        return "The leg is lamed" if row.spare_legs else "The leg gives way"
    if part in row.trunk and plan.key not in _BONY:
        return "It can only drag itself along"
    return _LOSSES.get(part, "")


def _marks(plan: BodyPlan, part: str) -> Marks:
    if part in plan.row.wings:
        return _WING
    if plan.key in _BONY:
        return _GRAVE.get(part, _LIMB)
    marks = _THROUGHOUT.get(plan.key, _ANY_FLESH)
    return _ANY_FLESH if marks is _COILS and part == plan.row.head else marks
