"""The state of a fight, as far as all systems share it. Each system extends these."""

from typing import TYPE_CHECKING, Any, Generic, Literal, NewType, TypeVar

from msgspec import Struct, field

from rules.fight.conditions import ConditionName
from rules.fight.intents import Action
from rules.fight.secrecy.seen import Seen
from rules.ground import Ground, Spot, distance
from rules.sheets.nature import Affliction
from rules.sheets.sheet import Sheet

PromptKind = NewType("PromptKind", str)
TURN = PromptKind("turn")

Departure = NewType("Departure", str)
"""Why a fighter is out of a fight for good."""
FLED = Departure("fled")
LEFT = Departure("left")
REMOVED = Departure("removed")
YIELDED = Departure("yielded")

DEAD = "dead"


class Condition(Struct, omit_defaults=True, gc=False):
    """A fighter's state, in force from round `since` to the end of round `until`.

    A `tag` is a note from the GM or the scenario to the rules, which only the GM sees. The players
    do not know of a `quiet` one, and still go by the `believed` one that it replaced, if any.
    """

    until: int | None = None
    since: int = 0
    amount: int = 0
    tag: bool = False
    quiet: bool = False
    believed: "Condition | None" = None


class Belief(Struct, frozen=True):
    """A field of a sheet as the players think it is, and as a quiet change left it. None is its default."""

    believed: Any
    actual: Any


class Secrets(Struct, omit_defaults=True):
    """What quiet changes have left: the `name` and `group` that only the GM knows, and beliefs by field."""

    name: str = ""
    group: str = ""
    sheet: dict[str, Belief] = field(default_factory=dict)


if TYPE_CHECKING:

    class Conditions(dict[ConditionName, Condition]):
        """A fighter's conditions. At run time it is a plain dict, whose `in` would let any string by."""

        def __contains__(self, name: ConditionName, /) -> bool: ...  # type: ignore[override]

else:
    Conditions = dict[ConditionName, Condition]


def conditions_on(sheet: Sheet) -> dict[ConditionName, Condition]:
    """Return the conditions that a sheet brings into a fight."""
    return {
        ConditionName(name): Condition(amount=held.amount, quiet=held.quiet)
        for name, held in sheet.conditions.items()
    }


class Post(Struct, frozen=True, omit_defaults=True):
    """What a fighter guards: the `ally` of that id, or else the `place` where it stands."""

    ally: str = ""
    place: Spot | None = None


class Ailment(Struct, frozen=True, gc=False):
    """An affliction that has taken hold, and the id of the fighter that gave it."""

    affliction: Affliction
    source: str


class Fighter(Struct, kw_only=True, omit_defaults=True):
    """A sheet's place in one fight.

    `owner` is the person who runs it, if the bot does not. An `npc` keeps its numbers from players.
    `character` is the stored character whose sheet this is, if it is no throwaway copy.
    `down` is why the rules keep it out of the fight for now, and `gone` why it left for good.
    Its `name` and `group` are those that the players know. They have `met` one that hid after being seen.
    `trail` is the points of its last move, and `facing` the spot that it last turned to.
    `dragging` is the id of the fallen fighter that it has hold of. `shifted` is the last round in which it
    took a step within a melee. It is `retreating` while it heeds its side's call to flee.
    It is `unseen` while walls keep it from the players' sight. Unlike being `hidden`, that is no advantage.
    `ailments` go by the condition that each gives. It can use its breath again in round `breath_at`.
    `riding` is the id of its mount, whose span is `steed_span`. A mount's `master` brought it to the fight.
    One that is `aloft` is in the air. `like` is the id of the template whose loot it has.
    `grave_wounds` are the places where it took one. The fight's end says which it is `marked` on for good,
    and the experience that it `earned`. `absent` is its player, while a GM or the bot stands in for them.
    """

    id: str
    name: str
    side: str
    sheet: Sheet
    at: Spot
    owner: int | None = None
    npc: bool = False
    hidden: bool = False
    group: str = ""
    character: int | None = None
    # msgspec leaves an empty default out of the JSON only if its factory is `dict` itself.
    conditions: Conditions = field(default_factory=dict)  # type: ignore[assignment]
    down: str = ""
    gone: str = ""
    last_target: str = ""
    kept: Action | None = None
    stunt: str = ""
    met: bool = False
    secrets: Secrets | None = None
    trail: tuple[Spot, ...] = ()
    facing: Spot | None = None
    guarding: Post | None = None
    dragging: str = ""
    shifted: int = 0
    retreating: bool = False
    unseen: bool = False
    ailments: dict[str, Ailment] = field(default_factory=dict)
    breath_at: int = 0
    riding: str = ""
    steed_span: int = 0
    master: str = ""
    aloft: bool = False
    grave_wounds: tuple[str, ...] = ()
    marked: tuple[str, ...] = ()
    earned: int = 0
    like: str = ""
    absent: int | None = None

    @property
    def span(self) -> int:
        """Return the squares along each side of the space that it fills. A rider fills its mount's."""
        return self.steed_span or self.sheet.nature.span

    @property
    def is_docile(self) -> bool:
        """Return whether it is a mount that is not made for war, which a coward's temperament says."""
        return self.sheet.nature.bears_rider and self.sheet.temperament == "coward"

    @property
    def is_unknown(self) -> bool:
        """Return whether it has been hidden from the start."""
        return self.hidden and not self.met

    @property
    def is_stranger(self) -> bool:
        """Return whether the players have never seen it."""
        return (self.hidden or self.unseen) and not self.met

    @property
    def player(self) -> int | None:
        """Return the person whose fighter it is, even while another stands in for them."""
        return self.absent or self.owner

    @property
    def is_players(self) -> bool:
        return self.owner is not None and not self.npc

    @property
    def is_out(self) -> bool:
        return bool(self.down or self.gone)

    @property
    def is_dead(self) -> bool:
        return self.down == DEAD

    @property
    def is_extra(self) -> bool:
        """Return whether it is a foe or a hireling that the GM added, and so nobody's own character."""
        return bool(self.group)

    @property
    def is_lasting(self) -> bool:
        """Return whether it is a player's own stored character, and no copy."""
        return self.character is not None and not (self.npc or self.is_extra)

    @property
    def is_bot_run(self) -> bool:
        return self.owner is None or self.sheet.orders.get("away") == "yes"

    @property
    def fleeting_conditions(self) -> dict[ConditionName, Condition]:
        """Return the conditions that end with this fight, since they are not on the sheet."""
        return {name: held for name, held in self.conditions.items() if name not in self.sheet.conditions}

    def shed(self, name: ConditionName) -> Condition | None:
        """End a condition with no report, on the sheet too, and return it if there was one."""
        self.sheet.conditions.pop(name, None)
        return self.conditions.pop(name, None)


class Prompt(Struct, omit_defaults=True, gc=False):
    """A question put to one fighter. Those asked together share an id, and so share buttons.

    An `answered` prompt is not waited for, but its answer can still be changed.
    """

    id: int
    actor: str
    kind: PromptKind = TURN
    answered: bool = False


class Terms(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What is settled before anyone joins. With the commands that follow, it replays a fight.

    `house_tactics` turns on the house rules for engagement, guarding, dragging and fleeing as a party.
    With `fog`, the players know only as much of the map as their side has seen.
    A `lasting` fight leaves stored characters with experience and marks.
    """

    seed: str
    ground: Ground = Ground()
    distance: float = 30
    surprised: str = ""
    round_cap: int | None = None
    gm_resolves: bool = False
    house_tactics: bool = False
    fog: bool = False
    lasting: bool = False


class Outcome(Struct, frozen=True):
    """How a fight ended, and the side that won it, if one did."""

    reason: Literal["beaten", "all-out", "round-cap", "called-off"]
    winner: str | None = None


F = TypeVar("F", bound=Fighter)
# Covariant, so that shared code can take any game's fight as a `Fight[Fighter]`. Such code must
# add only fighters that the game's own `System.enlist` made.
F_co = TypeVar("F_co", bound=Fighter, covariant=True)


class Fight(Struct, Generic[F_co], kw_only=True, omit_defaults=True):
    """Everything about one fight. Round 0 is the time before it begins.

    `throws` and `reroll` choose the next dice from the seed. `attended` is the last round in which a
    person did anything. It is `overseen` once it holds a GM's secret that its host may not know.
    `doors` are the numbers of the map's doors that are not as they began. `seen` is the squares that the
    players have seen, or None if the map is no secret. The sides in `retreats` have been called to flee.
    `doors_seen` is `doors` as the players last saw each.
    """

    terms: Terms
    fighters: dict[str, F_co] = field(default_factory=dict)
    round: int = 0
    prompts: dict[str, Prompt] = field(default_factory=dict)
    prompt_id: int = 0
    throws: int = 0
    reroll: int = 0
    attended: int = 0
    paused: str = ""
    outcome: Outcome | None = None
    overseen: bool = False
    doors: tuple[int, ...] = ()
    seen: Seen | None = None
    doors_seen: tuple[int, ...] = ()
    retreats: tuple[str, ...] = ()

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self.fighters.values()))

    @property
    def is_held(self) -> bool:
        """Whether a stunt waits for the GM's ruling."""
        return any(fighter.stunt for fighter in self.fighters.values())

    def present(self) -> list[F_co]:
        """Return all who have not left or been removed, whether they stand or not."""
        return [fighter for fighter in self.fighters.values() if fighter.gone not in (LEFT, REMOVED)]

    def standing(self) -> list[F_co]:
        """Return those still in the fight, in the order they joined."""
        return [fighter for fighter in self.fighters.values() if not (fighter.down or fighter.gone)]

    def takes_turns(self, fighter: Fighter) -> bool:
        """Return whether a fighter acts for itself. A mount does only if it is riderless and made for war."""
        if not fighter.sheet.nature.bears_rider:
            return True
        return not fighter.is_docile and all(other.riding != fighter.id for other in self.fighters.values())

    def awaited(self) -> list[F_co]:
        """Return those whose answer the fight is waiting for."""
        return [self.fighters[prompt.actor] for prompt in self.prompts.values() if not prompt.answered]

    def foes_of(self, fighter: Fighter) -> list[F_co]:
        """Return the standing foes that `fighter` knows of."""
        side = fighter.side
        return [f for f in self.fighters.values() if f.side != side and not (f.down or f.gone or f.hidden)]

    def usual_foe(self, fighter: Fighter) -> F_co | None:
        """Return the last target if it still stands, or else the nearest foe."""
        last = self.fighters.get(fighter.last_target)
        if last and last.side != fighter.side and not (last.is_out or last.hidden or _lost(fighter, last)):
            return last
        return self.nearest_foe(fighter)

    def nearest_foe(self, fighter: Fighter) -> F_co | None:
        """Return the nearest foe. For a player's fighter, any in sight comes first."""
        foes = self.foes_of(fighter)
        if len(foes) == 1:
            return foes[0]
        if self.seen is not None:
            foes = [foe for foe in foes if not _lost(fighter, foe)] or foes
        return min(foes, key=lambda foe: distance(fighter.at, foe.at), default=None)


def _lost(seer: Fighter, foe: Fighter) -> bool:
    return foe.unseen and seer.is_players
