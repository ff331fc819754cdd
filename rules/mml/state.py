"""What an MML fight remembers between one answer and the next."""

from typing import Literal

from msgspec import Struct, field

from rules.fight import scene, state
from rules.fight.intents import Action, Cast
from rules.fight.state import PromptKind
from rules.fight.targets import Course
from rules.mml.sheet import Sheet
from rules.mml.stats import Stats
from rules.mml.tables import Tables

SECOND_ACTION = PromptKind("second-action")
RETARGET = PromptKind("retarget")
DODGE = PromptKind("dodge")
HOLD_AIM = PromptKind("hold-aim")


class Turn(Struct, omit_defaults=True):
    """One fighter's round: what it declared, and how far it has got.

    `rolled` is the initiative die with the weapon's total, and `total` adds the modifiers of the
    moment. `pace` is how the fighter is moving, `feet` how far it has gone. `cooled` is the fire
    that a spell has absorbed at each position. One who is `exerted` has been in melee, or dodged.
    A `stance` is the style that it keeps all round, from when initiative is rolled. `run_up` is the feet
    that it has moved in the action at hand.
    """

    action: Action | None = None
    last_action: Action | None = None
    course: Course | None = None
    pace: str = ""
    feet: float = 0
    rolled: int = 0
    total: int = 0
    changes: int = 0
    actions_taken: int = 0
    defences: int = 0
    dodges: int = 0
    attacked: bool = False
    popping_up: bool = False
    cooled: dict[str, int] = field(default_factory=dict)
    observing: bool = False
    resting: bool = False
    exerted: bool = False
    stance: str = ""
    run_up: float = 0

    def count(self, second_action: int) -> int:
        """Return the count of the next action, where each comes `second_action` after the last."""
        return self.total - self.actions_taken * second_action


class Stamina(Struct, omit_defaults=True):
    """Rounds of fighting and of unbroken rest, and the count of the former at the next Fitness check."""

    fought: int = 0
    rested: int = 0
    next_check: int = 0


class Aiming(Struct):
    target: str
    actions: int = 0


class Casting(Struct):
    """A spell of several actions, of which some are `done`."""

    cast: Cast
    done: int = 0


class Incoming(Struct, omit_defaults=True, kw_only=True):
    """A missile or a spell that is on target, and lands unless the `answer` to it is a good dodge.

    It comes `feet` from a `weapon` or a `spell`. `dice` are what is left of the player's own. For a
    spell, `detail` is the position, item or effect named, and `twist` what a critical added.
    """

    attacker: str
    target: str
    weapon: str = ""
    spell: str = ""
    damage: str = ""
    feet: float = 0
    critical: bool = False
    dice: tuple[int, ...] = ()
    detail: str = ""
    margin: int = 0
    twist: str = ""
    among_several: bool = False
    answer: str = ""


class Fighter(state.Fighter, kw_only=True):
    """`pain` holds, for each part with a Major wound, the last round in which it distracts.

    `reloading` holds the actions that each spent crossbow still needs. `held_by` is who has grappled it.
    `wing_broken` says that a wound is what grounded it.
    """

    sheet: Sheet
    stats: Stats
    turn: Turn = field(default_factory=Turn)
    stamina: Stamina = field(default_factory=Stamina)
    last_pace: str = ""
    pain: dict[str, int] = field(default_factory=dict)
    struck_at: list[str] = field(default_factory=list)
    aim: Aiming | None = None
    observed: bool = False
    reloading: dict[str, int] = field(default_factory=dict)
    casting: Casting | None = None
    last_spell: str = ""
    fleeing: bool = False
    held_by: str = ""
    wing_broken: bool = False

    @property
    def ep(self) -> int:
        return self.stats.ep - self.sheet.ep_spent


class Fight(state.Fight[Fighter], kw_only=True):
    """While a round runs, `queue` holds those who may still act in it.

    `losses` is how many of each side were out when its morale was last weighed.
    """

    phase: Literal["between", "declaring", "running"] = "between"
    queue: list[str] = field(default_factory=list)
    incoming: list[Incoming] = field(default_factory=list)
    losses: dict[str, int] = field(default_factory=dict)

    @property
    def has_one_player(self) -> bool:
        """Whether a question keeps nobody else waiting."""
        return len({fighter.owner for fighter in self.standing() if not fighter.is_bot_run}) == 1


Scene = scene.Scene[Fight, Tables]
