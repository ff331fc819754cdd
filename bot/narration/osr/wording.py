"""What each kind of weapon does, and how a wound looks."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.narration.story import Story
from bot.narration.text import plain
from rules.chance import Chance
from rules.names import spoken


class Stroke(NamedTuple):
    """The words for one kind of weapon: its attacks, and its light, heavy and final wounds."""

    attacks: tuple[str, ...]
    wounds: tuple[str, str, str]


_PLAIN = Stroke(("strikes at", "goes for"), ("a light wound", "a bad wound", "a felling blow"))
_STROKES = {
    "cut": Stroke(
        ("slashes at", "cuts at", "swings at"), ("a shallow cut", "a deep gash", "a cut to the bone")
    ),
    "chop": Stroke(
        ("hews at", "hacks at", "chops at"), ("a glancing chop", "a cleaving blow", "a felling stroke")
    ),
    "thrust": Stroke(
        ("thrusts at", "lunges at", "jabs at"), ("a pinprick", "a deep thrust", "run clean through")
    ),
    "stab": Stroke(("stabs at", "lunges at"), ("a nick", "a stab under the ribs", "in to the hilt")),
    "crush": Stroke(("swings at", "hammers at"), ("a bruise", "a bone-cracking blow", "a crushing blow")),
    "shield": Stroke(
        ("slams a shield at", "drives a shield at"), ("a split lip", "a jarring slam", "a flattening slam")
    ),
    "punch": Stroke(("throws a punch at", "swings a fist at"), ("a cuff", "a hard knock", "a haymaker")),
    "bite": Stroke(("snaps at", "springs at"), ("a nip", "a mauling", "a bite to the throat")),
    "claw": Stroke(("claws at", "rakes at"), ("a scratch", "a raking wound", "torn open")),
    "fangs": Stroke(
        ("strikes at", "darts its fangs at"), ("a puncture", "the fangs sink in", "the fangs go deep")
    ),
    "sting": Stroke(("jabs a sting at", "whips a sting at"), ("a prick", "the barb sinks in", "impaled")),
    "gore": Stroke(("hooks at", "drives at"), ("a gouge", "a ripping wound", "gored and tossed")),
    "kick": Stroke(("lashes out at", "rears and strikes at"), ("a bruise", "a cracked rib", "trampled")),
    "lash": Stroke(("lashes at", "sweeps a tail at"), ("a welt", "a bone-jarring blow", "swept aside")),
    "squeeze": Stroke(("grabs at", "grapples with"), ("a bruising grip", "ribs creak", "crushed")),
    "touch": Stroke(
        ("reaches for", "gropes at"), ("a numbing chill", "cold to the bone", "the heart falters")
    ),
    "slime": Stroke(("surges at", "slops at"), ("blistered", "eaten raw", "smothered")),
    "web": Stroke(("flings a web at", "shoots silk at"), _PLAIN.wounds),
    "spike": Stroke(
        ("flicks a spike at", "lets a spike fly at"), ("a graze", "the spike sticks", "skewered")
    ),
    "arrow": Stroke(
        ("looses an arrow at", "shoots at"), ("a graze", "the shaft sinks deep", "in to the feathers")
    ),
    "bolt": Stroke(("shoots a bolt at", "lets fly at"), ("a graze", "the bolt punches in", "skewered")),
    "stone": Stroke(
        ("slings a stone at", "whirls a stone at"), ("a welt", "a sharp crack", "square on the temple")
    ),
    "bullet": Stroke(
        ("fires at", "shoots at", "squeezes off a shot at"), ("a flesh wound", "a bloody hole", "dead centre")
    ),
    "boulder": Stroke(("lobs a boulder at",), ("flying splinters", "a smashing blow", "buried under it")),
    "fire": Stroke(("hurls burning oil at",), ("singed", "badly burned", "engulfed")),
    "burning": Stroke((), ("singed", "badly burned", "engulfed")),
    "cold": Stroke((), ("chilled", "frostbitten", "frozen stiff")),
    "flame": Stroke((), ("singed", "badly burned", "engulfed")),
    "lightning": Stroke((), ("jolted", "scorched", "struck down")),
    "acid": Stroke((), ("spattered", "blistered", "eaten to the bone")),
    "poison": Stroke((), ("sickened", "racked with pain", "overcome")),
    "magic": Stroke((), ("stung", "seared", "blasted")),
}


def stroke(name: str) -> Stroke:
    return _STROKES.get(name, _PLAIN)


def wound(cause: str, amount: int, left: int, hit_points: int) -> str:
    """Describe a wound by its share of the victim's hit points."""
    light, heavy, last = stroke(cause).wounds
    return last if not left else heavy if 5 * amount >= hit_points else light


def health(left: int, hit_points: int) -> str:
    """Describe how hurt someone looks."""
    if left >= hit_points:
        return "unhurt"
    if 2 * left > hit_points:
        return "lightly wounded"
    return "badly wounded" if 4 * left > hit_points else "barely standing" if left else "gravely wounded"


def added(modifiers: Mapping[str, int], sign: int = 1) -> str:
    """Spell out what is added to a roll: " + 2 strength − 1 long range"."""
    return "".join(
        f" {'+' if sign * n > 0 else '−'} {abs(n)} {plain(spoken(key))}" for key, n in modifiers.items()
    )


def to_hit(thac0: Chance) -> str:
    """Say what an attack rolls, as a player thinks of it: what lowers the THAC0 adds to the d20."""
    return f"d20{added(thac0.modifiers, -1)} must reach THAC0 {thac0.base} less the target’s AC"


def thing(story: Story, key: str) -> str:
    """Return the name of a weapon or shield, for the middle of a sentence."""
    return plain(story.voice.thing(story.encounter.scene(), key).lower())
